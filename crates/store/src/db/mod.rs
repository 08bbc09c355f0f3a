//! One SQL text for two databases.

mod anchor;
mod hosts;
mod link;
mod open;
mod postgres;
mod sqlite;
mod table;

use std::{borrow::Cow, sync::Arc};

use futures::future::BoxFuture;
use sqlx::{FromRow, postgres::PgRow, sqlite::SqliteRow};

pub use self::open::FORMAT_VERSION;
pub(crate) use self::{
    anchor::Anchor,
    table::{Column, Rows, Table},
};
use self::{postgres::Postgres, sqlite::Sqlite};
use crate::{Era, Result, StoreError};

#[derive(Clone)]
pub(crate) enum Db {
    Postgres(Arc<Postgres>),
    Sqlite(Arc<Sqlite>),
}

#[derive(Clone, Debug)]
pub(crate) enum Param {
    Text(Option<String>),
    Int(Option<i64>),
    Real(Option<f64>),
    /// Shared, since a commit that may have to be made again is cloned.
    Bytes(Option<Arc<Vec<u8>>>),
}

impl Param {
    fn bytes(&self) -> usize {
        match self {
            Self::Text(Some(text)) => text.len(),
            Self::Bytes(Some(bytes)) => bytes.len(),
            _ => 8,
        }
    }
}

/// What was written bit by bit may have room for as much again, which a large value cannot spare.
/// Shrinking in place would give the allocator no reason to take that back.
fn shared(bytes: Vec<u8>) -> Arc<Vec<u8>> {
    let is_wasteful = bytes.capacity() - bytes.len() > 8 << 20;
    Arc::new(if is_wasteful { bytes.as_slice().to_vec() } else { bytes })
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
    Vec<u8> => |bytes| Self::Bytes(Some(shared(bytes))),
    Option<Vec<u8>> => |bytes| Self::Bytes(bytes.map(shared)),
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
            Param::Bytes(value) => query.bind(value.as_deref().map(Vec::as_slice)),
        })
    };
}
use bound;

impl Sql {
    pub fn new(text: impl Into<Cow<'static, str>>, params: Vec<Param>) -> Self {
        Self { text: text.into(), params }
    }

    fn bytes(&self) -> usize {
        self.params.iter().map(Param::bytes).sum()
    }
}

/// Writes that succeed or fail together.
#[derive(Default)]
pub(crate) struct Writes<'a> {
    /// Runs first. Unless it changes a row, nothing is written and the result is a conflict.
    pub guard: Option<Sql>,
    pub statements: Vec<&'a Sql>,
    pub inserts: Vec<Rows<'a>>,
    /// Unless the database has these events, and none of these eras is over, nothing is written.
    pub anchors: Vec<Anchor>,
    pub eras: Vec<&'a Era>,
}

impl Writes<'_> {
    /// To be asked with the connection in hand, since getting one may end an era.
    fn require_their_eras(&self) -> Result<()> {
        if self.eras.iter().any(|era| era.is_over()) { Err(StoreError::Unfounded) } else { Ok(()) }
    }
}

pub(crate) trait Row:
    for<'r> FromRow<'r, PgRow> + for<'r> FromRow<'r, SqliteRow> + Send + Unpin + 'static
{
}

impl<T> Row for T where
    T: for<'r> FromRow<'r, PgRow> + for<'r> FromRow<'r, SqliteRow> + Send + Unpin + 'static
{
}

/// sqlx's futures run to kilobytes, which every caller's own would hold, copy and compile again.
pub(crate) type Boxed<'a, T> = BoxFuture<'a, Result<T>>;

impl Db {
    pub fn all<T: Row>(&self, sql: Sql) -> Boxed<'_, Vec<T>> {
        Box::pin(async move {
            Ok(match self {
                Self::Postgres(db) => db.all(&sql).await?,
                Self::Sqlite(db) => {
                    bound!(sqlx::query_as(&sql.text), &sql.params).fetch_all(&db.readers).await?
                }
            })
        })
    }

    pub async fn one<T: Row>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }

    /// A condition: `column` is among the strings in parameter `$number`, which is a JSON array.
    /// Each row that the other conditions find is tested once, by its hash.
    pub fn is_listed(&self, column: &str, number: u8) -> String {
        match self {
            Self::Postgres(_) => {
                format!("({column} IN (SELECT json_array_elements_text(${number}::json))) IS TRUE")
            }
            Self::Sqlite(_) => format!("{column} IN (SELECT value FROM json_each(${number}))"),
        }
    }

    /// What follows `FROM` to look up each string of the JSON array `$number` as the last `column`
    /// of a key. Left to itself, Postgres takes a large assessment for a usual one, reads all of
    /// its rows, and compares each with the whole list.
    pub fn each_listed(&self, table: &str, key: &str, column: &str, number: u8) -> String {
        match self {
            Self::Postgres(_) => format!(
                "json_array_elements_text(${number}::json) AS wanted, LATERAL \
                 (SELECT * FROM {table} WHERE {key} AND {column} = wanted OFFSET 0) AS found"
            ),
            Self::Sqlite(_) => {
                format!("{table} WHERE {key} AND {}", self.is_listed(column, number))
            }
        }
    }

    pub async fn execute(&self, sql: Sql) -> Result<()> {
        self.write(Writes { statements: vec![&sql], ..Default::default() }).await
    }

    pub async fn insert(&self, table: &'static Table, rows: &[Vec<Param>]) -> Result<()> {
        let inserts = vec![Rows { table, rows: rows.iter().collect() }];
        self.write(Writes { inserts, ..Default::default() }).await
    }

    pub fn write<'a>(&'a self, mut writes: Writes<'a>) -> Boxed<'a, ()> {
        writes.inserts.retain(|rows| !rows.rows.is_empty());
        match self {
            Self::Postgres(db) => Box::pin(db.write(writes)),
            Self::Sqlite(db) => Box::pin(db.write(writes)),
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Postgres(db) => db.close().await,
            Self::Sqlite(db) => db.close().await,
        }
    }
}

fn check_guard(is_guard: bool, rows_changed: u64) -> Result<()> {
    if is_guard && rows_changed == 0 { Err(StoreError::Conflict) } else { Ok(()) }
}
