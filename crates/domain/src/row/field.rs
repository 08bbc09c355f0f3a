//! What a person may change in a row, and what each such field may hold.

use chrono::Datelike;
use schemars::{Schema, json_schema};
use serde_json::Value;

use crate::{
    artifact::{
        ArtifactKind, DocumentRow, GapRow, HIGHEST_LEVEL, MaturityRow, PoamItem, Section, SoaRow,
    },
    scope::parse_day,
    words::spaced,
};

const EARLIEST_YEAR: i32 = 1900;
const LATEST_YEAR: i32 = 9999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its key in an edit.
    pub name: &'static str,
    pub shape: Shape,
    /// What a table's column may be called. The workbook writes the first.
    pub headings: &'static [&'static str],
    /// It is kept only while the row's headline has this value.
    pub beside: Option<&'static str>,
    pub may_be_empty: bool,
    /// It can still change once the assessment is closed.
    pub is_progress: bool,
    /// It is no part of the judgement: setting it decides nothing, and it never goes stale.
    pub is_apart: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Choice(&'static [&'static str]),
    Date,
    Level,
    Text,
}

impl Field {
    pub(crate) const fn new(
        name: &'static str,
        shape: Shape,
        headings: &'static [&'static str],
    ) -> Self {
        let (may_be_empty, is_progress, is_apart) = (false, false, false);
        Self { name, shape, headings, beside: None, may_be_empty, is_progress, is_apart }
    }

    pub(crate) const fn beside(self, headline: &'static str) -> Self {
        Self { beside: Some(headline), may_be_empty: true, ..self }
    }

    pub(crate) const fn or_empty(self) -> Self {
        Self { may_be_empty: true, ..self }
    }

    pub(crate) const fn progress(self) -> Self {
        Self { is_progress: true, ..self }
    }

    pub(crate) const fn apart(self) -> Self {
        Self { is_apart: true, ..self }
    }

    /// As a sentence names it.
    pub fn noun(&self) -> String {
        format!("“{}”", self.headings[0])
    }

    /// The value as it is stored. The fault never repeats it, since refusals cannot be erased.
    pub fn canonical(&self, text: &str) -> Result<Value, String> {
        let (text, noun) = (text.trim(), self.noun());
        match self.shape {
            _ if text.is_empty() && self.may_be_empty => Ok(text.into()),
            _ if text.is_empty() => Err(format!("{noun} cannot be empty")),
            Shape::Text => Ok(text.into()),
            Shape::Choice(names) if names.contains(&text) => Ok(text.into()),
            Shape::Choice(names) => Err(format!("{noun} is one of {}", names.join(", "))),
            Shape::Level => (text.parse::<u8>().ok().filter(|it| *it <= HIGHEST_LEVEL))
                .map(Value::from)
                .ok_or(format!("levels run from 0 to {HIGHEST_LEVEL}")),
            Shape::Date => (parse_day(text).ok())
                .filter(|day| (EARLIEST_YEAR..=LATEST_YEAR).contains(&day.year()))
                .map(|day| day.to_string().into())
                .ok_or(format!("{noun} is a day such as 2026-06-30, with its year in full")),
        }
    }

    pub(crate) fn needs_its_status(&self) -> String {
        let (noun, status) = (self.noun(), spaced(self.beside.unwrap_or_default()));
        format!("{noun} is kept only with the status {status}, so set that or leave it out")
    }

    pub(crate) fn schema(&self) -> Schema {
        match self.shape {
            Shape::Choice(names) => {
                let names = names.iter().chain(self.may_be_empty.then_some(&""));
                let names = names.map(|name| Value::from(*name));
                json_schema!({ "enum": names.chain([Value::Null]).collect::<Vec<_>>() })
            }
            Shape::Level => {
                json_schema!({ "type": ["integer", "null"], "minimum": 0, "maximum": HIGHEST_LEVEL })
            }
            Shape::Date if self.may_be_empty => json_schema!({
                "type": ["string", "null"],
                "pattern": r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?$",
            }),
            Shape::Date => json_schema!({ "type": ["string", "null"], "format": "date" }),
            Shape::Text => json_schema!({ "type": ["string", "null"] }),
        }
    }
}

impl ArtifactKind {
    /// Nothing, for an artifact that people cannot revise.
    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Documents => DocumentRow::FIELDS,
            Self::Soa => SoaRow::FIELDS,
            Self::Gaps => GapRow::FIELDS,
            Self::Maturity => MaturityRow::FIELDS,
            Self::Poam => PoamItem::FIELDS,
            Self::Report => Section::FIELDS,
            Self::Coverage | Self::Mappings | Self::Evidence => &[],
        }
    }

    /// Whether a row's headline is a judgement, so that a new reason for the same one is news.
    /// The other artifacts' rows are forms, in which only a new value is.
    pub fn is_judged(self) -> bool {
        matches!(self, Self::Soa | Self::Gaps | Self::Maturity)
    }
}
