//! What was read, and which parts of the catalog it touches.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::Decision;
use crate::{
    DocumentId, Source,
    changes::Change,
    revision::{Laid, Step},
    row::{Field, Key, Review, Row, Shape, reviewed, spelled},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Documents {
    pub documents: Vec<DocumentRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DocumentRow {
    pub id: DocumentId,
    /// The path within the folder.
    pub name: String,
    pub status: DocumentStatus,
    /// Why it is unreadable or a duplicate, or which part of it could not be read.
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<DocumentId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub kind: Option<DocumentKind>,
    /// The date that the document gives for itself, never the day of its upload.
    pub date: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pages: Option<u32>,
    #[serde(default)]
    pub words: u32,
    /// Something that a reviewer should know, such as text that tries to instruct a model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flag: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// Since the assessment that this one started from.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
}

impl DocumentRow {
    pub const FIELDS: &[Field] = &[
        Field::new("kind", Shape::Choice(DocumentKind::VARIANTS), &["Kind", "Type"]),
        Field::new("date", Shape::Date, &["Date", "Dated"]).or_empty(),
    ];
}

impl Row for DocumentRow {
    reviewed!();

    fn key(&self) -> Key<'_> {
        Key { framework: None, id: self.id.to_string().into() }
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn title(&self) -> &str {
        self.title.as_deref().unwrap_or_default()
    }

    fn fields(&self) -> &'static [Field] {
        Self::FIELDS
    }

    fn value(&self, field: &str) -> String {
        if field == "kind" { spelled(self.kind) } else { spelled(self.date) }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("status", self.status.to_string()), ("remarks", spelled(self.reason.as_ref()))]
    }

    fn summary(&self) -> Option<String> {
        let kind = self.kind.map_or("no kind".into(), |kind| kind.to_string());
        let date = self.date.map_or("undated".into(), |date| date.to_string());
        Some(format!("{}, {kind}, {date}", self.status))
    }

    fn about(&self) -> Option<Source> {
        Some(Source::Document(self.id))
    }

    fn lay(&mut self, work: &Laid) {
        for Step { edit, decision } in work.steps {
            self.kind = edit.get("kind").or(self.kind);
            self.date = edit.text("date").map_or(self.date, |date| date.parse().ok());
            self.decision = Some(decision.clone());
        }
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum DocumentStatus {
        #[default]
        Read,
        Duplicate,
        Unreadable,
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum DocumentKind {
        #[default]
        Policy,
        Procedure,
        Record,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    pub domains: Vec<DomainCoverage>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DomainCoverage {
    pub domain: String,
    /// How many controls the catalog has in this domain.
    pub total: u32,
    /// The controls for which some passage was found.
    pub controls: Vec<String>,
    /// The documents that hold those passages, the most cited first.
    pub documents: Vec<String>,
}

impl Row for DomainCoverage {
    fn key(&self) -> Key<'_> {
        Key::new(None, &self.domain)
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("controls", self.controls.join(", "))]
    }

    fn summary(&self) -> Option<String> {
        Some(self.controls.join(", "))
    }
}
