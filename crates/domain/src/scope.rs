//! Who is assessed, over what, and for which period.

use std::collections::BTreeSet;

use chrono::{Datelike, NaiveDate};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// People's own words, so it lives in erasable content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scope {
    pub organization: String,
    /// What is assessed. Empty means the whole organization.
    pub statement: String,
    /// What the organization says that it does not have: an agent's only ground for an exclusion.
    pub without: BTreeSet<Facet>,
}

vocabulary! {
    pub enum Facet {
        Premises,
        SoftwareDevelopment,
        OutsourcedDevelopment,
        PersonalData,
    }
}

impl Facet {
    /// Completes "The organization …".
    pub fn absence(self) -> &'static str {
        match self {
            Self::Premises => "has no offices or facilities of its own",
            Self::SoftwareDevelopment => "develops no software",
            Self::OutsourcedDevelopment => "outsources no software development",
            Self::PersonalData => "processes no personal data for its customers",
        }
    }
}

/// The audit period, both days included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Period {
    #[serde(deserialize_with = "day")]
    pub start: NaiveDate,
    #[serde(deserialize_with = "day")]
    pub end: NaiveDate,
}

/// The library would take `27-03-01` for the year 27, and its error does not name the form.
pub fn parse_day(text: &str) -> Result<NaiveDate, String> {
    let day = text.parse().ok().filter(|day: &NaiveDate| day.year() >= 1000);
    day.ok_or_else(|| format!("`{text}` is not a day written as YYYY-MM-DD, with its year in full"))
}

fn day<'de, D: Deserializer<'de>>(from: D) -> Result<NaiveDate, D::Error> {
    parse_day(&String::deserialize(from)?).map_err(D::Error::custom)
}

impl Period {
    pub fn year_ending(end: NaiveDate) -> Self {
        Self { start: end - chrono::Months::new(12) + chrono::Days::new(1), end }
    }

    /// For the next assessment: the year that ends today, unless that would assess a day twice.
    pub fn following(last: Self, today: NaiveDate) -> Self {
        let start = last.end + chrono::Days::new(1);
        Self::year_ending(today.max(start + chrono::Months::new(12) - chrono::Days::new(1)))
    }

    pub fn contains(&self, day: NaiveDate) -> bool {
        (self.start..=self.end).contains(&day)
    }
}
