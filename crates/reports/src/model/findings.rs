//! The findings, the words for them, and the plan's items that answer them.

use std::ptr;

use attesta_domain::{
    artifact::{Gaps, PoamItem, Shortfall},
    catalog::Guide,
    reporting::{Noun, Terms},
};

use super::Model;

impl<'a> Model<'a> {
    pub fn gaps(&self) -> Option<&'a Gaps> {
        self.dossier.gaps.as_ref().map(|draft| &draft.body)
    }

    pub fn guide(&self, framework: &'a str, id: &'a str) -> Option<&'a Guide> {
        self.guides.get(&(framework, id)).copied()
    }

    /// What was assessed under 0.2.0 has no grades, and is given none now.
    pub fn is_graded(&self) -> bool {
        self.gaps().is_none_or(|gaps| !gaps.follows_controls())
    }

    pub fn terms(&self) -> Terms {
        Terms::shared(self.frameworks.iter().map(|it| it.id))
    }

    pub fn terms_of(&self, finding: &Shortfall) -> Terms {
        finding.requirement.map_or_else(|| self.terms(), |row| Terms::of(&row.framework))
    }

    /// What the reader calls a row of `controls`, which may be the requirement itself.
    pub fn control(&self) -> Noun {
        match self.gaps().is_none_or(Gaps::has_mapped_controls) {
            true => Noun::CONTROL,
            false => self.terms().requirement(),
        }
    }

    /// Each finding, with its item.
    pub fn planned(&self) -> impl Iterator<Item = (&Shortfall<'a>, Option<&'a PoamItem>)> {
        self.findings.iter().zip(self.answers.iter().map(|at| at.map(|at| self.items[at])))
    }

    /// An item's findings, each with its number in the report.
    pub fn answered_by(&self, item: &PoamItem) -> Vec<(usize, &Shortfall<'a>)> {
        let numbered = (1..).zip(self.planned());
        let its = numbered.filter(|(_, (_, answer))| answer.is_some_and(|it| ptr::eq(it, item)));
        its.map(|(number, (finding, _))| (number, finding)).collect()
    }
}
