//! Folded aggregates, cached. A stale one is harmless: the events' primary key refuses its append.

use std::{fmt::Display, sync::Arc};

use attesta_domain::{
    CommandId, Tenant,
    assessment::Assessment,
    chain::{Metadata, Record, Stamp, stream_id},
    directory::Directory,
    run::AgentRun,
    trail::AuditTrail,
    views::Head,
};
use chrono::{DateTime, Utc};
use cqrs_es::{Aggregate, event_sink::EventSink, persist::PersistedEventRepository};
use quick_cache::sync::Cache;
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::{
    Commit, Result, Span, Store, StoreError,
    db::{Boxed, Db},
    events::EventRow,
    feed,
};

/// Bounds the memory of catching up with many streams.
const STREAMS_PER_QUERY: usize = 64;

/// An aggregate as of one event.
#[derive(Clone, Default)]
pub struct Folded<A> {
    pub state: Arc<A>,
    pub head: Head,
    pub updated_at: DateTime<Utc>,
    /// The command behind the last event.
    command_id: CommandId,
}

impl<A: Stored> Folded<A> {
    pub(crate) fn fold(&mut self, rows: &[EventRow]) -> Result<()> {
        let Some(last) = rows.last() else { return Ok(()) };
        let state = Arc::make_mut(&mut self.state);
        for row in rows {
            state.apply(serde_json::from_str(&row.payload)?);
        }
        self.stand_at(last.sequence, &serde_json::from_str(&last.metadata)?);
        Ok(())
    }

    fn stand_at(&mut self, sequence: u64, metadata: &Metadata) {
        self.head = Head { sequence, hash: metadata.hash() };
        (self.updated_at, self.command_id) = (metadata.at, metadata.command_id);
    }
}

impl<A> std::ops::Deref for Folded<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.state
    }
}

/// One stream's cached state, and the turn that its writers in this process take.
#[derive(Default)]
struct Slot<A> {
    folded: std::sync::Mutex<Option<Folded<A>>>,
    turn: Arc<Mutex<()>>,
}

impl<A: Clone> Slot<A> {
    fn get(&self) -> Option<Folded<A>> {
        self.folded.lock().expect("nothing panics under this lock").clone()
    }

    fn advance(&self, to: &Folded<A>) {
        let mut folded = self.folded.lock().expect("nothing panics under this lock");
        if folded.as_ref().is_none_or(|known| known.head.sequence < to.head.sequence) {
            *folded = Some(to.clone());
        }
    }
}

pub struct Slots<A>(Cache<String, Arc<Slot<A>>>);

pub struct Caches {
    assessments: Slots<Assessment>,
    runs: Slots<AgentRun>,
    directories: Slots<Directory>,
    trails: Slots<AuditTrail>,
}

impl Default for Caches {
    fn default() -> Self {
        Self {
            assessments: Slots(Cache::new(2048)),
            runs: Slots(Cache::new(4096)),
            directories: Slots(Cache::new(512)),
            trails: Slots(Cache::new(512)),
        }
    }
}

/// An aggregate that the store keeps.
pub trait Stored: Aggregate<Services = ()> + Clone + 'static {
    fn slots(caches: &Caches) -> &Slots<Self>;
}

macro_rules! stored {
    ($($aggregate:ty => $field:ident,)*) => {$(
        impl Stored for $aggregate {
            fn slots(caches: &Caches) -> &Slots<Self> {
                &caches.$field
            }
        }
    )*};
}

stored! { Assessment => assessments, AgentRun => runs, Directory => directories, AuditTrail => trails, }

/// The right to append to one stream from this process, and the state to decide on.
pub struct Appender<A> {
    store: Store,
    stream: String,
    slot: Arc<Slot<A>>,
    /// Whether `current` was read from the database since the turn was taken.
    fresh: bool,
    current: Folded<A>,
    _turn: OwnedMutexGuard<()>,
}

/// Decided, and not yet written.
pub struct Pending<A> {
    pub next: Folded<A>,
    pub commit: Commit,
}

impl<A> Pending<A> {
    pub fn has_events(&self) -> bool {
        !self.commit.records.is_empty()
    }
}

impl Store {
    /// The latest state. An id that has no events gives the aggregate's default.
    pub async fn load<A: Stored>(&self, tenant: &Tenant, id: impl Display) -> Result<Folded<A>> {
        let stream = stream_id(tenant, id);
        self.catch_up(&stream, &self.slot(&stream)).await
    }

    /// A state that has seen event `sequence`, from the cache if that is new enough.
    pub async fn load_through<A: Stored>(
        &self,
        tenant: &Tenant,
        id: impl Display,
        sequence: u64,
    ) -> Result<Folded<A>> {
        let stream = stream_id(tenant, id);
        let slot = self.slot(&stream);
        match slot.get().filter(|folded| folded.head.sequence >= sequence) {
            Some(folded) => Ok(folded),
            None => self.catch_up(&stream, &slot).await,
        }
    }

    /// What this process last saw of the stream, which may be nothing.
    pub fn cached<A: Stored>(&self, tenant: &Tenant, id: impl Display) -> Folded<A> {
        let slot = A::slots(&self.caches).0.get(&stream_id(tenant, id));
        slot.and_then(|slot| slot.get()).unwrap_or_default()
    }

    /// A state that has seen the stream's first event, and perhaps no other.
    pub async fn load_opening<A: Stored>(
        &self,
        tenant: &Tenant,
        id: impl Display,
    ) -> Result<Folded<A>> {
        let mut folded = self.cached::<A>(tenant, &id);
        if folded.head.sequence == 0 {
            folded.fold(&self.page(A::TYPE, &stream_id(tenant, id), 0, 1).await?)?;
        }
        Ok(folded)
    }

    /// For each span of this kind of aggregate, a state that has seen it.
    pub async fn load_past<'a, A: Stored>(
        &self,
        spans: &'a [Span],
    ) -> Result<Vec<(&'a Span, Folded<A>)>> {
        let spans: Vec<_> = spans.iter().filter(|span| span.aggregate_type == A::TYPE).collect();
        let mut loaded = Vec::with_capacity(spans.len());
        for spans in spans.chunks(STREAMS_PER_QUERY) {
            let mut behind = Vec::new();
            for &span in spans {
                let folded = self.slot::<A>(&span.stream).get().unwrap_or_default();
                let is_behind = folded.head.sequence < span.last;
                if is_behind { &mut behind } else { &mut loaded }.push((span, folded));
            }
            let rest = |(span, folded): &(&'a Span, Folded<A>)| {
                (A::TYPE, span.stream.as_str(), folded.head.sequence + 1, u64::MAX)
            };
            let found =
                self.stretches(&behind.iter().map(rest).collect::<Vec<_>>(), "true").await?;
            for ((span, mut folded), rows) in behind.into_iter().zip(found) {
                folded.fold(&rows)?;
                self.slot(&span.stream).advance(&folded);
                loaded.push((span, folded));
            }
        }
        Ok(loaded)
    }

    pub async fn appender<A: Stored>(
        &self,
        tenant: &Tenant,
        id: impl Display,
    ) -> Result<Appender<A>> {
        let stream = stream_id(tenant, id);
        let slot = self.slot::<A>(&stream);
        let _turn = slot.turn.clone().lock_owned().await;
        // With nothing cached it tries as if the stream were new, which saves creating one a read.
        let (fresh, current) = (false, slot.get().unwrap_or_default());
        Ok(Appender { store: self.clone(), stream, slot, fresh, current, _turn })
    }

    /// Up to `limit` of a stream's records after `sequence`.
    pub async fn records<A: Aggregate>(
        &self,
        tenant: &Tenant,
        id: impl Display,
        sequence: u64,
        limit: u64,
    ) -> Result<Vec<Record>> {
        let events = self.page(A::TYPE, &stream_id(tenant, id), sequence, limit).await?;
        events.into_iter().map(Record::try_from).collect()
    }

    fn slot<A: Stored>(&self, stream: &str) -> Arc<Slot<A>> {
        let fresh = || Ok::<_, std::convert::Infallible>(Arc::default());
        let Ok(slot) = A::slots(&self.caches).0.get_or_insert_with(stream, fresh);
        slot
    }

    fn catch_up<'a, A: Stored>(
        &'a self,
        stream: &'a str,
        slot: &'a Slot<A>,
    ) -> Boxed<'a, Folded<A>> {
        Box::pin(async move {
            let mut folded = slot.get().unwrap_or_default();
            if let (0, Db::Postgres(_)) = (folded.head.sequence, &self.db) {
                for event in self.get_events::<A>(stream).await? {
                    Arc::make_mut(&mut folded.state).apply(serde_json::from_value(event.payload)?);
                    folded
                        .stand_at(event.sequence as u64, &serde_json::from_value(event.metadata)?);
                }
            } else {
                folded.fold(&self.page(A::TYPE, stream, folded.head.sequence, u64::MAX).await?)?;
            }
            slot.advance(&folded);
            Ok(folded)
        })
    }
}

impl<A: Stored> Appender<A> {
    pub fn current(&self) -> &Folded<A> {
        &self.current
    }

    pub fn stream(&self) -> &str {
        &self.stream
    }

    pub fn begin(&self) -> Pending<A> {
        Pending { next: self.current.clone(), commit: Commit::default() }
    }

    /// Runs a command on the pending state, and chains its events onto the pending commit.
    pub async fn decide(
        &self,
        pending: &mut Pending<A>,
        command: A::Command,
        stamp: &Stamp,
    ) -> Result<(), A::Error> {
        let sink = EventSink::default();
        Arc::make_mut(&mut pending.next.state).handle(command, &(), &sink).await?;
        for event in sink.collect().await {
            let record = Record::after::<A>(pending.next.head, &self.stream, &event, stamp);
            (pending.next.head, pending.next.updated_at) = (record.head(), stamp.at);
            pending.next.command_id = stamp.command_id;
            pending.commit.records.push(record);
        }
        Ok(())
    }

    /// A decision that appends nothing meets no primary key, so it holds only on the latest state.
    /// Says whether there was a later one, on which to decide again.
    pub async fn was_stale(&mut self) -> Result<bool> {
        if self.fresh {
            return Ok(false);
        }
        let known = self.current.head;
        self.current = self.store.catch_up(&self.stream, &self.slot).await?;
        self.fresh = true;
        Ok(self.current.head != known)
    }

    /// After a conflict, `current` is the latest state.
    pub async fn commit(&mut self, Pending { next, commit }: Pending<A>) -> Result<()> {
        let spans = feed::spans(&commit.records);
        let outcome = self.store.commit(commit).await;
        self.fresh = false;
        match outcome {
            Ok(()) => {
                self.slot.advance(&next);
                self.current = next;
                // Nobody need listen.
                spans.into_iter().for_each(|span| drop(self.store.hints.send(span)));
            }
            Err(StoreError::Conflict) => drop(self.was_stale().await?),
            Err(_) => {}
        }
        outcome
    }

    /// The one loop that owns conflicts: decides, appends, and decides again if another process
    /// got in between. `attach` adds what is to be stored with the events.
    pub async fn execute(
        mut self,
        command: A::Command,
        stamp: &Stamp,
        attach: impl Fn(&str, &mut Pending<A>),
    ) -> Result<Result<Folded<A>, A::Error>>
    where
        A::Command: Clone,
    {
        loop {
            // An earlier try was committed after all, though its answer was lost.
            if self.current.command_id == stamp.command_id {
                return Ok(Ok(self.current));
            }
            let mut pending = self.begin();
            let decided = self.decide(&mut pending, command.clone(), stamp).await;
            if decided.is_err() || !pending.has_events() {
                if self.was_stale().await? {
                    continue;
                }
                return Ok(decided.map(|()| self.current));
            }
            attach(&self.stream, &mut pending);
            let known = self.current.head;
            match self.commit(pending).await {
                Err(StoreError::Conflict) if self.current.head != known => {}
                outcome => return outcome.map(|()| Ok(self.current)),
            }
        }
    }
}
