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
const LONGEST_RESEND: Duration = Duration::from_secs(8);
/// A stream that is electing a leader drops what it is sent, without a word.
const STORING: Duration = Duration::from_millis(750);

pub struct Client {
    nats: Nats,
    client: async_nats::Client,
}

impl Client {
    pub async fn connect(urls: String, access: NatsAccess) -> Result<Self> {
        let nats = Nats::new(urls, access);
        let client = nats.connection().await?.0.clone();
        Ok(Self { nats, client })
    }

    /// After an error the command may yet take effect, and it is safe to send it again.
    pub async fn send(&self, message: &SignedMessage, patience: Duration) -> Result<Reply> {
        let (id, subject) = message.address();
        let mut trouble = String::new();
        let sending = async {
            let mut results = self.client.subscribe(subject).await.map_err(unavailable)?;
            let digest = message.digest();
            let ours = async {
                while let Some(result) = results.next().await {
                    match serde_json::from_slice::<Reply>(&result.payload) {
                        Ok(reply) if reply.digest == digest => return Ok(reply),
                        _ => {}
                    }
                }
                Err(unavailable("the connection is closed"))
            };
            tokio::select! {
                reply = ours => reply,
                error = self.keep_publishing(message, &mut trouble) => Err(error),
            }
        };
        let sent = timeout(patience, sending).await;
        sent.unwrap_or_else(|_| {
            let fault = format!(
                "no result came{trouble}. The command may yet take effect: \
                 send it again with the id {}",
                id.unwrap_or_default()
            );
            Err(Error::refused("NO_RESULT", fault))
        })
    }

    /// Ends only if the message can never be published. `trouble` says how it last went.
    async fn keep_publishing(&self, message: &SignedMessage, trouble: &mut String) -> Error {
        let mut pause = RESEND;
        loop {
            match self.publish(message).await {
                Ok(()) => {
                    *trouble = ": NATS has the command, but no `attesta serve` answered".into();
                    sleep(pause).await;
                    pause = LONGEST_RESEND.min(pause * 2);
                }
                Err(Error::Bus(cause)) => {
                    *trouble = format!(
                        ": NATS did not take the command ({cause}); check that `attesta serve` \
                         has run, and that this NATS user may publish for the tenant"
                    );
                    sleep(RETRY_PAUSE).await;
                }
                Err(error) => return error,
            }
        }
    }

    async fn publish(&self, message: &SignedMessage) -> Result<()> {
        let publish = PublishMessage::build().headers(message.headers());
        let publish = publish.payload(message.body().to_vec().into());
        let sent = self.nats.jetstream().await?.send_publish(message.subject().to_owned(), publish);
        let stored = sent.await.map_err(|error| match error.kind() {
            PublishErrorKind::MaxPayloadExceeded => Error::invalid(format!(
                "the command is over the {} bytes that NATS carries; \
                 upload large documents over HTTP and name them with `upload`",
                self.client.max_payload()
            )),
            _ => unavailable(error),
        })?;
        let stored = timeout(STORING, stored.into_future()).await;
        stored.map_err(|_| unavailable("timed out"))?.map(drop).map_err(unavailable)
    }
}
