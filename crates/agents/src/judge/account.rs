//! Tells the reader what came from a model, and what came to nothing.

use std::collections::BTreeMap;

use super::Unanswered;
use crate::{
    AgentError,
    prose::{count, the},
    session::Session,
};

/// A reader must always be able to tell a model's words from a person's.
pub fn attributed(text: &str) -> String {
    format!("{text} (Proposed by a language model.)")
}

/// Records how many proposals stood, and why the others did not.
pub async fn account<T>(
    session: &mut Session<'_>,
    proposals: &[Result<T, Unanswered>],
) -> Result<(), AgentError> {
    let mut causes = BTreeMap::<Unanswered, usize>::new();
    for cause in proposals.iter().filter_map(|proposal| proposal.as_ref().err()) {
        *causes.entry(*cause).or_default() += 1;
    }
    let accepted = proposals.iter().flatten().count();
    session.check("model_proposals_accepted", accepted, proposals.len()).await?;
    let open = the(proposals.len(), "row");
    session.limit(format!(
        "A language model's proposal stands for {accepted} of {open} open to one. The confidence \
         score does not cover its accuracy."
    ));
    for (cause, rows) in causes {
        session.limit(format!("No proposal stands for {} because {cause}.", count(rows, "row")));
    }
    Ok(())
}
