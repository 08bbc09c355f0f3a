//! How far a row's review has come, besides the decision that counts.

use std::{borrow::Cow, fmt};

use chrono::{DateTime, Utc};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;
use serde_json::Value;

use super::{Field, Row, Shape, Shift};
use crate::{
    artifact::Decision,
    revision::{Edit, Values, spelled_value},
    words::{day, label},
};

/// It is worked out on reading and never stored, so no agent can set it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Review {
    /// Give it back with an edit, which is then refused if the row has changed since.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<Mark>,
    /// What `previous` rested on has changed, and nobody has decided the row since.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<Previous>,
    /// Who last changed the row, if they only set a field that is apart from the decision.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjusted_by: Option<String>,
    /// The last revision that touched the row at all.
    #[serde(skip)]
    pub edited: u32,
    /// Somebody set a field that is apart from the decision.
    #[serde(skip)]
    pub is_adjusted: bool,
}

pub(super) static UNREVIEWED: Review = Review {
    seen: None,
    stale: false,
    previous: None,
    adjusted_by: None,
    edited: 0,
    is_adjusted: false,
};

/// Names a row's basis, and the last revision that decided it or changed its quotes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    /// 0 in the first proposal. A later one that changes the basis gives it a new number.
    pub basis: u32,
    pub revision: u32,
}

impl Mark {
    /// The mark once an edit that named this one has been saved as `revision`.
    pub fn after(self, revision: u32) -> Self {
        Self { revision, ..self }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "b{}r{}", self.basis, self.revision)
    }
}

impl Serialize for Mark {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Mark {
    fn schema_name() -> Cow<'static, str> {
        "Mark".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }
}

/// A decision that does not count until somebody confirms it: a stale one, or last year's.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Previous {
    /// The row's id then, which a newer catalog may have changed.
    pub id: String,
    /// The row's headline, such as its status or level.
    pub value: Value,
    /// Each field that was set.
    #[serde(flatten)]
    pub values: Values,
    pub reason: String,
    pub by: String,
    pub at: DateTime<Utc>,
    #[serde(skip)]
    pub revision: u32,
    /// It is from the assessment that this one started from.
    pub earlier: bool,
    /// The control's wording has changed, or several controls have become this one.
    pub control_changed: bool,
    /// The row quotes something else now, or a document that it cited has changed or is gone.
    pub documents_changed: bool,
    /// How the basis differs from the one that was judged.
    pub changes: Vec<Shift>,
    /// What else confirming it brings back, such as passages that were cited by hand.
    #[serde(skip)]
    pub with: Box<Edit>,
}

impl Previous {
    pub(crate) fn new(id: &str, fields: &[Field], mut values: Values, decision: &Decision) -> Self {
        let value = values.get(fields[0].name).cloned().unwrap_or_default();
        let is_orphan = |field: &&Field| field.beside.is_some_and(|status| value != status);
        fields.iter().filter(is_orphan).for_each(|field| drop(values.remove(field.name)));
        Self {
            id: id.into(),
            value,
            values,
            reason: decision.reason.clone(),
            by: decision.by.clone(),
            at: decision.at,
            revision: decision.revision,
            earlier: false,
            control_changed: false,
            documents_changed: false,
            changes: Vec::new(),
            with: Box::default(),
        }
    }

    /// A field's value, if it was set.
    pub fn text(&self, field: &str) -> Option<String> {
        spelled_value(self.values.get(field)?)
    }

    pub(crate) fn note(&mut self, shifts: impl IntoIterator<Item = Shift>) {
        self.changes.extend(shifts);
        self.documents_changed |= self.changes.iter().any(|it| it.document_id.is_some());
    }

    pub(crate) fn has_shifted(&self) -> bool {
        self.control_changed || self.documents_changed || !self.changes.is_empty()
    }
}

/// A decision that does not count until it is confirmed, and then each thing that has changed.
pub fn to_confirm(row: &dyn Row) -> Vec<String> {
    let Some(then) = row.review().previous.as_ref().filter(|_| row.decision().is_none()) else {
        return Vec::new();
    };
    let values = row.fields().iter().filter_map(|field| {
        let value = then.text(field.name).filter(|value| !value.is_empty())?;
        let value = if let Shape::Choice(_) = field.shape { label(value) } else { value };
        Some(format!("{}: {value}", field.headings[0]))
    });
    let origin = if then.earlier { "From the earlier assessment" } else { "Stale" };
    let said = format!("{origin}: {} ({}, {})", then.reason, then.by, day(then.at.date_naive()));
    let reworded = then.control_changed.then(|| "The control has changed.".into());
    let changes = then.changes.iter().map(|shift| shift.describe());
    [said].into_iter().chain(values).chain(reworded).chain(changes).collect()
}
