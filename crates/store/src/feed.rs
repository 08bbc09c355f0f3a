//! Every commit in one gapless order, and how far each consumer has read it.

use std::{collections::HashMap, sync::atomic::Ordering::Relaxed};

use attesta_domain::{Tenant, chain::Record};
use serde::{Deserialize, Serialize};
use sqlx::{Executor, Postgres, Transaction};

use crate::{
    Result, Store, StoreError,
    db::{Column, Db, Param, Rows, Sql, Table, Writes, sql},
    events::{COLUMNS, EventRow, record},
};

pub(crate) const PAGE_COMMITS: u64 = 256;

const SEQUENCINGS_PER_VACUUM: u64 = 100;

/// The lock comes in a statement of its own, so that the move sees the last sequencer's rows.
/// It must be synced: a consumer that held unsynced numbers over a crash of the database would move
/// its cursor past commits that were then numbered differently.
const SEQUENCE: &str = "
    SELECT pg_advisory_xact_lock(hashtext('attesta sequencer'));
    WITH moved AS (DELETE FROM outbox RETURNING id, spans)
    INSERT INTO feed
    SELECT (SELECT coalesce(max(position), 0) FROM feed) + row_number() OVER (ORDER BY id), spans
    FROM moved";

static OUTBOX: Table =
    Table { name: "outbox", columns: &[("spans", Column::Text)], on_conflict: "" };

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Consumer {
    Projections,
    Reactor,
    Relay,
}

/// The events that one commit appended to one stream.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Span {
    #[serde(rename = "t")]
    pub aggregate_type: String,
    #[serde(rename = "s")]
    pub stream: String,
    #[serde(rename = "f")]
    pub first: u64,
    #[serde(rename = "l")]
    pub last: u64,
    /// Nothing but tool calls, which most consumers can pass over without reading them.
    #[serde(rename = "c")]
    pub calls_only: bool,
    /// Where its first event stands in the whole feed. Not dense, but the same at every reading.
    #[serde(skip)]
    pub ordinal: u64,
}

impl Span {
    /// The tenant, and the aggregate's own id.
    pub fn owner<Id: std::str::FromStr>(&self) -> Result<(Tenant, Id)> {
        let parsed = (self.stream.split_once('/'))
            .and_then(|(tenant, id)| Some((tenant.parse().ok()?, id.parse().ok()?)));
        parsed.ok_or_else(|| StoreError::Corrupt(format!("the stream id {}", self.stream)))
    }
}

pub(crate) fn is_call(record: &Record) -> bool {
    record.event_type == "tool_called"
}

/// A commit's way into the feed. SQLite has one writer at a time, so it needs no sequencer.
pub(crate) enum Entry {
    Queued(Vec<Param>),
    Numbered(Sql),
}

impl Entry {
    pub fn of<'a>(db: &Db, records: impl Iterator<Item = &'a Record>) -> Option<Self> {
        let mut spans: Vec<Span> = Vec::new();
        for record in records {
            let is_call = is_call(record);
            match spans.last_mut() {
                Some(span) if span.stream == record.aggregate_id => {
                    span.last = record.sequence;
                    span.calls_only &= is_call;
                }
                _ => spans.push(Span {
                    aggregate_type: record.aggregate_type.clone(),
                    stream: record.aggregate_id.clone(),
                    first: record.sequence,
                    last: record.sequence,
                    calls_only: is_call,
                    ordinal: 0,
                }),
            }
        }
        let spans = serde_json::to_string(&spans).ok().filter(|_| !spans.is_empty())?;
        Some(match db {
            Db::Postgres(_) => Self::Queued(vec![spans.into()]),
            Db::Sqlite(_) => Self::Numbered(sql!(
                "INSERT INTO feed SELECT coalesce(max(position), 0) + 1, $1 FROM feed",
                spans
            )),
        })
    }

    pub fn add_to<'a>(&'a self, writes: &mut Writes<'a>) {
        match self {
            Self::Queued(row) => writes.inserts.push(Rows { table: &OUTBOX, rows: vec![row] }),
            Self::Numbered(statement) => writes.statements.push(statement),
        }
    }
}

/// What a consumer has yet to handle. Dropping it without [`Store::advance`] offers it again.
pub struct Backlog {
    pub spans: Vec<Span>,
    consumer: Consumer,
    from: u64,
    to: u64,
    /// Keeps other processes from doing the same work. Correctness rests on the cursor alone.
    _turn: Option<Transaction<'static, Postgres>>,
}

pub enum Next {
    Work(Box<Backlog>),
    /// Another process is at it.
    Busy,
    CaughtUp,
}

impl Backlog {
    pub(crate) fn advance(&self) -> Sql {
        let text = "UPDATE cursors SET position = $1 WHERE consumer = $2 AND position = $3";
        sql!(text, self.to, <&str>::from(self.consumer), self.from)
    }
}

impl Store {
    /// Gives every commit that has finished its place in the feed.
    pub async fn sequence(&self) -> Result<()> {
        if let Db::Postgres(pool) = &self.db {
            pool.execute(SEQUENCE).await?;
            // Every look at the queue passes over its dead rows, and autovacuum comes once a minute.
            if self.sequencings.fetch_add(1, Relaxed) % SEQUENCINGS_PER_VACUUM
                == SEQUENCINGS_PER_VACUUM - 1
            {
                pool.execute("VACUUM (SKIP_LOCKED, TRUNCATE false) outbox").await?;
            }
        }
        Ok(())
    }

    /// How many commits the consumer has yet to handle, numbered or not.
    pub async fn lag(&self, consumer: Consumer) -> Result<u64> {
        let queued = match self.db {
            Db::Postgres(_) => "(SELECT count(*) FROM outbox)",
            Db::Sqlite(_) => "0",
        };
        let text = format!(
            "SELECT (SELECT coalesce(max(position), 0) FROM feed) - position + {queued} \
             FROM cursors WHERE consumer = $1"
        );
        let lag: Option<(i64,)> = self.db.one(sql!(text, <&str>::from(consumer))).await?;
        Ok(lag.map_or(0, |(lag,)| lag as u64))
    }

    /// The feed's last position, and the consumer's.
    pub async fn positions(&self, consumer: Consumer) -> Result<(u64, u64)> {
        let text = "SELECT (SELECT coalesce(max(position), 0) FROM feed), position \
                    FROM cursors WHERE consumer = $1";
        let found: Option<(i64, i64)> = self.db.one(sql!(text, <&str>::from(consumer))).await?;
        Ok(found.map_or((0, 0), |(last, cursor)| (last as u64, cursor as u64)))
    }

    pub async fn next(&self, consumer: Consumer) -> Result<Next> {
        let name = <&str>::from(consumer);
        let turn = match &self.db {
            Db::Sqlite(_) => None,
            Db::Postgres(pool) => {
                let mut tx = pool.begin().await?;
                let lock = sqlx::query_scalar("SELECT pg_try_advisory_xact_lock(hashtext($1))");
                let taken: bool = lock.bind(format!("attesta {name}")).fetch_one(&mut *tx).await?;
                if !taken {
                    return Ok(Next::Busy);
                }
                Some(tx)
            }
        };
        let text = "SELECT position, spans FROM feed \
                    WHERE position > (SELECT position FROM cursors WHERE consumer = $1) \
                    ORDER BY position LIMIT $2";
        let commits: Vec<(i64, String)> = self.db.all(sql!(text, name, PAGE_COMMITS)).await?;
        let Some((first, _)) = commits.first() else { return Ok(Next::CaughtUp) };
        let from = *first as u64 - 1;
        let (spans, to) = spans_of(commits)?;
        Ok(Next::Work(Box::new(Backlog { spans, consumer, from, to, _turn: turn })))
    }

    /// Waits for the consumer's turn, and keeps other processes from it while the result lives.
    pub(crate) async fn pause(
        &self,
        consumer: Consumer,
    ) -> Result<Option<Transaction<'static, Postgres>>> {
        let Db::Postgres(pool) = &self.db else { return Ok(None) };
        let mut tx = pool.begin().await?;
        let lock = sqlx::query("SELECT pg_advisory_xact_lock(hashtext($1))");
        lock.bind(format!("attesta {}", <&str>::from(consumer))).execute(&mut *tx).await?;
        Ok(Some(tx))
    }

    /// Marks the backlog as handled. Another process having done so first is no fault.
    pub async fn advance(&self, backlog: &Backlog) -> Result<()> {
        self.db.execute(backlog.advance()).await
    }

    /// The events of `spans`, in their order, each with its ordinal.
    pub async fn events_of(&self, spans: &[&Span]) -> Result<Vec<(u64, Record)>> {
        if spans.is_empty() {
            return Ok(Vec::new());
        }
        let mut ranges = HashMap::<(&str, &str), (u64, u64)>::new();
        for span in spans {
            let range = ranges.entry((&span.aggregate_type, &span.stream));
            range.or_insert((span.first, span.last)).1 = span.last;
        }
        let ranges: Vec<_> =
            ranges.iter().map(|((t, s), (first, last))| (t, s, first, last)).collect();
        let ranges_as_rows = match self.db {
            Db::Postgres(_) => "json_array_elements($1::json)",
            Db::Sqlite(_) => "json_each($1)",
        };
        let text = format!(
            "SELECT {COLUMNS} FROM {ranges_as_rows} AS range CROSS JOIN events \
             WHERE aggregate_type = range.value->>0 AND aggregate_id = range.value->>1 \
             AND sequence BETWEEN CAST(range.value->>2 AS BIGINT) AND CAST(range.value->>3 AS BIGINT)"
        );
        let rows: Vec<EventRow> = self.db.all(sql!(text, serde_json::to_string(&ranges)?)).await?;
        let mut found = HashMap::new();
        for row in rows {
            let record = record(row)?;
            found.insert(
                (record.aggregate_type.clone(), record.aggregate_id.clone(), record.sequence),
                record,
            );
        }
        let mut events = Vec::with_capacity(found.len());
        for span in spans {
            let mut key = (span.aggregate_type.clone(), span.stream.clone(), 0);
            for (sequence, ordinal) in (span.first..=span.last).zip(span.ordinal..) {
                key.2 = sequence;
                events.extend(found.remove(&key).map(|record| (ordinal, record)));
            }
        }
        Ok(events)
    }
}

/// The commits' spans, up to a bounded number of events, and the position of the last one taken.
pub(crate) fn spans_of(commits: Vec<(i64, String)>) -> Result<(Vec<Span>, u64)> {
    /// Ordinals leave room for this many events in each commit.
    const EVENTS_PER_COMMIT: u64 = 1 << 20;
    const PAGE_EVENTS: u64 = 4096;
    let (mut spans, mut events, mut last) = (Vec::new(), 0, 0);
    for (position, json) in commits {
        last = position as u64;
        let mut ordinal = last * EVENTS_PER_COMMIT;
        for span in serde_json::from_str::<Vec<Span>>(&json)? {
            let length = span.last - span.first + 1;
            spans.push(Span { ordinal, ..span });
            (ordinal, events) = (ordinal + length, events + length);
        }
        if events >= PAGE_EVENTS {
            break;
        }
    }
    Ok((spans, last))
}
