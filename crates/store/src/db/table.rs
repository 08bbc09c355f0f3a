//! Inserting many rows at once, and moving a view to and from the columns that share its names.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use sqlx::{Arguments, postgres::PgArguments};

use super::{Anchor, Db, Param, anchor};
use crate::{Result, StoreError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Text,
    Json,
    Int,
    Real,
    Bytes,
}

#[derive(Debug)]
pub(crate) struct Table {
    pub name: &'static str,
    pub columns: &'static [(&'static str, Column)],
    /// Empty, so that a second row with one key is a conflict, or an `ON CONFLICT` clause.
    pub on_conflict: &'static str,
}

pub(crate) struct Rows<'a> {
    pub table: &'static Table,
    pub rows: Vec<&'a Vec<Param>>,
}

impl Table {
    fn names(&self) -> String {
        self.columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    }

    /// A row from the fields of `view`, and from `more` for the columns that it lacks. Values are
    /// made to fit, since one that the database refused would hold up every tenant's rows.
    pub fn row(&self, view: &impl Serialize, more: &[(&str, Value)]) -> Result<Vec<Param>> {
        let mut fields = serde_json::to_value(view)?;
        let row = self.columns.iter().map(|(name, column)| {
            let given = more.iter().find(|(given, _)| given == name);
            let value = given.map_or_else(|| fields[*name].take(), |(_, value)| value.clone());
            match (column, value) {
                (Column::Int, value) => {
                    Param::Int(value.as_i64().or(value.as_u64().map(|_| i64::MAX)))
                }
                (Column::Real, value) => Param::Real(value.as_f64()),
                (_, Value::String(text)) => Param::Text(Some(text.replace('\0', ""))),
                _ => Param::Text(None),
            }
        });
        Ok(row.collect())
    }

    /// `SELECT`s each row as one JSON object, for [`views`] to read.
    pub fn select(&self, db: &Db) -> String {
        let fields = self.columns.iter().map(|(name, _)| format!("'{name}', {name}"));
        let (fields, table) = (fields.collect::<Vec<_>>().join(", "), self.name);
        match db {
            Db::Postgres(_) => {
                format!("SELECT ordinal, json_build_object({fields})::text FROM {table}")
            }
            Db::Sqlite(_) => format!("SELECT ordinal, json_object({fields}) FROM {table}"),
        }
    }
}

impl Db {
    /// Runs a statement that starts with [`Table::select`].
    pub async fn views<T: DeserializeOwned>(&self, sql: super::Sql) -> Result<Vec<(u64, T)>> {
        let rows: Vec<(i64, String)> = self.all(sql).await?;
        let read =
            |(ordinal, json): (i64, String)| Ok((ordinal as u64, serde_json::from_str(&json)?));
        rows.into_iter().map(read).collect()
    }
}

impl Rows<'_> {
    /// For SQLite: `VALUES` lists, short enough that few distinct statements get prepared.
    pub(super) fn as_values(&self) -> impl Iterator<Item = (String, Vec<&Param>)> {
        let Table { name, columns, on_conflict } = self.table;
        let tuple = format!("({})", vec!["?"; columns.len()].join(", "));
        self.rows.chunks(16).map(move |rows| {
            let (names, tuples) = (self.table.names(), vec![&*tuple; rows.len()].join(", "));
            let text = format!("INSERT INTO {name} ({names}) VALUES {tuples} {on_conflict}");
            (text, rows.iter().flat_map(|row| row.iter()).collect())
        })
    }
}

/// For Postgres: every table's rows in one statement, each column as one array. The same
/// statement requires the anchors.
pub(super) fn as_one_statement(
    inserts: &[Rows],
    anchors: &[Anchor],
) -> Result<Option<(String, PgArguments)>> {
    let mut arguments = PgArguments::default();
    // Growing past a large value would double it.
    let values = inserts.iter().flat_map(|it| &it.rows).flat_map(|row| row.iter());
    arguments.reserve(0, values.map(|it| it.bytes() + 32).sum::<usize>() + 1024);
    let mut parts = Vec::new();
    for Rows { table, rows } in inserts {
        let mut arrays = Vec::new();
        for (index, (_, column)) in table.columns.iter().enumerate() {
            macro_rules! array {
                ($variant:ident, |$value:ident| $borrowed:expr) => {{
                    let values = rows.iter().map(|row| match &row[index] {
                        Param::$variant($value) => $borrowed,
                        _ => None,
                    });
                    arguments.add(values.collect::<Vec<_>>())
                }};
            }
            match column {
                Column::Text | Column::Json => array!(Text, |text| text.as_deref()),
                Column::Int => array!(Int, |number| *number),
                Column::Real => array!(Real, |number| *number),
                Column::Bytes => array!(Bytes, |bytes| bytes.as_deref().map(Vec::as_slice)),
            }
            .map_err(|error| StoreError::Corrupt(error.to_string()))?;
            let cast = if *column == Column::Json { "::json" } else { "" };
            arrays.push(format!("unnest(${}){cast}", arguments.len()));
        }
        let (name, names, arrays) = (table.name, table.names(), arrays.join(", "));
        parts.push(format!("INSERT INTO {name} ({names}) SELECT {arrays} {}", table.on_conflict));
    }
    if !anchors.is_empty() {
        parts.push(anchor::requirement(anchors, &mut arguments)?);
    }
    let Some(last) = parts.pop() else { return Ok(None) };
    let steps = parts.iter().enumerate().map(|(index, part)| format!("step{index} AS ({part})"));
    let steps = steps.collect::<Vec<_>>().join(", ");
    let text = if steps.is_empty() { last } else { format!("WITH {steps} {last}") };
    Ok(Some((text, arguments)))
}
