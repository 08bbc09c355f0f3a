//! Maturity from 0 to 5 per control, against the catalog's own criteria.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Decision, GapRow, Rater};
use crate::{
    revision::{Edit, Laid, Setting, Step},
    row::{Field, Findings, Ground, Key, Review, Row, Shape, reviewed, spelled},
};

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
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
}

impl MaturityRow {
    pub const FIELDS: &[Field] = &[
        Field::new("level", Shape::Level, &["Level", "Maturity", "Maturity level"]),
        Field::new("target", Shape::Level, &["Target", "Target level"]).apart(),
    ];
}

impl Row for MaturityRow {
    reviewed!();

    fn key(&self) -> Key<'_> {
        Key::new(None, &self.id)
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn fields(&self) -> &'static [Field] {
        Self::FIELDS
    }

    fn value(&self, field: &str) -> String {
        if field == "level" { spelled(self.level) } else { self.target.to_string() }
    }

    fn summary(&self) -> Option<String> {
        let level = self.level.map_or("unrated".into(), |level| level.to_string());
        Some(format!("{level}, target {}", self.target))
    }

    fn unjudged(&self) -> bool {
        self.level.is_none()
    }

    fn basis(&self, findings: &Findings) -> Vec<Ground> {
        let Some(finding) = findings.of(&self.id) else { return Vec::new() };
        let status = Ground::fact(format_args!("The finding: {}", finding.status.label()));
        let vouched = finding.is_vouched_for().then_some("A reviewer's decision or note on it");
        [status]
            .into_iter()
            .chain(vouched.map(Ground::fact))
            .chain(finding.basis(findings))
            .collect()
    }

    fn check(&self, edit: &Edit, setting: &Setting) -> Result<(), &'static str> {
        let blank = GapRow::default();
        let highest = setting.findings.of(&self.id).unwrap_or(&blank).highest_level(Rater::Person);
        match edit.get::<u8>("level") > Some(highest) {
            true => {
                Err("policy alone supports level 2 at most, so cite a record or note what you \
                         saw in the gap analysis first")
            }
            false => Ok(()),
        }
    }

    fn lay(&mut self, work: &Laid) {
        self.proposed = self.level.filter(|_| !work.steps.is_empty());
        for Step { edit, decision } in work.steps {
            self.level = edit.get("level").or(self.level);
            self.decision = Some(decision.clone());
        }
        // In what 0.2.0 stored, the target is part of the decision.
        for edit in work.steps.iter().map(|step| &step.edit).chain(work.apart) {
            if let Some(target) = edit.get("target").filter(|target| *target != self.target) {
                (self.target, self.criteria) = (target, edit.criteria.clone().unwrap_or_default());
            }
        }
    }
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
