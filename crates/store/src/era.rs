//! What a process knows of the database holds only while the database goes on from there. Another
//! server, or one that was put back, may lack commits, so each starts a new era with empty caches.

use std::sync::{
    Arc, OnceLock, RwLock,
    atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
};

use tokio::sync::watch;

use crate::{Result, Store, StoreError, aggregates::Caches};

/// Nothing that was decided in one era is written in another.
#[derive(Clone, Default)]
pub struct Era(Arc<Knowledge>);

#[derive(Default)]
struct Knowledge {
    caches: Caches,
    feed_end: AtomicU64,
    is_over: AtomicBool,
}

impl Era {
    pub(crate) fn caches(&self) -> &Caches {
        &self.0.caches
    }

    pub(crate) fn is_over(&self) -> bool {
        self.0.is_over.load(SeqCst)
    }

    /// The furthest that the feed has been seen to reach.
    pub(crate) fn feed_end(&self) -> u64 {
        self.0.feed_end.load(SeqCst)
    }

    pub(crate) fn saw_feed_at(&self, position: u64) {
        self.0.feed_end.fetch_max(position, SeqCst);
    }
}

#[derive(Default)]
pub(crate) struct Eras {
    current: RwLock<Era>,
    forget: OnceLock<Box<dyn Fn() + Send + Sync>>,
    setbacks: watch::Sender<u64>,
}

impl Eras {
    pub fn current(&self) -> Era {
        self.current.read().expect("nothing panics under this lock").clone()
    }

    /// Says whether it was still going on.
    pub fn end(&self, era: &Era) -> bool {
        let mut current = self.current.write().expect("nothing panics under this lock");
        if era.0.is_over.swap(true, SeqCst) {
            return false;
        }
        self.forget.get().inspect(|forget| forget());
        *current = Era::default();
        true
    }

    /// The database lacks something that was seen in this era.
    pub fn set_back(&self, era: &Era) {
        if self.end(era) {
            self.setbacks.send_modify(|count| *count += 1);
            tracing::error!(
                "the database is behind this process: a failover or a restore has lost commits. \
                 Every cache was dropped, and work goes on from what the database has. Repeat the \
                 latest revocations, rotations and erasures, since they may be among the lost"
            );
        }
    }
}

impl Store {
    /// To be taken before reading what a commit will rest on. See [`crate::Commit::decided_in`].
    pub fn era(&self) -> Era {
        self.eras.current()
    }

    /// `forget` empties the caches that are kept outside the store, before a new era begins.
    pub fn between_eras(&self, forget: impl Fn() + Send + Sync + 'static) {
        self.eras.forget.get_or_init(|| Box::new(forget));
    }

    /// How often this process has found that the database had lost commits.
    pub fn setbacks(&self) -> u64 {
        *self.eras.setbacks.borrow()
    }

    /// Gives long work up once the database has lost commits, on which it may have been building.
    pub async fn unless_set_back<T, E: From<StoreError>>(
        &self,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let mut setbacks = self.eras.setbacks.subscribe();
        tokio::select! {
            biased;
            _ = setbacks.changed() => Err(StoreError::Unfounded.into()),
            outcome = work => outcome,
        }
    }
}
