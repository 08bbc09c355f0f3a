//! Taking runs from the bus, fairly. Tenants take turns at the worker's places, and a few more
//! places are kept for one run each of tenants that find them all taken.

use std::{collections::HashSet, sync::Arc, time::Duration};

use attesta_domain::Tenant;
use futures::{StreamExt, TryStreamExt, stream::FuturesUnordered};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{Attempt, Engine, Result, bus::Delivery, feed::RETRY_PAUSE};

const RESERVED_PLACES: usize = 4;
/// Enough to outlast a restart of the database.
const CLAIM_TRIES: u32 = 20;
/// How long a full worker keeps a task that another worker may have room for.
const PLACE_PATIENCE: Duration = Duration::from_secs(1);

struct Places {
    common: Arc<Semaphore>,
    reserved: Arc<Semaphore>,
    in_hand: TaskTracker,
}

impl Places {
    /// `claim` is the tenant's right to one reserved place.
    async fn take(&self, claim: &Arc<Semaphore>) -> Vec<OwnedSemaphorePermit> {
        let take = |from: Arc<Semaphore>| async {
            from.acquire_owned().await.expect("the semaphore is never closed")
        };
        let reserved = async { vec![take(claim.clone()).await, take(self.reserved.clone()).await] };
        tokio::select! {
            biased;
            common = take(self.common.clone()) => vec![common],
            reserved = reserved => reserved,
        }
    }
}

impl Engine {
    /// Takes runs from the bus, `at_once` at a time, until `stop`, and then finishes those in hand.
    pub async fn work(&self, at_once: usize, stop: CancellationToken) {
        let places = Places {
            common: Arc::new(Semaphore::new(at_once)),
            reserved: Arc::new(Semaphore::new(RESERVED_PLACES)),
            in_hand: TaskTracker::new(),
        };
        stop.run_until_cancelled(self.read_queues(&places)).await;
        places.in_hand.close();
        places.in_hand.wait().await;
    }

    async fn read_queues(&self, places: &Places) {
        let (mut reading, mut readers) = (HashSet::new(), FuturesUnordered::new());
        let read = |tenant: Tenant| async move {
            if let Err(error) = self.take_tasks(tenant.clone(), places).await {
                tracing::warn!(%tenant, %error, "the worker will ask for tasks again");
                tokio::time::sleep(RETRY_PAUSE).await;
            }
            tenant
        };
        let mut is_due = true;
        loop {
            let look = async move {
                if !is_due {
                    self.bus.stirred().await;
                }
                self.bus.tenants_with_tasks().await
            };
            tokio::select! {
                Some(tenant) = readers.next() => is_due = reading.remove(&tenant),
                // Whoever keeps the streams reports that NATS is away.
                tenants = look => {
                    let tenants = tenants.into_iter().flatten();
                    readers.extend(tenants.filter(|it| reading.insert(it.clone())).map(read));
                    is_due = false;
                }
            }
        }
    }

    async fn take_tasks(&self, tenant: Tenant, places: &Places) -> Result<()> {
        let (mut tasks, claim) = (self.bus.tasks(tenant).await?, Arc::new(Semaphore::new(1)));
        while let Some(delivery) = tasks.try_next().await? {
            let mut waiting = std::pin::pin!(places.take(&claim));
            let place = tokio::select! {
                place = &mut waiting => place,
                () = tokio::time::sleep(PLACE_PATIENCE), if delivery.is_shared() => {
                    delivery.hand_back().await;
                    // It keeps its turn, and gives it to the next task.
                    let place = waiting.await;
                    match tokio::time::timeout(PLACE_PATIENCE * 3, tasks.try_next()).await {
                        Ok(Ok(Some(next))) => self.start(next, place, places),
                        Ok(Err(error)) => return Err(error),
                        Ok(Ok(None)) | Err(_) => {}
                    }
                    continue;
                }
            };
            self.start(delivery, place, places);
        }
        Ok(())
    }

    fn start(&self, delivery: Delivery, place: Vec<OwnedSemaphorePermit>, places: &Places) {
        let engine = self.clone();
        places.in_hand.spawn(async move {
            engine.handle(delivery).await;
            drop(place);
        });
    }

    async fn handle(&self, delivery: Delivery) {
        let task = &delivery.task;
        let work = async {
            let mut tries = 1..CLAIM_TRIES;
            let attempt = loop {
                match self.attempt(&task.tenant, task.run).await {
                    Err(error) if error.is_transient() && tries.next().is_some() => {
                        tokio::time::sleep(RETRY_PAUSE).await;
                    }
                    attempt => break attempt?,
                }
            };
            match attempt {
                Attempt::Claimed(run, _hold) => run.work().await,
                Attempt::NotYet | Attempt::Elsewhere | Attempt::Over => Ok(()),
            }
        };
        let finished = tokio::select! {
            finished = work => finished,
            never = delivery.keep_alive() => match never {},
        };
        if let Err(error) = finished {
            tracing::warn!(run = %task.run, %error, "the sweeper will see to the run");
        }
        delivery.done().await;
    }
}
