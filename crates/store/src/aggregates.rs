//! Folded aggregates, cached. The events' primary key refuses the append of a stale one, and its
//! anchor that of one which is ahead of the database.

use std::{fmt::Display, sync::Arc};

use attesta_domain::{
    CommandId, Tenant,
    assessment::Assessment,
    chain::{Metadata, Record, stream_id},
    directory::Directory,
    run::AgentRun,
    trail::AuditTrail,
    views::Head,
};
use chrono::{DateTime, Utc};
use cqrs_es::Aggregate;
use quick_cache::sync::Cache;
use tokio::sync::Mutex;

use crate::{
    Era, Result, Span, Store, StoreError,
    db::{Anchor, Boxed, Db},
    events::EventRow,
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
    pub(crate) command_id: CommandId,
}

impl<A: Stored> Folded<A> {
    pub(crate) fn fold(&mut self, rows: &[EventRow]) -> Result<()> {
        let Some(last) = rows.last() else { return Ok(()) };
        let state = Arc::make_mut(&mut self.state);
        let at = |row: &EventRow, error| unreadable(&row.aggregate_id, row.sequence, error);
        for row in rows {
            state.apply(serde_json::from_str(&row.payload).map_err(|error| at(row, error))?);
        }
        let metadata = serde_json::from_str(&last.metadata).map_err(|error| at(last, error))?;
        self.stand_at(last.sequence, &metadata);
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
pub(crate) struct Slot<A> {
    folded: std::sync::Mutex<Option<Folded<A>>>,
    pub(crate) turn: Arc<Mutex<()>>,
}

impl<A: Clone> Slot<A> {
    pub(crate) fn get(&self) -> Option<Folded<A>> {
        self.folded.lock().expect("nothing panics under this lock").clone()
    }

    pub(crate) fn advance(&self, to: &Folded<A>) {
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

impl<A: Stored> Slots<A> {
    fn heads(&self) -> impl Iterator<Item = Anchor> {
        self.0.iter().filter_map(|(stream, slot)| {
            let head = Some(slot.get()?.head).filter(|head| head.sequence > 0)?;
            Some(Anchor { aggregate_type: A::TYPE.into(), stream, head })
        })
    }
}

impl Era {
    pub(crate) fn slot<A: Stored>(&self, stream: &str) -> Arc<Slot<A>> {
        let fresh = || Ok::<_, std::convert::Infallible>(Arc::default());
        let Ok(slot) = A::slots(self.caches()).0.get_or_insert_with(stream, fresh);
        slot
    }
}

/// An aggregate that the store keeps.
pub trait Stored: Aggregate<Services = ()> + Clone + 'static {
    fn slots(caches: &Caches) -> &Slots<Self>;
}

macro_rules! stored {
    ($($aggregate:ty => $field:ident,)*) => {
        impl Caches {
            /// The last event that is known of each stream.
            pub(crate) fn heads(&self) -> Vec<Anchor> {
                std::iter::empty()$(.chain(self.$field.heads()))*.collect()
            }
        }

        $(impl Stored for $aggregate {
            fn slots(caches: &Caches) -> &Slots<Self> {
                &caches.$field
            }
        })*
    };
}

stored! { Assessment => assessments, AgentRun => runs, Directory => directories, AuditTrail => trails, }

impl Store {
    /// The latest state. An id that has no events gives the aggregate's default.
    pub async fn load<A: Stored>(&self, tenant: &Tenant, id: impl Display) -> Result<Folded<A>> {
        self.latest(&stream_id(tenant, id)).await
    }

    async fn latest<A: Stored>(&self, stream: &str) -> Result<Folded<A>> {
        let load = |era: Era| async move { self.catch_up(&era, stream, era.slot(stream)).await };
        match load(self.era()).await {
            // The new era has nothing cached.
            Err(StoreError::Unfounded) => load(self.era()).await,
            outcome => outcome,
        }
    }

    /// A state that has seen event `sequence`, from the cache if that is new enough.
    pub async fn load_through<A: Stored>(
        &self,
        tenant: &Tenant,
        id: impl Display,
        sequence: u64,
    ) -> Result<Folded<A>> {
        let stream = stream_id(tenant, id);
        match self.era().slot(&stream).get().filter(|folded| folded.head.sequence >= sequence) {
            Some(folded) => Ok(folded),
            None => self.latest(&stream).await,
        }
    }

    /// What this process last saw of the stream, which may be nothing.
    pub fn cached<A: Stored>(&self, tenant: &Tenant, id: impl Display) -> Folded<A> {
        let slot = A::slots(self.era().caches()).0.get(&stream_id(tenant, id));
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
        let (era, mut loaded) = (self.era(), Vec::with_capacity(spans.len()));
        for spans in spans.chunks(STREAMS_PER_QUERY) {
            let mut behind = Vec::new();
            for &span in spans {
                let folded = era.slot::<A>(&span.stream).get().unwrap_or_default();
                let is_behind = folded.head.sequence < span.last;
                if is_behind { &mut behind } else { &mut loaded }.push((span, folded));
            }
            let rest = |(span, folded): &(&'a Span, Folded<A>)| {
                (A::TYPE, span.stream.as_str(), folded.head.sequence + 1, u64::MAX)
            };
            let found =
                self.stretches(&behind.iter().map(rest).collect::<Vec<_>>(), "true").await?;
            for ((span, mut folded), rows) in behind.into_iter().zip(found) {
                if let Some(next) = rows.first().filter(|_| folded.head.sequence > 0)
                    && serde_json::from_str::<Metadata>(&next.metadata)?.prev != folded.head.hash
                {
                    // Either the stream is damaged, or this finds that the database was set back.
                    self.catch_up::<A>(&era, &span.stream, era.slot(&span.stream)).await?;
                }
                folded.fold(&rows)?;
                era.slot(&span.stream).advance(&folded);
                loaded.push((span, folded));
            }
        }
        Ok(loaded)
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

    /// Ends the era if the database lacks what is cached of the stream.
    pub(crate) fn catch_up<'a, A: Stored>(
        &'a self,
        era: &'a Era,
        stream: &'a str,
        slot: Arc<Slot<A>>,
    ) -> Boxed<'a, Folded<A>> {
        Box::pin(async move {
            let mut folded = slot.get().unwrap_or_default();
            if let (0, Db::Postgres(db)) = (folded.head.sequence, &self.db) {
                for event in db.events::<A>(stream).await? {
                    let at = |error| unreadable(stream, event.sequence as u64, error);
                    let payload = serde_json::from_value(event.payload).map_err(at)?;
                    Arc::make_mut(&mut folded.state).apply(payload);
                    let metadata = serde_json::from_value(event.metadata).map_err(at)?;
                    folded.stand_at(event.sequence as u64, &metadata);
                }
            } else if let Some(rows) = self.after(A::TYPE, stream, folded.head).await? {
                folded.fold(&rows)?;
            } else {
                self.eras.set_back(era);
                return Err(StoreError::Unfounded);
            }
            slot.advance(&folded);
            Ok(folded)
        })
    }
}

fn unreadable(stream: &str, sequence: u64, error: serde_json::Error) -> StoreError {
    StoreError::Corrupt(format!("event {sequence} of {stream}: {error}"))
}
