//! Sending a signed command and awaiting its result, with nothing but a tenant's access to NATS.

use std::time::Duration;

use async_nats::jetstream::{context::PublishErrorKind, message::PublishMessage};
use futures::StreamExt;
use tokio::time::{sleep, timeout};

use super::{NatsAccess, Reply, SignedMessage};
use crate::{
    Error, Result,
    bus::nats::{Nats, unavailable},
    feed::RETRY_PAUSE,
};

/// Results are not stored on NATS, so one that was missed is asked for by sending again.
const RESEND: Duration = Duration::from_secs(2);
const LONGEST_RESEND: Duration = Duration::from_secs(16);

pub struct Client(Nats);

impl Client {
    pub async fn connect(urls: String, access: NatsAccess) -> Result<Self> {
        let nats = Nats::new(urls, access);
        nats.connection().await?;
        Ok(Self(nats))
    }

    /// After an error the command may yet take effect, and it is safe to send it again.
    pub async fn send(&self, message: &SignedMessage, patience: Duration) -> Result<Reply> {
        let mut trouble = "NATS has it queued, but no `attesta serve` answered".to_owned();
        let sending = async {
            let mut wait = RESEND;
            loop {
                match self.send_once(message, wait).await {
                    Ok(Some(reply)) => return Ok(reply),
                    Ok(None) => wait = LONGEST_RESEND.min(wait * 2),
                    Err(Error::Bus(cause)) => {
                        trouble = format!(
                            "NATS did not take it ({cause}); check that `attesta serve` has run \
                             and that this NATS user may publish for the tenant"
                        );
                        sleep(RETRY_PAUSE).await;
                    }
                    Err(error) => return Err(error),
                }
            }
        };
        let sent = timeout(patience, sending).await;
        sent.unwrap_or_else(|_| {
            let id = message.address().0.unwrap_or_default();
            let way_on = format!("It may yet take effect: send it again with the id {id}");
            Err(Error::refused(
                "NO_RESULT",
                format!("the command has no result: {trouble}. {way_on}"),
            ))
        })
    }

    async fn send_once(&self, message: &SignedMessage, wait: Duration) -> Result<Option<Reply>> {
        let (client, jetstream) = self.0.connection().await?;
        let mut results = client.subscribe(message.address().1).await.map_err(unavailable)?;
        let publish = PublishMessage::build().headers(message.headers());
        let publish = publish.payload(message.body().to_vec().into());
        let sent = jetstream.send_publish(message.subject().to_owned(), publish).await;
        let stored = sent.map_err(|error| match error.kind() {
            PublishErrorKind::MaxPayloadExceeded => Error::invalid(format!(
                "the command is over the {} bytes that NATS carries; \
                 upload large documents over HTTP and name them with `upload`",
                client.max_payload()
            )),
            _ => unavailable(error),
        })?;
        stored.await.map_err(unavailable)?;
        let digest = message.digest();
        let ours = async {
            loop {
                let reply = serde_json::from_slice::<Reply>(&results.next().await?.payload);
                if let Some(reply) = reply.ok().filter(|reply| reply.digest == digest) {
                    return Some(reply);
                }
            }
        };
        Ok(timeout(wait, ours).await.ok().flatten())
    }
}
