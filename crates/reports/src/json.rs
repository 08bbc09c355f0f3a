//! `assessment.json`: the dossier, and the findings that follow from it.

use std::borrow::Cow;

use attesta_domain::{
    artifact::{Citation, Grade, Shortfall, Status},
    views::Dossier,
};
use serde::Serialize;

use crate::model::Model;

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    dossier: &'a Dossier,
    /// Worst first.
    findings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    /// Nothing, for a control.
    framework: Option<&'a str>,
    id: &'a str,
    title: &'a str,
    status: Status,
    /// The one that counts, whether or not a person gave it.
    grade: Grade,
    statement: &'a str,
    root_cause: Option<&'a str>,
    corrective_action: Option<&'a str>,
    controls: Vec<&'a str>,
    evidence: Vec<&'a Citation>,
}

fn finding<'a>(it: &Shortfall<'a>) -> Finding<'a> {
    Finding {
        framework: it.requirement.map(|row| &*row.framework),
        id: &it.row.id,
        title: &it.row.title,
        status: it.row.status,
        grade: it.grade,
        statement: it.row.statement(),
        root_cause: it.row.root_cause.as_deref(),
        corrective_action: it.row.corrective_action.as_deref(),
        controls: it.controls.iter().map(|row| &*row.id).collect(),
        evidence: it.evidence(),
    }
}

pub(crate) fn write(model: &Model) -> serde_json::Result<Vec<u8>> {
    let mut dossier = Cow::Borrowed(model.dossier);
    if model.items.iter().any(|item| item.current().acceptance.is_some()) {
        let plan = dossier.to_mut().poam.iter_mut();
        plan.for_each(|plan| plan.body.reopen_lapsed(model.today));
    }
    let shortfalls = dossier.gaps.iter().flat_map(|gaps| gaps.body.shortfalls());
    let findings = shortfalls.map(|it| finding(&it)).collect();
    serde_json::to_vec_pretty(&Whole { dossier: &dossier, findings })
}
