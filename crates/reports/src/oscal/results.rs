//! Every control is an observation, and only a judged one is also a finding: OSCAL knows just
//! "satisfied" and "not satisfied", and missing evidence is neither.

use std::collections::BTreeSet;

use attesta_domain::artifact::{ArtifactKind, GapRow, Status};
use serde_json::{Value, json};

use super::{
    Oscal, PLAN,
    values::{self, first_of, line, markup, props, timestamp, token},
};
use crate::{
    phrases::{attributed, readiness, unjudged},
    text::{moment, source},
};

impl Oscal<'_> {
    pub fn results(&self) -> Value {
        let (model, rows) = (self.model, &self.model.controls);
        let (start, end) = values::period(model.dossier.period);
        let controls = model.dossier.gaps.iter().map(|gaps| ("Controls".into(), gaps.body.score));
        let frameworks = (model.frameworks.iter())
            .filter_map(|it| Some((format!("{}, by mapped controls", it.name), it.score?)));
        let scores: Vec<_> = (controls.chain(frameworks))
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
        result["observations"] = rows.iter().map(|row| self.observation(row)).collect();
        result["findings"] = rows.iter().filter_map(|row| self.finding(row)).collect();
        json!({
            "uuid": self.edition("results"),
            "metadata": self.metadata("Assessment results", ArtifactKind::Gaps),
            "import-ap": { "href": format!("{PLAN}.json") },
            "results": [result],
            "back-matter": { "resources": self.cited_documents(rows) },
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

    pub fn cited_documents(&self, rows: &[&GapRow]) -> Vec<Value> {
        let citations = rows.iter().flat_map(|row| &row.citations);
        let names: BTreeSet<_> = citations.map(|citation| &citation.document).collect();
        (names.into_iter())
            .map(|name| json!({ "uuid": self.uuid("document", name), "title": line(name) }))
            .collect()
    }

    pub fn observation(&self, row: &GapRow) -> Value {
        let evidence = row.citations.iter().map(|citation| {
            json!({
                "href": self.link("document", &citation.document),
                "description": first_of([&citation.quote, &source(citation)]),
                "props": props([
                    ("location", citation.location.clone()),
                    ("shows", citation.shows.to_string()),
                ]),
            })
        });
        let decided = row.decision.as_ref();
        json!({
            "uuid": self.uuid("observation", &row.id),
            "title": title(row),
            "description": basis(row),
            "props": props([
                ("control", row.id.clone()),
                ("status", row.status.to_string()),
                ("proposed-status", row.proposed.map(|it| it.to_string()).unwrap_or_default()),
                ("provider", row.provider.clone().unwrap_or_default()),
            ]),
            "methods": ["EXAMINE"],
            "relevant-evidence": evidence.collect::<Vec<_>>(),
            "collected": timestamp(decided.map_or(self.model.dossier.created_at, |it| it.at)),
        })
    }

    pub fn finding(&self, row: &GapRow) -> Option<Value> {
        let (state, implementation) = match row.status {
            Status::Met | Status::Inherited => ("satisfied", "implemented"),
            Status::PartiallyMet => ("not-satisfied", "partial"),
            Status::NotMet => ("not-satisfied", "not-implemented"),
            Status::RequiresValidation | Status::NotEvidenced | Status::NotApplicable => {
                return None;
            }
        };
        Some(json!({
            "uuid": self.uuid("finding", &row.id),
            "title": title(row),
            "description": basis(row),
            "target": {
                "type": "objective-id",
                "target-id": token(&row.id),
                "status": { "state": state },
                "implementation-status": { "state": implementation },
            },
            "related-observations": [{ "observation-uuid": self.uuid("observation", &row.id) }],
        }))
    }
}

fn title(row: &GapRow) -> String {
    line(&format!("{} {}", row.id, row.title))
}

fn basis(row: &GapRow) -> String {
    let why = row.decision.as_ref().map_or(row.rationale.clone(), attributed);
    markup(&format!("{}. {why}", row.status.label()))
}
