//! Whether the database takes writes, found out by writing.

use std::time::{Duration, Instant};

use crate::{
    Result, Store, StoreError,
    db::{Writes, sql},
    error::{DISK_FULL, READ_ONLY},
};

/// Anybody may ask for readiness, so an answer serves for this long.
const ANSWER_LIFE: Duration = Duration::from_secs(1);

const TOUCH: &str = "INSERT INTO workers VALUES ('probe', $1) \
                     ON CONFLICT (id) DO UPDATE SET seen_ms = $1";

/// A changed row fits into the space that its table has, even on a full disk. A new table does not.
const TAKE_SPACE: &str = "DO $$ BEGIN
    IF has_database_privilege(current_database(), 'TEMP') THEN
        CREATE TEMP TABLE probe ON COMMIT DROP AS SELECT 1;
    END IF;
END $$";

/// In words that anybody may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    #[error("the database is read-only")]
    ReadOnly,
    #[error("the database's disk is full")]
    DiskFull,
    #[error("the database completes no write")]
    Failing,
}

pub(crate) type LastProbe = Option<(Instant, Result<(), Unwritable>)>;

impl Store {
    /// One probe is under way at a time, and outlives callers that give up on it.
    pub async fn check_writing(&self) -> Result<(), Unwritable> {
        let mut last = self.last_probe.clone().lock_owned().await;
        if let Some((_, answer)) = last.filter(|(at, _)| at.elapsed() < ANSWER_LIFE) {
            return answer;
        }
        let store = self.clone();
        let probing = tokio::spawn(async move {
            let answer = store.probe().await.map_err(|error| {
                tracing::warn!(%error, "cannot write");
                match error {
                    StoreError::Unavailable(cause) if cause == READ_ONLY => Unwritable::ReadOnly,
                    StoreError::Unavailable(cause) if cause == DISK_FULL => Unwritable::DiskFull,
                    _ => Unwritable::Failing,
                }
            });
            *last = Some((Instant::now(), answer));
            answer
        });
        probing.await.unwrap_or(Err(Unwritable::Failing))
    }

    async fn probe(&self) -> Result<()> {
        let touch = sql!(TOUCH, chrono::Utc::now().timestamp_millis());
        let Some(marks) = &self.marks else {
            let take_space = sql!(TAKE_SPACE);
            let statements = vec![&take_space, &touch];
            return self.db.write(Writes { statements, ..Default::default() }).await;
        };
        let file = marks.folder.with_file_name(format!("probe-{}", self.worker));
        let written = tokio::fs::write(&file, [1; 4096]).await;
        written.and(tokio::fs::remove_file(&file).await)?;
        self.db.execute(touch).await
    }
}
