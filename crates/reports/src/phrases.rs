//! Scores and decisions, as every deliverable words them.

use attesta_domain::{
    artifact::{Attachment, Decision, EvidenceRequest, GapRow, ItemStatus, Progress, Status},
    row::Row,
    scoring::Score,
};
use chrono::NaiveDate;

use crate::text::{day, id_list, label};

/// "7 of 10 (70%)".
pub(crate) fn readiness(score: &Score) -> String {
    match score.percent() {
        // With nothing judged, "0%" would read as a failure.
        Some(_) if score.without_verdict() == score.applicable => {
            format!("0 of {} (not judged)", score.applicable)
        }
        Some(percent) => format!("{} of {} ({percent}%)", score.met, score.applicable),
        None => "None applicable".into(),
    }
}

/// What stands beside every score, so that nobody reads an unjudged row as a failure.
pub(crate) fn unjudged(score: &Score) -> String {
    match (score.requires_validation, score.not_evidenced) {
        (0, 0) => "none unjudged".into(),
        (0, lacking) => format!("{lacking} not evidenced"),
        (open, 0) => format!("{open} not yet validated"),
        (open, lacking) => format!("{open} not yet validated, {lacking} not evidenced"),
    }
}

/// A request from an outside agent or an earlier release may have only the ids of controls.
pub(crate) fn needed_for(request: &EvidenceRequest) -> String {
    if request.subjects.is_empty() {
        id_list(&request.controls)
    } else {
        request.subjects.join("; ")
    }
}

/// "Assessor, 3 Jul 2026, in bulk".
pub(crate) fn decided_by(decision: &Decision) -> String {
    let manner = if decision.bulk { ", in bulk" } else { "" };
    let accepted = if decision.as_suggested { ", as suggested" } else { "" };
    format!("{}, {}{manner}{accepted}", decision.by, day(decision.at.date_naive()))
}

pub(crate) fn attributed(decision: &Decision) -> String {
    format!("{} ({})", decision.reason, decided_by(decision))
}

pub(crate) fn reviewer_notes(row: &GapRow) -> impl Iterator<Item = String> {
    row.notes.iter().map(|note| {
        let kind = note.fieldwork.as_ref().map_or("Note:".into(), |it| it.describe() + ".");
        format!("{kind} {}", attributed(note))
    })
}

/// "Test with Head of IT, 3 Mar 2026: sample of 25, 1 exception. One leaver kept access".
pub(crate) fn fieldwork(row: &GapRow) -> impl Iterator<Item = String> {
    let notes = row.notes.iter();
    notes.filter_map(|note| {
        Some(format!("{}. {}", note.fieldwork.as_ref()?.describe(), note.reason))
    })
}

/// "Design: met. Operation: not met.", as far as they were concluded.
pub(crate) fn sides(row: &GapRow) -> Option<String> {
    let sides = [("Design", row.design), ("Operation", row.operation)].into_iter();
    let said = sides.filter_map(|(side, it)| match it? {
        Status::NotEvidenced => Some(format!("{side}: not tested.")),
        status => Some(format!("{side}: {}.", status.label().to_lowercase())),
    });
    said.reduce(|design, operation| format!("{design} {operation}"))
}

/// The agent's own status for a row, which a person's decision leaves visible.
pub(crate) fn proposal(row: &GapRow) -> String {
    label(row.proposed.unwrap_or(row.status))
}

/// For a report, which prints no decision that does not count.
pub(crate) fn gone_stale(row: &dyn Row) -> Option<String> {
    let then = row.review().previous.as_ref().filter(|it| !it.earlier)?;
    let (by, on) = (&then.by, day(then.at.date_naive()));
    Some(format!("A decision by {by} on {on} does not count, since what it rested on has changed."))
}

/// "In progress; IT lead; due 3 Jul 2026".
pub(crate) fn standing(status: ItemStatus, owner: &str, due: NaiveDate) -> String {
    format!("{}; {owner}; due {}", label(status), day(due))
}

pub(crate) fn closed_with(evidence: &Option<String>, files: &[Attachment]) -> Option<String> {
    let names: Vec<_> = files.iter().map(|file| &*file.document).collect();
    let files =
        if names.is_empty() { String::new() } else { format!(" (attached: {})", names.join(", ")) };
    Some(format!("Closing evidence: {}{files}", evidence.as_ref()?))
}

/// One change since the close, with its day.
pub(crate) fn progress(it: &Progress) -> String {
    let parts = [
        Some(format!("{}: {}", decided_by(&it.decision), standing(it.status, &it.owner, it.due))),
        it.severity.map(|severity| format!("Severity: {severity}")),
        it.action.as_ref().map(|action| format!("Action: {action}")),
        it.acceptance.as_ref().map(|risk| format!("Accepted until {}", day(risk.expires))),
        closed_with(&it.closing_evidence, &it.attachments),
        Some(format!("Reason: {}", it.decision.reason)),
    ];
    let parts: Vec<_> = parts.iter().flatten().map(|part| part.trim_end_matches('.')).collect();
    parts.join(". ") + "."
}
