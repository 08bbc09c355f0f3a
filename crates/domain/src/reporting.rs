//! What the report and its writer must say alike: each framework's own words, and what leads.

use std::fmt::Display;

use crate::{
    artifact::{
        Documented, GapRow, Gaps, Grade, PoamItem, REQUIRED_INFORMATION, RequirementRow, Shortfall,
        is_management_clause,
    },
    row::Row,
    scoring::Score,
    words::one_line,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noun {
    pub one: &'static str,
    pub many: &'static str,
}

impl Noun {
    pub const CONTROL: Self = Self::new("control", "controls");
    pub const REQUIREMENT: Self = Self::new("requirement", "requirements");

    const fn new(one: &'static str, many: &'static str) -> Self {
        Self { one, many }
    }

    pub fn of<N: PartialEq + From<u8>>(self, number: N) -> &'static str {
        if number == N::from(1) { self.one } else { self.many }
    }

    /// "1 criterion" or "2 criteria".
    pub fn count<N: Display + Copy + PartialEq + From<u8>>(self, number: N) -> String {
        format!("{number} {}", self.of(number))
    }
}

/// Whose vocabulary a framework has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    Iso27001,
    Soc2,
    Csf,
    Plain,
}

impl Terms {
    pub fn of(framework: &str) -> Self {
        let name = framework.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        match name {
            _ if is_management_clause(framework, "4") => Self::Iso27001,
            _ if name.contains("soc2") => Self::Soc2,
            _ if name.starts_with("nistcsf") => Self::Csf,
            _ => Self::Plain,
        }
    }

    /// Plain, unless the frameworks all have the same.
    pub fn shared<'a>(frameworks: impl IntoIterator<Item = &'a str>) -> Self {
        let each = frameworks.into_iter().map(Self::of);
        each.reduce(|all, next| if all == next { all } else { Self::Plain }).unwrap_or(Self::Plain)
    }

    pub fn requirement(self) -> Noun {
        match self {
            Self::Soc2 => Noun::new("criterion", "criteria"),
            Self::Csf => Noun::new("outcome", "outcomes"),
            Self::Iso27001 | Self::Plain => Noun::REQUIREMENT,
        }
    }

    pub fn finding(self, grade: Grade) -> Noun {
        match (self, grade) {
            (_, Grade::Observation) => Noun::new("observation", "observations"),
            (Self::Iso27001, Grade::Major) => {
                Noun::new("major nonconformity", "major nonconformities")
            }
            (Self::Iso27001, Grade::Minor) => {
                Noun::new("minor nonconformity", "minor nonconformities")
            }
            (Self::Soc2, Grade::Major) => Noun::new("major deficiency", "major deficiencies"),
            (Self::Soc2, Grade::Minor) => Noun::new("minor deficiency", "minor deficiencies"),
            (_, Grade::Major) => Noun::new("major gap", "major gaps"),
            (_, Grade::Minor) => Noun::new("minor gap", "minor gaps"),
        }
    }

    /// What an organization gets ready for, where the framework has such a thing.
    pub fn audit(self) -> Option<&'static str> {
        match self {
            Self::Iso27001 => Some("a certification audit"),
            Self::Soc2 => Some("a service auditor's examination"),
            Self::Csf | Self::Plain => None,
        }
    }
}

impl Gaps {
    /// As 0.2.0 drafted it: requirements take their controls' status, and nobody graded a finding.
    pub fn follows_controls(&self) -> bool {
        self.requirements.iter().any(|row| row.by_controls.is_none() && !row.controls.is_empty())
    }

    /// Whether any control is a row apart from the requirements, as the SCF's are.
    pub fn has_mapped_controls(&self) -> bool {
        self.requirements.iter().any(|row| !row.is_control && row.all_controls().next().is_some())
    }

    /// The rows that people are to conclude, each once.
    pub fn concluded_on(&self) -> Vec<&GapRow> {
        match self.follows_controls() {
            true => self.controls.iter().collect(),
            false => self.requirements.iter().map(|row| &row.finding).collect(),
        }
    }

    /// How many of those still await a conclusion.
    pub fn unjudged(&self) -> usize {
        self.concluded_on().into_iter().filter(|row| row.unjudged()).count()
    }

    /// The score of the rows that people are to conclude, each once, and what those are called.
    pub fn to_conclude(&self) -> (Score, Noun) {
        if self.follows_controls() {
            return (self.score, Noun::CONTROL);
        }
        let terms = Terms::shared(self.frameworks.iter().map(|it| &*it.framework));
        (self.requirements.iter().map(|row| row.status).collect(), terms.requirement())
    }

    /// Each piece of ISO 27001's required information with its clause. What is missing comes first.
    pub fn documented_information(&self) -> Vec<(&'static str, Documented, &RequirementRow)> {
        let of_clause = |&(clause, name): &(&str, &'static str)| {
            let mut rows = self.requirements.iter().filter(|row| row.id == clause);
            rows.find_map(|row| Some((name, row.documentation()?, row)))
        };
        let mut pieces: Vec<_> = REQUIRED_INFORMATION.iter().filter_map(of_clause).collect();
        pieces.sort_by_key(|(_, documented, _)| *documented == Documented::Found);
        pieces
    }
}

/// A SOC 2 Type 1 speaks of one day, the last of the period. It takes the frameworks' names.
pub fn is_as_at_a_day<'a>(names: impl IntoIterator<Item = &'a str>) -> bool {
    let mut names = names.into_iter().peekable();
    names.peek().is_some() && names.all(|it| it.starts_with("SOC 2 Type 1"))
}

impl PoamItem {
    /// Its owner and its date are still the planner's.
    pub fn is_only_suggested(&self) -> bool {
        !self.added && self.decision.is_none() && !self.review.is_adjusted
    }
}

/// What limits every report, until its assessor words that.
pub fn standing_limitations(gaps: Option<&Gaps>) -> impl Iterator<Item = &'static str> {
    let overlap =
        "A mapping is often a partial overlap: a requirement may ask more than its controls.";
    ["Documents are taken as supplied: nothing checks that they are genuine or in force."]
        .into_iter()
        .chain(gaps.is_some_and(Gaps::has_mapped_controls).then_some(overlap))
}

impl Shortfall<'_> {
    /// What people wrote of it, or else of its controls.
    pub fn stated(&self) -> Option<String> {
        let of_controls = || {
            let each = self.controls.iter().filter_map(|row| row.own_statement());
            each.map(String::from).reduce(|all, next| format!("{all} {next}"))
        };
        self.row.own_statement().map(String::from).or_else(of_controls).map(|it| one_line(&it))
    }

    /// How the action begins where the assessor stated the finding and gave no action.
    pub fn correction(&self) -> Option<String> {
        Some(format!("Correct what was found: {}", self.stated()?))
    }

    pub fn is_answered_by(&self, item: &PoamItem) -> bool {
        let id = &self.row.id;
        match self.requirement {
            Some(row) if !item.requirements.is_empty() => {
                item.requirements.iter().any(|it| (&it.framework, &it.id) == (&row.framework, id))
            }
            // 0.2.0 named a requirement with no control only in the item's weakness.
            Some(_) if self.controls.is_empty() => {
                !item.added && item.controls.is_empty() && item.weakness.contains(&format!(" {id}"))
            }
            _ => self.controls.iter().any(|row| item.controls.contains(&row.id)),
        }
    }
}
