//! How a queued run reaches a worker. A task is only a hint: the worker looks the run up in the
//! log, so a lost, doubled or forged task does no harm.

mod local;
mod nats;

use attesta_domain::{RunId, Tenant};
use futures::stream::BoxStream;
use serde::{Deserialize, Serialize};

use self::{local::Queue, nats::Nats};
use crate::Result;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Task {
    pub tenant: Tenant,
    pub run: RunId,
    /// The claims that the run has had, which tells an offer to take over from the first offer.
    pub claims: u32,
}

pub(crate) enum Bus {
    Local(Queue),
    Nats(Box<Nats>),
}

/// A task in a worker's hands. One that is dropped without [`Delivery::done`] comes again.
pub(crate) struct Delivery {
    pub task: Task,
    message: Option<async_nats::jetstream::Message>,
}

impl Bus {
    pub fn new(nats_url: Option<String>) -> Self {
        nats_url.map_or_else(
            || Self::Local(Queue::default()),
            |url| Self::Nats(Box::new(Nats::new(url))),
        )
    }

    /// Offering a task that is already waiting changes nothing.
    pub async fn offer(&self, task: Task) -> Result<()> {
        match self {
            Self::Local(queue) => queue.offer(task),
            Self::Nats(nats) => nats.offer(&task).await?,
        }
        Ok(())
    }

    /// Tasks, one for each time that it is polled. It ends or fails when it must be asked for again.
    pub async fn tasks(&self) -> Result<BoxStream<'_, Result<Delivery>>> {
        match self {
            Self::Local(queue) => Ok(queue.tasks()),
            Self::Nats(nats) => nats.tasks().await,
        }
    }
}
