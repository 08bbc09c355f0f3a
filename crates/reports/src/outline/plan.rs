//! Where the organization stands against its targets, and what it should do next.

use attesta_domain::{
    artifact::{ActionKind, GapRow, HIGHEST_LEVEL, PoamItem},
    count,
};

use super::{
    Block, Cell, Style,
    findings::{beyond_statement, corrective_action},
};
use crate::{
    charts::Chart,
    groups::groups,
    model::{Model, is_overdue},
    palette::Tone,
    phrases::{attributed, closed_with, decided_by, gone_stale, needed_for, progress},
    text::{day, id_list},
};

pub(super) fn maturity(model: &Model) -> Vec<Block> {
    let Some(maturity) = &model.dossier.maturity else { return Vec::new() };
    let rated: Vec<_> =
        model.maturity.iter().filter_map(|row| Some((row.level?, row.target))).collect();
    if rated.is_empty() && !model.narrates("maturity") {
        return Vec::new();
    }
    let explanation = Block::Paragraph(format!(
        "Maturity runs from 0 to {HIGHEST_LEVEL}, against the catalog's own criteria. Policy alone \
         supports 2 at most, and 4 or 5 needs measurements. What nobody has judged is \
         unrated, not 0. Rated: {} of {}, of which {} below target.",
        rated.len(),
        model.control().count(model.maturity.len()),
        rated.iter().filter(|(level, target)| level < target).count(),
    ));
    let mut blocks = if model.narrates("maturity") { Vec::new() } else { vec![explanation] };
    if !rated.is_empty() {
        blocks.push(Block::Chart(in_the_standards_order(model, Chart::maturity(&maturity.body))));
    }
    blocks
}

/// Where the rated rows are the requirements themselves, their domains are the standard's headings.
fn in_the_standards_order(model: &Model, mut chart: Chart) -> Chart {
    if model.gaps().is_some_and(|gaps| !gaps.has_mapped_controls()) {
        let groups: Vec<_> = model.frameworks.iter().flat_map(|it| groups(model, it)).collect();
        let place = |label: &str| groups.iter().position(|group| group.key == label);
        chart.bars.sort_by_key(|bar| place(&bar.label));
        for bar in &mut chart.bars {
            if let Some(at) = place(&bar.label) {
                bar.label.clone_from(&groups[at].name);
            }
        }
        chart.title = "Maturity against target".into();
    }
    chart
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
    vec![Block::table([("Subject", 30), ("Level", 9), ("Target", 9), ("Basis", 52)], rows)]
}

pub(super) fn poam(model: &Model) -> Vec<Block> {
    if model.dossier.poam.is_none() {
        return Vec::new();
    }
    if model.items.is_empty() {
        return vec![Block::paragraph("The plan has no items.")];
    }
    let worked_on: Vec<_> = model.items.iter().filter(|item| !item.progress.is_empty()).collect();
    let mut blocks = vec![Block::Paragraph(format!(
        "The plan has {}, the most pressing first, shown {}.",
        count(model.items.len(), "item"),
        match worked_on.is_empty() {
            true => format!("as they stand on {}", day(model.today)),
            false => "as they were approved. The last table gives the progress since".into(),
        },
    ))];
    blocks.extend(model.items.iter().any(|it| only_asks(it)).then(|| {
        Block::paragraph(
            "To collect evidence is to send the assessor the documents that exist and any records \
             from the audit period, or to say that there are none.",
        )
    }));
    let mut items = model.items.clone();
    items.sort_by_cached_key(|it| {
        (it.severity, it.due, model.answered_by(it).first().map_or(usize::MAX, |it| it.0))
    });
    blocks.push(Block::table(
        [("Item", 27), ("Milestones and evidence", 56), ("Status", 17)],
        items.iter().map(|item| row(model, item)),
    ));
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

/// Its action and its one milestone are the same as those of every item of its kind.
fn only_asks(item: &PoamItem) -> bool {
    item.kind == ActionKind::CollectEvidence
        && item.decision.is_none()
        && item.milestones.len() == 1
        && item.action.starts_with("Supply what there is")
        && item.action.lines().count() == 1
}

fn state(model: &Model, item: &PoamItem, is_now: bool) -> Cell {
    let on = if is_now { model.today } else { model.written_on };
    Cell::badge(item.status_on(on))
        .all(Style::Badge(Tone::Bad), is_overdue(item, on).then_some("Overdue"))
        .and(Style::Plain, format!("Due {}", day(item.due)))
        .and(Style::Plain, &item.owner)
        .all(
            Style::Muted,
            (item.is_only_suggested() && item.progress.is_empty())
                .then_some("Owner and date suggested"),
        )
}

/// A finding gives its own action, so the item says only what none of them has.
fn row(model: &Model, item: &PoamItem) -> [Cell; 3] {
    let findings = model.answered_by(item);
    let numbers: Vec<_> = findings.iter().map(|(number, _)| number.to_string()).collect();
    let answers = match &numbers[..] {
        [] if item.controls.iter().all(|id| item.weakness.contains(id)) => String::new(),
        [] => id_list(&item.controls),
        [only] => format!("Finding {only}"),
        all => format!("Findings {}", all.join(", ")),
    };
    let said: Vec<_> =
        findings.iter().filter_map(|(_, it)| corrective_action(model, it, Some(item))).collect();
    let is_said = |line: &str| said.iter().any(|it| it.contains(line.trim_end_matches('.')));
    let action = item.action.lines().filter(|line| {
        !is_said(line) && !findings.iter().any(|(_, it)| is_said(beyond_statement(it, line)))
    });
    let is_in_a_step = |stated: &String| {
        item.milestones.iter().any(|it| it.title.contains(stated.trim_end_matches('.')))
    };
    // An accepted suggestion names the same points as the milestones do.
    let is_own = |row: &GapRow| row.statement() != row.suggested_because;
    let found = findings.first().filter(|(_, it)| is_own(it.row)).and_then(|(_, it)| it.stated());
    let found = found.filter(|it| findings.len() == 1 && !is_in_a_step(it));
    let milestones = item.milestones.iter().map(|it| format!("{}: {}", day(it.due), it.title));
    let expected = (!item.expected_evidence.is_empty())
        .then(|| format!("To show: {}", item.expected_evidence.join("; ")));
    let closing = closed_with(&item.closing_evidence, &item.attachments);
    let name = [&*item.id, &answers, &format!("{} severity", item.severity)].map(String::from);
    let name: Vec<_> = name.into_iter().filter(|it| !it.is_empty()).collect();
    [
        Cell::strong(&item.title).all(Style::Plain, found).and(Style::Muted, name.join(" · ")),
        Cell::default()
            .all(Style::Plain, findings.is_empty().then_some(&item.weakness))
            .all(
                Style::Plain,
                action.map(String::from).chain(milestones).filter(|_| !only_asks(item)),
            )
            .all(Style::Muted, expected.into_iter().chain(gone_stale(item)))
            .all(Style::Strong, model.acceptance(item).into_iter().chain(closing)),
        state(model, item, item.progress.is_empty())
            .all(Style::Strong, item.progress.first().map(|_| "See its progress below")),
    ]
}

/// The plan's timeline, and why people changed it.
pub(super) fn changes(model: &Model) -> Vec<Block> {
    let Some(poam) = &model.dossier.poam else { return Vec::new() };
    let timeline = Some(Chart::timeline(&poam.body, model.today)).filter(|it| !it.bars.is_empty());
    let rows: Vec<_> = (model.items.iter().copied().chain(&poam.body.dropped))
        .filter_map(|item| {
            let merged = item.merged_into.iter().map(|other| format!("Merged into {other}"));
            Some([
                Cell::strong(&item.id).and(Style::Plain, &item.title),
                Cell::badge(item.status_on(model.today)).all(Style::Muted, merged),
                Cell::plain(attributed(item.decision.as_ref()?)),
            ])
        })
        .collect();
    let decided = (!rows.is_empty())
        .then(|| Block::table([("Item", 30), ("As approved", 20), ("Decision", 50)], rows));
    timeline.map(Block::Chart).into_iter().chain(decided).collect()
}

pub(super) fn requests(model: &Model) -> Vec<Block> {
    if model.requests.is_empty() {
        return Vec::new();
    }
    let rows = model.requests.iter().map(|request| {
        [
            Cell::strong(&request.id).and(Style::Muted, &request.domain),
            Cell::plain(&request.title).and(Style::Muted, &request.description),
            Cell::new(Style::Muted, needed_for(request)),
        ]
    });
    vec![
        Block::Paragraph(format!(
            "The evidence analysis lists {} to ask for.",
            count(model.requests.len(), "item")
        )),
        Block::table([("Request", 20), ("What to provide", 50), ("For", 30)], rows),
    ]
}
