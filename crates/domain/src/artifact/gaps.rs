//! One finding per control, rolled up to each framework's requirements.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Citation, Confidence, Decision};
use crate::earlier::Previous;
use crate::scoring::{FrameworkScore, Score};

/// An agent supplies `controls`. [`Gaps::roll_up`] computes the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gaps {
    pub controls: Vec<GapRow>,
    #[serde(default)]
    pub requirements: Vec<RequirementRow>,
    #[serde(default)]
    pub score: Score,
    #[serde(default)]
    pub frameworks: Vec<FrameworkScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GapRow {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub domain: String,
    #[serde(default)]
    pub weight: u8,
    pub status: Status,
    #[serde(default)]
    pub rationale: String,
    #[serde(default)]
    pub confidence: Confidence,
    #[serde(default)]
    pub citations: Vec<Citation>,
    /// The SoA excludes every requirement that maps to it, so no decision here can count it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excluded: bool,
    /// Who operates an inherited control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    /// What a language model would do about the gap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remediation: Option<String>,
    /// Reviewers' notes, from interviews for example.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Decision>,
    /// What the agent proposed, once a person has decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposed: Option<Status>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// From the assessment that this one started from. It is never stored, so no agent can set it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub previous: Option<Previous<Status>>,
}

impl GapRow {
    pub fn unjudged(&self) -> bool {
        !self.status.is_judged() && self.decision.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RequirementRow {
    pub framework: String,
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub status: Status,
    /// Empty when the catalog maps nothing to it. Only then can a person judge it directly.
    #[serde(default)]
    pub controls: Vec<String>,
    /// The SoA excludes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excluded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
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
pub enum Status {
    Met,
    PartiallyMet,
    NotMet,
    /// Candidate passages were found, and nobody has judged them.
    RequiresValidation,
    /// Nothing was found. This is not a failure.
    #[default]
    NotEvidenced,
    NotApplicable,
    /// Operated by a named provider.
    Inherited,
}

impl Status {
    pub fn is_judged(self) -> bool {
        !matches!(self, Self::RequiresValidation | Self::NotEvidenced)
    }

    pub fn is_satisfied(self) -> bool {
        matches!(self, Self::Met | Self::Inherited)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Met => "Met",
            Self::PartiallyMet => "Partially met",
            Self::NotMet => "Not met",
            Self::RequiresValidation => "Requires validation",
            Self::NotEvidenced => "Not evidenced",
            Self::NotApplicable => "Not applicable",
            Self::Inherited => "Inherited",
        }
    }
}
