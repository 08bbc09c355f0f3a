//! What goes before and after the commit of an erasure.

use attesta_domain::{
    AssessmentId, DocumentId,
    assessment::{self, Erasure},
    chain::Stamp,
    effect::Effect,
    wire::{Command, Outcome, Verdict},
};

use super::{Intake, Submission};
use crate::{Result, Session, engine::now};

impl Session {
    /// Erases the same bytes from the tenant's other assessments, and says which those were. They go
    /// first: after a crash, the command can be sent again only while its own document is there.
    pub(super) async fn erase_elsewhere(
        &self,
        submission: &Submission,
    ) -> Result<Vec<AssessmentId>> {
        let Command::Erase { document, reason, only_here, voids } = &submission.command else {
            return Ok(Vec::new());
        };
        // An erasure cancels the open runs, and only one that has been queued can be cancelled.
        self.engine.reconcile(&self.tenant, submission.assessment).await?;
        if *only_here || self.engine.store.receipt(&self.tenant, submission.id).await?.is_some() {
            return Ok(Vec::new());
        }
        if voids.is_some() && !self.may_void_by_erasing(submission, *document).await? {
            return Ok(Vec::new());
        }
        let copies = self.copies_elsewhere(submission.assessment, *document).await?;
        for (id, document) in copies.iter().copied() {
            self.engine.reconcile(&self.tenant, id).await?;
            let (reason, voids) = (reason.clone(), None);
            let erase = Command::Erase { document, reason, only_here: true, voids };
            let there = Submission { trace_id: submission.trace_id, ..Submission::new(id, erase) };
            let outcome = self.decide_and_append(&there, &Ok(Intake::default())).await?;
            if !is_erased(&outcome) {
                return Err(outcome.into());
            }
        }
        Ok(copies.into_iter().map(|(id, _)| id).collect())
    }

    /// Nothing may go elsewhere for a command that is then refused here.
    async fn may_void_by_erasing(&self, submission: &Submission, id: DocumentId) -> Result<bool> {
        let (view, actor) = (self.view(submission.assessment).await?, self.actor.clone());
        let stamp =
            Stamp { actor, at: now(), command_id: submission.id, trace_id: submission.trace_id };
        let erasure = Erasure { documents: vec![id], ..Erasure::default() };
        let after = view.after(assessment::Command::Erase(Box::new(erasure)), &stamp)?;
        Ok(Effect::default().void(&view, &after, submission.command.voids()).is_ok())
    }

    /// It is done for a repeat too, which thus finishes what a crash interrupted.
    pub(super) async fn after_erasure(
        &self,
        submission: &Submission,
        outcome: &Outcome,
    ) -> Result<()> {
        if matches!(submission.command, Command::Erase { .. }) && is_erased(outcome) {
            self.engine.memory.forget();
            self.engine.store.scrub(true).await?;
        }
        Ok(())
    }
}

fn is_erased(outcome: &Outcome) -> bool {
    outcome.status == Verdict::Accepted || outcome.code == "ALREADY_ERASED"
}
