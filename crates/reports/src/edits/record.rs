//! One row of a person's file, whatever its format.

use std::{collections::HashMap, fmt, rc::Rc};

use attesta_domain::{artifact::ArtifactKind, revision::Edit};
use chrono::NaiveDate;

use crate::editable::{
    FINGERPRINT, FRAMEWORK, Fingerprint, ID, JUSTIFICATION, REASON, REVIEW, STATEMENT,
};

pub(super) const SEEN: &str = "seen";
pub(super) const REASONS: &[&str] =
    &[REASON, "Reason", JUSTIFICATION, STATEMENT, "decision.reason"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Text(String),
    Number(f64),
    Date(NaiveDate),
}

impl Value {
    /// Nothing, for a blank cell.
    pub fn text(text: &str) -> Option<Self> {
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        (!text.is_empty()).then(|| Self::Text(text.into()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Date(date) => date.fmt(f),
        }
    }
}

#[derive(Default)]
pub(super) struct Record {
    /// Such as `Gaps row 12`.
    pub place: String,
    /// By the [`key`] of their heading. A blank cell has no value, and a missing column no entry.
    pub cells: HashMap<String, Option<Value>>,
    /// As the file spells them, by their keys.
    pub headings: Rc<HashMap<String, String>>,
    /// It is a row as `show` printed it, with every value and much else.
    pub is_shown: bool,
    /// What only JSON can say, such as quotes.
    pub extras: Edit,
}

impl Record {
    pub fn all<'a>(&'a self, headings: &'a [&str]) -> impl Iterator<Item = &'a Value> {
        headings.iter().filter_map(|heading| self.cells.get(&key(heading))?.as_ref())
    }

    pub fn first(&self, headings: &[&str]) -> Option<&Value> {
        headings.iter().find_map(|heading| self.cells.get(&key(heading))?.as_ref())
    }

    /// Which sheet or list it is on.
    pub fn list(&self) -> &str {
        self.place.trim_end_matches(|it: char| it.is_ascii_digit())
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.first(&[FINGERPRINT]).map(Fingerprint::new)
    }

    /// The first of the headings that the file has, as it spells it.
    pub fn heading<'a>(&'a self, headings: &[&str], otherwise: &'a str) -> &'a str {
        headings.iter().find_map(|it| self.headings.get(&key(it))).map_or(otherwise, |it| it)
    }

    pub fn has_column(&self, headings: &[&str]) -> bool {
        headings.iter().any(|heading| self.cells.contains_key(&key(heading)))
    }
}

/// Letters and digits alone, in lower case, so that "Partially met" is `partially_met`.
pub(super) fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn id_headings(kind: ArtifactKind) -> &'static [&'static str] {
    match kind {
        ArtifactKind::Documents => &[ID, "Document", "Name"],
        ArtifactKind::Soa => &[ID, "Requirement ID", "Requirement"],
        ArtifactKind::Poam => &[ID, "Item ID", "Item"],
        ArtifactKind::Report => &[ID, "Section"],
        _ => &[ID, "Control ID", "SCF #", "Control", "Requirement ID", "Requirement"],
    }
}

/// The keys of the headings under which an artifact's values are read.
pub(super) fn field_keys(kind: ArtifactKind) -> Vec<String> {
    kind.fields().iter().flat_map(|field| field.headings).map(|it| key(it)).collect()
}

/// The keys of the headings that name a row or explain its change.
pub(super) fn other_keys(kind: ArtifactKind) -> Vec<String> {
    [id_headings(kind), REASONS, &[FRAMEWORK, FINGERPRINT, REVIEW, SEEN]]
        .concat()
        .into_iter()
        .map(key)
        .collect()
}

pub(super) fn expected_columns(kind: ArtifactKind) -> String {
    let fields: Vec<_> = kind.fields().iter().map(|field| field.name).collect();
    format!("For {kind}, the columns are id, reason and any of: {}", fields.join(", "))
}
