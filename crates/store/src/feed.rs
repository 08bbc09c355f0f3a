//! Every commit in one gapless order, and how far each consumer has read it. Tool calls are left
//! out: no consumer acts on one, and their own stream orders them.

use std::{collections::HashMap, sync::atomic::Ordering::Relaxed};

use attesta_domain::chain::Record;
use sqlx::{Postgres, Transaction};

use crate::{
    Era, Result, Span, Store,
    db::{Column, Db, Param, Rows, Sql, Table, Writes, sql},
    events::{Stretch, TOOL_CALLED},
    spans::{spans, spans_of},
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
    /// Another server may have given these positions to other commits.
    era: Era,
    /// Keeps other processes from doing the same work. Correctness rests on the cursor alone.
    _turn: Option<Transaction<'static, Postgres>>,
}

pub enum Next {
    Work(Box<Backlog>),
    /// Another process is at it, and has come this far.
    Busy(u64),
    CaughtUp,
}

pub(crate) struct Positions {
    pub last: u64,
    pub cursor: u64,
    /// Commits that have no number yet.
    pub queued: u64,
}

impl Backlog {
    /// Writes that move the cursor past the backlog, or meet a conflict if another process has.
    pub(crate) fn advance(&self) -> Writes<'_> {
        let text = "UPDATE cursors SET position = $1 WHERE consumer = $2 AND position = $3";
        let guard = Some(sql!(text, self.to, <&str>::from(self.consumer), self.from));
        Writes { guard, eras: vec![&self.era], ..Default::default() }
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
        let era = self.era();
        let known_end = era.feed_end();
        let found = self.db.one(sql!(text, <&str>::from(consumer))).await?;
        let (last, cursor, moved): (i64, i64, bool) = found.unwrap_or_default();
        if found.is_some() && (last as u64) < known_end {
            self.eras.set_back(&era);
        }
        era.saw_feed_at(last as u64);
        // Every look at the queue passes over its dead rows, and autovacuum comes once a minute.
        if moved
            && (self.sequencings.fetch_add(1, Relaxed) + 1).is_multiple_of(SEQUENCINGS_PER_VACUUM)
        {
            db.maintain("VACUUM (SKIP_LOCKED, TRUNCATE false) outbox").await?;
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
        let (name, era) = (<&str>::from(consumer), self.era());
        let turn = match &self.db {
            Db::Sqlite(_) => None,
            Db::Postgres(db) => {
                let text = "SELECT pg_try_advisory_xact_lock(hashtext('attesta ' || $1)), position \
                            FROM cursors WHERE consumer = $1";
                let (tx, (taken, cursor)): (_, (bool, i64)) = db.lock(sql!(text, name)).await?;
                if !taken {
                    return Ok(Next::Busy(cursor as u64));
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
        Ok(Next::Work(Box::new(Backlog { spans, consumer, from, to, era, _turn: turn })))
    }

    /// Waits for the consumer's turn, and keeps other processes from it while the result lives.
    pub(crate) async fn pause(
        &self,
        consumer: Consumer,
    ) -> Result<Option<Transaction<'static, Postgres>>> {
        let Db::Postgres(db) = &self.db else { return Ok(None) };
        let text = "SELECT true FROM pg_advisory_xact_lock(hashtext('attesta ' || $1))";
        let (tx, _): (_, (bool,)) = db.lock(sql!(text, <&str>::from(consumer))).await?;
        Ok(Some(tx))
    }

    /// Marks the backlog as handled. Another process having done so first is no fault.
    pub async fn advance(&self, backlog: &Backlog) -> Result<()> {
        // As a plain statement it needs no transaction around it.
        let Writes { guard, eras, .. } = backlog.advance();
        self.db
            .write(Writes { statements: guard.iter().collect(), eras, ..Default::default() })
            .await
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
