//! Memory and scratch files, shared out so that no tenant can keep another waiting for long.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use attesta_domain::Tenant;
use attesta_engine::{Error, Result};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use super::MIB;

/// Requests up to this weight have memory of their own, and so never queue behind a large one.
const LIGHT_BYTES: usize = 2 * MIB;
const LIGHT: Lane = Lane { at: 0, all: 128 * MIB, each: 32 * MIB };
const HEAVY: Lane = Lane { at: 1, all: 448 * MIB, each: 224 * MIB };
const SPOOLS_EACH: usize = 32;
const LONGEST_WAIT: Duration = Duration::from_secs(120);

struct Lane {
    at: usize,
    all: usize,
    /// A tenant queues within its own share first, so the common queue takes tenants in turn.
    each: usize,
}

pub(super) struct Shares {
    memory: [Arc<Semaphore>; 2],
    tenants: Mutex<HashMap<Option<Tenant>, Arc<Share>>>,
}

pub(super) struct Share {
    memory: [Arc<Semaphore>; 2],
    spools: Arc<Semaphore>,
}

pub(super) type Turn = [OwnedSemaphorePermit; 2];

fn semaphore(permits: usize) -> Arc<Semaphore> {
    Arc::new(Semaphore::new(permits))
}

impl Default for Shares {
    fn default() -> Self {
        Self { memory: [LIGHT.all, HEAVY.all].map(semaphore), tenants: Mutex::default() }
    }
}

impl Shares {
    pub fn of(&self, tenant: Option<&Tenant>) -> Arc<Share> {
        let mut tenants = self.tenants.lock().expect("nothing panics under this lock");
        let fresh = || {
            let memory = [LIGHT.each, HEAVY.each].map(semaphore);
            Arc::new(Share { memory, spools: semaphore(SPOOLS_EACH) })
        };
        tenants.entry(tenant.cloned()).or_insert_with(fresh).clone()
    }

    /// A request that weighs more than there is has all of it, and so runs alone.
    pub async fn turn(&self, share: &Share, bytes: usize) -> Result<Turn> {
        let Lane { at, all, each } = if bytes <= LIGHT_BYTES { LIGHT } else { HEAVY };
        in_time(async {
            let own = take(&share.memory[at], bytes.min(each)).await;
            [own, take(&self.memory[at], bytes.min(all)).await]
        })
        .await
    }
}

impl Share {
    pub async fn spool(&self) -> Result<OwnedSemaphorePermit> {
        in_time(take(&self.spools, 1)).await
    }
}

async fn take(from: &Arc<Semaphore>, permits: usize) -> OwnedSemaphorePermit {
    from.clone().acquire_many_owned(permits as u32).await.expect("it is never closed")
}

async fn in_time<T>(waiting: impl Future<Output = T>) -> Result<T> {
    let message = "the server is busy with other large requests; try again shortly";
    let busy = |_| Error::refused("CONCURRENCY_LIMIT_EXCEEDED", message);
    timeout(LONGEST_WAIT, waiting).await.map_err(busy)
}

#[cfg(test)]
mod tests {
    use futures::{FutureExt, poll};

    use super::*;

    #[tokio::test]
    async fn a_tenants_backlog_delays_another_by_one_request_and_a_light_one_not_at_all() {
        let shares = Shares::default();
        let [busy, other] = ["busy", "other"].map(|name| shares.of(Some(&name.parse().unwrap())));
        let first = shares.turn(&busy, usize::MAX).await.unwrap();
        let mut second = shares.turn(&busy, usize::MAX).boxed();
        let mut others = shares.turn(&other, 128 * MIB).boxed();
        assert!(poll!(&mut second).is_pending() && poll!(&mut others).is_pending());
        assert!(shares.turn(&busy, LIGHT_BYTES).now_or_never().is_some());

        drop(first);
        assert!(poll!(&mut second).is_pending() && poll!(&mut others).is_ready());
        assert!(poll!(&mut second).is_ready());
    }
}
