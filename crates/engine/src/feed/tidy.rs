//! Deleting what is no longer wanted, once an hour.

use std::time::Duration;

use attesta_store::Unused;
use chrono::TimeDelta;

use crate::{Engine, Result, engine::now};

const TIDYING_INTERVAL: Duration = Duration::from_secs(3600);
const PARKED_DAYS: i64 = 7;

impl Engine {
    pub(super) async fn tidy_forever(&self) {
        loop {
            if let Err(error) = self.tidy().await {
                tracing::warn!(%error, "cannot tidy the store this hour");
            }
            tokio::time::sleep(TIDYING_INTERVAL).await;
        }
    }

    /// Deletes what crashes and clients left behind, and what is past its retention.
    pub async fn tidy(&self) -> Result<()> {
        self.store.discard_uploads(Unused::Before(now() - TimeDelta::days(1))).await?;
        self.store.unpark_older_than(now() - TimeDelta::days(PARKED_DAYS)).await?;
        self.store.forget_workers_silent_for(Duration::from_secs(86_400)).await?;
        self.expire_payloads().await.map(drop)
    }
}
