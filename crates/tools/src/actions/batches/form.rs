//! A stage's draft with nothing judged yet. A batch is laid into it, and so meets the very
//! guardrails that a whole draft does.

use std::collections::HashSet;

use attesta_domain::{
    artifact::{Applicability, ArtifactKind, ControlEvidence, DocumentStatus, Gaps, Soa, Status},
    natural_order,
    tools::{CreateDraft, Reading},
};
use serde_json::{Value, json};

use crate::{
    actions::{self, Call, Done},
    refusal::Refusal,
};

pub(super) struct Form {
    /// The draft, but for its rows.
    frame: Value,
    /// The field that holds them.
    list: &'static str,
    /// A row that says nothing, for each that the draft must have.
    pub blanks: Vec<Value>,
}

/// A row's id, after its framework's and a space where it has one.
pub(super) fn key(row: &Value) -> String {
    let id = row["id"].as_str().or(row["domain"].as_str()).unwrap_or_default();
    row["framework"].as_str().map_or(id.into(), |framework| format!("{framework} {id}"))
}

impl Form {
    pub async fn of(call: &Call<'_>) -> Result<Self, Refusal> {
        let kind = call.host.caller().stage;
        let kind =
            kind.ok_or_else(|| Refusal::violation("The assessment awaits no draft from this run"))?;
        let mut frame = json!({ "artifact": kind });
        let (list, blanks) = match kind {
            ArtifactKind::Documents => {
                ("documents", call.inventory().await?.iter().map(document).collect())
            }
            ArtifactKind::Coverage => ("domains", Vec::new()),
            ArtifactKind::Mappings => {
                frame["unmapped"] = json!([]);
                ("requirements", requirements(call).await?)
            }
            ArtifactKind::Soa => {
                let mut rows = requirements(call).await?;
                for row in &mut rows {
                    row["applicability"] = json!(Applicability::Applicable);
                    row["justification"] = "Why it applies.".into();
                }
                ("requirements", rows)
            }
            ArtifactKind::Evidence => {
                frame["requirements"] = json!([]);
                let blank = |id| json!(ControlEvidence { id, ..Default::default() });
                ("controls", applicable(call).await?.into_iter().map(blank).collect())
            }
            ArtifactKind::Gaps => {
                let blank = |id| json!({ "id": id, "status": Status::NotEvidenced });
                ("controls", applicable(call).await?.into_iter().map(blank).collect())
            }
            ArtifactKind::Maturity => {
                let target = call.host.state().await?.maturity_target;
                let rows = call.basis::<Gaps>().await?.controls.into_iter();
                let rows = rows.filter(|row| row.status != Status::NotApplicable);
                let blanks =
                    rows.map(|row| json!({ "id": row.id, "level": null, "target": target }));
                ("controls", blanks.collect())
            }
            ArtifactKind::Poam => ("items", Vec::new()),
            ArtifactKind::Report => {
                let Gaps { controls, score, frameworks, .. } = call.basis().await?;
                let findings =
                    controls.iter().map(|it| json!({ "id": it.id, "status": it.status }));
                frame["findings"] = findings.collect();
                (frame["score"], frame["frameworks"]) = (json!(score), json!(frameworks));
                ("sections", Vec::new())
            }
        };
        Ok(Self { frame, list, blanks })
    }

    /// The blanks for which there is none of these rows.
    pub fn left<'a>(&'a self, rows: &[Value]) -> Vec<&'a Value> {
        let given: HashSet<_> = rows.iter().map(key).collect();
        self.blanks.iter().filter(|blank| !given.contains(&key(blank))).collect()
    }

    /// Sets fields of the draft other than its rows.
    pub fn with(mut self, rest: serde_json::Map<String, Value>) -> Self {
        rest.into_iter().for_each(|(name, value)| self.frame[name] = value);
        self
    }

    /// What `create` makes of these rows, with a blank for each that is left.
    pub async fn fill(&self, call: &Call<'_>, rows: &[Value]) -> Result<Done<Value>, Refusal> {
        let mut input = json!({ "draft": self.frame });
        input["draft"][self.list] = rows.iter().chain(self.left(rows)).cloned().collect();
        actions::run::<CreateDraft>(call, &input).await
    }
}

fn document(file: &Reading) -> Value {
    let status = match file {
        Reading { unreadable: Some(_), .. } => DocumentStatus::Unreadable,
        Reading { same_text_as: Some(_), .. } => DocumentStatus::Duplicate,
        _ => DocumentStatus::Read,
    };
    json!({ "id": file.id, "name": file.name, "status": status })
}

async fn requirements(call: &Call<'_>) -> Result<Vec<Value>, Refusal> {
    let frameworks = call.host.frameworks().await?;
    let rows = frameworks.iter().flat_map(|framework| {
        let rows = framework.requirements.iter();
        rows.map(|it| json!({ "framework": framework.id, "id": it.id, "controls": it.controls }))
    });
    Ok(rows.collect())
}

async fn applicable(call: &Call<'_>) -> Result<Vec<String>, Refusal> {
    let soa: Soa = call.basis().await?;
    let rows = soa.requirements.iter().filter(|it| it.applicability == Applicability::Applicable);
    let mut ids: Vec<_> = rows.flat_map(|row| row.all_controls().cloned()).collect();
    ids.sort_by(|left, right| natural_order(left, right));
    ids.dedup();
    Ok(ids)
}
