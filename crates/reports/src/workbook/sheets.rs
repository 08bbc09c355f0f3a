//! What each sheet holds. It knows nothing of XLSX.

use attesta_domain::{
    artifact::{ArtifactKind, Poam, PoamItem},
    row::Row,
};

use super::{
    builder::{Builder, Sheet, lines},
    conclusions,
};
use crate::{
    editable::{FRAMEWORK, ID, JUSTIFICATION},
    model::{Model, Requirement},
    phrases::{decided_by, needed_for, progress, standing},
    text::{id_list, label},
};

const SPARE_ITEMS: u32 = 5;

pub(super) fn all(model: &Model) -> Vec<Sheet> {
    let requirements: Vec<_> = model.frameworks.iter().flat_map(|it| &it.requirements).collect();
    let mut sheets = conclusions::all(model);
    sheets.extend([
        poam(model),
        soa(model, &requirements),
        maturity(model),
        requests(model),
        documents(model),
        narrative(model),
    ]);
    sheets
}

/// ISO 27001 6.1.3 d asks for the necessary controls, why each is included or excluded, and
/// whether it is implemented.
fn soa(model: &Model, rows: &[&Requirement]) -> Sheet {
    Builder::new(model, ArtifactKind::Soa, rows)
        .editable(|row| row.soa)
        .show(FRAMEWORK, 16, |row| &row.soa.framework)
        .show("Title", 32, |row| lines(&row.soa.title))
        .field("applicability", 16)
        .reason_as(JUSTIFICATION, 56, |row| row.soa.grounds())
        .show("Implementation", 20, |row| {
            row.result.map_or("Not yet assessed", |it| it.status.label())
        })
        .field("owner", 22)
        .show_if_any("Mapped controls", 40, |row| {
            if row.soa.is_control { String::new() } else { id_list(&row.soa.controls) }
        })
        .field("added_controls", 22)
        .show_if_any("Whose mapping", 30, |row| match row.soa.added_controls[..] {
            [] => "",
            _ => "The added controls are the assessor's, and no official mapping",
        })
        .show("To validate", 36, |row| lines(row.soa.flag.iter().filter(|_| row.soa.unjudged())))
        .show("Agent's proposal", 18, |row| {
            label(row.soa.proposed.unwrap_or(row.soa.applicability))
        })
        .show("Decided by", 28, |row| lines(row.soa.decision.iter().map(decided_by)))
        .finish()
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
    plan.items.extend(model.dossier.poam.iter().flat_map(|it| &it.body.dropped).cloned());
    let as_approved = |item: &PoamItem| {
        lines(item.progress.first().map(|_| standing(item.status, &item.owner, item.due)))
    };
    let sheet =
        Builder::new(model, ArtifactKind::Poam, &plan.items)
            .editable(|item| item)
            .field("title", 32)
            .field("severity", 12)
            .field("status", 15)
            .field("owner", 22)
            .field("due", 12)
            .reason()
            .field("weakness", 50)
            .field("action", 50)
            .field("milestones", 56)
            .field("merged_into", 16)
            .show_if_any("Requirements", 24, |item| {
                id_list(&item.requirements.iter().map(|it| it.id.clone()).collect::<Vec<_>>())
            })
            .show_if_any("Grade", 22, |item| lines(item.grade.map(crate::text::label)))
            .show_if_any("Root cause", 36, |item| lines(&item.root_cause))
            .show("Kind", 18, |item| {
                if item.added { "Added by a person".into() } else { label(item.kind) }
            })
            .show("Controls", 30, |item| id_list(&item.controls))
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
            .finish();
    Sheet { spare_rows: if model.dossier.closed_at.is_none() { SPARE_ITEMS } else { 0 }, ..sheet }
}

/// The most needed first.
fn requests(model: &Model) -> Sheet {
    let requests = model.dossier.evidence.as_ref().map_or(&[][..], |it| &it.body.requests);
    let builder = Builder::new(model, ArtifactKind::Evidence, requests)
        .show(ID, 22, |request| &request.id)
        .show("Request", 36, |request| &request.title)
        .show("What to send", 90, |request| &request.description)
        .show("Area", 28, |request| &request.domain)
        .show("Needed for", 44, needed_for);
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
