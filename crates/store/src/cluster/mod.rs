//! What the processes of a cluster share besides the log.

mod duties;
mod parked;
mod shed;

use attesta_domain::{Tenant, directory::Directory};
use chrono::{DateTime, Utc};
use cqrs_es::Aggregate;

pub use self::{parked::Parked, shed::Shed};
use crate::{
    Result, Store, StoreError,
    db::{Writes, sql},
};

const REWIND_RELAY: &str = "UPDATE cursors SET position = 0 WHERE consumer = 'relay'";

/// Counts over all tenants, from the read models.
pub struct Census {
    /// Open runs, by status.
    pub runs: Vec<(String, i64)>,
    pub gates: Vec<OpenGates>,
    pub parked: i64,
}

pub struct OpenGates {
    pub gate: String,
    pub count: i64,
    /// The last change to the assessment that has waited longest.
    pub since: DateTime<Utc>,
}

impl Store {
    pub async fn ping(&self) -> Result<()> {
        self.db.one::<(i64,)>(sql!("SELECT CAST(1 AS BIGINT)")).await.map(drop)
    }

    /// Those that have, or once had, a principal.
    pub async fn tenants_with_principals(&self) -> Result<Vec<Tenant>> {
        let text = "SELECT aggregate_id FROM events WHERE aggregate_type = $1 AND sequence = 1";
        let streams: Vec<(String,)> = self.db.all(sql!(text, Directory::TYPE)).await?;
        Ok(streams.iter().filter_map(|(id,)| id.split_once('/')?.0.parse().ok()).collect())
    }

    /// Has the relay start again from the first event.
    pub async fn rewind_relay(&self) -> Result<()> {
        self.db.execute(sql!(REWIND_RELAY)).await
    }

    /// Rewinds the relay if it has been publishing into another making of the event stream.
    pub async fn point_relay_at(&self, generation: &str) -> Result<()> {
        let changed = "UPDATE relay_target SET generation = $1 WHERE generation <> $1";
        let (guard, rewind) = (Some(sql!(changed, generation)), sql!(REWIND_RELAY));
        match self.db.write(Writes { guard, statements: vec![&rewind], ..Default::default() }).await
        {
            Err(StoreError::Conflict) => Ok(()),
            outcome => outcome,
        }
    }

    pub async fn census(&self) -> Result<Census> {
        let runs = "SELECT status, count(*) FROM agent_runs \
                    WHERE status IN ('queued', 'running') GROUP BY status";
        let gates = "SELECT gate, count(*), min(updated_at) FROM assessments \
                     WHERE gate IS NOT NULL GROUP BY gate ORDER BY gate";
        let gates: Vec<(String, i64, String)> = self.db.all(sql!(gates)).await?;
        let gates = gates.into_iter().map(|(gate, count, since)| {
            let since = since.parse().map_err(|_| StoreError::Corrupt(format!("the time {since}")));
            Ok(OpenGates { gate, count, since: since? })
        });
        let parked: Option<(i64,)> = self.db.one(sql!("SELECT count(*) FROM parked")).await?;
        Ok(Census {
            gates: gates.collect::<Result<_>>()?,
            runs: self.db.all(sql!(runs)).await?,
            parked: parked.map_or(0, |(count,)| count),
        })
    }
}
