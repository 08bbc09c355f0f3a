//! The plan of action and milestones.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Decision;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Poam {
    pub items: Vec<PoamItem>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PoamItem {
    /// Derived from the item's cause, so that a person's edits find it again after a rerun.
    pub id: String,
    pub kind: ActionKind,
    #[serde(default)]
    pub title: String,
    pub controls: Vec<String>,
    pub weakness: String,
    pub action: String,
    pub severity: Severity,
    pub owner: String,
    pub milestones: Vec<Milestone>,
    pub due: NaiveDate,
    pub expected_evidence: Vec<String>,
    #[serde(default)]
    pub status: ItemStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub acceptance: Option<RiskAcceptance>,
    /// What shows that a closed item was done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closing_evidence: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
}

impl Poam {
    /// For a reader that gets the rows as data, and would take a lapsed acceptance for a standing one.
    pub fn reopen_lapsed(&mut self, day: NaiveDate) {
        self.items.iter_mut().for_each(|item| item.status = item.status_on(day));
    }
}

impl PoamItem {
    /// An accepted risk is open again once its acceptance has expired.
    pub fn status_on(&self, day: NaiveDate) -> ItemStatus {
        match (self.status, &self.acceptance) {
            (ItemStatus::RiskAccepted, Some(risk)) if risk.expires < day => ItemStatus::Open,
            (status, _) => status,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Milestone {
    pub title: String,
    pub due: NaiveDate,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RiskAcceptance {
    pub owner: String,
    pub reason: String,
    pub expires: NaiveDate,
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
pub enum ActionKind {
    /// A control was judged not met or partially met.
    #[default]
    Remediate,
    /// Nothing was found, which is no failure.
    CollectEvidence,
    /// Passages were found that nobody has judged.
    ValidateEvidence,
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
pub enum Severity {
    High,
    #[default]
    Moderate,
    Low,
}

impl Severity {
    pub fn days_to_fix(self) -> u64 {
        match self {
            Self::High => 30,
            Self::Moderate => 90,
            Self::Low => 180,
        }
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
pub enum ItemStatus {
    #[default]
    Open,
    InProgress,
    Closed,
    RiskAccepted,
}
