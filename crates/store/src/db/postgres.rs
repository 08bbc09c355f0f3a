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

/// Inserts keep to connections of their own, whose processes have the tables' last pages at hand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    Inserting,
    Other,
}

pub(crate) struct Postgres {
    pub pool: PgPool,
    /// sqlx pings each connection that goes back to its pool, which doubles the round trips of a
    /// busy process. One whose statement has just succeeded waits here for the next.
    warm: Mutex<Vec<Warm>>,
}

struct Warm {
    connection: Pooled,
    did: Work,
    at: Instant,
}

impl Postgres {
    pub fn new(pool: PgPool) -> Self {
        Self { pool, warm: Mutex::default() }
    }

    fn warm(&self) -> MutexGuard<'_, Vec<Warm>> {
        self.warm.lock().expect("nothing panics under this lock")
    }

    pub(super) async fn take(&self, work: Work) -> Result<Pooled> {
        let found = {
            let (mut warm, now) = (self.warm(), Instant::now());
            warm.retain(|it| now - it.at < TRUSTED_IDLE);
            warm.iter().rposition(|it| it.did == work).map(|index| warm.remove(index))
        };
        match found {
            Some(warm) => Ok(warm.connection),
            None => Ok(self.pool.acquire().await?),
        }
    }

    /// At most half of the pool waits here, so whoever waits on the pool gets a turn at the rest.
    pub(super) fn put_back(&self, did: Work, connection: Pooled) {
        let (pool, mut warm) = (&self.pool, self.warm());
        let all = pool.options().get_max_connections();
        let most = match did {
            Work::Inserting => all / 5,
            Work::Other if pool.num_idle() > 0 || pool.size() < all => all / 2 - all / 5,
            Work::Other => 0,
        };
        if warm.iter().filter(|it| it.did == did).count() < most as usize && !pool.is_closed() {
            warm.push(Warm { connection, did, at: Instant::now() });
        }
    }

    pub async fn close(&self) {
        let closing = self.pool.close();
        self.warm().clear();
        closing.await;
    }

    pub async fn write(&self, writes: Writes<'_>) -> Result<()> {
        let insert = table::as_one_statement(&writes.inserts)?;
        let work =
            if writes.guard.is_none() && insert.is_some() { Work::Inserting } else { Work::Other };
        let mut connection = self.take(work).await?;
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
        self.put_back(work, connection);
        Ok(())
    }
}
