//! Which requirements there are, and which of them apply.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Decision;
use crate::earlier::Previous;
use crate::{catalog::Requirement, scope::Facet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mappings {
    pub requirements: Vec<MappingRow>,
    /// The requirements to which the catalog maps no control.
    pub unmapped: Vec<RequirementId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MappingRow {
    pub framework: String,
    #[serde(flatten)]
    pub requirement: Requirement,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct RequirementId {
    pub framework: String,
    pub id: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Soa {
    pub requirements: Vec<SoaRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SoaRow {
    pub framework: String,
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub applicability: Applicability,
    pub justification: String,
    pub controls: Vec<String>,
    /// The fact of the scope on which an agent proposes an exclusion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub without: Option<Facet>,
    /// Why a person should check this row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flag: Option<String>,
    /// What the agent proposed, once a person has decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Applicability>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// From the assessment that this one started from. It is never stored, so no agent can set it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub previous: Option<Previous<Applicability>>,
}

impl SoaRow {
    pub fn unjudged(&self) -> bool {
        self.flag.is_some() && self.decision.is_none()
    }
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
pub enum Applicability {
    #[default]
    Applicable,
    NotApplicable,
}
