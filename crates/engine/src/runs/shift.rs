//! The runs that this process has in hand, and the heartbeat that keeps them its own.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard, Weak},
};

use attesta_domain::RunId;

use crate::{Engine, Result};

#[derive(Default)]
pub(crate) struct Shift {
    runs: Mutex<HashSet<RunId>>,
    /// Alive while the heartbeat goes on.
    presence: tokio::sync::Mutex<Weak<Presence>>,
}

/// While anything holds this, the process keeps its lease.
pub(crate) struct Presence;

/// While this lives, the process keeps its lease and does not take the run a second time.
pub struct Hold {
    engine: Engine,
    run: RunId,
    presence: Option<Arc<Presence>>,
}

impl Shift {
    fn runs(&self) -> MutexGuard<'_, HashSet<RunId>> {
        self.runs.lock().expect("nothing panics under this lock")
    }

    pub fn holds(&self, run: RunId) -> bool {
        self.runs().contains(&run)
    }

    pub fn len(&self) -> usize {
        self.runs().len()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.engine.shift.runs().remove(&self.run);
    }
}

impl Engine {
    /// Nothing, when this process has the run in hand already.
    pub(super) async fn hold(&self, run: RunId) -> Result<Option<Hold>> {
        if !self.shift.runs().insert(run) {
            return Ok(None);
        }
        let mut hold = Hold { engine: self.clone(), run, presence: None };
        hold.presence.replace(self.stay_present().await?);
        Ok(Some(hold))
    }

    pub(crate) async fn stay_present(&self) -> Result<Arc<Presence>> {
        let mut known = self.shift.presence.lock().await;
        if let Some(presence) = known.upgrade() {
            return Ok(presence);
        }
        self.store.heartbeat().await?;
        let presence = Arc::new(Presence);
        *known = Arc::downgrade(&presence);
        tokio::spawn(self.clone().beat(presence.clone()));
        Ok(presence)
    }

    async fn beat(self, mut presence: Arc<Presence>) {
        loop {
            tokio::time::sleep(self.settings.lease / 5).await;
            let Err(still_held) = Arc::try_unwrap(presence) else { return };
            presence = still_held;
            if let Err(error) = self.store.heartbeat().await {
                tracing::warn!(%error, "cannot renew the lease");
            }
        }
    }
}
