//! Connecting, and bringing the schema up to this release's format.

use std::{fs::File, path::Path, sync::Arc, time::Duration};

use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection,
    postgres::{PgConnectOptions, PgPoolOptions},
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Db, Postgres, Sqlite, postgres::TRUSTED_IDLE};
use crate::{Result, StoreError};

struct Migration {
    sql: &'static str,
    postgres_only: bool,
}

const fn both(sql: &'static str) -> Migration {
    Migration { sql, postgres_only: false }
}

const fn postgres(sql: &'static str) -> Migration {
    Migration { sql, postgres_only: true }
}

/// A released migration is never edited.
const MIGRATIONS: &[Migration] = &[
    both(include_str!("../../migrations/0001_record.sql")),
    both(include_str!("../../migrations/0002_derived.sql")),
    postgres(include_str!("../../migrations/0003_postgres.sql")),
    both(include_str!("../../migrations/0004_cluster.sql")),
    both(include_str!("../../migrations/0005_audit.sql")),
    both(include_str!("../../migrations/0006_sessions.sql")),
    both(include_str!("../../migrations/0007_late_calls.sql")),
    postgres(include_str!("../../migrations/0008_postgres.sql")),
    postgres(include_str!("../../migrations/0009_bases.sql")),
];

/// The store's format is the number of migrations that it has had.
pub const FORMAT_VERSION: i64 = MIGRATIONS.len() as i64;

const READ_FORMAT: &str = "SELECT version FROM attesta_format";
const MIGRATION_LOCK: &str = "SELECT pg_advisory_xact_lock(hashtext('attesta migrations'))";

/// A frozen process must not hold a lock for long, the sequencer must see others' commits, and what
/// is acknowledged must be on disk. Every frequent query has an index made for it, so it is planned
/// once, and not for the size that its table has at that moment.
/// These are statements, since a pooler refuses them at connecting.
const SESSION: &str = "
    SET idle_in_transaction_session_timeout = 5000;
    SET jit = off;
    SET enable_seqscan = off;
    SET enable_bitmapscan = off;
    SET plan_cache_mode = force_generic_plan;
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

/// The script that brings a store of format `found` up to date, unless it is.
fn upgrade(found: i64, postgres: bool) -> Result<Option<String>> {
    let pending = MIGRATIONS.get(found as usize..);
    let pending = pending.ok_or(StoreError::TooNew { found, known: FORMAT_VERSION })?;
    let steps = pending.iter().filter(|step| postgres || !step.postgres_only);
    let steps: String = steps.map(|step| step.sql).collect();
    Ok((!pending.is_empty()).then(|| {
        format!("{steps} DELETE FROM attesta_format; INSERT INTO attesta_format VALUES ({FORMAT_VERSION});")
    }))
}

/// Looks at the format without a lock first, since nearly every start finds it current.
macro_rules! migrate {
    ($connection:expr, postgres: $postgres:expr, $begin:expr) => {{
        let found = sqlx::query_scalar(READ_FORMAT).fetch_one(&mut *$connection).await.unwrap_or(0);
        if upgrade(found, $postgres)?.is_some() {
            let mut tx = $connection.begin_with($begin).await?;
            tx.execute("CREATE TABLE IF NOT EXISTS attesta_format (version BIGINT NOT NULL)")
                .await?;
            let found = sqlx::query_scalar(READ_FORMAT).fetch_optional(&mut *tx).await?;
            if let Some(script) = upgrade(found.unwrap_or(0), $postgres)? {
                tx.execute(script.as_str()).await?;
            }
            tx.commit().await?;
        }
    }};
}

impl Db {
    /// `name` marks this process's connections, so that others can tell when it has died.
    pub async fn postgres(url: &str, name: &str, connections: u32) -> Result<Self> {
        let options = (url.parse::<PgConnectOptions>()?.application_name(name))
            .extra_float_digits(None)
            .disable_statement_logging();
        // A pool would retry until its timeout, and then not say why it could not connect.
        let connecting =
            tokio::time::timeout(CONNECT_TIMEOUT, PgConnection::connect_with(&options));
        let mut first = connecting.await.map_err(std::io::Error::from)??;
        first.execute(SESSION).await?;
        migrate!(&mut first, postgres: true, format!("BEGIN; {MIGRATION_LOCK}"));
        first.close().await?;
        let pool = (PgPoolOptions::new().max_connections(connections).min_connections(1))
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(|new, _| Box::pin(async move { new.execute(SESSION).await.map(drop) }))
            .test_before_acquire(false)
            .before_acquire(|connection, idle| {
                // A ping per statement would double the round trips of a busy connection.
                Box::pin(async move {
                    Ok(idle.idle_for < TRUSTED_IDLE || connection.ping().await.is_ok())
                })
            });
        Ok(Self::Postgres(Arc::new(Postgres::new(pool.connect_lazy_with(options)))))
    }

    pub async fn sqlite(path: &Path) -> Result<Self> {
        let options = (SqliteConnectOptions::new().filename(path).create_if_missing(true))
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(Duration::from_secs(30))
            .pragma("secure_delete", "ON")
            // Without it, a sync on macOS stops at the disk's cache.
            .pragma("fullfsync", "ON")
            .disable_statement_logging();
        let pool = |size| {
            let pool = SqlitePoolOptions::new().max_connections(size).test_before_acquire(false);
            pool.idle_timeout(None).max_lifetime(None)
        };
        let db = Sqlite {
            readers: pool(4).connect_lazy_with(options.clone().read_only(true)),
            writer: pool(1).connect_lazy_with(options.journal_mode(SqliteJournalMode::Wal)),
            turn: File::create(path.with_extension("lock"))?.into(),
        };
        {
            let _turn = db.take_turn().await?;
            let mut connection = db.writer.acquire().await?;
            migrate!(connection, postgres: false, "BEGIN IMMEDIATE");
        }
        Ok(Self::Sqlite(Arc::new(db)))
    }
}

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
