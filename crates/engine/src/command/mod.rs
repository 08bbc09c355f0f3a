//! The one command path: who is it, may they, decide, append.

mod create;
mod documents;
mod erase;
mod packing;
mod prepare;
mod preview;
mod repeat;
mod revise;

use std::sync::Arc;

use attesta_catalog::Catalog;
use attesta_domain::{
    AssessmentId, CommandId, Hash, TraceId,
    actor::Signature,
    assessment::Assessment,
    canonical_json,
    chain::Stamp,
    content::{Content, ContentKind},
    effect::Effect,
    seal::{Occasion, Seal},
    wire::{Command, Outcome, Verdict},
    workflow::Workflow,
};
use attesta_store::{Appender, Era, Pending, Receipt, StoreError};
use futures::future::BoxFuture;

pub use self::preview::Preview;
use self::{
    documents::Intake,
    prepare::{Preparation, Prepared},
};
use crate::{Error, Result, Session, engine::now};

pub struct Submission {
    pub id: CommandId,
    pub assessment: AssessmentId,
    pub command: Command,
    pub trace_id: TraceId,
    pub signed: Option<Signed>,
    /// A definition from the operator's own file, in place of the one that the command names.
    pub workflow: Option<Workflow>,
    /// Likewise a catalog, which is imported only if the assessment is created.
    pub catalog: Option<Arc<Catalog>>,
}

/// A signature that the caller has verified.
pub struct Signed {
    pub key: String,
    pub signature: String,
    pub message: Vec<u8>,
}

impl Submission {
    pub fn new(assessment: AssessmentId, command: Command) -> Self {
        let (id, trace_id) = (CommandId(uuid::Uuid::new_v4()), TraceId(rand::random()));
        Self { id, assessment, command, trace_id, signed: None, workflow: None, catalog: None }
    }

    fn outcome(&self, decided: Result<(u64, Option<Seal>)>, effect: Effect) -> Result<Outcome> {
        let effect = if decided.is_ok() { effect } else { effect.refused() };
        let (status, code, message, done) = match decided {
            Ok(done) => (Verdict::Accepted, "OK".into(), None, Some(done)),
            Err(Error::Refused { code, message, .. }) => {
                (Verdict::Refused, code, Some(message), None)
            }
            Err(other) => return Err(other),
        };
        let (id, assessment_id) = (self.id, self.assessment);
        let (sequence, seal) = done.unzip();
        let receipt = seal.flatten().map(Box::new);
        Ok(Outcome { id, assessment_id, status, code, message, sequence, receipt, effect })
    }
}

impl Session {
    /// Sends a command under a new id. A refusal is an error here.
    pub async fn send(&self, assessment: AssessmentId, command: Command) -> Result<()> {
        self.insist(Submission::new(assessment, command)).await
    }

    pub async fn insist(&self, submission: Submission) -> Result<()> {
        let outcome = self.submit(submission).await?;
        if outcome.status == Verdict::Accepted { Ok(()) } else { Err(outcome.into()) }
    }

    /// The command's result, which is stored with its events. The same id again gets the first
    /// result, a refusal too. After an error nothing is known, and it is safe to send it again.
    ///
    /// Boxed, as are the other large futures that several crates await, or each would compile its own.
    pub fn submit(&self, submission: Submission) -> BoxFuture<'_, Result<Outcome>> {
        Box::pin(async move {
            let era = self.engine.store.era();
            let intake = self.take_in(&submission).await;
            let outcome = self.decide_and_append(&era, &submission, &intake).await;
            if let Ok(intake) = intake {
                self.discard_unused(submission.assessment, &intake).await?;
            }
            if let Ok(outcome) = &outcome {
                self.after_erasure(&submission, outcome).await?;
            }
            outcome.inspect(|outcome| self.note(&submission, outcome))
        })
    }

    fn note(&self, submission: &Submission, Outcome { id, assessment_id, code, .. }: &Outcome) {
        let (kind, trace_id) = (<&str>::from(&submission.command), submission.trace_id);
        let tenant = &self.tenant;
        self.engine.counters.commands.count(code);
        tracing::info!(%tenant, %assessment_id, command_id = %id, kind, code, %trace_id, "command");
    }

    async fn decide_and_append(
        &self,
        era: &Era,
        submission: &Submission,
        intake: &Result<Intake>,
    ) -> Result<Outcome> {
        let body = &canonical_json(&(submission.assessment, &self.actor.name, &submission.command));
        let store = &self.engine.store;
        let mut appender = store.appender::<Assessment>(&self.tenant, submission.assessment).await;
        loop {
            let (mut pending, mut prepared) = (appender.begin(), Prepared::default());
            let decided = match intake {
                Ok(it) => self.decide(&appender, &mut pending, submission, it, &mut prepared).await,
                Err(error) => Err(error.clone()),
            };
            if decided.is_err() {
                pending = appender.begin();
            }
            if !pending.has_events() && appender.was_stale().await? {
                continue;
            }
            let decided = decided.map(|seal| (pending.next.head.sequence, seal));
            let outcome = submission.outcome(decided, prepared.effect)?;
            let salt = rand::random();
            let receipt = Receipt { salt, fingerprint: Hash::commitment(&salt, body), outcome };
            pending.commit.receipt(&self.tenant, &receipt);
            pending.commit.decided_in(era);
            match appender.commit(pending).await {
                Err(StoreError::Conflict) => {}
                committed => return Ok(committed.map(|()| receipt.outcome)?),
            }
            // Either the id has been used, or another process appended first and we decide again.
            match store.receipt(&self.tenant, submission.id).await? {
                Some(first) if first.fingerprint == Hash::commitment(&first.salt, body) => {
                    return self.first_result(submission, first.outcome).await;
                }
                Some(_) => {
                    let message = "another command was sent under this id; give each its own";
                    let reused = Error::refused("COMMAND_ID_REUSED", message);
                    return submission.outcome(Err(reused), Effect::default());
                }
                None => {}
            }
        }
    }

    async fn decide(
        &self,
        appender: &Appender<Assessment>,
        pending: &mut Pending<Assessment>,
        submission: &Submission,
        intake: &Intake,
        prepared: &mut Prepared,
    ) -> Result<Option<Seal>> {
        let Submission { id: command_id, assessment, trace_id, .. } = *submission;
        let mut stamp = Stamp { actor: self.actor.clone(), at: now(), command_id, trace_id };
        // Only a decision at a gate keeps its signature: other bodies may hold whole documents.
        let at_gate =
            matches!(submission.command, Command::Approve { .. } | Command::Reject { .. });
        if let Some(Signed { key, signature, message }) =
            submission.signed.as_ref().filter(|_| at_gate)
        {
            let message = Content::whole(ContentKind::Signed, rand::random(), message.clone());
            let (key, signature) = (key.clone(), signature.clone());
            stamp.actor.signature = Some(Signature { key, signature, message: message.hash });
            pending.commit.content(&self.tenant, assessment, message);
        }
        let view = self.engine.view_of(&self.tenant, assessment, appender.current().clone());
        let commit = &mut pending.commit;
        let preparation =
            Preparation { view, stamp: &stamp, commit, intake, prepared: &mut *prepared };
        for command in preparation.commands(submission).await? {
            appender.decide(pending, (command, stamp.clone()), &stamp).await?;
        }
        prepared.effect.void(appender.current(), &pending.next, submission.command.voids())?;
        let Some(occasion) = Occasion::of(pending.commit.event_types()) else { return Ok(None) };
        let sealer = self.engine.sealer(&self.tenant, assessment).await?;
        // The seal says whose key was whose, so a key that was replaced meanwhile must not pass.
        let is_retired = |signature: &Signature| {
            sealer.directory.principals.contains_key(&self.actor.name)
                && sealer.directory.by_key(&signature.key).is_none()
        };
        if stamp.actor.signature.as_ref().is_some_and(is_retired) {
            return Err(Error::refused("UNAUTHENTICATED", "the key was replaced or revoked"));
        }
        Ok(Some(sealer.seal(&mut pending.commit, pending.next.head, occasion)))
    }
}
