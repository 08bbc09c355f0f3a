//! What goes before and after the commit of an erasure.

use attesta_domain::wire::{Command, Outcome, Verdict};

use super::Submission;
use crate::{Result, Session};

impl Session {
    /// An erasure cancels the open runs, and only one that has been queued can be cancelled.
    pub(super) async fn before_erasure(&self, submission: &Submission) -> Result<()> {
        if matches!(submission.command, Command::Erase { .. }) {
            self.engine.reconcile(&self.tenant, submission.assessment).await?;
        }
        Ok(())
    }

    /// It is done for a repeat too, which thus finishes what a crash interrupted.
    pub(super) async fn after_erasure(
        &self,
        submission: &Submission,
        outcome: &Outcome,
    ) -> Result<()> {
        let is_erased = outcome.status == Verdict::Accepted || outcome.code == "ALREADY_ERASED";
        if matches!(submission.command, Command::Erase { .. }) && is_erased {
            self.engine.memory.forget();
            self.engine.store.scrub(true).await?;
        }
        Ok(())
    }
}
