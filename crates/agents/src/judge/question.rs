//! What a model is shown about one control, and how its quotes are checked.

use std::collections::HashSet;

use attesta_domain::{
    DocumentId,
    artifact::{Citation, DocumentKind, Documents, GapRow, Shows},
    catalog::Control,
    tools::VerifyQuotes,
};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Unanswered, wire};
use crate::{AgentError, feedback::Remark, session::Session};

/// A word or two can be found in any document, and supports nothing.
const SHORTEST_QUOTE_BYTES: usize = 16;
const QUOTES_PER_CALL: usize = 500;

/// Sent as JSON, so that a document's text cannot leave its string. File names are not sent.
#[derive(Clone, Serialize)]
pub struct Question<'a> {
    pub control: &'a str,
    title: &'a str,
    description: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<String>,
    /// By level, from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub criteria: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reviewer_remarks: Vec<&'a str>,
    passages: Vec<Passage<'a>>,
    #[serde(skip)]
    pub(super) row: &'a GapRow,
}

#[derive(Clone, Serialize)]
struct Passage<'a> {
    passage: usize,
    section: &'a str,
    kind: Option<DocumentKind>,
    date: Option<NaiveDate>,
    shows: Shows,
    text: &'a str,
}

impl<'a> Question<'a> {
    pub fn about(row: &'a GapRow, control: &'a Control, remarks: &'a [Remark]) -> Self {
        let remarks = remarks.iter().filter(|remark| remark.concerns(&row.id));
        let passages = (1..).zip(&row.citations).map(|(passage, citation)| Passage {
            passage,
            section: &citation.location,
            kind: citation.kind,
            date: citation.date,
            shows: citation.shows,
            text: &citation.quote,
        });
        Self {
            control: &row.id,
            title: &control.title,
            description: &control.description,
            finding: None,
            criteria: Vec::new(),
            reviewer_remarks: remarks.map(|remark| remark.text.trim()).collect(),
            passages: passages.collect(),
            row,
        }
    }

    pub(super) fn text(&self) -> String {
        serde_json::to_string(self).expect("a question has string keys")
    }

    /// Drops the lowest-ranked passage, unless it is the only one.
    pub(super) fn shorten(&mut self) -> bool {
        self.passages.len() > 1 && self.passages.pop().is_some()
    }

    /// A finding may paraphrase any cited document, so all count, whichever passages are sent.
    pub(super) fn documents(&self) -> Vec<DocumentId> {
        let mut ids: Vec<_> = self.row.citations.iter().map(|it| it.document_id).collect();
        ids.sort();
        ids.dedup();
        ids
    }
}

/// The documents that no model may see.
pub fn withheld(documents: &Documents) -> HashSet<DocumentId> {
    documents.documents.iter().filter(|row| row.flag.is_some()).map(|row| row.id).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quote {
    passage: usize,
    quote: String,
}

impl Quote {
    pub fn list_schema() -> Value {
        let fields = json!({ "passage": { "type": "integer" }, "quote": { "type": "string" } });
        json!({ "type": "array", "items": wire::object(fields) })
    }

    fn claim(&self, row: &GapRow) -> Option<Citation> {
        let shown = row.citations.get(self.passage.checked_sub(1)?)?;
        let quote = self.quote.trim();
        let long_enough = quote.len() >= SHORTEST_QUOTE_BYTES.min(shown.quote.trim().len());
        long_enough.then(|| Citation { quote: quote.into(), ..shown.clone() })
    }
}

/// For each answer, its quotes as the stored text has them. One false quote voids its answer.
pub async fn verify(
    session: &mut Session<'_>,
    answers: &[(&GapRow, &[Quote])],
) -> Result<Vec<Result<Vec<Citation>, Unanswered>>, AgentError> {
    let claims: Vec<Option<Vec<Citation>>> = (answers.iter())
        .map(|(row, quotes)| quotes.iter().map(|quote| quote.claim(row)).collect())
        .collect();
    let all: Vec<_> = claims.iter().flatten().flatten().cloned().collect();
    let mut found = Vec::new();
    for batch in all.chunks(QUOTES_PER_CALL) {
        found.extend(session.call(VerifyQuotes { citations: batch.to_vec() }).await?.citations);
    }
    let mut found = found.into_iter();
    let verified = claims.iter().map(|claims| {
        let own: Vec<_> = claims.as_ref()?.iter().map(|_| found.next().flatten()).collect();
        own.into_iter().collect::<Option<Vec<_>>>()
    });
    Ok(verified.map(|quotes| quotes.ok_or(Unanswered::Unverified)).collect())
}
