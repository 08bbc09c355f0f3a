//! The assessment plan, its results and the POA&M, in OSCAL 1.2.1.

mod poam;
mod results;
mod subjects;
mod values;

use attesta_domain::artifact::{ArtifactKind, Status};
use serde_json::{Value, json};
use uuid::Uuid;

use self::values::{line, markup, object, props, prune, timestamp, token};
use crate::{
    File,
    model::Model,
    text::{in_order, label, one_line},
};

const PLAN: &str = "assessment-plan";
const RESULTS: &str = "assessment-results";

#[derive(Clone, Copy)]
enum Part {
    Plan,
    Results,
    Poam,
}

impl Part {
    /// A file appears once its artifact exists. OSCAL forbids a POA&M with no items.
    fn reached(has_soa: bool, has_gaps: bool, has_items: bool) -> impl Iterator<Item = Self> {
        let parts = [(has_soa, Self::Plan), (has_gaps, Self::Results), (has_items, Self::Poam)];
        parts.into_iter().filter_map(|(is_reached, part)| is_reached.then_some(part))
    }

    fn path(self) -> String {
        let name = match self {
            Self::Plan => PLAN,
            Self::Results => RESULTS,
            Self::Poam => "poam",
        };
        format!("oscal/{name}.json")
    }
}

/// The OSCAL files of an assessment that has a Statement of Applicability, gaps, or items in its plan.
pub fn oscal_paths(has_soa: bool, has_gaps: bool, has_items: bool) -> Vec<String> {
    Part::reached(has_soa, has_gaps, has_items).map(Part::path).collect()
}

/// Each of ours has properties in our namespace.
pub fn is_our_oscal(file: &[u8]) -> bool {
    String::from_utf8_lossy(file).contains(values::NAMESPACE)
}

pub(crate) fn write(model: &Model) -> serde_json::Result<Vec<File>> {
    let (oscal, dossier) = (Oscal { model, subjects: subjects::of(model) }, model.dossier);
    let file = |part| {
        let (root, mut body) = match part {
            Part::Plan => (PLAN, oscal.plan()),
            Part::Results => (RESULTS, oscal.results()),
            Part::Poam => ("plan-of-action-and-milestones", oscal.poam()),
        };
        prune(&mut body);
        let bytes = serde_json::to_vec_pretty(&Value::from_iter([(root, body)]))?;
        Ok(File { path: part.path(), bytes })
    };
    Part::reached(dossier.soa.is_some(), dossier.gaps.is_some(), !model.items.is_empty())
        .map(file)
        .collect()
}

struct Oscal<'a> {
    model: &'a Model<'a>,
    subjects: Vec<subjects::Subject<'a>>,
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
        let parties = [
            ("organization", "assessed-organization", "organization", Some(model.organization())),
            ("firm", "assessing-firm", "organization", model.firm.name.as_deref()),
            ("assessor", "assessor", "person", model.firm.assessor.as_deref()),
        ];
        let parties = parties.into_iter().filter_map(|(party, role, kind, name)| {
            let uuid = self.uuid("party", party);
            Some((
                json!({ "id": role, "title": label(role.replace('-', " ")) }),
                json!({ "uuid": uuid, "type": kind, "name": one_line(name?) }),
                json!({ "role-id": role, "party-uuids": [uuid] }),
            ))
        });
        let (roles, parties, responsible): (Vec<_>, Vec<_>, Vec<_>) = parties.collect();
        json!({
            "title": line(&title.join(" · ")),
            "last-modified": timestamp(dossier.as_of),
            "version": dossier.head.sequence.to_string(),
            "oscal-version": "1.2.1",
            "props": props([
                ("assessment-id", dossier.id.to_string()),
                ("state", state.into()),
                ("chain-head", dossier.head.hash.to_string()),
                ("marking", model.firm.marking.clone().unwrap_or_default()),
                ("catalog", model.catalog()),
                ("catalog-hash", dossier.catalog.hash.to_string()),
            ]),
            "roles": roles,
            "parties": parties,
            "responsible-parties": responsible,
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
            .filter(|(_, row)| !row.is_excluded() && row.soa.all_controls().next().is_some())
            .map(|(framework, row)| {
                let named =
                    [("framework", row.soa.framework.clone()), ("requirement", row.soa.id.clone())];
                let added =
                    row.soa.added_controls.iter().map(|id| ("added-by-assessor", id.clone()));
                let controls = [in_order(&row.soa.controls), in_order(&row.soa.added_controls)];
                object!({
                    "description": line(&format!("{framework} {}", row.soa.id)),
                    "props": props(named.into_iter().chain(added)),
                    "include-controls": selected(controls.concat()),
                })
            })
            .collect();
        let (start, end) = values::period(model.dossier.period);
        object!({
            "uuid": json!(self.edition(PLAN)),
            "metadata": self.metadata("Assessment plan", ArtifactKind::Soa),
            "import-ssp": json!({ "href": self.link("resource", "scope") }),
            "reviewed-controls": reviewed(selections),
            "tasks": json!([{
                "uuid": self.uuid("task", "examine"),
                "type": "action",
                "title": "Examine the documents of the audit period",
                "timing": { "within-date-range": { "start": start, "end": end } },
            }]),
            "back-matter": json!({ "resources": [self.scope_resource()] }),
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
    controls.into_iter().map(|id| object!({ "control-id": token(id) })).collect()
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
    object!({ "control-selections": selections })
}
