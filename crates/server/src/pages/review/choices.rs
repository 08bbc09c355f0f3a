//! What a reviewer can say of a row, by which key, and with which standard reason.

use attesta_domain::{
    artifact::{Applicability, ArtifactKind, Status},
    words,
};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Choice {
    key: usize,
    value: String,
    label: String,
    /// Empty where only the reviewer can know why.
    reason: &'static str,
    /// The standard reason speaks of evidence, so a row without any needs the reviewer's own.
    rests_on_evidence: bool,
}

const STATUSES: [(Status, &str); 6] = [
    (Status::Met, Status::Met.standard_reason()),
    (Status::PartiallyMet, Status::PartiallyMet.standard_reason()),
    (Status::NotMet, Status::NotMet.standard_reason()),
    (Status::NotEvidenced, Status::NotEvidenced.standard_reason()),
    (Status::NotApplicable, ""),
    (Status::Inherited, ""),
];

const APPLICABILITIES: [(Applicability, &str); 2] = [
    (Applicability::Applicable, "It applies to the scope of this assessment."),
    (Applicability::NotApplicable, ""),
];

/// Policy alone supports level 2 at most, so a higher level needs a word on what else was seen.
const LEVELS: [&str; 6] = [
    "The evidence shows that it is not performed.",
    "The evidence meets the criteria of level 1.",
    "The evidence meets the criteria of level 2.",
    "",
    "",
    "",
];

pub(super) fn of(artifact: ArtifactKind) -> Option<Vec<Choice>> {
    let named = |key, value: String, reason, rests_on_evidence| Choice {
        key,
        label: words::label(&value),
        value,
        reason,
        rests_on_evidence,
    };
    let status = |(key, (status, reason)): (usize, (Status, _))| {
        named(key, status.to_string(), reason, status.is_judged())
    };
    let applicability = |(key, (value, reason)): (usize, (Applicability, _))| {
        named(key, value.to_string(), reason, false)
    };
    let level = |(level, reason): (usize, _)| Choice {
        label: format!("Level {level}"),
        ..named(level, level.to_string(), reason, true)
    };
    match artifact {
        ArtifactKind::Soa => Some((1..).zip(APPLICABILITIES).map(applicability).collect()),
        ArtifactKind::Gaps => Some((1..).zip(STATUSES).map(status).collect()),
        ArtifactKind::Maturity => Some((0..).zip(LEVELS).map(level).collect()),
        _ => None,
    }
}
