//! What each sheet holds. It knows nothing of XLSX.

use attesta_domain::{
    artifact::{ArtifactKind, Citation, GapRow, Poam, PoamItem, Status},
    row::Row,
};

use super::builder::{Builder, Sheet, lines};
use crate::{
    editable::{FRAMEWORK, ID, JUSTIFICATION, sheets_of},
    model::{Model, Requirement},
    phrases::{decided_by, progress, proposal, reviewer_notes, standing},
    text::{day, id_list, label, source},
};

pub(super) fn all(model: &Model) -> Vec<Sheet> {
    let requirements: Vec<_> = model.frameworks.iter().flat_map(|it| &it.requirements).collect();
    vec![
        soa(model, &requirements),
        gaps(model),
        results(model, &requirements),
        maturity(model),
        poam(model),
        requests(model),
        documents(model),
        narrative(model),
    ]
}

/// ISO 27001 6.1.3 d asks for the necessary controls, why each is included or excluded, and
/// whether it is implemented.
fn soa(model: &Model, rows: &[&Requirement]) -> Sheet {
    Builder::new(model, ArtifactKind::Soa, rows)
        .editable(|row| row.soa)
        .show(FRAMEWORK, 16, |row| &row.soa.framework)
        .show("Title", 32, |row| lines(&row.soa.title))
        .field("applicability", 16)
        .reason_as(JUSTIFICATION, 56, |row| &row.soa.justification)
        .show("Implementation", 20, |row| {
            row.result.map_or("Not yet assessed", |it| it.status.label())
        })
        .show("Mapped controls", 40, |row| id_list(&row.soa.controls))
        .show("To validate", 36, |row| lines(row.soa.flag.iter().filter(|_| row.soa.unjudged())))
        .show("Agent's proposal", 18, |row| {
            label(row.soa.proposed.unwrap_or(row.soa.applicability))
        })
        .show("Decided by", 28, |row| lines(row.soa.decision.iter().map(decided_by)))
        .finish()
}

fn gaps(model: &Model) -> Sheet {
    let quoted = |citation: &Citation| format!("“{}”\n{}", citation.quote, source(citation));
    let evidence = |row: &GapRow| row.citations.iter().map(quoted).collect::<Vec<_>>().join("\n\n");
    Builder::new(model, ArtifactKind::Gaps, &model.controls)
        .editable(|row| *row)
        .show("Title", 28, |row| &row.title)
        .field("status", 20)
        .reason()
        .show("Description", 44, |row| model.description(&row.id))
        .show("Cited evidence", 90, |row| evidence(row))
        .field("provider", 18)
        .show("Domain", 24, |row| &row.domain)
        .decision()
        .show("Agent's proposal", 20, |row| proposal(row))
        .show("Agent's rationale", 44, |row| &row.rationale)
        .show("Notes", 36, |row| lines(reviewer_notes(row)))
        .finish()
}

fn results(model: &Model, requirements: &[&Requirement]) -> Sheet {
    let rows: Vec<_> = requirements.iter().filter_map(|row| row.result).collect();
    let sheet = Builder::new(model, ArtifactKind::Gaps, &rows)
        .editable(|row| *row)
        .show(FRAMEWORK, 16, |row| &row.framework)
        .show("Title", 36, |row| lines([&row.title]))
        .field("status", 20)
        .reason()
        .show("Basis", 26, |row| match row.controls[..] {
            _ if row.excluded => "Excluded in the SoA",
            [] => "No control is mapped: judge it here",
            _ if row.status == Status::NotApplicable => "No mapped control applies",
            _ => "By mapped controls",
        })
        .show("Mapped controls", 50, |row| id_list(&row.controls))
        .decision()
        .finish();
    Sheet { name: sheets_of(ArtifactKind::Gaps)[1], title: "Results by requirement", ..sheet }
}

fn maturity(model: &Model) -> Sheet {
    Builder::new(model, ArtifactKind::Maturity, &model.maturity)
        .editable(|row| *row)
        .show("Title", 30, |row| &row.title)
        .show("Domain", 24, |row| &row.domain)
        .field("level", 9)
        .field("target", 10)
        .reason()
        .show("Agent's proposal", 12, |row| {
            let proposed = if row.decision.is_some() { row.proposed } else { row.level };
            proposed.map_or("Unrated".into(), |level| format!("Level {level}"))
        })
        .show("Agent's rationale", 44, |row| &row.rationale)
        .show("Criteria for the target", 80, |row| &row.criteria)
        .decision()
        .finish()
}

fn poam(model: &Model) -> Sheet {
    let mut plan =
        Poam { items: model.items.iter().copied().cloned().collect(), dropped: Vec::new() };
    plan.reopen_lapsed(model.today);
    let as_approved = |item: &PoamItem| {
        lines(item.progress.first().map(|_| standing(item.status, &item.owner, item.due)))
    };
    Builder::new(model, ArtifactKind::Poam, &plan.items)
        .editable(|item| item)
        .show("Title", 32, |item| &item.title)
        .field("severity", 12)
        .field("status", 15)
        .field("owner", 22)
        .field("due", 12)
        .reason()
        .show("Weakness", 50, |item| &item.weakness)
        .field("action", 50)
        .show("Kind", 18, |item| label(item.kind))
        .show("Controls", 30, |item| id_list(&item.controls))
        .show("Milestones", 50, |item| {
            lines(item.milestones.iter().map(|it| format!("{}: {}", day(it.due), it.title)))
        })
        .show("Expected evidence", 44, |item| lines(&item.expected_evidence))
        .field("expires", 16)
        .show("Risk acceptance", 40, |item| lines(model.acceptance(&item.current())))
        .field("evidence", 32)
        .show("Attached files", 30, |item| {
            lines(item.current().attachments.iter().map(|it| &it.document))
        })
        .decision()
        .show("As approved", 30, as_approved)
        .show("Progress since the close", 60, |item| lines(item.progress.iter().map(progress)))
        .finish()
}

fn requests(model: &Model) -> Sheet {
    let builder = Builder::new(model, ArtifactKind::Evidence, &model.requests)
        .show(ID, 16, |request| &request.id)
        .show("Domain", 28, |request| &request.domain)
        .show("Request", 40, |request| &request.title)
        .show("Description", 70, |request| &request.description)
        .show("Controls", 36, |request| id_list(&request.controls));
    Sheet { title: "Evidence requests", ..builder.sheet }
}

fn documents(model: &Model) -> Sheet {
    Builder::new(model, ArtifactKind::Documents, &model.documents)
        .editable(|row| *row)
        .show("Name", 44, |row| &row.name)
        .show("Title", 36, |row| lines(&row.title))
        .show("Status", 13, |row| model.document_status(row))
        .field("kind", 13)
        .field("date", 12)
        .reason()
        .show("Remarks", 50, |row| lines(row.reason.iter().chain(&row.flag)))
        .decision()
        .finish()
}

fn narrative(model: &Model) -> Sheet {
    let sections = model.dossier.report.as_ref().map_or(&[][..], |report| &report.body.sections);
    Builder::new(model, ArtifactKind::Report, sections)
        .editable(|section| section)
        .show("Title", 26, |section| &section.title)
        .field("text", 80)
        .reason()
        .show("Figures, which follow the text", 90, |section| lines(&section.figures))
        .decision()
        .finish()
}
