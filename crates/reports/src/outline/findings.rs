//! Every control, exactly once: gaps and exceptions in the body, the long lists in appendices.

use attesta_domain::{
    artifact::{GapRow, Status},
    count,
    row::Row,
};

use super::{Block, Cell, Style};
use crate::{
    model::{Model, STATUSES, by_domain},
    phrases::{decided_by, gone_stale, proposal, reviewer_notes},
    text::source,
};

pub(super) fn findings(model: &Model) -> Vec<Block> {
    let Some(gaps) = &model.dossier.gaps else { return Vec::new() };
    let score = gaps.body.score;
    let counts: Vec<_> = STATUSES
        .into_iter()
        .map(|status| format!("{} {}", status.label().to_lowercase(), score.count(status)))
        .collect();
    let mut blocks = vec![Block::Paragraph(format!(
        "The {} by status: {}. Gaps and exceptions follow, and the appendices list the other controls.",
        count(model.controls.len(), "control"),
        counts.join(", "),
    ))];
    if score.not_met + score.partially_met == 0 {
        blocks.push(Block::paragraph("No control has been judged not met or partially met."));
    }
    for status in [Status::NotMet, Status::PartiallyMet, Status::Inherited, Status::NotApplicable] {
        let rows = having(model, status);
        if !rows.is_empty() {
            blocks.push(Block::Heading(format!("{} ({})", status.label(), rows.len())));
            blocks.push(table(model, &rows));
        }
    }
    blocks
}

pub(super) fn met(model: &Model) -> Vec<Block> {
    per_domain(model, having(model, Status::Met))
}

pub(super) fn unjudged(model: &Model) -> Vec<Block> {
    let rows = model.controls.iter().copied().filter(|row| !row.status.is_judged());
    let mut blocks = per_domain(model, rows.collect());
    if !blocks.is_empty() {
        let text = "A passage here is the nearest that search found, and proves nothing until \
                    somebody has judged it. The workbook holds the other candidates.";
        blocks.insert(0, Block::paragraph(text));
    }
    blocks
}

fn having<'a>(model: &Model<'a>, status: Status) -> Vec<&'a GapRow> {
    model.controls.iter().copied().filter(|row| row.status == status).collect()
}

fn per_domain(model: &Model, rows: Vec<&GapRow>) -> Vec<Block> {
    (by_domain(rows).into_iter())
        .flat_map(|(domain, rows)| {
            [Block::Heading(format!("{domain} ({})", rows.len())), table(model, &rows)]
        })
        .collect()
}

fn table(model: &Model, rows: &[&GapRow]) -> Block {
    let rows = rows.iter().map(|row| {
        let is_gap = matches!(row.status, Status::NotMet | Status::PartiallyMet);
        let control = Cell::strong(&row.id)
            .and(Style::Plain, &row.title)
            .all(Style::Muted, is_gap.then(|| model.description(&row.id)));
        [control, Cell::badge(row.status), basis(model, row)]
    });
    Block::table([("Control", 24), ("Status", 20), ("Basis and evidence", 56)], rows)
}

/// Why the requirements that map to a control are excluded.
fn exclusions(model: &Model, row: &GapRow) -> Vec<String> {
    (model.frameworks.iter().flat_map(|framework| &framework.requirements))
        .filter(|it| it.is_excluded() && it.soa.controls.contains(&row.id))
        .map(|it| format!("{}: {}", it.soa.id, it.soa.justification))
        .collect()
}

fn basis(model: &Model, row: &GapRow) -> Cell {
    let provider = row.provider.iter().map(|provider| format!("Operated by {provider}"));
    let cell = Cell::default().all(Style::Strong, provider);
    let cell = match &row.decision {
        Some(decision) => cell.and(Style::Plain, &decision.reason).and(
            Style::Muted,
            format!(
                "Decided by {}. Agent's proposal: {}. {}",
                decided_by(decision),
                proposal(row),
                // Before a judgement, the rationale says only what the status does.
                if row.proposed.is_some_and(Status::is_judged) { &row.rationale } else { "" },
            ),
        ),
        None if row.excluded => {
            cell.and(Style::Plain, &row.rationale).all(Style::Muted, exclusions(model, row))
        }
        None if row.status.is_judged() => cell
            .and(Style::Plain, &row.rationale)
            .and(Style::Muted, "Proposed by an agent. No person decided this row."),
        None if row.citations.is_empty() => cell.and(Style::Muted, &row.rationale),
        None => cell,
    };
    let shown = match row.status {
        Status::NotApplicable => 0,
        _ if row.unjudged() && row.decision.is_none() => 1,
        _ => row.citations.len(),
    };
    let remediation = row.remediation.iter().filter(|_| !row.status.is_satisfied());
    let cell = cell
        .all(Style::Muted, gone_stale(row))
        .all(Style::Plain, reviewer_notes(row))
        .all(Style::Plain, remediation.map(|action| format!("Suggested action: {action}")));
    row.citations.iter().take(shown).fold(cell, |cell, citation| {
        cell.and(Style::Quote, &citation.quote).and(Style::Muted, source(citation))
    })
}
