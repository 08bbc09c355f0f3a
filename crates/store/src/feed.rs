//! Every commit in one gapless order, and how far each consumer has read it. Tool calls are left
//! out: no consumer acts on one, and their own stream orders them.

use std::{collections::HashMap, sync::atomic::Ordering::Relaxed};

use attesta_domain::{Tenant, chain::Record};
use serde::{Deserialize, Serialize};
use sqlx::{Executor, Postgres, Transaction};

use crate::{
    Result, Store, StoreError,
    db::{Column, Db, Param, Rows, Sql, Table, Writes, sql},
    events::{Stretch, TOOL_CALLED},
};

pub(crate) const PAGE_COMMITS: u64 = 256;

const SEQUENCINGS_PER_VACUUM: u64 = 100;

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
    /// Nothing in it calls for the reactor.
    #[serde(rename = "q", default)]
    pub is_quiet: bool,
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
    record.event_type == TOOL_CALLED
}

pub(crate) fn spans<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for record in records.into_iter().filter(|record| !is_call(record)) {
        let is_quiet = matches!(&*record.event_type, "run_queued" | "run_claimed");
        match spans.last_mut() {
            Some(span)
                if (&span.aggregate_type, &span.stream)
                    == (&record.aggregate_type, &record.aggregate_id) =>
            {
                span.last = record.sequence;
                span.is_quiet &= is_quiet;
            }
            _ => spans.push(Span {
                aggregate_type: record.aggregate_type.clone(),
                stream: record.aggregate_id.clone(),
                first: record.sequence,
                last: record.sequence,
                is_quiet,
                ordinal: 0,
            }),
        }
    }
    spans
}

/// A commit's way into the feed. SQLite has one writer at a time, so it needs no sequencer.
pub(crate) enum Entry {
    Queued(Vec<Param>),
    Numbered(Sql),
}

impl Entry {
    pub fn of<'a>(db: &Db, records: impl Iterator<Item = &'a Record>) -> Option<Self> {
        let spans = Some(spans(records)).filter(|spans| !spans.is_empty())?;
        let spans = serde_json::to_string(&spans).expect("spans are strings and numbers");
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
    /// The position of its last commit.
    pub to: u64,
    /// Keeps other processes from doing the same work. Correctness rests on the cursor alone.
    _turn: Option<Transaction<'static, Postgres>>,
}

pub enum Next {
    Work(Box<Backlog>),
    /// Another process is at it.
    Busy,
    CaughtUp,
}

pub(crate) struct Positions {
    pub last: u64,
    pub cursor: u64,
    /// Commits that have no number yet.
    pub queued: u64,
}

impl Backlog {
    pub(crate) fn advance(&self) -> Sql {
        let text = "UPDATE cursors SET position = $1 WHERE consumer = $2 AND position = $3";
        sql!(text, self.to, <&str>::from(self.consumer), self.from)
    }
}

impl Store {
    /// Gives every commit that has finished its place in the feed. Returns the feed's last
    /// position, and the consumer's.
    ///
    /// The numbering must be synced: a consumer that held unsynced numbers over a crash of the
    /// database would move its cursor past commits that were then numbered differently.
    pub async fn sequence(&self, consumer: Consumer) -> Result<(u64, u64)> {
        let Db::Postgres(db) = &self.db else {
            return self.positions(consumer).await.map(|it| (it.last, it.cursor));
        };
        let text = "SELECT last, position, moved FROM sequence_feed(), cursors WHERE consumer = $1";
        let found = self.db.one(sql!(text, <&str>::from(consumer))).await?;
        let (last, cursor, moved): (i64, i64, bool) = found.unwrap_or_default();
        // Every look at the queue passes over its dead rows, and autovacuum comes once a minute.
        if moved
            && (self.sequencings.fetch_add(1, Relaxed) + 1).is_multiple_of(SEQUENCINGS_PER_VACUUM)
        {
            db.pool.execute("VACUUM (SKIP_LOCKED, TRUNCATE false) outbox").await?;
        }
        Ok((last as u64, cursor as u64))
    }

    /// How many commits the consumer has yet to handle, numbered or not.
    pub async fn lag(&self, consumer: Consumer) -> Result<u64> {
        let Positions { last, cursor, queued } = self.positions(consumer).await?;
        Ok(last.saturating_sub(cursor) + queued)
    }

    pub(crate) async fn positions(&self, consumer: Consumer) -> Result<Positions> {
        let queued = match self.db {
            Db::Postgres(_) => "(SELECT count(*) FROM outbox)",
            Db::Sqlite(_) => "0",
        };
        let text = format!(
            "SELECT (SELECT coalesce(max(position), 0) FROM feed), position, {queued} \
             FROM cursors WHERE consumer = $1"
        );
        let found: Option<(i64, i64, i64)> =
            self.db.one(sql!(text, <&str>::from(consumer))).await?;
        let [last, cursor, queued] =
            <[i64; 3]>::from(found.unwrap_or_default()).map(|it| it as u64);
        Ok(Positions { last, cursor, queued })
    }

    /// The consumer's next commits, up to position `end`.
    pub async fn next(&self, consumer: Consumer, end: u64) -> Result<Next> {
        let name = <&str>::from(consumer);
        let turn = match &self.db {
            Db::Sqlite(_) => None,
            Db::Postgres(db) => {
                let mut tx = db.pool.begin().await?;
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
                    AND position <= $2 ORDER BY position LIMIT $3";
        let commits: Vec<(i64, String)> = self.db.all(sql!(text, name, end, PAGE_COMMITS)).await?;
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
        let Db::Postgres(db) = &self.db else { return Ok(None) };
        let mut tx = db.pool.begin().await?;
        let lock = sqlx::query("SELECT pg_advisory_xact_lock(hashtext($1))");
        lock.bind(format!("attesta {}", <&str>::from(consumer))).execute(&mut *tx).await?;
        Ok(Some(tx))
    }

    /// Marks the backlog as handled. Another process having done so first is no fault.
    pub async fn advance(&self, backlog: &Backlog) -> Result<()> {
        self.db.execute(backlog.advance()).await
    }

    /// The events of `spans`, in their order.
    pub async fn events_of<'a>(&self, spans: &[&'a Span]) -> Result<Vec<Record>> {
        // Spans that continue each other are read as one stretch.
        let (mut stretches, mut latest) = (Vec::<Stretch>::new(), HashMap::<_, usize>::new());
        let mut place_of = |span: &'a Span| {
            let stream = (&*span.aggregate_type, &*span.stream);
            match latest.get(&stream).filter(|place| stretches[**place].3 + 1 == span.first) {
                Some(&place) => stretches[place].3 = span.last,
                None => {
                    latest.insert(stream, stretches.len());
                    stretches.push((stream.0, stream.1, span.first, span.last));
                }
            }
            latest[&stream]
        };
        let places: Vec<_> = spans.iter().map(|span| place_of(span)).collect();
        // What was numbered under format 6 has tool calls in it.
        let found = self.stretches(&stretches, &format!("event_type <> '{TOOL_CALLED}'")).await?;
        let mut found: Vec<_> = found.into_iter().map(|rows| rows.into_iter().peekable()).collect();
        let mut events = Vec::new();
        for (span, place) in spans.iter().zip(places) {
            while let Some(row) = found[place].next_if(|row| row.sequence <= span.last) {
                events.push(row.try_into()?);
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

#[cfg(test)]
mod tests {
    use attesta_domain::Hash;
    use serde_json::json;

    use super::*;

    fn record((kind, sequence, event): (&str, u64, &str)) -> Record {
        let metadata = json!({
            "actor": "attesta", "actor_kind": "service", "at": "2026-01-01T00:00:00Z",
            "command_id": uuid::Uuid::nil(), "prev": Hash::default(), "trace_id": "1".repeat(32),
        });
        let record = json!({
            "aggregate_id": "default/same", "aggregate_type": kind, "event_type": event,
            "event_version": "1", "metadata": metadata, "payload": {}, "sequence": sequence,
        });
        serde_json::from_str(&record.to_string()).unwrap()
    }

    /// A client chooses its assessment's id, and may choose a run's.
    #[test]
    fn aggregates_that_share_an_id_have_spans_of_their_own_and_calls_have_none() {
        let records = [
            ("agent_run", 2, "run_claimed"),
            ("assessment", 1, "assessment_created"),
            ("assessment", 2, "run_requested"),
            ("agent_run", 3, "tool_called"),
            ("agent_run", 4, "run_completed"),
        ];
        let spans = spans(&records.map(record));
        let spans = spans.iter().map(|it| (&*it.aggregate_type, it.first, it.last, it.is_quiet));
        let expected =
            [("agent_run", 2, 2, true), ("assessment", 1, 2, false), ("agent_run", 4, 4, false)];
        assert_eq!(spans.collect::<Vec<_>>(), expected);
    }
}
