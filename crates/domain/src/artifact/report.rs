//! The report's narrative, and the approved findings on which it rests.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Decision, Status};
use crate::scoring::{FrameworkScore, Score};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub sections: Vec<Section>,
    /// The runtime refuses a report whose findings or figures differ from the approved gaps.
    pub findings: Vec<Finding>,
    pub score: Score,
    pub frameworks: Vec<FrameworkScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Section {
    /// Such as `summary`.
    pub id: String,
    pub title: String,
    /// Plain text. A blank line separates paragraphs, and a line that starts `- ` is a list item.
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub id: String,
    pub status: Status,
}
