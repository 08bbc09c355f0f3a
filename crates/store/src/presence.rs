//! Whether a worker is still there. One that died is known at once, from its lost connections or
//! lock; one that froze, when its lease runs out. A wrong answer only wastes work, thanks to fencing.

use std::{fs::File, path::PathBuf, time::Duration};

use attesta_domain::WorkerId;

use crate::{
    Result, Store,
    db::{Db, sql},
};

pub(crate) fn connection_name(worker: WorkerId) -> String {
    format!("attesta {worker}")
}

/// A locked file for each local process that has worked on a run.
pub(crate) struct Marks {
    pub folder: PathBuf,
    pub own: std::sync::OnceLock<File>,
}

impl Marks {
    fn hold(&self, worker: WorkerId) -> std::io::Result<()> {
        if self.own.get().is_none() {
            std::fs::create_dir_all(&self.folder)?;
            let file = File::create(self.folder.join(worker.to_string()))?;
            if file.try_lock().is_ok() {
                self.own.get_or_init(|| file);
            }
        }
        Ok(())
    }

    fn is_held(&self, worker: WorkerId) -> bool {
        let path = self.folder.join(worker.to_string());
        let held = File::open(&path).is_ok_and(|file| file.try_lock_shared().is_err());
        if !held {
            self.remove(worker);
        }
        held
    }

    pub fn remove(&self, worker: WorkerId) {
        // It is already gone, or the next look removes it.
        let _ = std::fs::remove_file(self.folder.join(worker.to_string()));
    }
}

impl Db {
    /// The database's own clock, so that machines need not agree on the time.
    fn now_ms(&self) -> &'static str {
        match self {
            Self::Postgres(_) => "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)",
            Self::Sqlite(_) => "CAST(unixepoch('subsec') * 1000 AS BIGINT)",
        }
    }
}

impl Store {
    pub fn worker(&self) -> WorkerId {
        self.worker
    }

    /// Renews this process's lease on every run that it has claimed.
    pub async fn heartbeat(&self) -> Result<()> {
        if let Some(marks) = &self.marks {
            marks.hold(self.worker)?;
        }
        let now = self.db.now_ms();
        let text = format!(
            "INSERT INTO workers VALUES ($1, {now}) ON CONFLICT (id) DO UPDATE SET seen_ms = {now}"
        );
        self.db.execute(sql!(text, self.worker.to_string())).await
    }

    pub async fn is_alive(&self, worker: WorkerId, lease: Duration) -> Result<bool> {
        let connected = match &self.marks {
            Some(marks) => marks.is_held(worker),
            None => {
                let text = "SELECT 1::bigint FROM pg_stat_activity WHERE application_name = $1";
                self.db.one::<(i64,)>(sql!(text, connection_name(worker))).await?.is_some()
            }
        };
        let text = format!("SELECT {} - seen_ms FROM workers WHERE id = $1", self.db.now_ms());
        let silence: Option<(i64,)> = self.db.one(sql!(text, worker.to_string())).await?;
        Ok(connected && silence.is_some_and(|(ms,)| ms < lease.as_millis() as i64))
    }

    pub async fn forget_workers_silent_for(&self, silence: Duration) -> Result<()> {
        let text = format!("DELETE FROM workers WHERE seen_ms < {} - $1", self.db.now_ms());
        self.db.execute(sql!(text, silence.as_millis() as i64)).await
    }
}
