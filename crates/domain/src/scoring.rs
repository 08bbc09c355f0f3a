//! From controls to requirements, and from either to a score.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::artifact::{Gaps, Status};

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
    /// Of its requirements.
    pub score: Score,
}

impl Score {
    /// Rounded down, so that 100% means that everything is met.
    pub fn percent(&self) -> Option<u32> {
        (self.met * 100).checked_div(self.applicable)
    }

    /// Neither met nor short. Some may be reviewed: a score does not know who set a status.
    pub fn without_verdict(&self) -> u32 {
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
    pub fn rescore(&mut self) {
        self.indicate();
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
