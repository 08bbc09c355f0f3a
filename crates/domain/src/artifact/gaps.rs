//! One finding per control, rolled up to each framework's requirements.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Citation, Confidence, Decision, HIGHEST_LEVEL, Shows, Status};
use crate::{
    revision::{Edit, Laid, Setting, Step},
    row::{Field, Findings, Ground, Key, Review, Row, Shape, reviewed, spelled},
    scoring::{FrameworkScore, Score},
};

const HIGHEST_BY_DESIGN: u8 = 2;
const EXCLUDED: &str = "the SoA excludes it, so revise the SoA to bring it back";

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
    /// The agent's quotes that a person took out.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<Citation>,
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
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
}

/// Who would give a control its maturity level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rater {
    Agent,
    Person,
}

impl GapRow {
    pub const FIELDS: &[Field] = &[
        Field::new("status", Shape::Choice(Status::VARIANTS), &["Status"]),
        Field::new("provider", Shape::Text, &["Provider", "Inherited from"]).beside("inherited"),
    ];

    /// Policy alone supports level 2 at most. An agent sees operation only in a cited record. A
    /// person may have seen it where no document shows it, but must have said so on this row.
    pub fn highest_level(&self, rater: Rater) -> u8 {
        let has_record = self.citations.iter().any(|cited| cited.shows == Shows::Operation);
        let operates = has_record || rater == Rater::Person && self.is_vouched_for();
        if operates { HIGHEST_LEVEL } else { HIGHEST_BY_DESIGN }
    }

    pub(super) fn is_vouched_for(&self) -> bool {
        self.decision.is_some() || !self.notes.is_empty()
    }
}

impl Row for GapRow {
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
        value(field, self.status, &self.provider)
    }

    fn summary(&self) -> Option<String> {
        Some(self.status.to_string())
    }

    fn confidence(&self) -> Option<Confidence> {
        Some(self.confidence)
    }

    fn citations(&self) -> Option<&[Citation]> {
        Some(&self.citations)
    }

    fn notes(&self) -> &[Decision] {
        &self.notes
    }

    fn locked(&self) -> Option<&'static str> {
        self.excluded.then_some(EXCLUDED)
    }

    fn unjudged(&self) -> bool {
        !self.status.is_judged()
    }

    fn basis(&self, _: &Findings) -> Vec<Ground> {
        self.citations.iter().map(Ground::quote).collect()
    }

    /// `requires_validation` says that nobody has judged the row, so it takes a decision back or is
    /// a note. Only against a model's judgement is it a decision.
    fn interpret(&self, edit: &mut Edit) {
        let is_decided = self.decision.is_some();
        let is_open = match self.proposed {
            Some(proposed) => !proposed.is_judged(),
            None => self.status == Status::RequiresValidation,
        };
        if is_open && edit.get("status") == Some(Status::RequiresValidation) {
            (edit.values, edit.withdraw) = (Default::default(), is_decided);
        }
    }

    fn check(&self, edit: &Edit, _: &Setting) -> Result<(), &'static str> {
        check_provider(edit, &self.provider)
    }

    fn lay(&mut self, work: &Laid) {
        let taken_out = work.dropped.iter().filter_map(|it| it.remove_from(&mut self.citations));
        self.dropped = taken_out.collect();
        for quote in &work.cited {
            // 0.2.0, whose quotes have no place, showed the same words twice if anything differed.
            let is_alike = |it: &Citation| Citation { by: it.by.clone(), ..quote.clone() } == *it;
            let is_twin = |it: &Citation| {
                quote.is_same_as(it) && (it.place.or(quote.place).is_some() || is_alike(it))
            };
            if !self.citations.iter().any(is_twin) {
                self.citations.push(quote.clone());
            }
        }
        self.notes = work.notes.to_vec();
        let is_remarked_on = !work.cited.is_empty() || !self.notes.is_empty();
        if !work.steps.is_empty() {
            self.proposed = Some(self.status);
            self.decision = conclude(work.steps, &mut self.status, &mut self.provider);
        } else if self.citations.is_empty() && !self.dropped.is_empty() {
            self.status = Status::NotEvidenced;
            self.rationale = "A reviewer took out every passage that was found.".into();
        } else if self.status == Status::NotEvidenced
            && is_remarked_on
            && !self.citations.is_empty()
        {
            self.status = Status::RequiresValidation;
        }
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
    pub provider: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
}

impl Row for RequirementRow {
    reviewed!();

    fn key(&self) -> Key<'_> {
        Key::new(Some(&self.framework), &self.id)
    }

    fn title(&self) -> &str {
        self.title.as_deref().unwrap_or_default()
    }

    fn fields(&self) -> &'static [Field] {
        GapRow::FIELDS
    }

    fn value(&self, field: &str) -> String {
        value(field, self.status, &self.provider)
    }

    fn summary(&self) -> Option<String> {
        None
    }

    fn locked(&self) -> Option<&'static str> {
        let follows = "a requirement follows from its controls, so decide those";
        self.follows_others().then_some(follows).or(self.excluded.then_some(EXCLUDED))
    }

    fn follows_others(&self) -> bool {
        !self.controls.is_empty()
    }

    fn unjudged(&self) -> bool {
        !self.status.is_judged()
    }

    fn check(&self, edit: &Edit, _: &Setting) -> Result<(), &'static str> {
        if !edit.withdraw && edit.text("status").is_none() {
            return Err("it needs a status");
        }
        check_provider(edit, &self.provider)
    }

    fn lay(&mut self, work: &Laid) {
        self.decision = conclude(work.steps, &mut self.status, &mut self.provider);
    }
}

fn value(field: &str, status: Status, provider: &Option<String>) -> String {
    match field {
        "status" => status.to_string(),
        _ => spelled(provider.as_ref()),
    }
}

fn check_provider(edit: &Edit, known: &Option<String>) -> Result<(), &'static str> {
    let provider = edit.text("provider").or(known.clone()).unwrap_or_default();
    match edit.get("status") {
        Some(Status::Inherited) if provider.is_empty() => {
            Err("an inherited control needs the provider that operates it")
        }
        _ => Ok(()),
    }
}

fn conclude(
    steps: &[Step],
    status: &mut Status,
    provider: &mut Option<String>,
) -> Option<Decision> {
    for Step { edit, .. } in steps {
        *status = edit.get("status").unwrap_or(*status);
        *provider =
            edit.text("provider").or(provider.take()).filter(|_| *status == Status::Inherited);
    }
    steps.last().map(|step| step.decision.clone())
}
