//! How a queued run reaches a worker. A task is only a hint: the worker looks the run up in the
//! log, so a lost, doubled or forged task does no harm. Each tenant has a queue of its own.

mod local;
pub(crate) mod nats;

use attesta_domain::{RunId, Tenant};
use futures::stream::BoxStream;
use serde::{Deserialize, Serialize};

use self::{local::Queues, nats::Nats};
use crate::{Result, Settings};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Task {
    pub tenant: Tenant,
    pub run: RunId,
    /// The claims that the run has had, which tells an offer to take over from the first offer.
    pub claims: u32,
}

pub(crate) enum Bus {
    Local(Queues),
    Nats(Box<Nats>),
}

/// A task in a worker's hands. One that is dropped without [`Delivery::done`] comes again.
pub(crate) struct Delivery {
    pub task: Task,
    message: Option<async_nats::jetstream::Message>,
}

impl Bus {
    pub fn new(settings: &Settings) -> Self {
        match &settings.nats_url {
            Some(url) => Self::Nats(Box::new(Nats::new(url.clone(), settings.nats.clone()))),
            None => Self::Local(Queues::default()),
        }
    }

    pub fn nats(&self) -> Option<&Nats> {
        match self {
            Self::Local(_) => None,
            Self::Nats(nats) => Some(nats),
        }
    }

    /// Offering a task that was offered a moment ago changes nothing.
    pub async fn offer(&self, task: Task) -> Result<()> {
        match self {
            Self::Local(queues) => queues.offer(task),
            Self::Nats(nats) => nats.offer(&task).await?,
        }
        Ok(())
    }

    pub async fn tenants_with_tasks(&self) -> Result<Vec<Tenant>> {
        match self {
            Self::Local(queues) => Ok(queues.tenants()),
            Self::Nats(nats) => nats.tenants_with_tasks().await,
        }
    }

    /// Returns when other tenants may have tasks.
    pub async fn stirred(&self) {
        match self {
            Self::Local(queues) => queues.offered.notified().await,
            Self::Nats(_) => tokio::time::sleep(nats::DISCOVERY).await,
        }
    }

    /// The tenant's tasks, one for each time that it is polled. It ends when they stop coming.
    pub async fn tasks(&self, tenant: Tenant) -> Result<BoxStream<'_, Result<Delivery>>> {
        match self {
            Self::Local(queues) => Ok(queues.tasks(tenant)),
            Self::Nats(nats) => nats.tasks(tenant).await,
        }
    }
}
