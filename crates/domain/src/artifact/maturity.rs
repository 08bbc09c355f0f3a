//! Maturity from 0 to 5 per control, against the catalog's own criteria.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Decision;
use crate::earlier::Previous;

pub const HIGHEST_LEVEL: u8 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Maturity {
    pub controls: Vec<MaturityRow>,
    /// Computed by [`Maturity::summarise`].
    #[serde(default)]
    pub domains: Vec<DomainMaturity>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MaturityRow {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub domain: String,
    /// An unjudged control is unrated, not 0.
    pub level: Option<u8>,
    pub target: u8,
    #[serde(default)]
    pub rationale: String,
    /// The catalog's criteria for the target level.
    #[serde(default)]
    pub criteria: String,
    /// What the agent proposed, once a person has decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposed: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// From the assessment that this one started from. It is never stored, so no agent can set it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub previous: Option<Previous<u8>>,
}

/// Sums rather than means, so that every figure keeps its denominator.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DomainMaturity {
    pub domain: String,
    pub total: u32,
    pub rated: u32,
    /// Over the rated controls.
    pub level_sum: u32,
    /// Over all of them.
    pub target_sum: u32,
}

impl DomainMaturity {
    pub fn mean_level(&self) -> Option<f64> {
        (self.rated > 0).then(|| f64::from(self.level_sum) / f64::from(self.rated))
    }

    pub fn mean_target(&self) -> f64 {
        f64::from(self.target_sum) / f64::from(self.total.max(1))
    }
}

impl Maturity {
    pub fn summarise(&mut self) {
        let mut domains = std::collections::BTreeMap::<&str, DomainMaturity>::new();
        for row in &self.controls {
            let blank = || DomainMaturity { domain: row.domain.clone(), ..Default::default() };
            let domain = domains.entry(&row.domain).or_insert_with(blank);
            domain.total += 1;
            domain.target_sum += u32::from(row.target);
            domain.rated += u32::from(row.level.is_some());
            domain.level_sum += u32::from(row.level.unwrap_or(0));
        }
        self.domains = domains.into_values().collect();
    }
}
