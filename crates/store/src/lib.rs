//! Attesta's event log, feed, read models and erasable content, on Postgres and SQLite.
//!
//! Every method that touches a tenant's data takes the tenant, and puts it in the key.

mod aggregates;
mod appender;
pub mod cluster;
mod commit;
mod content;
mod damage;
mod db;
mod era;
pub mod erasure;
mod error;
mod events;
mod exchanges;
mod feed;
mod keys;
mod outline;
mod parts;
mod presence;
mod probe;
mod read;
mod reference;
pub mod sessions;
mod spans;
mod watching;
mod writer;

use std::{
    path::Path,
    sync::{Arc, atomic::AtomicU64},
};

use attesta_domain::WorkerId;
use tokio::sync::{broadcast, watch};

pub use self::{
    aggregates::{Folded, Stored},
    appender::{Appender, Pending},
    commit::{Commit, Payload, Receipt, SharedPayload},
    content::Unused,
    damage::{Damage, around_damage},
    db::FORMAT_VERSION,
    era::Era,
    error::{Result, StoreError},
    exchanges::Exchange,
    feed::{Backlog, Consumer, Next},
    keys::{RegisteredKey, Tagger},
    outline::RunAt,
    parts::PART_BYTES,
    probe::Unwritable,
    read::{AssessmentRow, Page, Paging},
    spans::Span,
};
use self::{db::Db, era::Eras, presence::Marks, probe::LastProbe, writer::Writer};

/// Cheap to clone: clones share their connections, writer and caches.
#[derive(Clone)]
pub struct Store {
    db: Db,
    writer: Arc<Writer>,
    eras: Arc<Eras>,
    worker: WorkerId,
    marks: Option<Arc<Marks>>,
    sequencings: Arc<AtomicU64>,
    last_probe: Arc<tokio::sync::Mutex<LastProbe>>,
    hints: broadcast::Sender<Span>,
}

impl Store {
    /// Opens the local store in `folder`, and makes it if there is none.
    pub async fn sqlite(folder: &Path) -> Result<Self> {
        let db = Db::sqlite(&folder.join("attesta.db")).await?;
        let marks = Marks { folder: folder.join("workers"), own: Default::default() };
        Ok(Self::new(db, Arc::default(), WorkerId(uuid::Uuid::new_v4()), Some(marks)))
    }

    pub async fn postgres(url: &str, connections: u32) -> Result<Self> {
        let (worker, eras) = (WorkerId(uuid::Uuid::new_v4()), Arc::<Eras>::default());
        let name = presence::connection_name(worker);
        Ok(Self::new(
            Db::postgres(url, &name, connections, eras.clone()).await?,
            eras,
            worker,
            None,
        ))
    }

    fn new(db: Db, eras: Arc<Eras>, worker: WorkerId, marks: Option<Marks>) -> Self {
        let (writer, marks) = (Writer::new(db.clone()), marks.map(Arc::new));
        let ((sequencings, last_probe), hints) = (Default::default(), broadcast::Sender::new(1024));
        Self { db, writer, eras, worker, marks, sequencings, last_probe, hints }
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
