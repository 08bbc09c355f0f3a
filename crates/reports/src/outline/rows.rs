//! Working papers: every row once, with who decided it and on what.

use std::collections::HashSet;

use attesta_domain::{
    artifact::{GapRow, Status},
    content::ERASED,
    row::Row,
};

use super::{Block, Cell, Style};
use crate::{
    model::{Model, Requirement, by_domain},
    palette::Tone,
    phrases::{decided_by, gone_stale, proposal, readiness, reviewer_notes, sides},
    quotes::{cited, quoted},
    text::{id_list, label},
};

const BASIS: (&str, u32) = ("Basis and evidence", 56);

pub(super) fn requirements(model: &Model) -> Vec<Block> {
    (model.frameworks.iter().filter(|framework| !framework.requirements.is_empty()))
        .flat_map(|framework| {
            let rows = framework.requirements.iter().map(|row| {
                let name = Cell::strong(&row.soa.id).all(Style::Plain, &row.soa.title);
                [name, status(row), requirement(model, row)]
            });
            [
                Block::heading(framework.name),
                Block::table([("Requirement", 24), ("Status", 20), BASIS], rows),
            ]
        })
        .collect()
}

/// A control that is itself a requirement stands among those.
pub(super) fn controls(model: &Model) -> Vec<Block> {
    let is_apart = model.gaps().is_some_and(|gaps| gaps.has_mapped_controls());
    let requirements = || model.gaps().into_iter().flat_map(|gaps| &gaps.requirements);
    let listed: HashSet<_> = requirements().filter(|it| it.is_control).map(|it| &it.id).collect();
    let rows = model.controls.iter().copied().filter(|row| is_apart && !listed.contains(&row.id));
    let lead = model.gaps().filter(|_| is_apart).map(|gaps| {
        let standing = if model.is_graded() { ", which is only an indication" } else { "" };
        Block::Paragraph(format!("Met or inherited: {}{standing}.", readiness(&gaps.score)))
    });
    let tables = (by_domain(rows).into_iter()).flat_map(|(domain, rows)| {
        let heading = Block::Heading(format!("{domain} ({})", rows.len()));
        let rows = rows.into_iter().map(|row| {
            [
                Cell::strong(&row.id).and(Style::Plain, &row.title),
                Cell::badge(row.status),
                basis(Cell::default(), row),
            ]
        });
        [heading, Block::table([("Control", 24), ("Status", 20), BASIS], rows)]
    });
    lead.into_iter().chain(tables).collect()
}

fn status(row: &Requirement) -> Cell {
    match row.result {
        Some(result) => Cell::badge(result.status),
        None if row.is_excluded() => Cell::badge(Status::NotApplicable),
        None => Cell::new(Style::Badge(Tone::Pending), label(row.soa.applicability)),
    }
}

/// A routine inclusion is justified in the workbook alone, as hundreds of them read alike.
fn requirement(model: &Model, row: &Requirement) -> Cell {
    let soa = row.soa;
    let scoped =
        soa.decision.iter().map(|it| format!("Applicability decided by {}.", decided_by(it)));
    let flag = soa.flag.iter().filter(|_| soa.unjudged());
    let cell = Cell::default()
        .all(Style::Plain, (row.is_excluded() || soa.decision.is_some()).then_some(soa.grounds()))
        .all(Style::Muted, scoped)
        .all(Style::Muted, flag.map(|flag| format!("To validate: {flag}")));
    let own =
        row.result.filter(|it| !row.is_excluded() && (model.is_graded() || it.controls.is_empty()));
    let cell = match own {
        Some(result) => basis(cell, result),
        None => cell,
    };
    if soa.is_control {
        return cell;
    }
    let mapped = match &soa.controls[..] {
        [] => "No control is mapped.".into(),
        controls => format!("Mapped controls: {}.", id_list(controls)),
    };
    let added = Some(id_list(&soa.added_controls)).filter(|it| !it.is_empty());
    let indication = row.result.and_then(|it| it.by_controls).filter(|it| it.is_judged());
    cell.and(Style::Muted, mapped)
        .all(Style::Muted, added.map(|ids| format!("Added by the assessor: {ids}.")))
        .all(Style::Muted, indication.map(|it| format!("Their indication: {}.", it.label())))
}

fn basis(cell: Cell, row: &GapRow) -> Cell {
    let provider = row.provider.iter().map(|provider| format!("Operated by {provider}"));
    let cell = cell.all(Style::Strong, provider);
    let cell = match &row.decision {
        Some(decision) => {
            // Before a judgement, the rationale says only what the status does.
            let proposed = (row.proposed.filter(|it| it.is_judged()))
                .map(|_| format!("Agent's proposal: {}. {}", proposal(row), row.rationale));
            cell.and(Style::Plain, &decision.reason)
                .and(Style::Muted, format!("Decided by {}.", decided_by(decision)))
                .all(Style::Muted, proposed)
        }
        None if row.excluded => cell.and(Style::Plain, &row.rationale),
        None if row.status.is_judged() => cell
            .and(Style::Plain, &row.rationale)
            .and(Style::Muted, "Proposed by an agent. No person decided this row."),
        None => cell.and(Style::Muted, "Nobody has judged this row."),
    };
    let cell = cell
        .all(Style::Plain, sides(row))
        .all(Style::Muted, gone_stale(row))
        .all(Style::Plain, reviewer_notes(row));
    (row.evidence().filter(|it| row.status != Status::NotApplicable && it.quote != ERASED))
        .fold(cell, |cell, it| cell.and(Style::Quote, quoted(it)).and(Style::Muted, cited(it)))
}
