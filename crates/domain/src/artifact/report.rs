//! The report's narrative, and the approved findings on which it rests.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Decision, Status};
use crate::{
    revision::{Laid, Step},
    row::{Field, Findings, Ground, Key, Review, Row, Shape, reviewed},
    scoring::{FrameworkScore, Score},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub sections: Vec<Section>,
    /// The runtime refuses a report whose findings or figures differ from the approved gaps.
    pub findings: Vec<Finding>,
    /// The runtime adds the requirements that people conclude on rows of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requirements: Vec<Finding>,
    /// The runtime adds how many of all those rows people concluded as not evidenced.
    #[serde(default, skip_serializing_if = "super::is_zero")]
    pub not_evidenced: u32,
    pub score: Score,
    pub frameworks: Vec<FrameworkScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Section {
    /// Such as `summary`.
    pub id: String,
    pub title: String,
    /// The prose, which people may edit. A blank line separates paragraphs, and a line that starts
    /// `- ` is a list item.
    pub text: String,
    /// What follows from the other artifacts, which nobody edits. Each is a paragraph or a list item.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    #[serde(flatten, skip_deserializing)]
    pub review: Review,
}

impl Section {
    pub const FIELDS: &[Field] = &[Field::new("text", Shape::Text, &["Text"]).or_empty()];

    /// The prose and then the figures, as one text.
    pub fn whole(&self) -> String {
        let mut whole = self.text.clone();
        let mut in_list = false;
        for line in &self.figures {
            let continues = std::mem::replace(&mut in_list, line.starts_with("- ")) && in_list;
            whole += if whole.is_empty() {
                ""
            } else if continues {
                "\n"
            } else {
                "\n\n"
            };
            whole += line;
        }
        whole
    }
}

impl Row for Section {
    reviewed!();

    fn key(&self) -> Key<'_> {
        Key::new(None, &self.id)
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn fields(&self) -> &'static [Field] {
        Self::FIELDS
    }

    fn value(&self, _: &str) -> String {
        self.text.clone()
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("figures", self.figures.join("\n"))]
    }

    fn summary(&self) -> Option<String> {
        Some(self.whole())
    }

    /// The scores stand beside the summary, and may be in any text that keeps no figures apart.
    /// A person's prose also rests on each row that it names by id or title.
    fn basis(&self, findings: &Findings) -> Vec<Ground> {
        let gaps = findings.gaps.filter(|_| self.id == "summary" || self.figures.is_empty());
        let scores = gaps.into_iter().flat_map(|gaps| {
            let frameworks = gaps.frameworks.iter().map(|it| (&*it.framework, it.score));
            [("Controls", gaps.score)].into_iter().chain(frameworks)
        });
        let scores = scores.map(|(name, it)| {
            let (met, applicable, open) = (it.met, it.applicable, it.without_verdict());
            format!(
                "{name}: {met} of {applicable} met, {} not met, {open} with no verdict",
                it.not_met
            )
        });
        let text = self.text.to_lowercase();
        let words: HashSet<_> = (text
            .split(|it: char| !it.is_alphanumeric() && !".-".contains(it)))
        .map(|word| word.trim_matches(['.', '-']))
        .collect();
        let rows = findings
            .gaps
            .iter()
            .flat_map(|gaps| gaps.controls.iter().chain(gaps.direct().map(|row| &row.finding)));
        let named = rows.filter(|row| {
            let is_titled = !row.title.is_empty() && text.contains(&row.title.to_lowercase());
            self.decision.is_some() && (is_titled || words.contains(&*row.id.to_lowercase()))
        });
        let named = named.map(|row| format!("{}: {}", row.id, row.status.label()));
        self.figures.iter().cloned().chain(scores).chain(named).map(Ground::fact).collect()
    }

    fn lay(&mut self, work: &Laid) {
        for Step { edit, decision } in work.steps {
            self.text = edit.text("text").unwrap_or(std::mem::take(&mut self.text));
            self.decision = Some(decision.clone());
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub id: String,
    pub status: Status,
}
