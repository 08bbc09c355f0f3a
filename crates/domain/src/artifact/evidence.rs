//! Passages that may bear on each control. Nothing here is a judgement.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Confidence, DocumentKind};
use crate::{DocumentId, scope::Period};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    pub controls: Vec<ControlEvidence>,
    pub requirements: Vec<RequirementEvidence>,
    /// What to ask the client for, once each, by domain.
    #[serde(default)]
    pub requests: Vec<EvidenceRequest>,
    /// Documents that might have held evidence, had they been readable.
    #[serde(default)]
    pub unreadable: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ControlEvidence {
    pub id: String,
    /// How likely it is that the documents speak of this control at all.
    pub confidence: Confidence,
    /// Best first, and empty when nothing was close enough.
    pub citations: Vec<Citation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RequirementEvidence {
    pub framework: String,
    pub id: String,
    pub confidence: Confidence,
    /// The ten nearest documents, best first, however low the confidence.
    pub documents: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EvidenceRequest {
    pub id: String,
    pub domain: String,
    pub title: String,
    pub description: String,
    pub controls: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Citation {
    #[serde(default)]
    pub document_id: DocumentId,
    /// The path within the folder.
    pub document: String,
    /// A page, a heading path or a cell.
    #[serde(default)]
    pub location: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// One unbroken stretch of the document's stored text.
    pub quote: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<DocumentKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
    #[serde(default)]
    pub shows: Shows,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Shows {
    #[default]
    Design,
    Operation,
}

impl Shows {
    /// A policy shows design. Only a record dated within the audit period shows operation.
    pub fn of(kind: Option<DocumentKind>, date: Option<NaiveDate>, period: Period) -> Self {
        match (kind, date) {
            (Some(DocumentKind::Record), Some(day)) if period.contains(day) => Self::Operation,
            _ => Self::Design,
        }
    }
}
