//! Scores and decisions, as every deliverable words them.

use attesta_domain::{
    artifact::{Decision, GapRow},
    scoring::Score,
};

use crate::text::{day, label};

/// "7 of 10 (70%)".
pub(crate) fn readiness(score: &Score) -> String {
    match score.percent() {
        // With nothing judged, "0%" would read as a failure.
        Some(_) if score.unjudged() == score.applicable => {
            format!("0 of {} (not judged)", score.applicable)
        }
        Some(percent) => format!("{} of {} ({percent}%)", score.met, score.applicable),
        None => "None applicable".into(),
    }
}

/// What stands beside every score, so that nobody reads an unjudged row as a failure.
pub(crate) fn unjudged(score: &Score) -> String {
    format!(
        "{} not yet validated, {} not evidenced",
        score.requires_validation, score.not_evidenced
    )
}

/// "Assessor, 3 Jul 2026, in bulk".
pub(crate) fn decided_by(decision: &Decision) -> String {
    let manner = if decision.bulk { ", in bulk" } else { "" };
    format!("{}, {}{manner}", decision.by, day(decision.at.date_naive()))
}

pub(crate) fn attributed(decision: &Decision) -> String {
    format!("{} ({})", decision.reason, decided_by(decision))
}

pub(crate) fn reviewer_notes(row: &GapRow) -> impl Iterator<Item = String> {
    row.notes.iter().map(|note| format!("Note: {}", attributed(note)))
}

/// The agent's own status for a row, which a person's decision leaves visible.
pub(crate) fn proposal(row: &GapRow) -> String {
    label(row.proposed.unwrap_or(row.status))
}
