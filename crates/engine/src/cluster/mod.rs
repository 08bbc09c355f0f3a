//! The contract with clients on NATS, and what an operator needs to run many processes.

mod answer;
mod backlog;
mod client;
mod cloud_event;
mod intake;
mod message;
mod metrics;
mod parked;
mod reply;
mod shedding;
mod worker;

use std::time::Duration;

pub use attesta_store::cluster::Parked;
use tokio::time::Instant;

pub(crate) use self::metrics::Counters;
pub use self::{
    client::Client,
    cloud_event::CloudEvent,
    message::{SignedMessage, key_pair},
    reply::Reply,
};
pub use crate::bus::nats::NatsAccess;
use crate::{Engine, Error, Result, bus::nats::streams::COMMANDS, feed::RETRY_PAUSE};

/// How long a NATS cluster that has just started may take to elect its leaders.
const ELECTION_PATIENCE: Duration = Duration::from_secs(15);

impl Engine {
    /// Connects to NATS, if this is the deployed profile, and returns once the streams exist.
    pub async fn join_cluster(&self) -> Result<()> {
        let Some(nats) = self.bus.nats() else { return Ok(()) };
        nats.connection().await?;
        let start = Instant::now();
        loop {
            match self.keep_streams(nats).await {
                Err(Error::Bus(_)) if start.elapsed() < ELECTION_PATIENCE => {
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
                outcome => return outcome,
            }
        }
    }

    /// Whether NATS would take a command now. Nothing, in the local profile.
    pub async fn is_bus_up(&self) -> Option<bool> {
        Some(self.bus.nats()?.depth(COMMANDS).await.is_ok())
    }
}
