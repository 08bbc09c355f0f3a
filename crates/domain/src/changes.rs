//! What differs between two versions of an artifact, so that people review only that.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    artifact::{Artifact, Citation, Decision},
    row::Row,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Changes {
    /// The version that this one is held against. The first version has none.
    pub since: Option<u32>,
    /// Whether that version had passed its gate.
    pub since_approved: bool,
    pub version: u32,
    pub rows: Vec<RowChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RowChange {
    /// A requirement's id follows its framework's and a space.
    pub id: String,
    pub change: Change,
    pub fields: Vec<FieldChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Change {
    Added,
    Changed,
    Unchanged,
    Removed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct FieldChange {
    pub field: &'static str,
    pub from: String,
    pub to: String,
}

impl Artifact {
    pub fn changes_since(&self, earlier: &Self) -> Vec<RowChange> {
        let [before, after] = [earlier, self].map(|artifact| {
            artifact.rows().into_iter().filter(|row| !row.follows_others()).collect::<Vec<_>>()
        });
        let mut unmatched: HashMap<_, _> = before.iter().map(|row| (row.key(), *row)).collect();
        let mut changes = Vec::new();
        for row in after {
            let was = unmatched.remove(&row.key()).map(compared);
            let field = |(index, (field, to)): (usize, (_, String))| {
                let from = was.as_ref().map_or("", |was| &was[index].1);
                (from != to).then(|| FieldChange { field, from: from.into(), to })
            };
            let fields: Vec<_> = compared(row).into_iter().enumerate().filter_map(field).collect();
            if was.is_none() || !fields.is_empty() {
                let change = if was.is_some() { Change::Changed } else { Change::Added };
                changes.push(RowChange { id: row.name(), change, fields });
            }
        }
        let removed = before.iter().filter(|row| unmatched.contains_key(&row.key()));
        let removed = removed.map(|row| RowChange {
            id: row.name(),
            change: Change::Removed,
            fields: vec![],
        });
        changes.into_iter().chain(removed).collect()
    }
}

/// Everything on which a reviewer's opinion rests.
fn compared(row: &dyn Row) -> Vec<(&'static str, String)> {
    let mut fields: Vec<_> = row.fields().iter().map(|it| (it.name, row.value(it.name))).collect();
    let facts = row.facts();
    // An SoA row's reason is its justification, which is among its facts.
    let is_told = facts.iter().any(|(name, _)| *name == "justification");
    let stale = row.review().previous.as_ref().filter(|it| !it.earlier);
    fields.push(("reason", reasons(row.last_word().filter(|_| !is_told))));
    fields.extend(facts);
    fields.extend([
        ("notes", reasons(row.notes())),
        ("citations", quotes(row.citations().unwrap_or_default())),
        ("stale", stale.map(|it| format!("{}: {}", it.by, it.reason)).unwrap_or_default()),
    ]);
    fields
}

fn reasons<'a>(decisions: impl IntoIterator<Item = &'a Decision>) -> String {
    let said = decisions.into_iter().map(|decision| match &decision.fieldwork {
        Some(work) => format!("{}. {}", work.describe(), decision.reason),
        None => decision.reason.clone(),
    });
    said.collect::<Vec<_>>().join("\n")
}

/// Sorted, since a new rank for the same passages is no news.
fn quotes(citations: &[Citation]) -> String {
    let quote = |it: &Citation| {
        let kept = if it.by.is_some() { ", kept" } else { "" };
        let bearing = if it.supports() { it.shows.to_string() } else { it.bearing() };
        let points: String = it.points.iter().map(|number| format!(", point {number}")).collect();
        format!("{} ({bearing}{points}{kept}): {}", it.document, it.quote)
    };
    let mut quotes: Vec<_> = citations.iter().map(quote).collect();
    quotes.sort();
    quotes.join("\n")
}
