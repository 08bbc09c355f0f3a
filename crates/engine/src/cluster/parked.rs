//! What an admin does with their tenant's parked commands.

use attesta_domain::{Refusal, actor::role};

use super::{Parked, Reply, SignedMessage};
use crate::{Error, Result, Session};

impl Session {
    pub async fn parked(&self) -> Result<Vec<Parked>> {
        self.actor.require_role(&[role::ADMIN])?;
        Ok(self.engine.store.parked(&self.tenant).await?)
    }

    /// Runs the command as its signer, whose key must still be active, and publishes the result.
    /// If it fails again, it stays parked.
    pub async fn retry_parked(&self, prefix: &str) -> Result<Reply> {
        let Parked { id, key, signature, trace_id, .. } = self.one_parked(prefix).await?;
        let signed = self.engine.store.parked_message(&self.tenant, id).await?;
        let signed = signed.ok_or(Refusal::NotFound("parked command"))?;
        let message = SignedMessage { key, signature, signed, trace_id };
        let outcome = self.engine.authenticate(&message).await?.submit(&message).await?;
        let reply = Reply::to(&message, Ok(outcome));
        if let Some(nats) = self.engine.bus.nats() {
            reply.publish(nats, &message).await?;
        }
        self.engine.store.unpark(&self.tenant, id).await?;
        Ok(reply)
    }

    pub async fn discard_parked(&self, prefix: &str) -> Result<Parked> {
        let parked = self.one_parked(prefix).await?;
        self.engine.store.unpark(&self.tenant, parked.id).await?;
        Ok(parked)
    }

    async fn one_parked(&self, prefix: &str) -> Result<Parked> {
        let prefix = prefix.trim().to_ascii_lowercase();
        let fits =
            |parked: &Parked| !prefix.is_empty() && parked.id.to_string().starts_with(&prefix);
        let mut fitting = self.parked().await?.into_iter().filter(fits);
        match (fitting.next(), fitting.next()) {
            (Some(parked), None) => Ok(parked),
            (Some(_), Some(_)) => {
                Err(Error::invalid("several ids start like that; give more of it"))
            }
            (None, _) => Err(Error::refused(
                "NOT_FOUND",
                "no parked command has that id; `attesta parked list` shows them",
            )),
        }
    }
}
