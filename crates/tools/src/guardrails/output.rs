//! Guardrail 3: a run accounts for its output.

use std::collections::BTreeSet;

use attesta_domain::{
    Source,
    artifact::{ArtifactKind, Notes},
};
use serde_json::Value;

use super::claims;
use crate::refusal::Refusal;

const RULE: &str =
    "The output needs `assumptions`, `limitations`, `sources` and `confidence_score`";

/// `unstaged` is the draft that the run owes and has not staged.
pub(crate) fn check(
    output: &Value,
    read: &BTreeSet<Source>,
    unstaged: Option<ArtifactKind>,
) -> Result<Notes, Refusal> {
    claims::none_in_output(output)?;
    let notes: Notes = serde_path_to_error::deserialize(output)
        .map_err(|error| Refusal::violation(RULE).about(error))?;
    let unread: Vec<_> = notes.sources.iter().filter(|it| !read.contains(it)).collect();
    if !unread.is_empty() {
        let rule = "The output names a source that the run never read";
        return Err(Refusal::violation(rule).about_all(&unread));
    }
    match unstaged {
        Some(kind) => Err(Refusal::violation(format!(
            "The run has staged no `{kind}`; call `artifact_draft_create` first"
        ))),
        None => Ok(notes),
    }
}
