//! SQLite's connections, and the turn that processes take at writing.

use std::{fs::File, time::Duration};

use sqlx::{Connection, Executor, SqliteConnection, SqlitePool};
use tokio::sync::{Mutex, MutexGuard};

use super::{Param, Rows, Writes, anchor, bound, check_guard};
use crate::{Result, StoreError};

pub(crate) struct Sqlite {
    pub(super) readers: SqlitePool,
    pub(super) writer: SqlitePool,
    /// SQLite before 3.51.3 can corrupt its log when two connections write or checkpoint at once.
    /// Commits do the checkpoints, so holding this file's lock around each rules that out.
    pub(super) turn: Mutex<File>,
}

pub(super) struct Turn<'a>(MutexGuard<'a, File>);

impl Sqlite {
    pub(super) async fn take_turn(&self) -> Result<Turn<'_>> {
        const PATIENCE_MS: u32 = 30_000;
        let file = self.turn.lock().await;
        for _ in 0..PATIENCE_MS {
            match file.try_lock() {
                Ok(()) => return Ok(Turn(file)),
                Err(std::fs::TryLockError::Error(error)) => return Err(error.into()),
                Err(_) => tokio::time::sleep(Duration::from_millis(1)).await,
            }
        }
        let cause = "another attesta process is stopped in the middle of a write; resume or end it";
        Err(StoreError::Unavailable(cause.into()))
    }

    pub async fn write(&self, writes: Writes<'_>) -> Result<()> {
        let _turn = self.take_turn().await?;
        let mut connection = self.writer.acquire().await?;
        writes.require_their_eras()?;
        let written = transact(&mut connection, writes).await;
        // On a full disk SQLite ends the transaction by itself, which sqlx never finds out.
        if let Err(StoreError::Unavailable(_)) = written {
            connection.close().await?;
        }
        written
    }

    /// Empties the log, which holds earlier images of pages. With `rewrite` the database is written
    /// afresh first, since `secure_delete` can miss the copies that splitting a page leaves behind.
    pub async fn scrub(&self, rewrite: bool) -> Result<()> {
        let _turn = self.take_turn().await?;
        let mut connection = self.writer.acquire().await?;
        if rewrite {
            connection.execute("VACUUM").await?;
        }
        let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_blocked: bool = checkpoint.fetch_one(&mut *connection).await?;
        let cause = "another program is reading the database, so its log still holds the erased \
                     text; close that, and run the command again";
        if was_blocked { Err(StoreError::Unavailable(cause.into())) } else { Ok(()) }
    }

    pub async fn close(&self) {
        // The last connection to close checkpoints.
        let _turn = self.take_turn().await;
        self.readers.close().await;
        self.writer.close().await;
    }
}

async fn transact(connection: &mut SqliteConnection, writes: Writes<'_>) -> Result<()> {
    let mut tx = connection.begin_with("BEGIN IMMEDIATE").await?;
    anchor::require_of_sqlite(&writes.anchors, &mut tx).await?;
    let inserts: Vec<_> = writes.inserts.iter().flat_map(Rows::as_values).collect();
    for (index, sql) in writes.guard.iter().chain(writes.statements).enumerate() {
        let done = bound!(sqlx::query(&sql.text), &sql.params).execute(&mut *tx).await?;
        check_guard(index == 0 && writes.guard.is_some(), done.rows_affected())?;
    }
    for (text, params) in inserts {
        bound!(sqlx::query(&text), params).execute(&mut *tx).await?;
    }
    Ok(tx.commit().await?)
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        // Should this fail, the lock still ends with the process.
        let _ = self.0.unlock();
    }
}
