//! From a message to its result. Nothing is written for one that is not a principal's own.

use std::{panic::AssertUnwindSafe, time::Duration};

use attesta_domain::{
    AssessmentId,
    views::Method,
    wire::{Envelope, Outcome},
};
use chrono::{DateTime, TimeDelta, Utc};
use futures::FutureExt;

use super::{Parked, SignedMessage};
use crate::{Engine, Error, Result, Session, Signed, Submission, engine::now, feed::RETRY_PAUSE};

/// How far `issued_at` may be from when the stream received the message.
const CLOCK_SKEW: TimeDelta = TimeDelta::minutes(5);
/// Failures in a row, with the database answering, after which the command is taken for the cause.
const STRIKES: u32 = 5;
const FIRST_BACKOFF: Duration = Duration::from_millis(100);

/// A command whose signature is that of an active principal.
pub(super) struct Authentic {
    session: Session,
    assessment: AssessmentId,
    envelope: Envelope,
}

impl Engine {
    /// Waits out an outage of the database, so that the assessment's later commands stay behind.
    pub(super) async fn answer(
        &self,
        message: &SignedMessage,
        received: DateTime<Utc>,
    ) -> Result<Outcome> {
        let admit = || async {
            let authentic = self.authenticate(message).await?;
            authentic.require_fresh(received).await.map(|()| authentic)
        };
        let authentic = self.persevere(admit).await?;
        let attempt = |again: bool| {
            let authentic = &authentic;
            async move {
                match again {
                    // The key may have been revoked while we waited.
                    true => self.authenticate(message).await?.submit(message).await,
                    false => authentic.submit(message).await,
                }
            }
        };
        let mut again = false;
        match self.persevere(|| attempt(std::mem::replace(&mut again, true))).await {
            Err(error) if !matches!(error, Error::Refused { .. }) => {
                self.persevere(|| self.park(&authentic, message, &error)).await?;
                let way_on = "the command failed on the server, and waits for the operator to \
                              retry or discard it";
                Err(Error::refused("PARKED", way_on))
            }
            answer => answer,
        }
    }

    pub(super) async fn authenticate(&self, message: &SignedMessage) -> Result<Authentic> {
        message.verify()?;
        let tenant = message.tenant()?;
        let directory = self.directory(&tenant).await?;
        let principal = directory.by_key(&message.key).ok_or_else(|| {
            let fault = "this tenant has no such key, or it was revoked or rotated";
            Error::refused("UNAUTHENTICATED", fault)
        })?;
        Ok(Authentic {
            session: self.session(tenant, principal.acting(Method::Signed)),
            assessment: message.assessment()?,
            envelope: message.envelope()?,
        })
    }

    pub(super) async fn persevere<T, F>(&self, mut attempt: impl FnMut() -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let mut strikes = 0;
        loop {
            match attempt().await {
                Err(error) if error.is_transient() && strikes < STRIKES => {
                    tracing::warn!(%error, "the command will be tried again");
                }
                outcome => return outcome,
            }
            tokio::time::sleep(FIRST_BACKOFF * (1 << strikes)).await;
            strikes += 1;
            while self.store.check_writing().await.is_err() {
                strikes = 0;
                tokio::time::sleep(RETRY_PAUSE).await;
            }
        }
    }

    async fn park(&self, command: &Authentic, message: &SignedMessage, why: &Error) -> Result<()> {
        let (tenant, Envelope { id, command: sent, .. }) =
            (command.session.tenant(), &command.envelope);
        tracing::error!(%tenant, command_id = %id, trace_id = %message.trace_id, error = %why, "parked a command");
        let parked = Parked {
            id: *id,
            assessment_id: command.assessment,
            kind: <&str>::from(sent).into(),
            key: message.key.clone(),
            signature: message.signature.clone(),
            trace_id: message.trace_id,
            error: why.to_string(),
            parked_at: now(),
        };
        Ok(self.store.park(tenant, &parked, message.signed.clone()).await?)
    }
}

impl Authentic {
    /// A command that has its result already gets that again, however late it comes.
    async fn require_fresh(&self, received: DateTime<Utc>) -> Result<()> {
        let (Envelope { id, issued_at, .. }, session) = (&self.envelope, &self.session);
        if (received - *issued_at).abs() <= CLOCK_SKEW
            || session.engine.store.receipt(session.tenant(), *id).await?.is_some()
        {
            return Ok(());
        }
        let fault = format!(
            "`issued_at` is more than {} minutes from {}, when NATS received the command; \
             check the clock and sign it again",
            CLOCK_SKEW.num_minutes(),
            received.format("%FT%TZ"),
        );
        Err(Error::refused("STALE_COMMAND", fault))
    }

    pub(super) async fn submit(&self, message: &SignedMessage) -> Result<Outcome> {
        let SignedMessage { key, signature, signed, trace_id } = message.clone();
        let submission = Submission {
            id: self.envelope.id,
            trace_id,
            signed: Some(Signed { key, signature, message: signed }),
            ..Submission::new(self.assessment, self.envelope.command.clone())
        };
        let submitting = AssertUnwindSafe(self.session.submit(submission)).catch_unwind();
        let crashed = |_| Err(Error::Setup("it crashed; the server's log has the cause".into()));
        submitting.await.unwrap_or_else(crashed)
    }
}
