//! Attesta's event log, feed, read models and erasable content, on Postgres and SQLite.
//!
//! Every method that touches a tenant's data takes the tenant, and puts it in the key.

mod aggregates;
mod appender;
pub mod cluster;
mod commit;
mod content;
mod db;
pub mod erasure;
mod error;
mod events;
mod exchanges;
mod feed;
mod outline;
mod presence;
mod read;
mod reference;
pub mod sessions;
mod writer;

use std::{
    path::Path,
    sync::{Arc, atomic::AtomicU64},
};

use attesta_domain::WorkerId;
use tokio::sync::{broadcast, watch};

use self::{aggregates::Caches, db::Db, presence::Marks, writer::Writer};
pub use self::{
    aggregates::{Folded, Stored},
    appender::{Appender, Pending},
    commit::{Commit, Payload, Receipt},
    content::Unused,
    db::FORMAT_VERSION,
    error::{Result, StoreError},
    exchanges::Exchange,
    feed::{Backlog, Consumer, Next, Span},
    outline::RunAt,
    read::{AssessmentRow, Page, Paging},
};

/// Cheap to clone: clones share their connections, writer and caches.
#[derive(Clone)]
pub struct Store {
    db: Db,
    writer: Arc<Writer>,
    caches: Arc<Caches>,
    worker: WorkerId,
    marks: Option<Arc<Marks>>,
    sequencings: Arc<AtomicU64>,
    hints: broadcast::Sender<Span>,
}

impl Store {
    /// Opens the local store in `folder`, and makes it if there is none.
    pub async fn sqlite(folder: &Path) -> Result<Self> {
        let db = Db::sqlite(&folder.join("attesta.db")).await?;
        let marks = Marks { folder: folder.join("workers"), own: Default::default() };
        Ok(Self::new(db, WorkerId(uuid::Uuid::new_v4()), Some(marks)))
    }

    pub async fn postgres(url: &str, connections: u32) -> Result<Self> {
        let worker = WorkerId(uuid::Uuid::new_v4());
        let db = Db::postgres(url, &presence::connection_name(worker), connections).await?;
        Ok(Self::new(db, worker, None))
    }

    fn new(db: Db, worker: WorkerId, marks: Option<Marks>) -> Self {
        let (writer, marks) = (Writer::new(db.clone()), marks.map(Arc::new));
        let (caches, sequencings) = Default::default();
        Self { db, writer, caches, worker, marks, sequencings, hints: broadcast::Sender::new(1024) }
    }

    /// Returns once the commit is synced to disk.
    pub async fn commit(&self, commit: Commit) -> Result<()> {
        if commit.is_empty() { Ok(()) } else { self.writer.commit(commit).await }
    }

    /// Ticks after this process appends events. Tool calls, which are too many to wake anybody for,
    /// and other processes' appends must be polled for.
    pub fn appended(&self) -> watch::Receiver<()> {
        self.writer.appended.subscribe()
    }

    /// What this process appends, once its cache has it. A slow listener misses some; the feed
    /// misses none.
    pub fn hints(&self) -> broadcast::Receiver<Span> {
        self.hints.subscribe()
    }

    pub async fn close(&self) {
        if let Some(marks) = &self.marks {
            marks.remove(self.worker);
        }
        self.db.close().await;
    }
}
