//! One SQL text for two databases.

mod open;
mod table;

use std::{borrow::Cow, fs::File, sync::Arc};

use sqlx::{FromRow, PgPool, SqlitePool, postgres::PgRow, sqlite::SqliteRow};
use tokio::sync::Mutex;

pub use self::open::FORMAT_VERSION;
pub(crate) use self::table::{Column, Rows, Table};
use crate::Result;

#[derive(Clone)]
pub(crate) enum Db {
    Postgres(PgPool),
    Sqlite(Arc<Sqlite>),
}

pub(crate) struct Sqlite {
    readers: SqlitePool,
    writer: SqlitePool,
    /// SQLite before 3.51.3 can corrupt its log when two connections write or checkpoint at once.
    /// Commits do the checkpoints, so holding this file's lock around each rules that out.
    turn: Mutex<File>,
}

#[derive(Clone, Debug)]
pub(crate) enum Param {
    Text(Option<String>),
    Int(Option<i64>),
    Real(Option<f64>),
    Bytes(Option<Vec<u8>>),
}

macro_rules! params_from {
    ($($type:ty => |$value:ident| $param:expr,)*) => {$(
        impl From<$type> for Param {
            fn from($value: $type) -> Self {
                $param
            }
        }
    )*};
}

params_from! {
    String => |text| Self::Text(Some(text)),
    &str => |text| Self::Text(Some(text.into())),
    &attesta_domain::Tenant => |tenant| tenant.as_str().into(),
    attesta_domain::Hash => |hash| hash.to_string().into(),
    i64 => |number| Self::Int(Some(number)),
    u64 => |number| Self::Int(Some(i64::try_from(number).unwrap_or(i64::MAX))),
    Vec<u8> => |bytes| Self::Bytes(Some(bytes)),
    Option<Vec<u8>> => |bytes| Self::Bytes(bytes),
}

#[derive(Clone, Debug)]
pub(crate) struct Sql {
    text: Cow<'static, str>,
    params: Vec<Param>,
}

/// A statement with `$1`, `$2`… and their values.
macro_rules! sql {
    ($text:expr $(, $param:expr)* $(,)?) => {
        $crate::db::Sql::new($text, vec![$($crate::db::Param::from($param)),*])
    };
}
pub(crate) use sql;

macro_rules! bound {
    ($query:expr, $params:expr) => {
        $params.into_iter().fold($query, |query, param| match param {
            Param::Text(value) => query.bind(value.as_deref()),
            Param::Int(value) => query.bind(*value),
            Param::Real(value) => query.bind(*value),
            Param::Bytes(value) => query.bind(value.as_deref()),
        })
    };
}

impl Sql {
    pub fn new(text: impl Into<Cow<'static, str>>, params: Vec<Param>) -> Self {
        Self { text: text.into(), params }
    }
}

/// Writes that succeed or fail together.
#[derive(Default)]
pub(crate) struct Writes<'a> {
    /// Runs first. Unless it changes a row, nothing is written and the result is a conflict.
    pub guard: Option<Sql>,
    pub statements: Vec<&'a Sql>,
    pub inserts: Vec<Rows<'a>>,
}

pub(crate) trait Row:
    for<'r> FromRow<'r, PgRow> + for<'r> FromRow<'r, SqliteRow> + Send + Unpin
{
}

impl<T> Row for T where T: for<'r> FromRow<'r, PgRow> + for<'r> FromRow<'r, SqliteRow> + Send + Unpin
{}

impl Db {
    pub async fn all<T: Row>(&self, sql: Sql) -> Result<Vec<T>> {
        Ok(match self {
            Self::Postgres(pool) => {
                bound!(sqlx::query_as(&sql.text), &sql.params).fetch_all(pool).await?
            }
            Self::Sqlite(db) => {
                bound!(sqlx::query_as(&sql.text), &sql.params).fetch_all(&db.readers).await?
            }
        })
    }

    pub async fn one<T: Row>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }

    /// A subquery over the strings in parameter `$number`, which is a JSON array.
    pub fn listed(&self, number: u8) -> String {
        match self {
            Self::Postgres(_) => {
                format!("= ANY(ARRAY(SELECT json_array_elements_text(${number}::json)))")
            }
            Self::Sqlite(_) => format!("IN (SELECT value FROM json_each(${number}))"),
        }
    }

    pub async fn execute(&self, sql: Sql) -> Result<()> {
        self.write(Writes { statements: vec![&sql], ..Default::default() }).await
    }

    pub async fn insert(&self, table: &'static Table, rows: &[Vec<Param>]) -> Result<()> {
        let inserts = vec![Rows { table, rows: rows.iter().collect() }];
        self.write(Writes { inserts, ..Default::default() }).await
    }

    pub async fn write(&self, mut writes: Writes<'_>) -> Result<()> {
        writes.inserts.retain(|rows| !rows.rows.is_empty());
        match self {
            Self::Postgres(pool) => write_postgres(pool, writes).await,
            Self::Sqlite(db) => {
                let _turn = db.take_turn().await?;
                let mut tx = db.writer.begin_with("BEGIN IMMEDIATE").await?;
                let inserts = writes.inserts.iter().flat_map(Rows::as_values);
                let inserts: Vec<_> = inserts.collect();
                for (index, sql) in writes.guard.iter().chain(writes.statements).enumerate() {
                    let done =
                        bound!(sqlx::query(&sql.text), &sql.params).execute(&mut *tx).await?;
                    check_guard(index == 0 && writes.guard.is_some(), done.rows_affected())?;
                }
                for (text, params) in inserts {
                    bound!(sqlx::query(&text), params).execute(&mut *tx).await?;
                }
                Ok(tx.commit().await?)
            }
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Postgres(pool) => pool.close().await,
            Self::Sqlite(db) => {
                // The last connection to close checkpoints.
                let _turn = db.take_turn().await;
                db.readers.close().await;
                db.writer.close().await;
            }
        }
    }
}

async fn write_postgres(pool: &PgPool, writes: Writes<'_>) -> Result<()> {
    let insert = table::as_one_statement(&writes.inserts)?;
    if writes.guard.is_none() && writes.statements.is_empty() {
        // One statement is its own transaction, and costs one round trip.
        if let Some((text, arguments)) = insert {
            sqlx::query_with(&text, arguments).execute(pool).await?;
        }
        return Ok(());
    }
    let mut tx = pool.begin().await?;
    for (index, sql) in writes.guard.iter().chain(writes.statements).enumerate() {
        let done = bound!(sqlx::query(&sql.text), &sql.params).execute(&mut *tx).await?;
        check_guard(index == 0 && writes.guard.is_some(), done.rows_affected())?;
    }
    if let Some((text, arguments)) = insert {
        sqlx::query_with(&text, arguments).execute(&mut *tx).await?;
    }
    Ok(tx.commit().await?)
}

fn check_guard(is_guard: bool, rows_changed: u64) -> Result<()> {
    if is_guard && rows_changed == 0 { Err(crate::StoreError::Conflict) } else { Ok(()) }
}

struct Turn<'a>(tokio::sync::MutexGuard<'a, File>);

impl Sqlite {
    async fn take_turn(&self) -> Result<Turn<'_>> {
        const PATIENCE_MS: u32 = 30_000;
        let file = self.turn.lock().await;
        for _ in 0..PATIENCE_MS {
            match file.try_lock() {
                Ok(()) => return Ok(Turn(file)),
                Err(std::fs::TryLockError::Error(error)) => return Err(error.into()),
                Err(_) => tokio::time::sleep(std::time::Duration::from_millis(1)).await,
            }
        }
        let cause = "another attesta process is stopped in the middle of a write; resume or end it";
        Err(crate::StoreError::Unavailable(cause.into()))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        // Should this fail, the lock still ends with the process.
        let _ = self.0.unlock();
    }
}
