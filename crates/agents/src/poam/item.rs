//! Words, severity and dates for one item of the plan.

use std::collections::HashSet;

use attesta_domain::{
    artifact::{ActionKind, GapRow, Milestone, PoamItem, Severity, Status},
    tools::State,
};
use chrono::Days;

use super::{Cause, owner};
use crate::{
    gaps::verdict,
    judge::attributed,
    prose::{agree, count, list_first, sentence, span, titled},
    session::Excerpt,
};

const CONTROLS_NAMED: usize = 5;
const HEAVY: u8 = 8;
const MIDDLING: u8 = 4;

struct Wording {
    title: String,
    weakness: String,
    action: String,
    expected_evidence: Vec<String>,
    /// Spread evenly up to the deadline.
    steps: &'static [&'static str],
}

/// `rows` is never empty, and they share a domain.
pub fn plan(cause: Cause, rows: &[&GapRow], catalog: &Excerpt, state: &State) -> PoamItem {
    let (wording, owner) = match cause.kind {
        ActionKind::Remediate => (remediation(rows, catalog), owner::role(&rows[0].domain)),
        ActionKind::CollectEvidence => {
            (collection(rows, catalog, state), owner::role(&rows[0].domain))
        }
        ActionKind::ValidateEvidence => (validation(rows), "Assessor"),
    };
    let severity = rows.iter().map(|row| severity(row)).min().unwrap_or_default();
    let (days, steps) = (severity.days_to_fix(), wording.steps.len() as u64);
    let milestones = (1..).zip(wording.steps).map(|(step, title)| Milestone {
        title: title.to_string(),
        due: state.today + Days::new(days * step / steps),
    });
    PoamItem {
        id: cause.id(),
        kind: cause.kind,
        title: wording.title,
        controls: rows.iter().map(|row| row.id.clone()).collect(),
        weakness: wording.weakness,
        action: wording.action,
        severity,
        owner: owner.into(),
        milestones: milestones.collect(),
        due: state.today + Days::new(days),
        expected_evidence: wording.expected_evidence,
        ..Default::default()
    }
}

fn severity(row: &GapRow) -> Severity {
    match (row.status, row.weight) {
        (Status::NotMet, HEAVY..) => Severity::High,
        (Status::NotMet, MIDDLING..) | (_, HEAVY..) => Severity::Moderate,
        _ => Severity::Low,
    }
}

fn remediation(rows: &[&GapRow], catalog: &Excerpt) -> Wording {
    let weakness = rows.iter().map(|row| verdict(row));
    let title = match rows.len() - 1 {
        0 => format!("Remediate {}", rows[0].title),
        others => format!("Remediate {} and {}", rows[0].title, count(others, "related control")),
    };
    Wording {
        title,
        weakness: weakness.collect::<Vec<_>>().join("\n"),
        action: rows.iter().map(|row| remedy(row, catalog)).collect::<Vec<_>>().join("\n"),
        expected_evidence: expected(rows, catalog, "A dated record of operation after the fix"),
        steps: &[
            "Agree on the fix and who makes it",
            "Put the fix in place and update the documents",
            "Supply a record of operation for reassessment",
        ],
    }
}

fn remedy(row: &GapRow, catalog: &Excerpt) -> String {
    if let Some(remedy) = &row.remediation {
        return format!("{}: {}", row.id, attributed(remedy));
    }
    let verb = if row.status == Status::NotMet { "Implement" } else { "Complete" };
    let control = titled(&row.title, &row.id);
    match catalog.controls.get(&row.id).map(|it| sentence(&it.description)) {
        Some(aim) if !aim.is_empty() => format!("{verb} {control}, so that this holds: {aim}"),
        _ => format!("{verb} {control}."),
    }
}

fn collection(rows: &[&GapRow], catalog: &Excerpt, state: &State) -> Wording {
    Wording {
        title: format!("Collect evidence for {}", rows[0].domain),
        weakness: format!(
            "The files that could be read gave no evidence for {}. This is not a failure.",
            named(rows)
        ),
        action: format!(
            "Supply the policy or procedure for {}, with records dated from {}. Where there is \
             none, tell the assessor, who can then judge the control.",
            agree(rows.len(), "this control", "these controls"),
            span(state.period),
        ),
        expected_evidence: expected(rows, catalog, "The policy or procedure, and a dated record"),
        steps: &["Find out which documents and records exist", "Add them to the assessment"],
    }
}

fn validation(rows: &[&GapRow]) -> Wording {
    let each = agree(rows.len(), "the control", "each control");
    Wording {
        title: format!("Validate evidence for {}", rows[0].domain),
        weakness: format!("Nobody has judged the passages found for {}.", named(rows)),
        action: format!(
            "Read the quoted passages, confirm the practice with its owner, and judge {each}."
        ),
        expected_evidence: vec![format!("A decision, with its reason, on {each}")],
        steps: &["Read the passages and interview the owner", "Record the decisions"],
    }
}

/// The heaviest controls first, since the list may be cut short.
fn named(rows: &[&GapRow]) -> String {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| std::cmp::Reverse(row.weight));
    list_first(CONTROLS_NAMED, rows.iter().map(|row| titled(&row.title, &row.id)))
}

/// The catalog's evidence items, and `otherwise` for the controls that have none.
fn expected(rows: &[&GapRow], catalog: &Excerpt, otherwise: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let items = rows.iter().flat_map(|row| catalog.evidence_items(&row.id));
    let mut expected: Vec<_> =
        items.filter(|it| seen.insert(&it.id)).map(|it| titled(&it.title, &it.id)).collect();
    let bare = rows.iter().filter(|row| catalog.evidence_items(&row.id).next().is_none());
    let bare: Vec<_> = bare.copied().collect();
    if !bare.is_empty() {
        expected.push(format!("{otherwise}, for {}", named(&bare)));
    }
    expected
}
