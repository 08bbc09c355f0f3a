//! What a model is shown about one row, and how it points at a passage.

use std::collections::HashSet;

use attesta_domain::{
    DocumentId,
    artifact::{Citation, DocumentKind, Documents, GapRow, Shows, Stance},
    catalog::Control,
    words::one_line,
};
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Unanswered;
use crate::feedback::Remark;

/// Sent as JSON, so that a document's text cannot leave its string. File names are not sent.
pub struct Question<'a> {
    pub row: &'a GapRow,
    pub description: &'a str,
    pub finding: Option<String>,
    /// By level, from 0.
    pub criteria: Vec<String>,
    /// Best first, since the last give way when the question is too long.
    pub passages: Vec<Citation>,
    remarks: Vec<&'a str>,
}

#[derive(Serialize)]
struct Message<'a> {
    control: &'a str,
    title: &'a str,
    description: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    points: Vec<Point<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finding: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    criteria: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    reviewer_remarks: &'a [&'a str],
    passages: Vec<Passage<'a>>,
}

#[derive(Serialize)]
struct Point<'a> {
    point: usize,
    text: &'a str,
}

#[derive(Serialize)]
struct Passage<'a> {
    passage: usize,
    section: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<DocumentKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<NaiveDate>,
    shows: Shows,
    #[serde(skip_serializing_if = "Option::is_none")]
    stance: Option<Stance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lead_in: Option<&'a str>,
    text: &'a str,
}

impl<'a> Question<'a> {
    /// With the quotes on which the row rests.
    pub fn about(row: &'a GapRow, control: &'a Control, remarks: &'a [Remark]) -> Self {
        let passages = row.citations.iter().filter(|it| it.counts()).cloned().collect();
        Self::new(row, &control.description, passages, remarks)
    }

    pub fn new(
        row: &'a GapRow,
        description: &'a str,
        passages: Vec<Citation>,
        remarks: &'a [Remark],
    ) -> Self {
        let remarks = remarks.iter().filter(|remark| remark.concerns(&row.id));
        let remarks = remarks.map(|remark| remark.text.trim()).collect();
        Self { row, description, finding: None, criteria: Vec::new(), passages, remarks }
    }

    pub(super) fn text(&self) -> String {
        // Before there is a finding, a stance is the search's guess and would only lead the model.
        let is_concluded = self.finding.is_some();
        let passages = (1..).zip(&self.passages).map(|(passage, citation)| Passage {
            passage,
            section: &citation.location,
            kind: citation.kind,
            date: citation.date,
            shows: citation.shows,
            stance: (is_concluded && citation.is_against()).then_some(citation.stance),
            lead_in: citation.lead_in.as_deref(),
            text: &citation.quote,
        });
        let points = (1..).zip(&self.row.points).map(|(point, text)| Point { point, text });
        let message = Message {
            control: &self.row.id,
            title: &self.row.title,
            description: self.description,
            points: points.filter(|_| !is_concluded).collect(),
            finding: self.finding.as_deref(),
            criteria: &self.criteria,
            reviewer_remarks: &self.remarks,
            passages: passages.collect(),
        };
        serde_json::to_string(&message).expect("a question has string keys")
    }

    /// Drops up to so many of the last passages, but never the only one.
    pub(super) fn shorten(&mut self, by: usize) -> bool {
        let before = self.passages.len();
        self.passages.truncate(before.saturating_sub(by).max(1));
        self.passages.len() < before
    }

    /// A finding may retell any document that its row cites or has among its candidates.
    pub(super) fn documents(&self) -> Vec<DocumentId> {
        let retold = self.row.citations.iter().chain(&self.row.candidates);
        let all = retold.filter(|_| self.finding.is_some()).chain(&self.passages);
        let mut ids: Vec<_> = all.map(|it| it.document_id).collect();
        ids.sort();
        ids.dedup();
        ids
    }
}

/// The documents that no model may see.
pub fn withheld(documents: &Documents) -> HashSet<DocumentId> {
    documents.documents.iter().filter(|row| row.flag.is_some()).map(|row| row.id).collect()
}

/// A passage, by its number. The schemas ask for all but `quote`. A server that enforces no schema,
/// given a prompt that asks for copied words, sends that and leaves out the rest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quote {
    passage: usize,
    pub points: Option<Vec<usize>>,
    pub stance: Option<Stance>,
    quote: Option<String>,
}

impl Quote {
    pub fn among<'a>(&self, shown: &'a [Citation]) -> Result<&'a Citation, Unanswered> {
        let holds_it = |passage: &&Citation| {
            self.quote.iter().all(|words| one_line(&passage.quote).contains(&one_line(words)))
        };
        let passage = self.passage.checked_sub(1).and_then(|at| shown.get(at));
        passage.filter(holds_it).ok_or(Unanswered::Unverified)
    }
}
