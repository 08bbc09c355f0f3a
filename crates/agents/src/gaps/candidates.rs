//! The passages that a model chooses among: more than a person would care to read.

use std::collections::HashMap;

use attesta_domain::{
    artifact::{Citation, GapRow, RequirementId},
    tools::FindEvidence,
};

use crate::{AgentError, session::Session};

/// For each row. docs/models.md says how often a right passage is among so many.
pub const PASSAGES_SHOWN: usize = 30;
/// Keeps an answer to about half of the 4 MB that a tool may return by default.
const ROWS_PER_CALL: usize = 80;

/// A requirement's framework, or nothing for a control, and the row's id.
pub type Key = (Option<String>, String);

/// What search ranks highest for each row, however unlikely.
pub async fn search(
    session: &mut Session<'_>,
    rows: Vec<Key>,
    any_control: Option<String>,
) -> Result<HashMap<Key, Vec<Citation>>, AgentError> {
    let mut ranked = HashMap::new();
    for batch in rows.chunks(ROWS_PER_CALL) {
        let mut request =
            FindEvidence { candidates: Some(PASSAGES_SHOWN as u32), ..Default::default() };
        for (framework, id) in batch.iter().cloned() {
            match framework {
                Some(framework) => request.requirements.push(RequirementId { framework, id }),
                None => request.controls.push(id),
            }
        }
        // Asking for no control gives every control.
        if request.controls.is_empty() {
            request.controls.extend(any_control.clone());
        }
        let Some(found) = session.call_if_granted(request).await? else { break };
        for row in found.controls {
            ranked.insert((None, row.id), [row.citations, row.candidates].concat());
        }
        for row in found.requirements {
            ranked.insert((Some(row.framework), row.id), [row.citations, row.candidates].concat());
        }
    }
    Ok(ranked)
}

/// The row's own quotes come first, and all of them: a reviewer's remark may have added some.
pub fn of(row: &GapRow, ranked: Vec<Citation>) -> Vec<Citation> {
    let mut passages = row.citations.clone();
    for passage in ranked.into_iter().chain(row.candidates.iter().cloned()) {
        if passages.len() < PASSAGES_SHOWN && !holds(&passages, &passage) {
            passages.push(passage);
        }
    }
    passages
}

pub fn holds(passages: &[Citation], passage: &Citation) -> bool {
    passages.iter().any(|it| is_same(it, passage))
}

pub fn is_same(left: &Citation, right: &Citation) -> bool {
    left.document_id == right.document_id && left.quote == right.quote
}
