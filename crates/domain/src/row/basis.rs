//! What a decision rests on. Grounds are compared once, when a rerun proposes the row again, and
//! only the number of the result is kept with a decision: see [`crate::revision::Carry`].

use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Key;
use crate::{
    DocumentId,
    artifact::{Citation, GapRow, Gaps, RequirementRow},
    words::one_line,
};

/// One thing that a person judged, such as a quote or a control's status.
#[derive(Clone, Debug)]
pub struct Ground {
    /// Two grounds are the same when this is.
    essence: String,
    text: String,
    document_id: Option<DocumentId>,
}

/// A ground that has come or gone since a decision was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shift {
    pub added: bool,
    pub text: String,
    /// For a quote.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub document_id: Option<DocumentId>,
}

impl Shift {
    pub fn describe(&self) -> String {
        format!("{}: {}", if self.added { "Now" } else { "No longer" }, self.text)
    }
}

impl Ground {
    pub(crate) fn fact(text: impl ToString) -> Self {
        Self { essence: text.to_string(), text: text.to_string(), document_id: None }
    }

    /// The same words in a renamed file, or on another page, are the same evidence.
    pub(crate) fn quote(citation: &Citation) -> Self {
        let (Citation { document_id, document, quote, .. }, bearing) =
            (citation, citation.bearing());
        Self {
            essence: format!("{bearing} {}", one_line(quote)),
            text: format!("“{quote}” ({document}, {bearing})"),
            document_id: Some(*document_id),
        }
    }

    pub(crate) fn shift(&self, added: bool) -> Shift {
        Shift { added, text: self.text.clone(), document_id: self.document_id }
    }
}

/// Empty when the two are the same basis, in whatever order.
pub(crate) fn shifts(then: &[Ground], now: &[Ground]) -> Vec<Shift> {
    let only_in = |these: &[Ground], others: &[Ground], added| {
        let others: HashSet<_> = others.iter().map(|it| &it.essence).collect();
        let only = these.iter().filter(|it| !others.contains(&it.essence));
        only.map(|it| it.shift(added)).collect::<Vec<_>>()
    };
    [only_in(then, now, false), only_in(now, then, true)].concat()
}

/// The gap analysis on which a rating, an item or a section rests.
#[derive(Default)]
pub struct Findings<'a> {
    pub gaps: Option<&'a Gaps>,
    by_id: HashMap<&'a str, &'a GapRow>,
    requirements: OnceLock<HashMap<(&'a str, &'a str), &'a RequirementRow>>,
}

impl<'a> Findings<'a> {
    pub fn new(gaps: Option<&'a Gaps>) -> Self {
        let rows = gaps.iter().flat_map(|gaps| &gaps.controls);
        let by_id = rows.map(|row| (&*row.id, row)).collect();
        Self { gaps, by_id, requirements: OnceLock::new() }
    }

    pub fn of(&self, control: &str) -> Option<&'a GapRow> {
        self.by_id.get(control).copied()
    }

    pub fn requirement(&self, key: &Key) -> Option<&'a RequirementRow> {
        let rows = self.gaps.iter().flat_map(|gaps| &gaps.requirements);
        let by_key = || rows.map(|row| ((&*row.framework, &*row.id), row)).collect();
        self.requirements.get_or_init(by_key).get(&(key.framework.as_deref()?, &*key.id)).copied()
    }

    /// Of a requirement or of a control.
    pub fn row(&self, key: &Key) -> Option<&'a GapRow> {
        match key.framework {
            Some(_) => self.requirement(key).map(|row| &row.finding),
            None => self.of(&key.id),
        }
    }
}
