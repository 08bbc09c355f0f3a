//! People's edits. They are kept apart from the agent's proposal and laid over it on reading,
//! which is why a decision survives every rerun and two reviewers never overwrite each other.

mod apply;
mod check;

use chrono::{DateTime, NaiveDate, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::artifact::{
    Applicability, ArtifactKind, Citation, DocumentKind, ItemStatus, Severity, Status,
};

/// One `revise` command, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub by: String,
    pub at: DateTime<Utc>,
    pub bulk: bool,
    pub edits: Edits,
}

/// A field that is left out keeps its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "artifact", content = "rows", rename_all = "snake_case")]
pub enum Edits {
    Documents(Vec<DocumentEdit>),
    Soa(Vec<SoaEdit>),
    Gaps(Vec<GapEdit>),
    Maturity(Vec<MaturityEdit>),
    Poam(Vec<PoamEdit>),
    Report(Vec<SectionEdit>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DocumentEdit {
    /// The document's id or its name.
    pub id: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<DocumentKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SoaEdit {
    pub id: String,
    /// Needed only when two frameworks share the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub framework: Option<String>,
    /// Becomes the row's justification.
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub applicability: Option<Applicability>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GapEdit {
    /// A control, or a requirement to which no control is mapped.
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub framework: Option<String>,
    /// Without a status, the reason is kept as a note and decides nothing.
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// Required with `inherited`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    /// Passages that search missed. Each quote must be in the stored text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub citations: Vec<Citation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MaturityEdit {
    pub id: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PoamEdit {
    pub id: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<ItemStatus>,
    /// Required with `risk_accepted`, as is `owner`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires: Option<NaiveDate>,
    /// Required with `closed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SectionEdit {
    pub id: String,
    pub reason: String,
    pub text: String,
}

impl Edits {
    pub fn kind(&self) -> ArtifactKind {
        match self {
            Self::Documents(_) => ArtifactKind::Documents,
            Self::Soa(_) => ArtifactKind::Soa,
            Self::Gaps(_) => ArtifactKind::Gaps,
            Self::Maturity(_) => ArtifactKind::Maturity,
            Self::Poam(_) => ArtifactKind::Poam,
            Self::Report(_) => ArtifactKind::Report,
        }
    }

    pub fn ids(&self) -> Vec<&str> {
        match self {
            Self::Documents(rows) => rows.iter().map(|row| &*row.id).collect(),
            Self::Soa(rows) => rows.iter().map(|row| &*row.id).collect(),
            Self::Gaps(rows) => rows.iter().map(|row| &*row.id).collect(),
            Self::Maturity(rows) => rows.iter().map(|row| &*row.id).collect(),
            Self::Poam(rows) => rows.iter().map(|row| &*row.id).collect(),
            Self::Report(rows) => rows.iter().map(|row| &*row.id).collect(),
        }
    }
}
