//! The findings, worst first, each with all that its owner needs.

use attesta_domain::{
    artifact::{Citation, Documented, GapRow, PoamItem, REQUIRED_INFORMATION, Shortfall, Status},
    content::ERASED,
    words::capitalized,
};

use super::{Block, Cell, Style};
use crate::{
    model::Model,
    phrases::{fieldwork, gone_stale, sides},
    quotes::{cited, quoted},
    text::{day, label, shortened},
};

/// Of the quotes that were only left on a row. Every one that is chosen or against is printed.
const MOST_LEFT: usize = 2;
const LONGEST_QUOTE: usize = 420;

pub(super) fn findings(model: &Model) -> Vec<Block> {
    if model.gaps().is_some() && model.findings.is_empty() {
        return vec![Block::paragraph("Nothing has been judged not met or partially met.")];
    }
    let numbered = model.planned().zip(1..);
    numbered
        .flat_map(|((finding, item), number)| {
            let GapRow { id, title, .. } = finding.row;
            let title = if title == id { "" } else { title };
            [
                Block::heading(format!("Finding {number}: {id} {title}").trim()),
                record(model, finding, item),
            ]
        })
        .collect()
}

fn record(model: &Model, finding: &Shortfall, item: Option<&PoamItem>) -> Block {
    let rows = || [finding.row].into_iter().chain(under(finding));
    let (heading, evidence) = evidence(finding);
    // The reason for a bulk decision says nothing of this requirement, and its controls do.
    let repeats = |row: &GapRow| finding.row.statement().contains(row.statement());
    let is_adopted = under(finding).next().is_some()
        && (under(finding).all(repeats)
            && finding.row.statement().starts_with(&finding.controls[0].title)
            || finding.row.decision.as_ref().is_some_and(|it| it.bulk));
    let parts = [
        ("Conclusion", conclusion(model, finding)),
        ("Framework", framework(model, finding)),
        ("Requirement", requirement(model, finding)),
        ("Finding", if is_adopted { controls(finding) } else { statement(finding.row) }),
        ("Controls", if is_adopted { Cell::default() } else { controls(finding) }),
        (heading, evidence),
        ("Fieldwork", Cell::default().all(Style::Plain, rows().flat_map(fieldwork))),
        (
            "Root cause",
            Cell::default().all(Style::Plain, rows().filter_map(|row| row.root_cause.as_ref())),
        ),
        ("Corrective action", action(model, finding, item)),
    ];
    Block::Record(parts.into_iter().filter(|(_, cell)| !cell.0.is_empty()).collect())
}

/// The mapped controls that fall short under a requirement.
fn under<'a>(finding: &Shortfall<'a>) -> impl Iterator<Item = &'a GapRow> {
    let is_apart = finding.requirement.is_some_and(|row| !row.is_control);
    finding.controls.iter().copied().filter(move |_| is_apart)
}

fn conclusion(model: &Model, finding: &Shortfall) -> Cell {
    let row = finding.row;
    let cell = match model.is_graded() {
        true => {
            let grade = capitalized(model.terms_of(finding).finding(finding.grade).one);
            let words = format!("{grade} · {}", row.status.label());
            Cell::new(Style::Badge(finding.grade.into()), words)
        }
        false => Cell::badge(row.status),
    };
    cell.all(Style::Plain, sides(row))
}

fn requirement(model: &Model, finding: &Shortfall) -> Cell {
    let id = &finding.row.id;
    let Some(row) = finding.requirement else {
        let mapped = (model.frameworks.iter().flat_map(|it| &it.requirements))
            .filter(|it| !it.is_excluded() && it.soa.all_controls().any(|it| it == id))
            .map(|it| match it.soa.added_controls.contains(id) {
                true => format!("{} (added by the assessor)", it.soa.id),
                false => it.soa.id.clone(),
            });
        let mapped = mapped.collect::<Vec<_>>().join(", ");
        let mapped = (!mapped.is_empty()).then(|| format!("A control that bears on {mapped}"));
        return Cell::plain(model.description(id)).all(Style::Muted, mapped);
    };
    let asks = model.guide(&row.framework, id).map(|it| &*it.asks).filter(|it| !it.is_empty());
    let own = row.is_control.then(|| model.description(id));
    Cell::default().all(Style::Plain, asks.or(own))
}

fn framework(model: &Model, finding: &Shortfall) -> Cell {
    let row = finding.requirement.filter(|_| model.frameworks.len() > 1);
    let its = model.frameworks.iter().filter(|it| row.is_some_and(|row| row.framework == it.id));
    Cell::default().all(Style::Plain, its.map(|it| it.name))
}

fn statement(row: &GapRow) -> Cell {
    let proposed =
        row.decision.is_none().then_some("Proposed by an agent. No person decided this row.");
    Cell::plain(row.statement()).all(Style::Muted, proposed).all(Style::Muted, gone_stale(row))
}

fn controls(finding: &Shortfall) -> Cell {
    let lines = under(finding).map(|row| {
        let is_added = finding.requirement.is_some_and(|it| it.added_controls.contains(&row.id));
        let added = if is_added { " (added by the assessor)" } else { "" };
        let by = if row.decision.is_none() { ", as an agent proposes" } else { "" };
        let status = row.status.label().to_lowercase();
        format!("{} {}{added} is {status}{by}: {}", row.id, row.title, row.statement())
    });
    Cell::default().all(Style::Plain, lines)
}

/// A passage that was only left on the row may show what exists, and not what is wrong.
fn evidence(finding: &Shortfall) -> (&'static str, Cell) {
    let mut quotes = finding.evidence();
    quotes.retain(|it| it.quote != ERASED);
    quotes.sort_by_key(|it| !it.is_against());
    let is_chosen = |it: &&Citation| it.by.is_some() || it.is_against();
    let has_chosen = quotes.iter().any(is_chosen);
    if has_chosen {
        quotes.retain(is_chosen);
    } else {
        quotes.truncate(MOST_LEFT);
    }
    let required = REQUIRED_INFORMATION.iter().find(|(clause, _)| *clause == finding.row.id);
    let missing = (required.zip(finding.row.documentation()))
        .filter(|(_, documented)| *documented != Documented::Found)
        .map(|((_, name), documented)| format!("{name}: {}.", documented.label().to_lowercase()));
    let heading = if has_chosen || missing.is_some() { "Evidence" } else { "Passages read" };
    let is_absent = finding.row.mandatory && finding.row.status == Status::NotMet;
    if (missing.is_some() || is_absent) && !has_chosen {
        // What search offers for something that does not exist is on another subject.
        quotes.clear();
    }
    let cell = quotes.iter().fold(Cell::default().all(Style::Plain, missing), |cell, it| {
        cell.and(Style::Quote, shortened(&quoted(it), LONGEST_QUOTE)).and(Style::Muted, cited(it))
    });
    (heading, cell)
}

fn action(model: &Model, finding: &Shortfall, item: Option<&PoamItem>) -> Cell {
    let plan = item.map(|item| {
        let status = Some(item.status_on(model.written_on))
            .filter(|_| !item.is_outstanding_on(model.written_on));
        let status = status.map(|it| format!(" · {}", label(it))).unwrap_or_default();
        let (owner, due) = match item.is_only_suggested() {
            true => ("Suggested owner", "suggested date"),
            false => ("Owner", "due"),
        };
        format!("{owner}: {} · {due} {} · {}{status}", item.owner, day(item.due), item.id)
    });
    let is_left_out =
        item.is_none() && model.dossier.poam.is_some() && finding.row.status.falls_short();
    Cell::default()
        .all(Style::Plain, corrective_action(model, finding, item))
        .all(Style::Strong, plan)
        .all(Style::Muted, is_left_out.then(|| left_out(model, finding)))
}

fn left_out(model: &Model, finding: &Shortfall) -> String {
    let mut dropped = model.dossier.poam.iter().flat_map(|plan| &plan.body.dropped);
    match dropped.find(|item| finding.is_answered_by(item)).and_then(|item| item.decision.as_ref())
    {
        Some(decision) => format!("Left out of the plan: {}", decision.reason),
        None => "The plan has no item for this finding.".into(),
    }
}

/// The plan has the last word. Of an item that several findings share, each gets its own part.
pub(crate) fn corrective_action<'a>(
    model: &Model<'a>,
    finding: &Shortfall<'a>,
    item: Option<&'a PoamItem>,
) -> Option<&'a str> {
    let own = finding.row.corrective_action.as_deref();
    let Some(item) = item else { return own };
    let guide = finding.requirement.and_then(|row| model.guide(&row.framework, &row.id));
    let usual = guide.map(|it| &*it.remedy).filter(|it| !it.is_empty());
    if model.answered_by(item).len() < 2 {
        return Some(beyond_statement(finding, &item.action));
    }
    let (id, correction) = (format!("({})", finding.row.id), finding.correction());
    let line_with = |words: &str| item.action.lines().find(|line| line.contains(words));
    let line = || line_with(&id).or_else(|| line_with(correction.as_ref()?));
    let part = own.or(usual).filter(|it| item.action.contains(it));
    Some(part.or_else(|| Some(beyond_statement(finding, line()?))).unwrap_or(&item.action))
}

/// The statement stands just above the action, which need not repeat it if it says more.
pub(super) fn beyond_statement<'a>(finding: &Shortfall, action: &'a str) -> &'a str {
    let rest = finding.correction().and_then(|it| action.strip_prefix(&it));
    let rest = rest.map(|it| it.trim_start_matches(['.', ' ', '\n']));
    rest.filter(|it| !it.is_empty()).unwrap_or(action)
}
