//! The POA&M carries the observations and findings that it refers to, so it stands alone.

use std::collections::HashSet;

use attesta_domain::artifact::{ArtifactKind, ItemStatus, PoamItem};
use serde_json::{Value, json};

use super::{
    Oscal,
    subjects::Subject,
    values::{end_of, first_of, line, markup, props, timestamp},
};
use crate::{
    phrases::{closed_with, progress},
    text::in_order,
};

impl Oscal<'_> {
    pub fn poam(&self) -> Value {
        let items = &self.model.items;
        let mut resources = vec![self.scope_resource()];
        let rows = self.rows_of(items);
        resources.extend(self.cited_documents(&rows));
        let (risks, entries): (Vec<_>, Vec<_>) = items.iter().map(|it| self.item(it)).unzip();
        json!({
            "uuid": self.edition("poam"),
            "metadata": self.metadata(ArtifactKind::Poam.title(), ArtifactKind::Poam),
            "import-ssp": { "href": self.link("resource", "scope") },
            "observations": rows.iter().flat_map(|row| self.observations(row)).collect::<Vec<_>>(),
            "risks": risks,
            "findings": rows.iter().filter_map(|row| self.finding(row)).collect::<Vec<_>>(),
            "poam-items": entries,
            "back-matter": { "resources": resources },
        })
    }

    /// The controls and requirements that the items answer.
    fn rows_of(&self, items: &[&PoamItem]) -> Vec<&Subject<'_>> {
        let controls: HashSet<_> = items.iter().flat_map(|item| &item.controls).collect();
        let requirements = items.iter().flat_map(|item| &item.requirements);
        let requirements: HashSet<_> = requirements.map(|it| (&it.framework, &it.id)).collect();
        let is_named = |it: &&Subject| {
            it.is_control && controls.contains(&it.row.id)
                || it
                    .requirement
                    .is_some_and(|row| requirements.contains(&(&row.framework, &row.id)))
        };
        self.subjects.iter().filter(is_named).collect()
    }

    /// The item's risk, and the item.
    fn item(&self, approved: &PoamItem) -> (Value, Value) {
        let item = &*approved.current();
        let rows = self.rows_of(&[item]);
        let observations: Vec<_> =
            rows.iter().flat_map(|it| self.related_observations(it)).collect();
        let findings: Vec<_> = (rows.iter().filter_map(|row| self.finding(row)))
            .map(|finding| json!({ "finding-uuid": finding["uuid"] }))
            .collect();
        let title = line(&format!("{} {}", item.id, item.title));
        let weakness = first_of([&item.weakness, &item.id]);
        let status = item.status_on(self.model.today);
        let since = [
            ("approved-status", approved.status.to_string()),
            ("approved-owner", approved.owner.clone()),
            ("current-due", item.due.to_string()),
        ];
        let since = since.into_iter().filter(|_| !item.progress.is_empty());
        let mut risk = json!({
            "uuid": self.uuid("risk", &item.id),
            "title": title,
            "description": weakness,
            "statement": self.model.acceptance(item).map_or(weakness.clone(), |it| markup(&it)),
            "props": props([("severity", approved.severity.to_string())].into_iter().chain(since)),
            "status": risk_status(status),
            "deadline": end_of(approved.due),
            "remediations": [self.response(&PoamItem { action: approved.action.clone(), ..item.clone() })],
            "related-observations": observations,
        });
        if !item.progress.is_empty() {
            let entries = item.progress.iter().map(|it| {
                json!({
                    "uuid": self.uuid("progress", &format!("{}/{}", item.id, it.decision.revision)),
                    "title": "Progress since the close",
                    "description": markup(&progress(it)),
                    "start": timestamp(it.decision.at),
                    "status-change": risk_status(it.status),
                })
            });
            risk["risk-log"] = json!({ "entries": entries.collect::<Vec<_>>() });
        }
        let facts = [
            ("item", item.id.clone()),
            ("kind", item.kind.to_string()),
            ("status", status.to_string()),
            ("owner", item.owner.clone()),
            ("grade", item.grade.map(|it| it.to_string()).unwrap_or_default()),
            ("root-cause", item.root_cause.clone().unwrap_or_default()),
        ];
        let controls = in_order(&item.controls).into_iter().map(|id| ("control", id.into()));
        let requirements = item
            .requirements
            .iter()
            .map(|it| ("requirement", format!("{} {}", it.framework, it.id)));
        let entry = json!({
            "uuid": self.uuid("item", &item.id),
            "title": title,
            "description": weakness,
            "props": props(facts.into_iter().chain(controls).chain(requirements)),
            "related-findings": findings,
            "related-observations": observations,
            "related-risks": [{ "risk-uuid": risk["uuid"] }],
        });
        (risk, entry)
    }

    fn response(&self, item: &PoamItem) -> Value {
        let milestones = item.milestones.iter().enumerate().map(|(number, milestone)| {
            json!({
                "uuid": self.uuid("milestone", &format!("{}/{number}", item.id)),
                "type": "milestone",
                "title": line(&format!("{}. {}", number + 1, milestone.title)),
                "timing": { "on-date": { "date": end_of(milestone.due) } },
            })
        });
        json!({
            "uuid": self.uuid("response", &item.id),
            "lifecycle": if item.status == ItemStatus::Closed { "completed" } else { "planned" },
            "title": crate::text::label(item.kind),
            "description": first_of([&item.action, &item.id]),
            "props": props(item.expected_evidence.iter().map(|it| ("expected-evidence", it.clone()))),
            "tasks": milestones.collect::<Vec<_>>(),
            "remarks": closed_with(&item.closing_evidence, &item.attachments).as_deref().map(markup),
        })
    }
}

fn risk_status(status: ItemStatus) -> &'static str {
    match status {
        ItemStatus::Open => "open",
        ItemStatus::InProgress => "remediating",
        ItemStatus::RiskAccepted => "deviation-approved",
        ItemStatus::Closed | ItemStatus::Dropped => "closed",
    }
}
