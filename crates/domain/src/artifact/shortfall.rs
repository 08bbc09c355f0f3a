//! The findings of a gap analysis, from which the plan and the report are made.

use std::{cmp::Reverse, collections::HashSet};

use super::{Citation, GapRow, Gaps, Grade, RequirementRow};
use crate::{
    natural_order,
    row::{Findings, Row},
};

/// A row that falls short, or on which a person made an observation.
pub struct Shortfall<'a> {
    pub grade: Grade,
    /// The requirement's row, or else the control's.
    pub row: &'a GapRow,
    /// Nothing, for a control whose shortfall is part of no requirement's finding.
    pub requirement: Option<&'a RequirementRow>,
    /// Those that fall short under it. A control is its own.
    pub controls: Vec<&'a GapRow>,
}

impl<'a> Shortfall<'a> {
    /// What people kept or decided on, here and on its controls, each quote once.
    pub fn evidence(&self) -> Vec<&'a Citation> {
        let rows = [self.row].into_iter().chain(self.controls.iter().copied());
        let mut seen = HashSet::new();
        rows.flat_map(GapRow::evidence)
            .filter(|it| seen.insert((it.document_id, &it.quote)))
            .collect()
    }
}

impl Gaps {
    /// Worst first: by grade, with the clauses that require documented information ahead.
    pub fn shortfalls(&self) -> Vec<Shortfall<'_>> {
        let (findings, mut shortfalls) = (Findings::new(Some(self)), Vec::new());
        let concluded = |row: &&RequirementRow| row.is_control || row.locked().is_none();
        for requirement in self.requirements.iter().filter(concluded) {
            let Some(grade) = requirement.graded() else { continue };
            let controls = requirement.all_controls().filter_map(|id| findings.of(id));
            let is_part = |row: &&GapRow| {
                requirement.is_control
                    || row.status.falls_short() && requirement.status.falls_short()
            };
            let (row, controls) = (&requirement.finding, controls.filter(is_part).collect());
            shortfalls.push(Shortfall { grade, row, requirement: Some(requirement), controls });
        }
        let covered: HashSet<_> =
            shortfalls.iter().flat_map(|it| &it.controls).map(|row| &row.id).collect();
        let others = self.controls.iter().filter(|row| !covered.contains(&row.id));
        let others = others.filter_map(|row| {
            Some(Shortfall { grade: row.graded()?, row, requirement: None, controls: vec![row] })
        });
        shortfalls.extend(others.collect::<Vec<_>>());
        let place = |Shortfall { grade, row, requirement, .. }: &Shortfall| {
            let required = super::REQUIRED_INFORMATION.iter().position(|(id, _)| *id == row.id);
            let required = required.filter(|_| row.mandatory).unwrap_or(usize::MAX);
            (*grade, row.status.rank(), required, requirement.is_none(), Reverse(row.weight))
        };
        shortfalls.sort_by(|left, right| {
            place(left).cmp(&place(right)).then_with(|| natural_order(&left.row.id, &right.row.id))
        });
        shortfalls
    }
}
