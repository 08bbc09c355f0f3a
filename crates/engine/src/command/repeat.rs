//! A command that is sent again gets its first result, once that has been held against the history.

use attesta_domain::wire::{Command, Outcome, Verdict};
use attesta_store::StoreError;

use super::Submission;
use crate::{Result, Session};

impl Session {
    pub(super) async fn first_result(&self, sent: &Submission, stored: Outcome) -> Result<Outcome> {
        let (store, since) = (&self.engine.store, stored.sequence.unwrap_or(0));
        let last = store.last_event_of(&self.tenant, sent.assessment, sent.id, since).await?;
        let agrees = match (stored.status == Verdict::Accepted, last) {
            (true, Some(last)) => stored.sequence == Some(last),
            (true, None) => records_nothing(&sent.command, &stored),
            (false, last) => last.is_none() && stored.sequence.is_none(),
        };
        if agrees && (stored.id, stored.assessment_id) == (sent.id, sent.assessment) {
            return Ok(stored);
        }
        let problem = format!("the result of command {}, which the history contradicts", sent.id);
        Err(StoreError::Corrupt(problem).into())
    }
}

/// Some commands are accepted with no event when all is already as they ask, and then say so.
fn records_nothing(command: &Command, Outcome { effect, receipt, .. }: &Outcome) -> bool {
    let always_records = matches!(
        command,
        Command::CreateAssessment { .. }
            | Command::Approve { .. }
            | Command::Reject { .. }
            | Command::Cancel { .. }
            | Command::Erase { .. }
    );
    !always_records && receipt.is_none() && effect.revision.is_none() && effect.voided.is_empty()
}
