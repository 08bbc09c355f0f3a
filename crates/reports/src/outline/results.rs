//! Each framework's score, and its requirements one by one.

use attesta_domain::{artifact::Status, count, row::Row};

use super::{Block, Cell, Style};
use crate::{
    charts::Chart,
    model::{Framework, Model, Requirement, STATUSES},
    palette::Tone,
    phrases::{attributed, decided_by, readiness},
    text::{id_list, label},
};

pub(super) fn results(model: &Model) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(gaps) = &model.dossier.gaps {
        if !model.narrates("results") {
            blocks.push(Block::paragraph(
                "Requirements are scored by mapped controls. A requirement is met only when all of \
                 its applicable controls are met or inherited, and otherwise takes the status of \
                 the weakest. Most mappings are partial overlaps, so a requirement that is met by \
                 its controls may still need evidence of its own.",
            ));
        }
        blocks.push(Block::Chart(Chart::frameworks(&gaps.body, &model.dossier.frameworks)));
    }
    for framework in model.frameworks.iter().filter(|it| !it.requirements.is_empty()) {
        blocks.push(Block::heading(framework.name));
        blocks.extend(result(framework));
    }
    blocks
}

fn result(framework: &Framework) -> Vec<Block> {
    let all = &framework.requirements;
    let (excluded, applicable): (Vec<_>, Vec<_>) = all.iter().partition(|row| row.is_excluded());
    let unmapped = applicable.iter().filter(|row| row.soa.controls.is_empty()).count();
    let mut text = format!(
        "The Statement of Applicability lists {} and excludes {}.",
        count(all.len(), "requirement"),
        if excluded.is_empty() { "none".into() } else { excluded.len().to_string() },
    );
    if unmapped > 0 {
        text += &format!(" The catalog maps no control to {unmapped} of those that apply.");
    }
    if let Some(score) = &framework.score {
        text += &format!(" Met or inherited, by mapped controls: {}.", readiness(score));
    }
    let mut blocks = vec![Block::Paragraph(text)];
    if let Some(score) = &framework.score {
        let statuses = STATUSES.into_iter();
        let rows = statuses.filter(|status| score.count(*status) > 0).map(|status| {
            let results = all.iter().filter_map(|row| row.result);
            let ids: Vec<_> = results.filter(|it| it.status == status).map(|it| &*it.id).collect();
            [Cell::badge(status), Cell::strong(score.count(status)), Cell::plain(ids.join(", "))]
        });
        blocks.push(Block::table([("Status", 22), ("Count", 9), ("Requirements", 69)], rows));
    }
    if !excluded.is_empty() {
        let rows = excluded.iter().map(|row| [name(row), justification(Cell::default(), row)]);
        blocks.push(Block::table([("Excluded requirement", 31), ("Justification", 69)], rows));
    }
    blocks
}

pub(super) fn requirements(model: &Model) -> Vec<Block> {
    let columns = [("Requirement", 30), ("Status", 20), ("Mapped controls and remarks", 50)];
    (model.frameworks.iter().filter(|framework| !framework.requirements.is_empty()))
        .flat_map(|framework| {
            let rows = framework.requirements.iter().map(|row| {
                let controls = match &row.soa.controls[..] {
                    [] => Cell::new(Style::Muted, "No control is mapped"),
                    controls => Cell::plain(id_list(controls)),
                };
                [name(row), status(row), justification(controls, row)]
            });
            [Block::heading(framework.name), Block::table(columns, rows)]
        })
        .collect()
}

fn name(row: &Requirement) -> Cell {
    Cell::strong(&row.soa.id).all(Style::Plain, &row.soa.title)
}

fn status(row: &Requirement) -> Cell {
    match row.result {
        Some(result) => Cell::badge(result.status),
        None if row.is_excluded() => Cell::badge(Status::NotApplicable),
        None => Cell::new(Style::Badge(Tone::Pending), label(row.soa.applicability)),
    }
}

/// A routine inclusion is justified in the workbook alone, as hundreds of them read alike.
fn justification(cell: Cell, row: &Requirement) -> Cell {
    let soa = row.soa;
    let decided = soa.decision.iter().map(|decision| {
        let proposed = label(soa.proposed.unwrap_or(soa.applicability));
        format!("Decided by {}. Agent's proposal: {proposed}.", decided_by(decision))
    });
    let flag = soa.flag.iter().filter(|_| soa.unjudged());
    let judged = row.result.and_then(|result| result.decision.as_ref());
    let notable = row.is_excluded() || soa.decision.is_some();
    cell.all(Style::Plain, notable.then_some(&soa.justification))
        .all(Style::Muted, decided)
        .all(Style::Muted, flag.map(|flag| format!("To validate: {flag}")))
        .all(Style::Plain, judged.map(|it| format!("Judged directly: {}", attributed(it))))
}
