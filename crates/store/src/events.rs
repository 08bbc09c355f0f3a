//! The store as cqrs-es sees it. On Postgres, streams load through postgres-es itself.

use attesta_domain::chain::Record;
use cqrs_es::{
    Aggregate,
    persist::{
        PersistedEventRepository, PersistenceError, ReplayStream, SerializedEvent,
        SerializedSnapshot,
    },
};
use postgres_es::PostgresEventRepository;
use serde_json::{Value, value::RawValue};

use crate::{
    Commit, Result, Store,
    db::{Db, sql},
};

/// An event's columns, with its JSON as text.
pub(crate) const COLUMNS: &str = "aggregate_type, aggregate_id, sequence, event_type, \
                                  event_version, CAST(payload AS TEXT), CAST(metadata AS TEXT)";

pub(crate) type EventRow = (String, String, i64, String, String, String, String);

fn serialized(row: EventRow) -> Result<SerializedEvent> {
    let (aggregate_type, aggregate_id, sequence, event_type, event_version, payload, metadata) =
        row;
    Ok(SerializedEvent {
        aggregate_type,
        aggregate_id,
        sequence: sequence as usize,
        event_type,
        event_version,
        payload: serde_json::from_str(&payload)?,
        metadata: serde_json::from_str(&metadata)?,
    })
}

/// The payload stays the text that was stored, so that its hash is checked on those very bytes.
pub(crate) fn record(row: EventRow) -> Result<Record> {
    let (aggregate_type, aggregate_id, sequence, event_type, event_version, payload, metadata) =
        row;
    Ok(Record {
        aggregate_type,
        aggregate_id,
        sequence: sequence as u64,
        event_type,
        event_version,
        payload: RawValue::from_string(payload)?,
        metadata: serde_json::from_str(&metadata)?,
    })
}

impl Store {
    /// Up to `limit` of a stream's records after `sequence`, exactly as they are stored.
    pub(crate) async fn page(
        &self,
        aggregate_type: &str,
        stream: &str,
        sequence: u64,
        limit: u64,
    ) -> Result<Vec<EventRow>> {
        let text = format!(
            "SELECT {COLUMNS} FROM events WHERE aggregate_type = $1 AND aggregate_id = $2 \
             AND sequence > $3 ORDER BY sequence LIMIT $4"
        );
        self.db.all(sql!(text, aggregate_type, stream, sequence, limit)).await
    }

    fn replay(events: Vec<SerializedEvent>) -> ReplayStream {
        let (mut feed, stream) = ReplayStream::new(256);
        tokio::spawn(async move {
            for event in events {
                if feed.push(Ok(event)).await.is_err() {
                    break;
                }
            }
        });
        stream
    }
}

type Persisted<T> = std::result::Result<T, PersistenceError>;

impl PersistedEventRepository for Store {
    async fn get_events<A: Aggregate>(&self, stream: &str) -> Persisted<Vec<SerializedEvent>> {
        match &self.db {
            Db::Postgres(pool) => {
                PostgresEventRepository::new(pool.clone()).get_events::<A>(stream).await
            }
            Db::Sqlite(_) => self.get_last_events::<A>(stream, 0).await,
        }
    }

    /// postgres-es writes the sequence into its SQL, which would prepare a statement per call.
    async fn get_last_events<A: Aggregate>(
        &self,
        stream: &str,
        after: usize,
    ) -> Persisted<Vec<SerializedEvent>> {
        let rows = self.page(A::TYPE, stream, after as u64, u64::MAX).await?;
        Ok(rows.into_iter().map(serialized).collect::<Result<_>>()?)
    }

    /// The snapshot store of cqrs-es 0.5 applies an event twice, so folded aggregates are cached
    /// in its place.
    async fn get_snapshot<A: Aggregate>(&self, _: &str) -> Persisted<Option<SerializedSnapshot>> {
        Ok(None)
    }

    /// Takes only events that carry their place in the chain.
    async fn persist<A: Aggregate>(
        &self,
        events: &[SerializedEvent],
        _: Option<(String, Value, usize)>,
    ) -> Persisted<()> {
        let records = events.iter().cloned().map(Record::try_from).collect::<Result<_, _>>()?;
        Ok(self.commit(Commit { records, ..Default::default() }).await?)
    }

    async fn stream_events<A: Aggregate>(&self, stream: &str) -> Persisted<ReplayStream> {
        Ok(Self::replay(self.get_events::<A>(stream).await?))
    }

    async fn stream_all_events<A: Aggregate>(&self) -> Persisted<ReplayStream> {
        let text = format!(
            "SELECT {COLUMNS} FROM events WHERE aggregate_type = $1 ORDER BY aggregate_id, sequence"
        );
        let rows = self.db.all(sql!(text, A::TYPE)).await?;
        Ok(Self::replay(rows.into_iter().map(serialized).collect::<Result<_>>()?))
    }
}
