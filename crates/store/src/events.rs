//! The store as cqrs-es sees it. On Postgres, streams load through postgres-es itself.

use attesta_domain::{
    chain::{Metadata, Record},
    views::Head,
};
use cqrs_es::{
    Aggregate,
    persist::{
        PersistedEventRepository, PersistenceError, ReplayStream, SerializedEvent,
        SerializedSnapshot,
    },
};
use serde_json::{Value, json, value::RawValue};
use sqlx::FromRow;

use crate::{
    Commit, Result, Store, StoreError,
    db::{Db, sql},
};

/// An event's columns, with its JSON as text.
pub(crate) const COLUMNS: &str = "aggregate_type, aggregate_id, sequence, event_type, \
                                  event_version, CAST(payload AS TEXT), CAST(metadata AS TEXT)";

pub(crate) const TOOL_CALLED: &str = "tool_called";
pub(crate) const CALL_BEGAN: &str = "tool_call_began";
pub(crate) const CALL_ENDED: &str = "tool_call_ended";

pub(crate) fn is_of_call(event_type: &str) -> bool {
    matches!(event_type, TOOL_CALLED | CALL_BEGAN | CALL_ENDED)
}

/// An event as it is stored, with its JSON not yet parsed.
pub(crate) struct EventRow {
    pub aggregate_type: String,
    pub aggregate_id: String,
    pub sequence: u64,
    pub event_type: String,
    pub event_version: String,
    pub payload: String,
    pub metadata: String,
}

type Columns = (String, String, i64, String, String, String, String);

impl<'r, R: sqlx::Row> FromRow<'r, R> for EventRow
where
    Columns: FromRow<'r, R>,
{
    fn from_row(row: &'r R) -> sqlx::Result<Self> {
        let (aggregate_type, aggregate_id, sequence, event_type, event_version, payload, metadata) =
            Columns::from_row(row)?;
        let sequence = sequence as u64;
        Ok(Self {
            aggregate_type,
            aggregate_id,
            sequence,
            event_type,
            event_version,
            payload,
            metadata,
        })
    }
}

impl TryFrom<EventRow> for SerializedEvent {
    type Error = StoreError;

    fn try_from(row: EventRow) -> Result<Self> {
        Ok(Self {
            aggregate_type: row.aggregate_type,
            aggregate_id: row.aggregate_id,
            sequence: row.sequence as usize,
            event_type: row.event_type,
            event_version: row.event_version,
            payload: serde_json::from_str(&row.payload)?,
            metadata: serde_json::from_str(&row.metadata)?,
        })
    }
}

/// The payload stays the text that was stored, so that its hash is checked on those very bytes.
impl TryFrom<EventRow> for Record {
    type Error = StoreError;

    fn try_from(row: EventRow) -> Result<Self> {
        Ok(Self {
            aggregate_type: row.aggregate_type,
            aggregate_id: row.aggregate_id,
            sequence: row.sequence,
            event_type: row.event_type,
            event_version: row.event_version,
            payload: RawValue::from_string(row.payload)?,
            metadata: serde_json::from_str(&row.metadata)?,
        })
    }
}

/// A stream's type and id, and the first and last event wanted of it.
pub(crate) type Stretch<'a> = (&'a str, &'a str, u64, u64);

const LAST: u64 = i64::MAX as u64;

/// An event, and which stretch it was asked for in.
struct Numbered(EventRow, i64);

impl<'r, R: sqlx::Row> FromRow<'r, R> for Numbered
where
    EventRow: FromRow<'r, R>,
    i64: sqlx::Decode<'r, R::Database> + sqlx::Type<R::Database>,
    usize: sqlx::ColumnIndex<R>,
{
    fn from_row(row: &'r R) -> sqlx::Result<Self> {
        Ok(Self(EventRow::from_row(row)?, row.try_get(row.len() - 1)?))
    }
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

    /// What follows `head` in its stream. Nothing, if the database does not have that event.
    pub(crate) async fn after(
        &self,
        aggregate_type: &str,
        stream: &str,
        head: Head,
    ) -> Result<Option<Vec<EventRow>>> {
        let text = "SELECT aggregate_type, aggregate_id, sequence, event_type, event_version, \
                    CASE WHEN sequence > $3 THEN CAST(payload AS TEXT) ELSE '' END, \
                    CAST(metadata AS TEXT) FROM events WHERE aggregate_type = $1 \
                    AND aggregate_id = $2 AND sequence >= $3 ORDER BY sequence";
        let mut rows: Vec<EventRow> =
            self.db.all(sql!(text, aggregate_type, stream, head.sequence)).await?;
        let later = rows.split_off(rows.partition_point(|row| row.sequence <= head.sequence));
        let mut is_there = head.sequence == 0;
        for row in rows.iter().filter(|row| row.sequence > 0) {
            is_there |= serde_json::from_str::<Metadata>(&row.metadata)?.hash() == head.hash;
        }
        Ok(is_there.then_some(later))
    }

    /// The events of each stretch that meet `condition`, in their order, from one query.
    pub(crate) async fn stretches(
        &self,
        wanted: &[Stretch<'_>],
        condition: &str,
    ) -> Result<Vec<Vec<EventRow>>> {
        let mut found: Vec<Vec<EventRow>> = wanted.iter().map(|_| Vec::new()).collect();
        if wanted.is_empty() {
            return Ok(found);
        }
        let within = format!(
            "aggregate_type = kind AND aggregate_id = stream AND sequence BETWEEN first AND last \
             AND {condition}"
        );
        // Both forms force one look into the index for each stretch. A plan made while the table
        // was small would otherwise go on reading all of it.
        let from = match self.db {
            Db::Postgres(_) => format!(
                "json_to_recordset($1::json) \
                 AS stretch (kind TEXT, stream TEXT, first BIGINT, last BIGINT, number BIGINT), \
                 LATERAL (SELECT * FROM events WHERE {within} OFFSET 0) AS events"
            ),
            Db::Sqlite(_) => format!(
                "(SELECT value->>'kind' AS kind, value->>'stream' AS stream, \
                 value->>'first' AS first, value->>'last' AS last, value->>'number' AS number \
                 FROM json_each($1)) CROSS JOIN events WHERE {within}"
            ),
        };
        let text = format!("SELECT {COLUMNS}, number FROM {from}");
        let numbered = wanted.iter().enumerate().map(|(number, (kind, stream, first, last))| {
            json!({ "kind": kind, "stream": stream, "first": first, "last": last.min(&LAST), "number": number })
        });
        let numbered = Value::from_iter(numbered).to_string();
        for Numbered(row, number) in self.db.all(sql!(text, numbered)).await? {
            found[number as usize].push(row);
        }
        found.iter_mut().for_each(|rows| rows.sort_by_key(|row| row.sequence));
        Ok(found)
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
            Db::Postgres(db) => Ok(db.events::<A>(stream).await?),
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
        Ok(rows.into_iter().map(TryInto::try_into).collect::<Result<_>>()?)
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
        let rows: Vec<EventRow> = self.db.all(sql!(text, A::TYPE)).await?;
        Ok(Self::replay(rows.into_iter().map(TryInto::try_into).collect::<Result<_>>()?))
    }
}
