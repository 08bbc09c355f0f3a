//! What one process asks on behalf of all its listeners.

use attesta_domain::Hash;
use chrono::{DateTime, Utc};

use crate::{Result, Span, Store, content::parsed, db::sql, feed::PAGE_COMMITS, spans::spans_of};

impl Store {
    /// A page of what the feed has after `position`, and the position at which that page ends.
    pub async fn spans_after(&self, position: u64) -> Result<(Vec<Span>, u64)> {
        let text =
            "SELECT position, spans FROM feed WHERE position > $1 ORDER BY position LIMIT $2";
        let (spans, last) = spans_of(self.db.all(sql!(text, position, PAGE_COMMITS)).await?)?;
        Ok((spans, last.max(position)))
    }

    /// Those of the passes that have neither ended nor expired.
    pub async fn live_passes(&self, secrets: &[Hash], now: DateTime<Utc>) -> Result<Vec<Hash>> {
        let listed = self.db.each_listed("passes", "expires_ms > $1", "hash", 2);
        let (text, secrets) =
            (format!("SELECT hash FROM {listed}"), serde_json::to_string(secrets)?);
        let rows: Vec<(String,)> = self.db.all(sql!(text, now.timestamp_millis(), secrets)).await?;
        rows.iter().map(|(hash,)| parsed(hash)).collect()
    }
}
