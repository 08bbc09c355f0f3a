//! What an assessor says of a row besides its status.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Severity;
use crate::{count, words::day};

vocabulary! {
    /// How serious a finding is. The worst comes first.
    pub enum Grade {
        Major,
        Minor,
        Observation,
    }
}

impl Grade {
    pub fn label(self) -> &'static str {
        match self {
            Self::Major => "Major nonconformity",
            Self::Minor => "Minor nonconformity",
            Self::Observation => "Observation",
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::Major => Severity::High,
            Self::Minor => Severity::Moderate,
            Self::Observation => Severity::Low,
        }
    }
}

vocabulary! {
    pub enum FieldworkMethod {
        Examine,
        Interview,
        Test,
    }
}

/// One thing that an assessor did. What they saw is the note that it goes with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fieldwork {
    pub method: FieldworkMethod,
    /// A role, such as `Head of IT`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub with: String,
    /// The day of the work. Left out, it is the day on which it is recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
    /// How many items were looked at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<u32>,
    /// How many of those failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exceptions: Option<u32>,
}

impl Fieldwork {
    pub(crate) fn check(&self, today: NaiveDate) -> Result<(), &'static str> {
        match self {
            // The assessor may be a day ahead of the server.
            Self { date: Some(date), .. } if *date > today + chrono::Days::new(1) => {
                Err("fieldwork is recorded once it is done, so its day cannot lie ahead")
            }
            Self { sample: Some(0), .. } => Err("a sample has at least one item"),
            Self { sample, exceptions: Some(failed), .. } if Some(failed) > sample.as_ref() => {
                Err("exceptions need a sample that is at least as large")
            }
            Self { method: FieldworkMethod::Interview, with, .. } if with.trim().is_empty() => {
                Err("an interview needs the role of whoever was asked")
            }
            _ => Ok(()),
        }
    }

    /// "Test with Head of IT, 3 March 2026: sample of 25, 1 exception".
    pub fn describe(&self) -> String {
        let mut text = String::from(match self.method {
            FieldworkMethod::Examine => "Examination",
            FieldworkMethod::Interview => "Interview",
            FieldworkMethod::Test => "Test",
        });
        text.extend((!self.with.is_empty()).then(|| format!(" with {}", self.with)));
        text.extend(self.date.map(|date| format!(", {}", day(date))));
        text.extend(self.sample.map(|size| format!(": sample of {size}")));
        text.extend(self.exceptions.map(|failed| format!(", {}", count(failed, "exception"))));
        text
    }
}
