//! The assessment plan, its results and the POA&M, in OSCAL 1.2.1.

mod poam;
mod results;
mod values;

use attesta_domain::artifact::{ArtifactKind, Status};
use serde_json::{Value, json};
use uuid::Uuid;

use self::values::{line, markup, props, pruned, timestamp, token};
use crate::{File, model::Model, text::one_line};

const PLAN: &str = "assessment-plan";

/// A file appears once its artifact exists. OSCAL forbids a POA&M with no items.
pub(crate) fn write(model: &Model) -> serde_json::Result<Vec<File>> {
    let (oscal, dossier) = (Oscal { model }, model.dossier);
    let documents = [
        dossier.soa.as_ref().map(|_| (PLAN, PLAN, oscal.plan())),
        dossier
            .gaps
            .as_ref()
            .map(|_| ("assessment-results", "assessment-results", oscal.results())),
        (!model.items.is_empty()).then(|| ("poam", "plan-of-action-and-milestones", oscal.poam())),
    ];
    (documents.into_iter().flatten())
        .map(|(name, root, body)| {
            let document = Value::from_iter([(root, pruned(body))]);
            let bytes = serde_json::to_vec_pretty(&document)?;
            Ok(File { path: format!("oscal/{name}.json"), bytes })
        })
        .collect()
}

struct Oscal<'a> {
    model: &'a Model<'a>,
}

impl Oscal<'_> {
    /// The same thing keeps its UUID from one export to the next.
    fn uuid(&self, kind: &str, name: &str) -> Uuid {
        Uuid::new_v5(&self.model.dossier.id.0, format!("oscal/{kind}/{name}").as_bytes())
    }

    /// OSCAL asks that a document's own UUID change whenever its content does.
    fn edition(&self, document: &str) -> Uuid {
        let dossier = self.model.dossier;
        self.uuid(document, &format!("{}/{}", dossier.head.hash, dossier.as_of))
    }

    fn link(&self, kind: &str, name: &str) -> String {
        format!("#{}", self.uuid(kind, name))
    }

    fn metadata(&self, title: &str, kind: ArtifactKind) -> Value {
        let (model, dossier) = (self.model, self.model.dossier);
        let state = if model.is_draft(kind) { "draft" } else { "final" };
        let marks = model.marks_of(kind).into_iter().map(String::from);
        let title: Vec<_> = marks.chain([format!("{title}: {}", model.organization())]).collect();
        let organization = self.uuid("party", "organization");
        json!({
            "title": line(&title.join(" · ")),
            "last-modified": timestamp(dossier.as_of),
            "version": dossier.head.sequence.to_string(),
            "oscal-version": "1.2.1",
            "props": props([
                ("assessment-id", dossier.id.to_string()),
                ("state", state.into()),
                ("chain-head", dossier.head.hash.to_string()),
                ("catalog", model.catalog()),
                ("catalog-hash", dossier.catalog.hash.to_string()),
            ]),
            "roles": [{ "id": "assessed-organization", "title": "Assessed organization" }],
            "parties": [{ "uuid": organization, "type": "organization", "name": one_line(model.organization()) }],
            "responsible-parties": [{ "role-id": "assessed-organization", "party-uuids": [organization] }],
            "remarks": markup(&format!("This describes readiness, not certification. {}", model.credit())),
        })
    }

    /// OSCAL expects a system security plan, and the statement of scope stands in for it.
    fn scope_resource(&self) -> Value {
        json!({
            "uuid": self.uuid("resource", "scope"),
            "title": "Scope of the assessment",
            "description": markup(self.model.scope()),
            "remarks": "The assessment was not made against an OSCAL system security plan.",
        })
    }

    fn plan(&self) -> Value {
        let model = self.model;
        let selections: Vec<_> = (model.frameworks.iter())
            .flat_map(|framework| framework.requirements.iter().map(|row| (framework.name, row)))
            .filter(|(_, row)| !row.is_excluded() && !row.soa.controls.is_empty())
            .map(|(framework, row)| {
                json!({
                    "description": line(&format!("{framework} {}", row.soa.id)),
                    "props": props([("framework", row.soa.framework.clone()), ("requirement", row.soa.id.clone())]),
                    "include-controls": selected(crate::text::in_order(&row.soa.controls)),
                })
            })
            .collect();
        let (start, end) = values::period(model.dossier.period);
        json!({
            "uuid": self.edition(PLAN),
            "metadata": self.metadata("Assessment plan", ArtifactKind::Soa),
            "import-ssp": { "href": self.link("resource", "scope") },
            "reviewed-controls": reviewed(selections),
            "tasks": [{
                "uuid": self.uuid("task", "examine"),
                "type": "action",
                "title": "Examine the documents of the audit period",
                "timing": { "within-date-range": { "start": start, "end": end } },
            }],
            "back-matter": { "resources": [self.scope_resource()] },
        })
    }

    fn assessed_controls(&self) -> Value {
        let rows = self.model.controls.iter().filter(|row| row.status != Status::NotApplicable);
        let controls = selected(rows.map(|row| &*row.id));
        let selection = (!controls.is_empty()).then(|| json!({ "include-controls": controls }));
        reviewed(selection.into_iter().collect())
    }
}

fn selected<'a>(controls: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
    controls.into_iter().map(|id| json!({ "control-id": token(id) })).collect()
}

/// OSCAL has no way to select nothing, so that takes a selection that cancels itself.
fn reviewed(mut selections: Vec<Value>) -> Value {
    if selections.is_empty() {
        let none = selected(["none"]);
        selections.push(json!({
            "description": "No control applies.",
            "include-controls": none,
            "exclude-controls": none,
        }));
    }
    json!({ "control-selections": selections })
}
