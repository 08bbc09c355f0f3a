//! A model's answer about one row, and what of it stands.

use std::collections::HashSet;

use attesta_domain::{
    DocumentId,
    artifact::{Citation, GapRow, Stance, Status},
};
use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantNames;

use super::candidates::{holds, is_same};
use crate::{
    judge::{self, Answer, Proposal, Quote, Unanswered},
    prose::{count, sentence},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judgement {
    control: String,
    quotes: Vec<Quote>,
    rationale: String,
    remediation: String,
    status: Verdict,
}

/// A model cannot take a control out of scope, or say who operates it.
#[derive(Clone, Copy, Deserialize, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Verdict {
    Met,
    PartiallyMet,
    NotMet,
    NotEvidenced,
    CannotTell,
}

impl Proposal for Judgement {
    const FORM: &str = include_str!("form.md");

    fn schema() -> Value {
        let quote = judge::object(json!({
            "passage": { "type": "integer" },
            "points": { "type": "array", "items": { "type": "integer" } },
            "stance": { "type": "string", "enum": Stance::VARIANTS },
        }));
        judge::object(json!({
            "control": { "type": "string" },
            "quotes": { "type": "array", "items": quote },
            "rationale": { "type": "string" },
            "remediation": { "type": "string" },
            "status": { "type": "string", "enum": Verdict::VARIANTS },
        }))
    }

    fn control(&self) -> &str {
        &self.control
    }
}

/// The row as the answer leaves it.
pub fn applied(
    row: &GapRow,
    Answer { proposal, shown }: Answer<Judgement>,
    withheld: &HashSet<DocumentId>,
) -> Result<GapRow, Unanswered> {
    let citations = chosen(&proposal.quotes, &shown, row.points.len())?;
    let misses_a_quote = row.citations.iter().any(|it| withheld.contains(&it.document_id));
    let passed_over = row.citations.iter().chain(&row.candidates);
    let candidates = passed_over.filter(|it| !holds(&citations, it)).cloned().collect();
    let mut row = GapRow { citations, candidates, ..row.clone() };
    let has = |stance| row.citations.iter().any(|it| it.stance == stance);
    row.status = match proposal.status {
        Verdict::CannotTell => return Err(Unanswered::Undecided),
        Verdict::NotEvidenced if !row.citations.is_empty() => return Err(Unanswered::Unfounded),
        Verdict::NotEvidenced if misses_a_quote => return Err(Unanswered::Instruction),
        Verdict::NotEvidenced => {
            // The model's own words are left out: no quote would tie them to a document.
            let rationale = format!(
                "A language model read {} and found no evidence. This is not a failure.",
                count(shown.len(), "passage")
            );
            return Ok(GapRow { status: Status::NotEvidenced, rationale, ..row });
        }
        _ if row.citations.is_empty() => return Err(Unanswered::Uncited),
        Verdict::Met if has(Stance::Supports) => Status::Met,
        Verdict::PartiallyMet if has(Stance::Supports) => Status::PartiallyMet,
        Verdict::NotMet if has(Stance::Against) => Status::NotMet,
        _ => return Err(Unanswered::Unfounded),
    };
    let rationale = sentence(&proposal.rationale);
    if rationale.is_empty() {
        return Err(Unanswered::Malformed);
    }
    row.rationale = judge::attributed(&rationale);
    let is_by_point = proposal.quotes.iter().all(|quote| quote.points.is_some());
    if let Some(why) = short_of_met(&row, is_by_point).filter(|_| row.status == Status::Met) {
        row.status = Status::PartiallyMet;
        row.rationale += &format!(" Lowered from met: {why}.");
    }
    if misses_a_quote {
        row.rationale += " A passage of a flagged document was kept from the model.";
    }
    row.remediation = Some(sentence(&proposal.remediation))
        .filter(|remedy| row.status != Status::Met && !remedy.is_empty());
    keep_each_document(&mut row, shown);
    Ok(row)
}

/// In the model's order. One wrong number voids the answer.
fn chosen(
    quotes: &[Quote],
    shown: &[Citation],
    points: usize,
) -> Result<Vec<Citation>, Unanswered> {
    let mut citations = Vec::<Citation>::new();
    for quote in quotes {
        let mut citation = quote.among(shown)?.clone();
        citation.stance = quote.stance.unwrap_or(citation.stance);
        if let Some(named) = &quote.points {
            let known = named.iter().filter(|number| (1..=points).contains(number));
            citation.points = known.filter_map(|&number| number.try_into().ok()).collect();
        }
        match citations.iter_mut().find(|it| is_same(it, &citation)) {
            None => citations.push(citation),
            Some(first) if first.stance == citation.stance => first.points.extend(citation.points),
            // It supports one point and is against another, and a reviewer must not miss the second.
            Some(first) if citation.is_against() => *first = citation,
            Some(_) => {}
        }
    }
    for citation in &mut citations {
        citation.points.sort();
        citation.points.dedup();
    }
    Ok(citations)
}

fn short_of_met(row: &GapRow, is_by_point: bool) -> Option<&'static str> {
    if row.citations.iter().any(Citation::is_against) {
        Some("a quote is against it")
    } else if is_by_point && row.by_point().any(|(_, quote)| quote.is_none()) {
        Some("not every point has a quote")
    } else {
        None
    }
}

/// The model's words may retell any document that it read, and an erasure finds them by the row's
/// passages.
fn keep_each_document(row: &mut GapRow, shown: Vec<Citation>) {
    let mut kept: HashSet<_> =
        row.citations.iter().chain(&row.candidates).map(|it| it.document_id).collect();
    row.candidates.extend(shown.into_iter().filter(|it| kept.insert(it.document_id)));
}
