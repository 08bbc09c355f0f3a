//! What differs between two versions of an artifact, so that people review only that.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::artifact::{Artifact, Citation, Decision};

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

/// A row's id, and the fields on which a reviewer's opinion rests.
type Row = (String, Vec<(&'static str, String)>);

impl Artifact {
    pub fn changes_since(&self, earlier: &Self) -> Vec<RowChange> {
        let before = earlier.rows();
        let mut unmatched: HashMap<_, _> = before.iter().map(|(id, row)| (id, row)).collect();
        let mut changes = Vec::new();
        for (id, now) in self.rows() {
            let was = unmatched.remove(&id);
            let field = |(index, (field, to)): (usize, (_, String))| {
                let from = was.and_then(|was| was.get(index)).map_or("", |(_, from)| from);
                (from != to).then(|| FieldChange { field, from: from.into(), to })
            };
            let fields: Vec<_> = now.into_iter().enumerate().filter_map(field).collect();
            if was.is_none() || !fields.is_empty() {
                let change = if was.is_some() { Change::Changed } else { Change::Added };
                changes.push(RowChange { id, change, fields });
            }
        }
        let removed = before.iter().filter(|(id, _)| unmatched.contains_key(id));
        let removed = removed.map(|(id, _)| RowChange {
            id: id.clone(),
            change: Change::Removed,
            fields: vec![],
        });
        changes.into_iter().chain(removed).collect()
    }

    fn rows(&self) -> Vec<Row> {
        macro_rules! rows {
            ($rows:expr, |$row:ident| $id:expr, $($field:literal: $value:expr),*) => {
                $rows.iter().map(|$row| ($id.to_string(), vec![$(($field, $value.to_string())),*])).collect::<Vec<Row>>()
            };
        }
        match self {
            Self::Documents(body) => rows!(body.documents, |row| row.name,
                "status": row.status, "kind": maybe(row.kind), "date": maybe(row.date)),
            Self::Coverage(body) => rows!(body.domains, |row| row.domain,
                "controls": row.controls.join(", ")),
            Self::Mappings(body) => rows!(body.requirements,
                |row| format!("{} {}", row.framework, row.requirement.id),
                "controls": row.requirement.controls.join(", ")),
            Self::Soa(body) => {
                rows!(body.requirements, |row| format!("{} {}", row.framework, row.id),
                "applicability": row.applicability, "justification": row.justification,
                "flag": maybe(row.flag.as_ref()))
            }
            Self::Evidence(body) => rows!(body.controls, |row| row.id,
                "citations": quotes(&row.citations)),
            Self::Gaps(body) => {
                let direct = body.requirements.iter().filter(|row| row.controls.is_empty());
                let mut rows = rows!(body.controls, |row| row.id,
                    "status": row.status, "reason": reasons(&row.decision),
                    "provider": maybe(row.provider.as_ref()), "notes": reasons(&row.notes),
                    "citations": quotes(&row.citations));
                rows.extend(rows!(direct.collect::<Vec<_>>(),
                    |row| format!("{} {}", row.framework, row.id),
                    "status": row.status, "reason": reasons(&row.decision)));
                rows
            }
            Self::Maturity(body) => rows!(body.controls, |row| row.id,
                "level": maybe(row.level), "target": row.target, "reason": reasons(&row.decision)),
            Self::Poam(body) => rows!(body.items, |row| row.id,
                "status": row.status, "severity": row.severity, "owner": row.owner, "due": row.due,
                "controls": row.controls.join(", "), "action": row.action,
                "expires": maybe(row.acceptance.as_ref().map(|risk| risk.expires))),
            Self::Report(body) => rows!(body.sections, |row| row.id, "text": row.text),
        }
    }
}

fn maybe(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn reasons<'a>(decisions: impl IntoIterator<Item = &'a Decision>) -> String {
    decisions.into_iter().map(|decision| &*decision.reason).collect::<Vec<_>>().join("\n")
}

/// Sorted, since a new rank for the same passages is no news.
fn quotes(citations: &[Citation]) -> String {
    let quote = |it: &Citation| format!("{} ({}): {}", it.document, it.shows, it.quote);
    let mut quotes: Vec<_> = citations.iter().map(quote).collect();
    quotes.sort();
    quotes.join("\n")
}
