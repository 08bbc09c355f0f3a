//! What a command would do. It is decided as it would be for real, and then not committed.

use attesta_domain::{
    AssessmentId,
    assessment::Assessment,
    changes::RowChange,
    wire::{Command, Outcome, Verdict},
};
use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Intake, Submission, prepare::Prepared};
use crate::{Error, Result, Session, audit::Loss};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Preview {
    #[serde(flatten)]
    pub outcome: Outcome,
    /// How the rows would read, for a `revise` that would be accepted.
    pub rows: Vec<RowChange>,
    /// For an `erase`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<Loss>,
}

impl Session {
    pub fn preview(&self, id: AssessmentId, command: Command) -> BoxFuture<'_, Result<Preview>> {
        Box::pin(async move {
            let has_files = !super::documents::brought_by(&command).is_empty();
            if has_files || matches!(command, Command::CreateAssessment(_)) {
                let why = "a command that creates or brings files cannot be previewed";
                return Err(Error::invalid(why));
            }
            let submission = Submission::new(id, command);
            self.before_erasure(&submission).await?;
            let mut appender = self.engine.store.appender::<Assessment>(&self.tenant, id).await;
            appender.was_stale().await?;
            let (mut pending, mut prepared) = (appender.begin(), Prepared::default());
            let intake = Intake::default();
            let decided = self.decide(&appender, &mut pending, &submission, &intake, &mut prepared);
            // A seal of what was never committed would prove a history that did not happen.
            let decided = decided.await.map(|_| (appender.current().head.sequence, None));
            let view = self.engine.view_of(&self.tenant, id, appender.current().clone());
            drop(appender);
            let outcome = submission.outcome(decided, prepared.effect)?;
            let rows = match prepared.revision.filter(|_| outcome.status == Verdict::Accepted) {
                Some(revision) => view.changes_by(&revision).await?,
                None => Vec::new(),
            };
            Ok(Preview { outcome, rows, loss: prepared.loss })
        })
    }
}
