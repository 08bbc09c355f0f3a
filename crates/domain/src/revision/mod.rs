//! People's edits. They are kept apart from the agent's proposal and laid over it on reading, so
//! a decision outlives every rerun, and counts for as long as its basis stands.
//!
//! An edit passes [`Vetting`], is stored in a [`Revision`], adds to its row's `Work`, and is read
//! through [`Layers`]. A rerun's [`Carry`] says which rows still have the basis that they had.

mod carry;
mod excerpt;
mod finder;
mod indication;
mod layers;
mod requoting;
mod schema;
mod vetting;
mod work;

use std::{collections::BTreeMap, str::FromStr};

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::{
    carry::{Bases, Carried, Carry, Dating},
    layers::Layers,
    vetting::{Setting, Vetting},
    work::{Laid, Step},
};
use crate::{
    artifact::{ArtifactKind, Attachment, Citation, Decision, Fieldwork, Status},
    row::{Key, Row},
};

/// One `revise` command, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub by: String,
    pub at: DateTime<Utc>,
    pub bulk: bool,
    pub edits: Edits,
}

impl Revision {
    /// `number` is its place among the stage's revisions, from 1.
    pub fn decision(&self, edit: &Edit, number: u32) -> Decision {
        let Self { by, at, bulk, .. } = self;
        Decision {
            by: by.clone(),
            at: *at,
            reason: edit.reason.clone(),
            bulk: *bulk,
            as_suggested: edit.accept,
            revision: number,
            fieldwork: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    pub artifact: ArtifactKind,
    pub rows: Vec<Edit>,
}

/// By the name of their field.
pub type Values = BTreeMap<String, Value>;

/// A field that is left out keeps its value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Edit {
    /// A document may also go by its name. With `add` it is left out.
    #[serde(default)]
    pub id: String,
    /// Needed only when two frameworks share the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub framework: Option<String>,
    /// Needed for a decision or a note. On a finding with no `status` it is a note.
    #[serde(default)]
    pub reason: String,
    #[serde(flatten)]
    #[schemars(skip)]
    pub values: Values,
    /// The row's `seen` as it was read. The edit is refused if the row has changed since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen: Option<String>,
    /// Makes the row's `previous` its decision again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirm: bool,
    /// Takes the decision back, so that the row reads as the agent proposed it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withdraw: bool,
    /// For a requirement: concludes it as its controls indicate.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adopt: bool,
    /// For a finding: concludes it as `suggested`, and for the reason given there unless it has one.
    /// With a `status` too, it is refused unless that is what is suggested.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub accept: bool,
    /// For the plan: adds an item.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub add: bool,
    /// For a finding: the work in which the reviewer saw what `reason` says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fieldwork: Option<Fieldwork>,
    /// For a finding: the agent's quotes that are evidence. The report prints those, and no rerun drops one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keep_citations: Vec<Citation>,
    /// For a finding: passages that search missed. Each quote must be in the stored text.
    /// One that the row has already takes the `stance` and `points` that are given here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub citations: Vec<Citation>,
    /// For a finding: quotes to take out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drop_citations: Vec<Citation>,
    /// For a finding: notes to take out, each by its `revision`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drop_notes: Vec<u32>,
    /// The number of the basis that was judged. What 0.2.0 stored has none, which stands for 0.
    /// Only the command path writes this and the fields below.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub basis: Option<u32>,
    /// What a requirement's controls indicated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub by_controls: Option<Status>,
    /// It sets only fields that are apart from the judgement.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(skip)]
    pub adjusts: bool,
    /// The decision before it was stale.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(skip)]
    pub afresh: bool,
    /// The catalog's criteria for a new `target`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub criteria: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub attachments: Vec<Attachment>,
}

impl Edit {
    pub fn of(key: Key) -> Self {
        Self { id: key.id.into(), framework: key.framework.map(Into::into), ..Self::default() }
    }

    /// An edit that names the row as it is now.
    pub fn seeing(row: &dyn Row) -> Self {
        Self { seen: row.review().seen.map(|mark| mark.to_string()), ..Self::of(row.key()) }
    }

    pub fn key(&self) -> Key<'_> {
        Key::new(self.framework.as_deref(), &self.id)
    }

    /// Sets the field, unless there is no value.
    pub fn with(mut self, field: &str, value: Option<impl ToString>) -> Self {
        self.values.extend(value.map(|value| (field.into(), value.to_string().into())));
        self
    }

    pub fn text(&self, field: &str) -> Option<String> {
        spelled_value(self.values.get(field)?)
    }

    pub fn get<T: FromStr>(&self, field: &str) -> Option<T> {
        self.text(field)?.parse().ok()
    }

    /// A field that may be empty, as the edit leaves it.
    pub(crate) fn changed<T: FromStr>(&self, field: &str, before: Option<T>) -> Option<T> {
        match self.text(field) {
            Some(text) => Some(text).filter(|it| !it.is_empty())?.parse().ok(),
            None => before,
        }
    }

    /// A finding is decided by its status alone. On any other row a reason is enough.
    pub fn decides(&self, kind: ArtifactKind) -> bool {
        !self.withdraw
            && !self.adjusts
            && (kind != ArtifactKind::Gaps || self.text("status").is_some())
    }

    pub fn is_note(&self, kind: ArtifactKind) -> bool {
        let takes_back = !self.drop_citations.is_empty() || !self.drop_notes.is_empty();
        let explains = self.decides(kind) || self.adjusts || self.withdraw || takes_back;
        self.fieldwork.is_some() || !(explains || self.reason.is_empty())
    }

    pub(crate) fn changes_quotes(&self) -> bool {
        !self.citations.is_empty() || !self.drop_citations.is_empty()
    }

    /// Notes stand beside each other, so one never clashes with anything.
    pub fn may_clash(&self, kind: ArtifactKind) -> bool {
        let sets = self.decides(kind) || self.adjusts || self.adopt || self.accept;
        sets || self.confirm || self.withdraw || self.changes_quotes()
    }
}

pub(crate) fn spelled_value(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}
