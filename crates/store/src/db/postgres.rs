//! Postgres's connections, and writing through them.

use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use sqlx::{Connection, PgPool, pool::PoolConnection};

use super::{Param, Writes, bound, check_guard, table};
use crate::Result;

/// A connection that has been idle for longer is tested before it is used.
pub(super) const TRUSTED_IDLE: Duration = Duration::from_secs(1);

type Pooled = PoolConnection<sqlx::Postgres>;

pub(crate) struct Postgres {
    pub pool: PgPool,
    /// sqlx pings each connection that goes back to its pool, which doubles the round trips of a
    /// busy process. One whose statement has just succeeded waits here for the next.
    warm: Mutex<Vec<(Instant, Pooled)>>,
}

impl Postgres {
    pub fn new(pool: PgPool) -> Self {
        Self { pool, warm: Mutex::default() }
    }

    fn warm(&self) -> MutexGuard<'_, Vec<(Instant, Pooled)>> {
        self.warm.lock().expect("nothing panics under this lock")
    }

    pub async fn take(&self) -> Result<Pooled> {
        let warm = {
            let mut warm = self.warm();
            warm.retain(|(used, _)| used.elapsed() < TRUSTED_IDLE);
            warm.pop()
        };
        match warm {
            Some((_, connection)) => Ok(connection),
            None => Ok(self.pool.acquire().await?),
        }
    }

    /// Nobody who waits on the pool is kept waiting by this.
    pub fn put_back(&self, connection: Pooled) {
        let (pool, mut warm) = (&self.pool, self.warm());
        let most = pool.options().get_max_connections();
        let has_room = pool.num_idle() > 0 || pool.size() < most;
        if has_room && warm.len() < most as usize / 2 && !pool.is_closed() {
            warm.push((Instant::now(), connection));
        }
    }

    pub async fn close(&self) {
        let closing = self.pool.close();
        self.warm().clear();
        closing.await;
    }

    pub async fn write(&self, writes: Writes<'_>) -> Result<()> {
        let insert = table::as_one_statement(&writes.inserts)?;
        let mut connection = self.take().await?;
        // One statement is its own transaction, and costs one round trip.
        match (&writes.guard, &writes.statements[..], insert) {
            (None, [], Some((text, arguments))) => {
                sqlx::query_with(&text, arguments).execute(&mut *connection).await?;
            }
            (None, [sql], None) => {
                bound!(sqlx::query(&sql.text), &sql.params).execute(&mut *connection).await?;
            }
            (guard, statements, insert) => {
                let mut tx = connection.begin().await?;
                for (index, sql) in guard.iter().chain(statements.iter().copied()).enumerate() {
                    let query = bound!(sqlx::query(&sql.text), &sql.params);
                    let done = query.execute(&mut *tx).await?;
                    check_guard(index == 0 && guard.is_some(), done.rows_affected())?;
                }
                if let Some((text, arguments)) = insert {
                    sqlx::query_with(&text, arguments).execute(&mut *tx).await?;
                }
                tx.commit().await?;
            }
        }
        self.put_back(connection);
        Ok(())
    }
}
