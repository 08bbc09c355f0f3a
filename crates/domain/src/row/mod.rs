//! The one model of a row: its key, its fields, its decision, and the basis that was judged.
//!
//! Each kind of row implements [`Row`] beside its own type. Edits, differences, next year's
//! carry-over, the workbook and the pages know rows only through it.

mod basis;
mod field;
mod review;

use std::{borrow::Cow, fmt};

pub use self::{basis::*, field::*, review::*};
use crate::{
    Source,
    artifact::{Artifact, Citation, Confidence, Decision},
    revision::{Edit, Laid, Setting},
};

/// A requirement goes by its framework too. It is written `iso-27001 A.5.10`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key<'a> {
    pub framework: Option<Cow<'a, str>>,
    pub id: Cow<'a, str>,
}

impl<'a> Key<'a> {
    pub fn new(framework: Option<&'a str>, id: &'a str) -> Self {
        Self { framework: framework.map(Cow::Borrowed), id: id.into() }
    }

    pub fn into_owned(self) -> Key<'static> {
        let framework = self.framework.map(|it| it.into_owned().into());
        Key { framework, id: self.id.into_owned().into() }
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.framework {
            Some(framework) => write!(f, "{framework} {}", self.id),
            None => f.write_str(&self.id),
        }
    }
}

/// The defaults are those of a row that people only read.
pub trait Row: Send + Sync {
    fn key(&self) -> Key<'_>;

    /// What people call it. Unlike the key, it may be text that has to stay erasable.
    fn name(&self) -> String {
        self.key().to_string()
    }

    fn title(&self) -> &str {
        ""
    }

    /// What a person may change. The first is the row's headline.
    fn fields(&self) -> &'static [Field] {
        &[]
    }

    /// A field as it stands now, spelled as JSON spells it. Empty when it has no value.
    fn value(&self, _field: &str) -> String {
        String::new()
    }

    /// The same without any progress after the close.
    fn approved_value(&self, field: &str) -> String {
        self.value(field)
    }

    /// What a reviewer's opinion rests on besides the fields, for showing what changed.
    fn facts(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The row in a line, as an agent's decision. Nothing, where no agent has a say.
    fn summary(&self) -> Option<String>;

    fn confidence(&self) -> Option<Confidence> {
        None
    }

    /// Nothing, for a kind of row that never quotes.
    fn citations(&self) -> Option<&[Citation]> {
        None
    }

    /// The row itself, in the gap analysis.
    fn finding(&self) -> Option<&crate::artifact::GapRow> {
        None
    }

    fn notes(&self) -> &[Decision] {
        &[]
    }

    /// The one document or framework that the row is about.
    fn about(&self) -> Option<Source> {
        self.key().framework.map(|it| Source::Framework(it.into()))
    }

    /// The decision that counts.
    fn decision(&self) -> Option<&Decision> {
        None
    }

    /// What a new decision would replace.
    fn last_word(&self) -> Option<&Decision> {
        self.decision()
    }

    fn review(&self) -> &Review {
        &UNREVIEWED
    }

    fn review_mut(&mut self) -> Option<&mut Review> {
        None
    }

    /// Why nobody can decide it here.
    fn locked(&self) -> Option<&'static str> {
        None
    }

    /// It only repeats what other rows say, so it is neither listed nor counted.
    fn follows_others(&self) -> bool {
        false
    }

    /// The control that is decided in its place.
    fn stands_for(&self) -> Option<&str> {
        None
    }

    fn unjudged(&self) -> bool {
        false
    }

    /// What a person judges in deciding it. Their decision goes stale when this changes.
    fn basis(&self, _findings: &Findings) -> Vec<Ground> {
        Vec::new()
    }

    /// What people have done to other rows of this draft, if it undermines the decision in `edit`.
    fn unsettled(&self, _edit: &Edit) -> Option<Shift> {
        None
    }

    /// Whether a row that a rerun drops and a later one brings back is another row.
    fn is_new_when_back(&self) -> bool {
        false
    }

    /// Rewrites an edit that means something else on this kind of row than it says.
    fn interpret(&self, _edit: &mut Edit) {}

    /// The rules of this kind of row, for an edit whose values are well formed.
    fn check(&self, _edit: &Edit, _setting: &Setting) -> Result<(), &'static str> {
        Ok(())
    }

    /// Lays people's work over the row as the agent proposed it.
    fn lay(&mut self, _work: &Laid) {}
}

/// The methods that every row with a `decision` and a `review` has alike.
macro_rules! reviewed {
    () => {
        fn decision(&self) -> Option<&crate::artifact::Decision> {
            self.decision.as_ref()
        }

        fn review(&self) -> &crate::row::Review {
            &self.review
        }

        fn review_mut(&mut self) -> Option<&mut crate::row::Review> {
            Some(&mut self.review)
        }
    };
}
pub(crate) use reviewed;

macro_rules! rows {
    ($artifact:expr, $iter:ident as $row:ty) => {{
        macro_rules! each {
            ($rows:expr) => {
                $rows.$iter().map(|row| row as $row)
            };
        }
        match $artifact {
            Artifact::Documents(body) => each!(body.documents).collect(),
            Artifact::Coverage(body) => each!(body.domains).collect(),
            Artifact::Mappings(body) => each!(body.requirements).collect(),
            Artifact::Soa(body) => each!(body.requirements).collect(),
            Artifact::Evidence(body) => each!(body.controls).collect(),
            Artifact::Gaps(body) => each!(body.controls).chain(each!(body.requirements)).collect(),
            Artifact::Maturity(body) => each!(body.controls).collect(),
            Artifact::Poam(body) => each!(body.items).chain(each!(body.dropped)).collect(),
            Artifact::Report(body) => each!(body.sections).collect(),
        }
    }};
}

impl Artifact {
    pub fn rows(&self) -> Vec<&dyn Row> {
        rows!(self, iter as &dyn Row)
    }

    pub(crate) fn rows_mut(&mut self) -> Vec<&mut dyn Row> {
        rows!(self, iter_mut as &mut dyn Row)
    }
}

/// Narrows the rows that a name may mean to those that pass the test, if any does.
pub fn prefer(rows: &mut Vec<&dyn Row>, test: impl Fn(&dyn Row) -> bool) {
    if rows.iter().any(|row| test(*row)) {
        rows.retain(|row| test(*row));
    }
}

pub(crate) fn spelled(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
