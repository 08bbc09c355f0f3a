//! A control or a requirement, as its observations and its finding.

use std::collections::{BTreeSet, HashMap};

use attesta_domain::{
    artifact::{Decision, Fieldwork, FieldworkMethod, GapRow, RequirementRow, Status},
    row::Row,
};
use serde_json::{Value, json};

use super::{
    Oscal,
    values::{first_of, line, markup, props, timestamp, token},
};
use crate::{model::Model, phrases::attributed, text::source};

pub(super) struct Subject<'a> {
    pub row: &'a GapRow,
    pub requirement: Option<&'a RequirementRow>,
    /// One row can be both.
    pub is_control: bool,
}

/// Every control, and each requirement of which there is something to say.
pub(super) fn of<'a>(model: &Model<'a>) -> Vec<Subject<'a>> {
    let listed = model.frameworks.iter().flat_map(|it| &it.requirements).filter_map(|it| it.result);
    let (own, others): (Vec<_>, Vec<_>) = listed.partition(|row| row.is_control);
    let own: HashMap<_, _> = own.into_iter().map(|row| (&row.id, row)).collect();
    let controls = (model.controls.iter()).map(|row| Subject {
        row,
        requirement: own.get(&row.id).copied(),
        is_control: true,
    });
    let is_worked_on = |row: &&RequirementRow| {
        row.status.is_judged()
            || row.decision.is_some()
            || !row.notes.is_empty()
            || row.evidence().next().is_some()
    };
    let requirements = (others.into_iter().filter(is_worked_on)).map(|row| Subject {
        row: &row.finding,
        requirement: Some(row),
        is_control: false,
    });
    controls.chain(requirements).collect()
}

impl Subject<'_> {
    /// Its UUIDs are made from this.
    fn name(&self) -> String {
        match self.requirement.filter(|_| !self.is_control) {
            Some(row) => row.key().to_string(),
            None => self.row.id.clone(),
        }
    }

    fn title(&self) -> String {
        line(&format!("{} {}", self.row.id, self.row.title))
    }

    fn identity(&self) -> impl Iterator<Item = (&'static str, String)> {
        let requirement = self.requirement.into_iter().flat_map(|row| {
            [("framework", row.framework.clone()), ("requirement", row.id.clone())]
        });
        self.is_control.then(|| ("control", self.row.id.clone())).into_iter().chain(requirement)
    }

    fn basis(&self) -> String {
        let why = match (&self.row.decision, self.requirement) {
            (Some(decision), _) => attributed(decision),
            (None, Some(row)) if !self.is_control && row.follows_others() => {
                "It follows from its mapped controls.".into()
            }
            (None, _) => self.row.rationale.clone(),
        };
        markup(&format!("{}. {why}", self.row.status.label()))
    }

    fn fieldwork(&self) -> impl Iterator<Item = (&Decision, &Fieldwork)> {
        self.row.notes.iter().filter_map(|note| Some((note, note.fieldwork.as_ref()?)))
    }
}

fn spelled(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

fn method(method: FieldworkMethod) -> String {
    method.to_string().to_uppercase()
}

impl Oscal<'_> {
    /// The row's own, and one for each piece of fieldwork.
    pub fn observations(&self, subject: &Subject) -> Vec<Value> {
        let visits = subject.fieldwork().map(|(note, work)| self.visit(subject, note, work));
        [self.review(subject)].into_iter().chain(visits).collect()
    }

    pub fn related_observations(&self, subject: &Subject) -> Vec<Value> {
        let visits = subject.fieldwork().map(|(note, _)| self.visit_uuid(subject, note));
        let uuids = [self.uuid("observation", &subject.name())].into_iter().chain(visits);
        uuids.map(|uuid| json!({ "observation-uuid": uuid })).collect()
    }

    fn visit_uuid(&self, subject: &Subject, note: &Decision) -> uuid::Uuid {
        self.uuid("fieldwork", &format!("{}/{}", subject.name(), note.revision))
    }

    fn visit(&self, subject: &Subject, note: &Decision, work: &Fieldwork) -> Value {
        let facts = [
            ("with", work.with.clone()),
            ("sample", spelled(work.sample)),
            ("exceptions", spelled(work.exceptions)),
            ("recorded-by", note.by.clone()),
        ];
        json!({
            "uuid": self.visit_uuid(subject, note),
            "title": subject.title(),
            "description": markup(&format!("{}. {}", work.describe(), note.reason)),
            "props": props(subject.identity().chain(facts)),
            "methods": [method(work.method)],
            "collected": work.date.map_or(timestamp(note.at), |day| format!("{day}T00:00:00Z")),
        })
    }

    fn review(&self, subject: &Subject) -> Value {
        let row = subject.row;
        let evidence = row.evidence().map(|citation| {
            json!({
                "href": self.link("document", &citation.document),
                "description": first_of([&citation.quote, &source(citation)]),
                "props": props([
                    ("location", citation.location.clone()),
                    ("stance", citation.stance.to_string()),
                    ("shows", spelled(citation.supports().then_some(citation.shows))),
                ]),
            })
        });
        let evidence: Vec<_> = evidence.collect();
        let mut methods: BTreeSet<_> = subject.fieldwork().map(|(_, work)| work.method).collect();
        if methods.is_empty() || !evidence.is_empty() {
            methods.insert(FieldworkMethod::Examine);
        }
        let facts = [
            ("status", row.status.to_string()),
            ("proposed-status", spelled(row.proposed)),
            ("provider", spelled(row.provider.as_ref())),
        ];
        let decided = row.decision.as_ref();
        json!({
            "uuid": self.uuid("observation", &subject.name()),
            "title": subject.title(),
            "description": subject.basis(),
            "props": props(subject.identity().chain(facts)),
            "methods": methods.into_iter().map(method).collect::<Vec<_>>(),
            "relevant-evidence": evidence,
            "collected": timestamp(decided.map_or(self.model.dossier.created_at, |it| it.at)),
        })
    }

    pub fn finding(&self, subject: &Subject) -> Option<Value> {
        let row = subject.row;
        let (state, implementation) = match row.status {
            Status::Met | Status::Inherited => ("satisfied", "implemented"),
            Status::PartiallyMet => ("not-satisfied", "partial"),
            Status::NotMet => ("not-satisfied", "not-implemented"),
            Status::RequiresValidation | Status::NotEvidenced | Status::NotApplicable => {
                return None;
            }
        };
        let mapped = subject.requirement.filter(|_| !subject.is_control);
        let facts = [
            ("status", row.status.to_string()),
            // A requirement that only repeats its controls is no finding of its own.
            (
                "grade",
                spelled(row.graded().filter(|_| mapped.is_none_or(|it| !it.follows_others()))),
            ),
            ("design", spelled(row.design)),
            ("operation", spelled(row.operation)),
            ("root-cause", spelled(row.root_cause.as_ref())),
            ("corrective-action", spelled(row.corrective_action.as_ref())),
            ("by-controls", spelled(mapped.and_then(|it| it.by_controls))),
        ];
        Some(json!({
            "uuid": self.uuid("finding", &subject.name()),
            "title": subject.title(),
            "description": subject.basis(),
            "props": props(subject.identity().chain(facts)),
            "target": {
                "type": "objective-id",
                "target-id": token(&row.id),
                "status": { "state": state },
                "implementation-status": { "state": implementation },
            },
            "related-observations": self.related_observations(subject),
        }))
    }
}
