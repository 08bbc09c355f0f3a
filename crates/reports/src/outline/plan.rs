//! Where the organization stands against its targets, and what it should do next.

use attesta_domain::{
    artifact::{HIGHEST_LEVEL, PoamItem},
    count,
};

use super::{Block, Cell, Style};
use crate::{
    charts::Chart,
    model::{Model, is_overdue},
    palette::Tone,
    phrases::{attributed, closed_with, decided_by, gone_stale, progress},
    text::{day, id_list, label},
};

pub(super) fn maturity(model: &Model) -> Vec<Block> {
    let Some(maturity) = &model.dossier.maturity else { return Vec::new() };
    let rated: Vec<_> =
        model.maturity.iter().filter_map(|row| Some((row.level?, row.target))).collect();
    let explanation = Block::Paragraph(format!(
        "Maturity runs from 0 to {HIGHEST_LEVEL}, against the catalog's own criteria. Policy alone \
         supports 2 at most, and 4 or 5 needs measurements. A control that nobody has judged is \
         unrated, not 0. Rated: {} of {}, of which {} below target.",
        rated.len(),
        count(model.maturity.len(), "control"),
        rated.iter().filter(|(level, target)| level < target).count(),
    ));
    let mut blocks = if model.narrates("maturity") { Vec::new() } else { vec![explanation] };
    if !rated.is_empty() {
        blocks.push(Block::Chart(Chart::maturity(&maturity.body)));
    }
    blocks
}

pub(super) fn ratings(model: &Model) -> Vec<Block> {
    let rows: Vec<_> = (model.maturity.iter())
        .filter_map(|row| {
            let level = row.level?;
            let tone = if level < row.target { Tone::Caution } else { Tone::Good };
            let basis = match &row.decision {
                None => Cell::plain(&row.rationale).all(Style::Muted, gone_stale(*row)),
                Some(decision) => {
                    let proposed = row.proposed.map_or("unrated".into(), |it| it.to_string());
                    let by = decided_by(decision);
                    Cell::plain(&decision.reason).and(
                        Style::Muted,
                        format!("Decided by {by}. Agent's proposal: {proposed}."),
                    )
                }
            };
            let control = Cell::strong(&row.id).and(Style::Plain, &row.title);
            Some([control, Cell::new(Style::Badge(tone), level), Cell::plain(row.target), basis])
        })
        .collect();
    if rows.is_empty() {
        return Vec::new();
    }
    vec![Block::table([("Control", 30), ("Level", 9), ("Target", 9), ("Basis", 52)], rows)]
}

pub(super) fn poam(model: &Model) -> Vec<Block> {
    let Some(poam) = &model.dossier.poam else { return Vec::new() };
    if model.items.is_empty() {
        return vec![Block::paragraph("The plan has no items.")];
    }
    let worked_on: Vec<_> = model.items.iter().filter(|item| !item.progress.is_empty()).collect();
    let mut blocks = vec![Block::Paragraph(format!(
        "The plan has {}, shown {}. An accepted risk stays a gap, and is open again once its \
         acceptance expires.",
        count(model.items.len(), "item"),
        match worked_on.is_empty() {
            true => format!("as they stand on {}", day(model.today)),
            false =>
                "as they were approved. The timeline and the last table give the progress since"
                    .into(),
        },
    ))];
    let timeline = Chart::timeline(&poam.body, model.today);
    if !timeline.bars.is_empty() {
        blocks.push(Block::Chart(timeline));
    }
    for items in model.items.chunk_by(|left, right| left.severity == right.severity) {
        let severity = label(items[0].severity);
        blocks.push(Block::Heading(format!("{severity} severity ({})", items.len())));
        blocks.push(Block::table(
            [("Item", 25), ("Weakness and action", 55), ("Status", 20)],
            items.iter().map(|item| row(model, item)),
        ));
    }
    if !worked_on.is_empty() {
        blocks.push(Block::Heading(format!("Progress since the close, on {}", day(model.today))));
        blocks.push(Block::paragraph(
            "People recorded this after the last approval, which does not cover it.",
        ));
        let rows = worked_on.into_iter().map(|item| {
            let (name, now) =
                (Cell::strong(&item.id).and(Style::Plain, &item.title), item.current());
            let record = Cell::default().all(Style::Plain, item.progress.iter().map(progress));
            [name, record, state(model, &now, true)]
        });
        blocks.push(Block::table([("Item", 25), ("Record", 55), ("Now", 20)], rows));
    }
    blocks
}

fn state(model: &Model, item: &PoamItem, is_now: bool) -> Cell {
    let on = if is_now { model.today } else { model.written_on };
    Cell::badge(item.status_on(on))
        .all(Style::Badge(Tone::Bad), is_overdue(item, on).then_some("Overdue"))
        .and(Style::Plain, format!("Due {}", day(item.due)))
        .and(Style::Plain, &item.owner)
}

fn row(model: &Model, item: &PoamItem) -> [Cell; 3] {
    let milestones = item.milestones.iter().map(|it| format!("By {}: {}", day(it.due), it.title));
    let expected = (!item.expected_evidence.is_empty())
        .then(|| format!("Expected evidence: {}", item.expected_evidence.join("; ")));
    let closing = closed_with(&item.closing_evidence, &item.attachments);
    let acceptance = model.acceptance(item);
    // An acceptance already quotes the reason that was given with it.
    let decision = (item.decision.iter())
        .filter(|it| !acceptance.as_ref().is_some_and(|text| text.ends_with(&it.reason)));
    [
        Cell::strong(&item.id)
            .and(Style::Plain, &item.title)
            .and(Style::Muted, id_list(&item.controls)),
        Cell::plain(&item.weakness)
            .and(Style::Plain, format!("Action: {}", item.action))
            .all(Style::Muted, milestones.chain(expected))
            .all(Style::Muted, decision.map(attributed).chain(gone_stale(item)))
            .all(Style::Strong, acceptance.into_iter().chain(closing)),
        state(model, item, item.progress.is_empty())
            .and(Style::Muted, label(item.kind))
            .all(Style::Strong, item.progress.first().map(|_| "See its progress below")),
    ]
}

pub(super) fn requests(model: &Model) -> Vec<Block> {
    if model.requests.is_empty() {
        return Vec::new();
    }
    let rows = model.requests.iter().map(|request| {
        [
            Cell::strong(&request.id).and(Style::Muted, &request.domain),
            Cell::plain(&request.title).and(Style::Muted, &request.description),
            Cell::plain(id_list(&request.controls)),
        ]
    });
    vec![
        Block::Paragraph(format!(
            "The evidence analysis lists {} to ask for.",
            count(model.requests.len(), "item")
        )),
        Block::table([("Request", 25), ("What to provide", 52), ("Controls", 23)], rows),
    ]
}
