//! Reading and writing through whichever server is the primary now.

use std::{
    sync::{Arc, RwLock},
    time::Duration,
};

use cqrs_es::{
    Aggregate,
    persist::{PersistedEventRepository, PersistenceError, SerializedEvent},
};
use postgres_es::PostgresEventRepository;
use sqlx::{Connection, Executor, PgConnection, Transaction, postgres::PgArguments};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{
    Param, Row, Sql, Writes, anchor, bound, check_guard,
    hosts::{CONNECT_TIMEOUT, Hosts, Reached, address},
    link::{Link, Pooled, Work},
    open::migrate_postgres,
    table,
};
use crate::{Era, Result, StoreError, era::Eras};

const RECONNECT_PAUSE: Duration = Duration::from_millis(100);
const LARGE_BYTES: usize = 32 << 20;
const AWAIT_LARGE_STATEMENT: &str = "SET LOCAL idle_in_transaction_session_timeout = '2 min'";
const LONGEST_MIGRATION: Duration = Duration::from_secs(6 * 3600);

pub(crate) struct Postgres {
    hosts: Hosts,
    link: RwLock<Arc<Link>>,
    reconnecting: tokio::sync::Mutex<()>,
    eras: Arc<Eras>,
}

impl Postgres {
    pub(super) async fn open(hosts: Hosts, connections: u32, eras: Arc<Eras>) -> Result<Self> {
        let Reached { mut connection, options, server } = hosts.primary(None).await?;
        let link = Arc::new(Link::new(options, server, connections));
        migrate(&link, &mut connection).await?;
        link.answer(connection.close()).await?;
        Ok(Self { hosts, link: link.into(), reconnecting: Default::default(), eras })
    }

    fn last_link(&self) -> Arc<Link> {
        self.link.read().expect("nothing panics under this lock").clone()
    }

    /// Waits a little for a server that is restarting or being promoted.
    async fn link(&self, deadline: Instant) -> Result<Arc<Link>> {
        let link = self.last_link();
        if !link.is_lost() {
            return Ok(link);
        }
        let unreachable = |_| StoreError::Unavailable("it cannot be reached".into());
        let _turn = timeout_at(deadline, self.reconnecting.lock()).await.map_err(unreachable)?;
        loop {
            let link = self.last_link();
            if !link.is_lost() {
                return Ok(link);
            }
            match Box::pin(self.replace(&link)).await {
                Err(StoreError::Unavailable(_)) if Instant::now() + RECONNECT_PAUSE < deadline => {
                    sleep(RECONNECT_PAUSE).await;
                }
                outcome => return outcome,
            }
        }
    }

    /// Nothing is read from another server before the last one's era has ended.
    async fn replace(&self, lost: &Link) -> Result<Arc<Link>> {
        let last = address(&lost.pool.connect_options());
        let Reached { mut connection, options, server } = self.hosts.primary(Some(&last)).await?;
        let (host, connections) = (address(&options), lost.pool.options().get_max_connections());
        let link = Arc::new(Link::new(options, server, connections));
        if link.server.started != lost.server.started {
            // It may have been restored from before an upgrade.
            migrate(&link, &mut connection).await?;
            tracing::warn!(host, "Postgres has restarted or failed over");
            let era = self.eras.current();
            match require_all_of(&era, &link, &mut connection).await {
                Ok(()) => drop(self.eras.end(&era)),
                Err(StoreError::Unfounded) => self.eras.set_back(&era),
                Err(error) => return Err(error),
            }
        }
        link.answer(connection.close()).await?;
        *self.link.write().expect("nothing panics under this lock") = link.clone();
        drop(lost.close());
        tracing::info!(host, "replaced the connections to the database");
        Ok(link)
    }

    async fn take(&self, work: Work) -> Result<(Arc<Link>, Pooled)> {
        let deadline = Instant::now() + CONNECT_TIMEOUT;
        loop {
            let link = self.link(deadline).await?;
            match link.take(work).await {
                Err(_) if link.is_lost() && Instant::now() < deadline => {}
                taken => return Ok((link, taken?)),
            }
        }
    }

    pub async fn close(&self) {
        // Connections that have not closed by then end with the process.
        let _ = timeout(CONNECT_TIMEOUT, self.last_link().close()).await;
    }

    /// A read whose connection is lost is made once more.
    pub(super) async fn all<T: Row>(&self, sql: &Sql) -> Result<Vec<T>> {
        let mut may_repeat = true;
        loop {
            let (link, mut connection) = self.take(Work::Other).await?;
            let query = bound!(sqlx::query_as(&sql.text), &sql.params);
            match link.answer_to(sql.bytes(), query.fetch_all(&mut *connection)).await {
                Err(_) if link.is_lost() && std::mem::take(&mut may_repeat) => {}
                rows => return rows.inspect(|_| link.put_back(Work::Other, connection)),
            }
        }
    }

    /// A whole stream, through postgres-es.
    pub async fn events<A: Aggregate>(&self, stream: &str) -> Result<Vec<SerializedEvent>> {
        let mut may_repeat = true;
        loop {
            let link = self.link(Instant::now() + CONNECT_TIMEOUT).await?;
            let repository = PostgresEventRepository::new(link.pool.clone());
            let loading = async { repository.get_events::<A>(stream).await.map_err(sqlx_cause) };
            match link.answer(loading).await {
                Err(_) if link.is_lost() && std::mem::take(&mut may_repeat) => {}
                events => return events,
            }
        }
    }

    /// For a statement that can be neither prepared nor part of a transaction.
    pub async fn maintain(&self, statement: &'static str) -> Result<()> {
        let (link, mut connection) = self.take(Work::Other).await?;
        link.answer(connection.execute(statement)).await.map(drop)
    }

    /// Makes a query that takes a lock, which lasts as long as the transaction. Postgres ends a
    /// transaction that stays idle, so the lock of a holder that is cut off does not last.
    pub async fn lock<T: Row>(
        &self,
        sql: Sql,
    ) -> Result<(Transaction<'static, sqlx::Postgres>, T)> {
        let (link, connection) = self.take(Work::Other).await?;
        let mut tx = link.answer(Transaction::begin(connection, None)).await?;
        let query = bound!(sqlx::query_as(&sql.text), &sql.params);
        let row = link.answer(query.fetch_one(&mut *tx)).await?;
        Ok((tx, row))
    }

    pub async fn write(&self, writes: Writes<'_>) -> Result<()> {
        let inserted = writes.inserts.iter().flat_map(|it| &it.rows).flat_map(|row| row.iter());
        let bytes = inserted.map(Param::bytes).sum();
        // The driver holds a statement's values four times over, so large ones go table by table.
        let together = if bytes > LARGE_BYTES { 1 } else { writes.inserts.len() };
        let (first, later) = writes.inserts.split_at(together);
        let insert = table::as_one_statement(first, &writes.anchors)?;
        let work =
            if writes.guard.is_none() && insert.is_some() { Work::Inserting } else { Work::Other };
        let (link, mut connection) = self.take(work).await?;
        writes.require_their_eras()?;
        // One statement is its own transaction, and costs one round trip.
        match (&writes.guard, &writes.statements[..], insert) {
            (None, [], Some((text, arguments))) if later.is_empty() => {
                let query = sqlx::query_with(&text, arguments);
                link.answer_to(bytes, query.execute(&mut *connection)).await?;
            }
            (None, [sql], None) => {
                let query = bound!(sqlx::query(&sql.text), &sql.params);
                link.answer_to(sql.bytes(), query.execute(&mut *connection)).await?;
            }
            (guard, statements, insert) => {
                let mut tx = link.answer(connection.begin()).await?;
                for (index, sql) in guard.iter().chain(statements.iter().copied()).enumerate() {
                    let query = bound!(sqlx::query(&sql.text), &sql.params);
                    let done = link.answer_to(sql.bytes(), query.execute(&mut *tx)).await?;
                    check_guard(index == 0 && guard.is_some(), done.rows_affected())?;
                }
                if let Some((text, arguments)) = insert {
                    let query = sqlx::query_with(&text, arguments);
                    link.answer_to(bytes, query.execute(&mut *tx)).await?;
                }
                for rows in later.chunks(1) {
                    // Postgres counts the time in which it receives a statement as idle.
                    link.answer(tx.execute(AWAIT_LARGE_STATEMENT)).await?;
                    if let Some((text, arguments)) = table::as_one_statement(rows, &[])? {
                        let query = sqlx::query_with(&text, arguments);
                        link.answer_to(bytes, query.execute(&mut *tx)).await?;
                    }
                }
                link.answer(tx.commit()).await?;
            }
        }
        link.put_back(work, connection);
        Ok(())
    }
}

async fn migrate(link: &Link, connection: &mut PgConnection) -> Result<()> {
    link.watch(Duration::ZERO, LONGEST_MIGRATION, migrate_postgres(connection)).await?
}

/// Fails unless the server has every event and every place in the feed that is known of.
async fn require_all_of(era: &Era, link: &Link, connection: &mut PgConnection) -> Result<()> {
    let mut arguments = PgArguments::default();
    let text = anchor::requirement(&era.caches().heads(), &mut arguments)?;
    link.answer(sqlx::query_with(&text, arguments).execute(&mut *connection)).await?;
    let feed_end = sqlx::query_scalar("SELECT coalesce(max(position), 0) FROM feed");
    let feed_end: i64 = link.answer(feed_end.fetch_one(connection)).await?;
    if (feed_end as u64) < era.feed_end() { Err(StoreError::Unfounded) } else { Ok(()) }
}

fn sqlx_cause(error: PersistenceError) -> sqlx::Error {
    match error {
        PersistenceError::ConnectionError(cause) | PersistenceError::UnknownError(cause) => {
            cause.downcast().map_or_else(sqlx::Error::Decode, |cause| *cause)
        }
        other => sqlx::Error::Decode(other.into()),
    }
}
