//! The runs that this process has in hand, and the heartbeat that keeps them its own.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard},
};

use attesta_domain::RunId;

use crate::{Engine, Result};

#[derive(Default)]
pub(crate) struct Shift {
    runs: Mutex<HashSet<RunId>>,
    /// Whether the heartbeat is going. It stops when there is nothing to hold.
    beating: tokio::sync::Mutex<bool>,
}

/// While this lives, the process keeps its lease and does not take the run a second time.
pub struct Hold {
    engine: Engine,
    run: RunId,
}

impl Shift {
    fn runs(&self) -> MutexGuard<'_, HashSet<RunId>> {
        self.runs.lock().expect("nothing panics under this lock")
    }

    pub fn holds(&self, run: RunId) -> bool {
        self.runs().contains(&run)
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
        let hold = Hold { engine: self.clone(), run };
        let mut beating = self.shift.beating.lock().await;
        if !*beating {
            self.store.heartbeat().await?;
            tokio::spawn(self.clone().beat());
            *beating = true;
        }
        Ok(Some(hold))
    }

    async fn beat(self) {
        loop {
            tokio::time::sleep(self.settings.lease / 5).await;
            {
                let mut beating = self.shift.beating.lock().await;
                *beating = !self.shift.runs().is_empty();
                if !*beating {
                    return;
                }
            }
            if let Err(error) = self.store.heartbeat().await {
                tracing::warn!(%error, "cannot renew the lease");
            }
        }
    }
}
