//! The scope, the words for the results, and the documents that were read.

use attesta_domain::{
    artifact::{DocumentRow, DocumentStatus, Grade, Status},
    assessment::Standing,
    count,
    words::capitalized,
};

use super::{Block, Cell, Style};
use crate::{
    model::{LONGEST_TITLE, Model},
    palette::Tone,
    phrases::attributed,
    text::{day, label},
};

/// A longer list of documents is left to the working papers.
const MOST_NAMED: usize = 60;

pub(super) fn scope(model: &Model) -> Vec<Block> {
    let scope = &model.dossier.scope;
    let mut facts = vec![("In scope", model.scope().into())];
    if !scope.without.is_empty() {
        let absences: Vec<_> = scope.without.iter().map(|facet| facet.absence()).collect();
        facts.push(("Stated limits", format!("The organization {}.", absences.join(", and "))));
    }
    facts.push(model.time_covered());
    let kept: Vec<_> = model.documents.iter().filter(|row| !model.is_erased(row)).collect();
    let with = |status| kept.iter().filter(move |row| row.status == status);
    let unreadable: Vec<_> = with(DocumentStatus::Unreadable).collect();
    if model.dossier.documents.is_some() {
        let documents = format!(
            "{} provided: {} read, {}, {} unreadable",
            kept.len(),
            with(DocumentStatus::Read).count(),
            count(with(DocumentStatus::Duplicate).count(), "duplicate"),
            unreadable.len(),
        );
        facts.push(("Documents", documents));
    }
    let mut blocks = if model.narrates("scope") { Vec::new() } else { vec![Block::Facts(facts)] };
    let read: Vec<_> = with(DocumentStatus::Read)
        .map(|row| {
            match row.title.as_deref().filter(|it| (1..=LONGEST_TITLE).contains(&it.len())) {
                Some(title) => format!("{title} ({})", row.name),
                None => row.name.clone(),
            }
        })
        .collect();
    if (1..=MOST_NAMED).contains(&read.len()) {
        blocks.push(Block::Facts(vec![("Documents read", read.join("; "))]));
    }
    if !unreadable.is_empty() {
        let rows = unreadable.iter().map(|row| [Cell::strong(&row.name), remarks(row)]);
        blocks.extend([
            Block::heading("Unreadable documents, which may hold missing evidence"),
            Block::table([("Document", 40), ("Why", 60)], rows),
        ]);
    }
    blocks.extend(set_aside(model));
    blocks
}

fn set_aside(model: &Model) -> Vec<Block> {
    let rows = model.dossier.set_aside.iter().map(|it| {
        let was_used = model.documents.iter().any(|row| row.id == it.id);
        let (name, why) = match it.standing {
            Standing::Erased if was_used => {
                (None, "Erased after it was assessed. The findings stand, and its quotes are gone.")
            }
            Standing::Erased => (None, "Erased. No finding rests on it."),
            Standing::Deferred => (
                Some(&it.name),
                "It came late, and a reviewer deferred it. No finding rests on it.",
            ),
            _ => {
                (Some(&it.name), "It came late, and awaits a reviewer. No finding rests on it yet.")
            }
        };
        [Cell::strong(name.cloned().unwrap_or(format!("Document {}", it.id.0))), Cell::plain(why)]
    });
    match model.dossier.set_aside.is_empty() {
        true => Vec::new(),
        false => vec![
            Block::heading("Documents that were deferred or erased"),
            Block::table([("Document", 40), ("What became of it", 60)], rows),
        ],
    }
}

/// Only the words that this report uses, and that do not explain themselves.
pub(super) fn legend(model: &Model) -> Vec<Block> {
    let grades = [
        (
            Grade::Major,
            "A requirement is not addressed, or fails so widely that its purpose is not achieved.",
        ),
        (
            Grade::Minor,
            "A shortfall that needs correcting, and that the assessor did not grade as major.",
        ),
        (Grade::Observation, "A weakness or a chance to improve, which is worth attention."),
    ];
    let grades = (grades.into_iter())
        .filter(|(grade, _)| {
            model.is_graded() && model.findings.iter().any(|it| it.grade == *grade)
        })
        .map(|(grade, meaning)| {
            let name = capitalized(model.terms().finding(grade).one);
            [Cell::new(Style::Badge(grade.into()), name), Cell::plain(meaning)]
        });
    let statuses = [
        (
            Status::Inherited,
            "Operated by a named provider, which was not itself assessed. It counts as met.",
        ),
        (
            Status::RequiresValidation,
            "Nobody has judged it yet. It does not count as met, and is not a failure.",
        ),
        (
            Status::NotEvidenced,
            "Nothing was found to show it. It does not count as met, and is not a failure.",
        ),
        (
            Status::NotApplicable,
            "Out of scope for a stated reason. It leaves both sides of a score.",
        ),
    ];
    let statuses = (statuses.into_iter())
        .filter(|(status, _)| model.gaps().is_some_and(|it| it.to_conclude().0.count(*status) > 0))
        .map(|(status, meaning)| [Cell::badge(status), Cell::plain(meaning)]);
    let rows: Vec<_> = grades.chain(statuses).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    vec![
        Block::heading("How to read the results"),
        Block::table([("Term", 24), ("Meaning", 76)], rows),
    ]
}

pub(super) fn documents(model: &Model) -> Vec<Block> {
    if model.documents.is_empty() {
        return Vec::new();
    }
    let rows = model.documents.iter().map(|row| {
        let tone = match row.status {
            _ if model.is_erased(row) => Tone::Neutral,
            DocumentStatus::Read => Tone::Good,
            DocumentStatus::Duplicate => Tone::Neutral,
            DocumentStatus::Unreadable => Tone::Bad,
        };
        [
            Cell::plain(&row.name).all(Style::Muted, &row.title),
            Cell::new(Style::Badge(tone), model.document_status(row)),
            Cell::plain(row.kind.map(label).unwrap_or_default()),
            Cell::plain(row.date.map_or("Undated".into(), day)),
            remarks(row),
        ]
    });
    let columns = [("Document", 36), ("Status", 14), ("Kind", 12), ("Dated", 14), ("Remarks", 24)];
    vec![Block::table(columns, rows)]
}

fn remarks(row: &DocumentRow) -> Cell {
    Cell::default()
        .all(Style::Plain, row.reason.iter().chain(&row.flag))
        .all(Style::Muted, row.decision.iter().map(attributed))
}
