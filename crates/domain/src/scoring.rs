//! From controls to requirements, and from either to a score.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::artifact::{Applicability, Gaps, RequirementRow, Soa, Status};

/// Met and inherited over applicable. Not-applicable rows leave both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Score {
    /// Includes the inherited.
    pub met: u32,
    pub applicable: u32,
    pub inherited: u32,
    pub partially_met: u32,
    pub not_met: u32,
    pub requires_validation: u32,
    pub not_evidenced: u32,
    pub not_applicable: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FrameworkScore {
    pub framework: String,
    /// Of its requirements, by mapped controls.
    pub score: Score,
}

impl Score {
    /// Rounded down, so that 100% means that everything is met.
    pub fn percent(&self) -> Option<u32> {
        (self.met * 100).checked_div(self.applicable)
    }

    pub fn unjudged(&self) -> u32 {
        self.requires_validation + self.not_evidenced
    }

    pub fn count(&self, status: Status) -> u32 {
        match status {
            Status::Met => self.met - self.inherited,
            Status::Inherited => self.inherited,
            Status::PartiallyMet => self.partially_met,
            Status::NotMet => self.not_met,
            Status::RequiresValidation => self.requires_validation,
            Status::NotEvidenced => self.not_evidenced,
            Status::NotApplicable => self.not_applicable,
        }
    }
}

impl FromIterator<Status> for Score {
    fn from_iter<I: IntoIterator<Item = Status>>(statuses: I) -> Self {
        let mut score = Self::default();
        for status in statuses {
            score.met += u32::from(status.is_satisfied());
            score.applicable += u32::from(status != Status::NotApplicable);
            match status {
                Status::Met => {}
                Status::Inherited => score.inherited += 1,
                Status::PartiallyMet => score.partially_met += 1,
                Status::NotMet => score.not_met += 1,
                Status::RequiresValidation => score.requires_validation += 1,
                Status::NotEvidenced => score.not_evidenced += 1,
                Status::NotApplicable => score.not_applicable += 1,
            }
        }
        score
    }
}

/// A requirement is as good as its worst applicable control, never their average.
pub fn requirement_status(controls: impl IntoIterator<Item = Status>) -> Option<Status> {
    controls.into_iter().min_by_key(|status| status.rank())
}

impl Status {
    /// The worst comes first.
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::NotMet => 0,
            Self::PartiallyMet => 1,
            Self::RequiresValidation => 2,
            Self::NotEvidenced => 3,
            Self::Met => 4,
            Self::Inherited => 5,
            Self::NotApplicable => 6,
        }
    }
}

impl Gaps {
    /// Lists the SoA's requirements beside the controls, and scores both.
    pub fn roll_up(&mut self, soa: &Soa) {
        self.requirements = (soa.requirements.iter())
            .map(|row| RequirementRow {
                framework: row.framework.clone(),
                id: row.id.clone(),
                title: row.title.clone(),
                status: Status::NotEvidenced,
                controls: row.controls.clone(),
                excluded: row.applicability == Applicability::NotApplicable,
                ..RequirementRow::default()
            })
            .collect();
        self.rescore();
    }

    /// The requirements that apply and that no control covers, which people judge directly.
    pub fn direct(&self) -> impl Iterator<Item = &RequirementRow> {
        self.requirements.iter().filter(|row| row.controls.is_empty() && !row.excluded)
    }

    pub fn direct_score(&self) -> Score {
        self.direct().map(|row| row.status).collect()
    }

    pub fn rescore(&mut self) {
        let statuses: HashMap<&str, Status> =
            self.controls.iter().map(|row| (row.id.as_str(), row.status)).collect();
        let status_of = |id: &String| statuses.get(id.as_str()).copied().unwrap_or_default();
        for row in &mut self.requirements {
            row.status = if row.excluded {
                Status::NotApplicable
            } else {
                requirement_status(row.controls.iter().map(status_of)).unwrap_or(row.status)
            };
        }
        self.score = self.controls.iter().map(|row| row.status).collect();
        let (mut order, mut statuses) = (Vec::new(), HashMap::<&str, Vec<Status>>::new());
        for rows in self.requirements.chunk_by(|left, right| left.framework == right.framework) {
            let framework = &rows[0].framework;
            let so_far = statuses.entry(framework).or_insert_with(|| {
                order.push(framework);
                Vec::new()
            });
            so_far.extend(rows.iter().map(|row| row.status));
        }
        let scored = |framework: &String| FrameworkScore {
            framework: framework.clone(),
            score: statuses[framework.as_str()].iter().copied().collect(),
        };
        self.frameworks = order.into_iter().map(scored).collect();
    }
}
