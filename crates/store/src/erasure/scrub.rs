//! Taking deleted bytes out of SQLite's files.

use std::{fs::File, path::PathBuf, time::Duration};

use sqlx::{ConnectOptions, Connection, Executor, sqlite::SqliteConnectOptions};

use crate::{
    Result, Store, StoreError,
    db::{Db, sql},
};

impl Store {
    /// Empties the log, which holds earlier images of pages. With `rewrite` the database is written
    /// afresh first, since `secure_delete` can miss the copies that splitting a page leaves behind.
    /// Postgres reuses the space in its own time.
    pub async fn scrub(&self, rewrite: bool) -> Result<()> {
        if matches!(self.db, Db::Postgres(_)) {
            return Ok(());
        }
        let main = self.db.one(sql!("SELECT file FROM pragma_database_list WHERE name = 'main'"));
        let path = PathBuf::from(main.await?.map_or(String::new(), |(file,): (String,)| file));
        // A checkpoint is a write, so it takes the turn that every writer of this file takes.
        let turn = File::open(path.with_extension("lock"))?;
        let waiting = tokio::task::spawn_blocking(move || turn.lock().map(|()| turn));
        let _turn = waiting.await.map_err(std::io::Error::from)??;
        let options = (SqliteConnectOptions::new().filename(&path).pragma("secure_delete", "ON"))
            .busy_timeout(Duration::from_secs(20))
            .disable_statement_logging();
        let mut connection = options.connect().await?;
        if rewrite {
            connection.execute("VACUUM").await?;
        }
        let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_blocked: bool = checkpoint.fetch_one(&mut connection).await?;
        connection.close().await?;
        let cause = "another program is reading the database, so its log still holds the erased \
                     text; close that, and run the command again";
        if was_blocked { Err(StoreError::Unavailable(cause.into())) } else { Ok(()) }
    }
}
