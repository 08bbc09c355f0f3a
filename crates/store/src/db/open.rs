//! Connecting, and bringing the schema up to this release's format.

use std::{fs::File, path::Path, sync::Arc, time::Duration};

use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Boxed, Db, Postgres, Sqlite, hosts::Hosts};
use crate::{Result, StoreError, era::Eras};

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
    both(include_str!("../../migrations/0010_keys.sql")),
    both(include_str!("../../migrations/0011_parts.sql")),
    postgres(include_str!("../../migrations/0012_postgres.sql")),
    postgres(include_str!("../../migrations/0013_stances.sql")),
];

/// The store's format is the number of migrations that it has had.
pub const FORMAT_VERSION: i64 = MIGRATIONS.len() as i64;

const READ_FORMAT: &str = "SELECT version FROM attesta_format";
const BEGIN_MIGRATION: &str = "BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; \
                               SELECT pg_advisory_xact_lock(hashtext('attesta migrations'))";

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

pub(super) fn migrate_postgres(connection: &mut PgConnection) -> Boxed<'_, ()> {
    Box::pin(async move {
        migrate!(connection, postgres: true, BEGIN_MIGRATION);
        Ok(())
    })
}

impl Db {
    pub async fn postgres(
        url: &str,
        name: &str,
        connections: u32,
        eras: Arc<Eras>,
    ) -> Result<Self> {
        let db = Postgres::open(Hosts::parse(url, name)?, connections, eras).await?;
        Ok(Self::Postgres(Arc::new(db)))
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
