//! Work that one process does at a time. Two may overlap for a moment, so it must be idempotent.

use std::time::Duration;

use attesta_domain::WorkerId;

use crate::{Result, Store, db::sql};

impl Store {
    /// Whether the duty is now this process's. It stays so for as long as the heartbeat goes on.
    pub async fn take_duty(&self, name: &str, lease: Duration) -> Result<bool> {
        let found = self.holder_of(name).await?;
        if let Some(holder) = found.filter(|holder| *holder != self.worker)
            && self.is_alive(holder, lease).await?
        {
            return Ok(false);
        }
        self.heartbeat().await?;
        let take = "INSERT INTO duties VALUES ($1, $2) \
                    ON CONFLICT (name) DO UPDATE SET worker = $2 WHERE duties.worker = $3";
        let found = found.unwrap_or_default().to_string();
        self.db.execute(sql!(take, name, self.worker.to_string(), found)).await?;
        Ok(self.holder_of(name).await? == Some(self.worker))
    }

    pub async fn leave_duty(&self, name: &str) -> Result<()> {
        let text = "DELETE FROM duties WHERE name = $1 AND worker = $2";
        self.db.execute(sql!(text, name, self.worker.to_string())).await
    }

    async fn holder_of(&self, name: &str) -> Result<Option<WorkerId>> {
        let text = "SELECT worker FROM duties WHERE name = $1";
        let row: Option<(String,)> = self.db.one(sql!(text, name)).await?;
        Ok(row.and_then(|(worker,)| worker.parse().ok()))
    }
}
