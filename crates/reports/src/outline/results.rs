//! Each framework's results, under the standard's own headings.

use attesta_domain::{
    artifact::{Decision, GapRow, Status},
    reporting::Terms,
    row::Findings,
    scoring::Score,
    words::capitalized,
};

use super::{Block, Cell, Style, Table};
use crate::{
    charts::Chart,
    groups::{Group, groups},
    model::{Framework, Model, kept},
    phrases::{fieldwork, readiness, unjudged},
    text::id_list,
};

const COLUMNS: [(&str, &[Status]); 4] = [
    ("Not met", &[Status::NotMet]),
    ("Partially met", &[Status::PartiallyMet]),
    ("Not evidenced", &[Status::NotEvidenced]),
    ("Requires validation", &[Status::RequiresValidation]),
];
const GROUP_SHARE: u32 = 22;
/// Wide enough for a column's heading.
const LEAST_SHARE: u32 = 13;

pub(super) fn results(model: &Model) -> Vec<Block> {
    let mut blocks = Vec::new();
    if model.gaps().is_some() && !model.is_graded() && !model.narrates("results") {
        blocks.push(Block::paragraph(
            "Requirements are scored by mapped controls. A requirement is met only when all of its \
             applicable controls are met or inherited, and otherwise takes the status of the weakest.",
        ));
    }
    for framework in model.frameworks.iter().filter(|it| !it.requirements.is_empty()) {
        blocks.extend((model.frameworks.len() > 1).then(|| Block::heading(framework.name)));
        blocks.extend(result(model, framework));
    }
    blocks.extend(failed_tests(model));
    blocks.extend(mapped_controls(model));
    blocks
}

fn result(model: &Model, framework: &Framework) -> Vec<Block> {
    let (terms, all) = (Terms::of(framework.id), &framework.requirements);
    let noun = terms.requirement();
    let mut blocks = match &framework.score {
        None => vec![Block::Paragraph(format!(
            "The scope lists {}, and {} of them apply.",
            noun.count(all.len()),
            all.iter().filter(|row| !row.is_excluded()).count(),
        ))],
        Some(score) => {
            let (groups, heading) = (groups(model, framework), heading(terms));
            let scores =
                groups.iter().map(|it| (&*it.name, it.rows.iter().map(|row| row.status).collect()));
            let title =
                format!("{} met or inherited: {}", capitalized(noun.many), readiness(score));
            let mut blocks = vec![Block::Chart(Chart::scores(&title, scores.collect()))];
            match by_sides(&groups) {
                Some(table) => blocks.push(table),
                None => blocks.extend(
                    by_status(heading, &groups, score).into_iter().chain(met(model, &groups)),
                ),
            }
            blocks
        }
    };
    let reasons = all.iter().filter_map(|row| match row.result {
        _ if row.is_excluded() => {
            Some((&*row.soa.id, Status::NotApplicable, row.soa.grounds().into()))
        }
        Some(result) if result.decision.is_some() || result.is_control => set_apart(result),
        _ => None,
    });
    blocks.extend(exceptions(
        if terms == Terms::Iso27001 { "Control" } else { "Reference" },
        reasons,
    ));
    blocks
}

fn heading(terms: Terms) -> &'static str {
    match terms {
        Terms::Iso27001 => "Clause or theme",
        Terms::Soc2 => "Series",
        Terms::Csf => "Category",
        Terms::Plain => "Group",
    }
}

/// A finding names what falls short, so this names what does not.
fn met(model: &Model, groups: &[Group]) -> Option<Block> {
    let findings = Findings::new(model.gaps());
    let rows = groups.iter().flat_map(|it| &it.rows).filter(|row| row.status.is_satisfied());
    let lines: Vec<_> = rows
        .map(|row| {
            let title = if row.title == row.id { "" } else { &row.title };
            let documents = model.documents_of(kept(row, &findings)).into_iter().map(String::from);
            let work = row.notes.iter().filter_map(|it| Some(it.fieldwork.as_ref()?.describe()));
            let provider = row.provider.iter().map(|it| format!("Inherited from {it}"));
            let basis = provider.chain(documents).chain(work).collect::<Vec<_>>().join("; ");
            let basis = match (&*basis, &row.decision) {
                ("", Some(_)) => "The assessor's judgement",
                ("", None) if model.is_graded() => "An agent's proposal",
                ("", None) => "Its mapped controls",
                (basis, _) => basis,
            };
            let in_design =
                (model.is_graded() && !model.is_as_at_a_day() && row.status == Status::Met)
                    && row.operation.is_none()
                    && !row.is_shown_operating();
            let basis = format!("{basis}{}", if in_design { " (met in design)" } else { "" });
            [Cell::plain(format!("{} {title}", row.id).trim()), Cell::new(Style::Muted, basis)]
        })
        .collect();
    (!lines.is_empty()).then(|| Block::table([("Met or inherited", 58), ("Basis", 42)], lines))
}

/// The id of every applicable row that is not met, in a column for each status that any has.
fn by_status(heading: &'static str, groups: &[Group], score: &Score) -> Option<Block> {
    let size = |statuses: &[Status]| statuses.iter().map(|it| score.count(*it)).sum::<u32>();
    let used: Vec<_> = COLUMNS.into_iter().filter(|(_, statuses)| size(statuses) > 0).collect();
    if used.is_empty() {
        return None;
    }
    let ids = |group: &Group, statuses: &[Status]| {
        let rows = group.rows.iter().filter(|row| statuses.contains(&row.status));
        Cell::plain(rows.map(|row| &*row.id).collect::<Vec<_>>().join(", "))
    };
    if let [only] = groups {
        let rows = used.iter().map(|(name, it)| [Cell::strong(name), ids(only, it)]);
        return Some(Block::table(
            [("Status", GROUP_SHARE), ("References", 100 - GROUP_SHARE)],
            rows,
        ));
    }
    let spare = 100 - GROUP_SHARE - LEAST_SHARE * used.len() as u32;
    let shares = used
        .iter()
        .map(|(name, it)| (*name, LEAST_SHARE + spare * size(it) / (score.applicable - score.met)));
    let mut columns: Vec<_> = shares.collect();
    columns.insert(0, (heading, 100 - columns.iter().map(|it| it.1).sum::<u32>()));
    let is_listed = |status: Status| status != Status::NotApplicable && !status.is_satisfied();
    let has_any = |group: &&Group| group.rows.iter().any(|row| is_listed(row.status));
    let rows = groups.iter().filter(has_any).map(|group| {
        let ids = used.iter().map(|(_, statuses)| ids(group, statuses));
        [Cell::strong(&group.name)].into_iter().chain(ids).collect()
    });
    Some(Block::Table(Table { columns, rows: rows.collect() }))
}

/// Where the engagement asks for both, each row has a line of its own.
fn by_sides(groups: &[Group]) -> Option<Block> {
    let rows = groups.iter().flat_map(|group| &group.rows);
    let rows: Vec<_> =
        rows.filter(|row| row.tests_operation && row.status != Status::NotApplicable).collect();
    let side = |side: Option<Status>| match side {
        Some(Status::NotEvidenced) => Cell::plain("Not tested"),
        Some(status) => Cell::plain(status.label()),
        None => Cell::plain("Not concluded"),
    };
    let lines = rows.iter().map(|row| {
        let name = Cell::plain(format!("{} {}", row.id, row.title));
        [name, side(row.design), side(row.operation), Cell::badge(row.status)]
    });
    let columns = [("Criterion", 46), ("Design", 17), ("Operation", 17), ("Conclusion", 20)];
    (!rows.is_empty()).then(|| Block::table(columns, lines))
}

/// Those on rows that are no finding, which would otherwise be printed nowhere.
fn failed_tests(model: &Model) -> Option<Block> {
    let gaps = model.gaps()?;
    let rows = gaps.controls.iter().chain(gaps.direct().map(|row| &row.finding));
    let has_failed =
        |note: &Decision| note.fieldwork.as_ref().is_some_and(|it| it.exceptions > Some(0));
    let rows = rows.filter(|row| row.graded().is_none() && row.notes.iter().any(has_failed));
    let lines: Vec<_> = rows
        .map(|row| {
            let work = Cell::default().all(Style::Plain, fieldwork(row));
            [Cell::plain(format!("{} {}", row.id, row.title)), Cell::badge(row.status), work]
        })
        .collect();
    let columns = [("Exceptions that are no finding", 30), ("Status", 19), ("Fieldwork", 51)];
    (!lines.is_empty()).then(|| Block::table(columns, lines))
}

/// An id, its status and the grounds for it.
type Exception<'a> = (&'a str, Status, String);

fn set_apart(row: &GapRow) -> Option<Exception<'_>> {
    let provider = row.provider.iter().map(|it| format!("Operated by {it}. "));
    let grounds = provider.chain([row.statement().into()]).collect();
    matches!(row.status, Status::Inherited | Status::NotApplicable)
        .then_some((&row.id, row.status, grounds))
}

/// Rows that have the same grounds share a line.
fn exceptions<'a>(
    heading: &'static str,
    rows: impl Iterator<Item = Exception<'a>>,
) -> Option<Block> {
    let mut lines = Vec::<(Vec<&str>, Status, String)>::new();
    for (id, status, grounds) in rows {
        match lines.iter_mut().find(|it| it.1 == status && it.2 == grounds) {
            Some(line) => line.0.push(id),
            None => lines.push((vec![id], status, grounds)),
        }
    }
    let rows = (lines.iter()).map(|(ids, status, grounds)| {
        [Cell::plain(ids.join(", ")), Cell::badge(*status), Cell::plain(grounds)]
    });
    (!lines.is_empty())
        .then(|| Block::table([(heading, 26), ("Status", 19), ("Grounds", 55)], rows))
}

fn mapped_controls(model: &Model) -> Vec<Block> {
    let Some(gaps) = model.gaps().filter(|it| it.has_mapped_controls()) else { return Vec::new() };
    let score = gaps.score;
    let mut blocks = match model.is_graded() {
        false => vec![Block::heading("Controls"), Block::Chart(Chart::domains(gaps))],
        true if score.without_verdict() == score.applicable => Vec::new(),
        true if model.narrates("results") => Vec::new(),
        true => vec![Block::Paragraph(format!(
            "The mapped controls are only an indication: {} are met or inherited, with {}.",
            readiness(&score),
            unjudged(&score),
        ))],
    };
    let own = model.controls.iter().filter(|row| !row.excluded).filter_map(|row| set_apart(row));
    blocks.extend(exceptions("Mapped control", own));
    let rows =
        model.frameworks.iter().flat_map(|it| it.requirements.iter().map(|row| (it.name, row.soa)));
    let added: Vec<_> = (rows.filter(|(_, row)| !row.added_controls.is_empty()))
        .map(|(name, row)| {
            [
                Cell::strong(&row.id).and(Style::Muted, name),
                Cell::plain(id_list(&row.added_controls)),
            ]
        })
        .collect();
    if !added.is_empty() {
        let columns = [
            ("Requirement", 28),
            ("Controls added by the assessor, which are no official mapping", 72),
        ];
        blocks.push(Block::table(columns, added));
    }
    blocks
}
