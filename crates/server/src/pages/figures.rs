//! The gap analysis in figures, which lead with what people concluded of the requirements.

use attesta_domain::{
    artifact::{Gaps, Grade},
    row::Row,
    scoring::Score,
};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Conclusions {
    requirements: Score,
    /// Nothing, where each control is a requirement and has been counted as that.
    controls: Option<Score>,
    /// Of each finding.
    grades: Vec<Grade>,
    /// The requirements that await a conclusion.
    unjudged: usize,
}

impl Conclusions {
    pub fn of(gaps: &Gaps) -> Self {
        let has_own = gaps.requirements.iter().any(|row| !row.is_control);
        Self {
            requirements: gaps.requirements.iter().map(|row| row.status).collect(),
            controls: (has_own && !gaps.controls.is_empty()).then_some(gaps.score),
            unjudged: gaps.requirements.iter().filter(|row| row.unjudged()).count(),
            grades: gaps.shortfalls().iter().map(|it| it.grade).collect(),
        }
    }
}
