//! What was looked at is an observation, and only what was judged is also a finding: OSCAL knows
//! just "satisfied" and "not satisfied", and missing evidence is neither.

use std::collections::BTreeSet;

use attesta_domain::artifact::ArtifactKind;
use serde_json::{Value, json};

use super::{
    Oscal, PLAN,
    subjects::Subject,
    values::{self, line, markup, props},
};
use crate::{
    phrases::{readiness, unjudged},
    text::moment,
};

impl Oscal<'_> {
    pub fn results(&self) -> Value {
        let (model, subjects) = (self.model, self.subjects.iter().collect::<Vec<_>>());
        let (start, end) = values::period(model.dossier.period);
        let controls = model.dossier.gaps.iter().map(|gaps| ("Controls", gaps.body.score));
        let frameworks = model.frameworks.iter().filter_map(|it| Some((it.name, it.score?)));
        let scores: Vec<_> = (frameworks.chain(controls))
            .map(|(name, it)| {
                format!("{name}: {} met or inherited; {}.", readiness(&it), unjudged(&it))
            })
            .collect();
        let mut result = json!({
            "uuid": self.uuid("result", "gaps"),
            "title": ArtifactKind::Gaps.title(),
            "description": markup(&scores.join("\n\n")),
            "start": start,
            "end": end,
        });
        result["reviewed-controls"] = self.assessed_controls();
        result["attestations"] = self.attestations().into();
        result["observations"] = subjects.iter().flat_map(|it| self.observations(it)).collect();
        result["findings"] = subjects.iter().filter_map(|it| self.finding(it)).collect();
        json!({
            "uuid": self.edition("results"),
            "metadata": self.metadata("Assessment results", ArtifactKind::Gaps),
            "import-ap": { "href": format!("{PLAN}.json") },
            "results": [result],
            "back-matter": { "resources": self.cited_documents(&subjects) },
        })
    }

    fn attestations(&self) -> Vec<Value> {
        let approvals = self.model.dossier.approvals.iter().map(|approval| {
            let (by, at, how) = (&approval.by, moment(approval.at), approval.method.describe());
            json!({ "parts": [{
                "name": "approval",
                "title": approval.gate.title(),
                "props": props([
                    ("draft", approval.draft.to_string()),
                    ("method", approval.method.to_string()),
                    ("rows", approval.tally.rows.to_string()),
                    ("unjudged", approval.tally.unjudged.to_string()),
                ]),
                "prose": markup(&format!("Approved by {by} on {at}, {how}: {}", approval.reason)),
            }]})
        });
        approvals.collect()
    }

    pub fn cited_documents(&self, subjects: &[&Subject]) -> Vec<Value> {
        let citations = subjects.iter().flat_map(|it| it.row.evidence());
        let names: BTreeSet<_> = citations.map(|citation| &citation.document).collect();
        (names.into_iter())
            .map(|name| json!({ "uuid": self.uuid("document", name), "title": line(name) }))
            .collect()
    }
}
