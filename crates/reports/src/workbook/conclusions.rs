//! The gap analysis as working papers: findings, requirements, controls and fieldwork.

use std::collections::{HashMap, HashSet};

use attesta_domain::{
    artifact::{
        ArtifactKind, Citation, Decision, Fieldwork, GapRow, RequirementRow, Shortfall, Status,
    },
    catalog::Guide,
    row::{Findings, Row},
};

use super::builder::{Builder, Sheet, lines};
use crate::{
    editable::{CONTROLS, FIELDWORK, FINDINGS, FRAMEWORK, ID, REQUIREMENTS, STATEMENT},
    model::Model,
    outline::corrective_action,
    phrases::{decided_by, proposal, reviewer_notes},
    text::{id_list, label, source},
};

/// A requirement that is its own control stands once, among the requirements.
pub(super) fn all(model: &Model) -> Vec<Sheet> {
    let gaps = model.dossier.gaps.as_ref().map(|draft| &draft.body);
    let by_id = Findings::new(gaps);
    let listed = model.frameworks.iter().flat_map(|it| &it.requirements).filter_map(|it| it.result);
    let listed: Vec<_> = listed.map(|row| (row, decided_as(row, &by_id))).collect();
    let own: HashSet<_> =
        listed.iter().filter(|(it, _)| it.is_control).map(|(it, _)| &it.id).collect();
    let others: Vec<_> =
        model.controls.iter().copied().filter(|it| !own.contains(&it.id)).collect();
    let mut sheets = vec![findings(model, &model.findings, &by_id), requirements(model, &listed)];
    sheets.extend((own.is_empty() || !others.is_empty()).then(|| controls(model, &others)));
    sheets.push(fieldwork(model, &listed, &others));
    sheets
}

/// The row that takes a requirement's edits.
fn decided_as<'a>(row: &'a RequirementRow, by_id: &Findings<'a>) -> &'a dyn Row {
    row.stands_for().and_then(|id| by_id.of(id)).map_or(row as &dyn Row, |control| control)
}

fn quotes<'a>(citations: impl IntoIterator<Item = &'a Citation>) -> String {
    let quoted = |it: &Citation| {
        let kept = it.by.as_ref().map(|by| format!(" · kept by {by}")).unwrap_or_default();
        let against = if it.is_against() { "Against: " } else { "" };
        let lead_in = it.lead_in.as_ref().map(|words| format!("{words} ")).unwrap_or_default();
        format!("{against}{lead_in}“{}”\n{}{kept}", it.quote, source(it))
    };
    let mut citations = Vec::from_iter(citations);
    citations.sort_by_key(|it| !it.is_against());
    citations.into_iter().map(quoted).collect::<Vec<_>>().join("\n\n")
}

fn suggested(row: &GapRow) -> &'static str {
    row.suggested.map_or("", Status::label)
}

fn suggested_because(row: &GapRow) -> &str {
    row.suggested.map_or("", |_| &row.suggested_because)
}

fn notes(row: &GapRow) -> String {
    lines(reviewer_notes(row))
}

fn findings<'a>(model: &'a Model, rows: &'a [Shortfall<'a>], by_id: &Findings<'a>) -> Sheet {
    let sheet = Builder::new(model, ArtifactKind::Gaps, rows)
        .editable(|it| it.requirement.map_or(it.row, |row| decided_as(row, by_id)))
        .show(FRAMEWORK, 12, |it| lines(it.requirement.map(|row| &row.framework)))
        .show("Title", 28, |it| &it.row.title)
        .field_as("grade", 13, |it| it.grade.to_string())
        .field("status", 16)
        .reason_as(STATEMENT, 56, |it| it.row.statement())
        .field("root_cause", 36)
        .field("corrective_action", 40)
        .show_if_any("Action in the plan", 44, |it| {
            let planned = model.planned().find(|(finding, _)| std::ptr::eq(*finding, it));
            let item = planned.and_then(|(_, item)| item);
            lines(item.and_then(|item| corrective_action(model, it, Some(item))))
        })
        .show("Evidence", 70, |it| quotes(it.evidence()))
        .show_if_any("Notes", 44, |it| notes(it.row))
        .show_if_any("Controls that fall short", 26, |it| {
            let others = it.controls.iter().filter(|row| row.id != it.row.id);
            id_list(&others.map(|row| row.id.clone()).collect::<Vec<_>>())
        })
        .show("Decided by", 24, |it| lines(it.row.decision.iter().map(decided_by)))
        .fingerprinted();
    Sheet { name: FINDINGS, title: "Findings, worst first", ..sheet }
}

fn requirements(model: &Model, rows: &[(&RequirementRow, &dyn Row)]) -> Sheet {
    let guides: HashMap<_, _> = (model.dossier.standards.iter())
        .flat_map(|it| it.requirements.iter().map(move |row| ((&*it.id, &*row.id), &row.guide)))
        .collect();
    let asks = |row: &RequirementRow| {
        let Guide { asks, points, .. } = guides.get(&(&*row.framework, &*row.id))?.as_ref()?;
        let points = points.iter().map(|point| format!("• {point}"));
        Some(lines([asks.clone()].into_iter().filter(|it| !it.is_empty()).chain(points)))
    };
    let sheet = Builder::new(model, ArtifactKind::Gaps, rows)
        .editable(|(_, decided)| *decided)
        .show(FRAMEWORK, 12, |(row, _)| &row.framework)
        .show("Title", 28, |(row, _)| &row.title)
        .field("status", 20)
        .reason()
        .show_if_any("Its controls indicate", 20, |(row, _)| match row.by_controls {
            _ if row.is_control => "",
            _ if row.excluded => "Excluded in the SoA",
            Some(status) => status.label(),
            None if row.controls.is_empty() => "No control is mapped",
            None => "The status, which follows from them",
        })
        .field("grade", 13)
        .show_if_any("What it asks", 60, |(row, _)| {
            asks(row).unwrap_or_else(|| {
                if row.is_control { model.description(&row.id).into() } else { String::new() }
            })
        })
        .show("Cited evidence", 90, |(row, _)| quotes(row.quotes()))
        .show_if_any("Suggested status", 16, |(row, _)| suggested(row))
        .show_if_any("Why it is suggested", 44, |(row, _)| suggested_because(row))
        .field("design", 14)
        .field("operation", 14)
        .field("root_cause", 30)
        .field("corrective_action", 30)
        .show_if_any("Required information", 28, |(row, _)| required(row))
        .field("documented", 14)
        .field("provider", 18)
        .show_if_any("Mapped controls", 40, |(row, _)| {
            if row.is_control { String::new() } else { id_list(&row.controls) }
        })
        .show_if_any("Controls added by the assessor", 24, |(row, _)| id_list(&row.added_controls))
        .decision()
        .show_if_any("Agent's proposal", 20, |(row, _)| {
            if row.is_control { proposal(row) } else { String::new() }
        })
        .show_if_any("Agent's rationale", 44, |(row, _)| &row.rationale)
        .show("Notes", 44, |(row, _)| notes(row))
        .concluding(rows.iter().any(|(row, _)| !row.is_control))
        .finish();
    Sheet { name: REQUIREMENTS, title: "Conclusions by requirement", ..sheet }
}

/// What the search found of the documented information that a clause requires.
fn required(row: &GapRow) -> String {
    let found = row.required.iter();
    lines(found.flat_map(|it| [it.status.label()].into_iter().chain(it.document.as_deref())))
}

fn controls(model: &Model, rows: &[&GapRow]) -> Sheet {
    let sheet = Builder::new(model, ArtifactKind::Gaps, rows)
        .editable(|row| *row)
        .show("Title", 28, |row| &row.title)
        .field("status", 20)
        .reason()
        .field("grade", 13)
        .show("Description", 44, |row| model.description(&row.id))
        .show("Cited evidence", 90, |row| quotes(row.quotes()))
        .show_if_any("Suggested status", 16, |row| suggested(row))
        .show_if_any("Why it is suggested", 44, |row| suggested_because(row))
        .field("design", 14)
        .field("operation", 14)
        .field("root_cause", 30)
        .field("corrective_action", 30)
        .field("provider", 18)
        .show("Domain", 24, |row| &row.domain)
        .decision()
        .show("Agent's proposal", 20, |row| proposal(row))
        .show("Agent's rationale", 44, |row| &row.rationale)
        .show("Notes", 44, |row| notes(row))
        .concluding(false)
        .finish();
    Sheet { name: CONTROLS, ..sheet }
}

struct Visit<'a> {
    framework: &'a str,
    row: &'a GapRow,
    note: &'a Decision,
    work: &'a Fieldwork,
}

fn fieldwork(
    model: &Model,
    requirements: &[(&RequirementRow, &dyn Row)],
    controls: &[&GapRow],
) -> Sheet {
    let requirements = requirements.iter().map(|(row, _)| (&*row.framework, &row.finding));
    let rows = requirements.chain(controls.iter().map(|row| ("", *row)));
    let visits = rows.flat_map(|(framework, row)| {
        let visit =
            move |note| Some(Visit { framework, row, note, work: note.fieldwork.as_ref()? });
        row.notes.iter().filter_map(visit)
    });
    let mut visits: Vec<_> = visits.collect();
    visits.sort_by_key(|it| it.work.date);
    let sheet = Builder::new(model, ArtifactKind::Gaps, &visits)
        .show(ID, 12, |it| &it.row.id)
        .show(FRAMEWORK, 12, |it| it.framework)
        .show("Title", 30, |it| &it.row.title)
        .show("Method", 12, |it| label(it.work.method))
        .show("With", 22, |it| &it.work.with)
        .show("Date", 12, |it| lines(it.work.date))
        .show("Sample", 10, |it| lines(it.work.sample))
        .show("Exceptions", 13, |it| lines(it.work.exceptions))
        .show("What was seen", 60, |it| &it.note.reason)
        .show("Recorded by", 24, |it| decided_by(it.note))
        .sealed();
    Sheet { name: FIELDWORK, title: "Fieldwork", ..sheet }
}
