//! The first page, the scope, and the documents that were read.

use attesta_domain::{
    artifact::{DocumentRow, DocumentStatus, PoamItem, Severity, Status},
    assessment::Standing,
    count,
    scoring::Score,
};
use chrono::NaiveDate;

use super::{Block, Cell, Figure, Style};
use crate::{
    charts::Chart,
    model::{Model, is_overdue},
    palette::Tone,
    phrases::{attributed, unjudged},
    text::{day, label},
};

pub(super) fn summary(model: &Model) -> Vec<Block> {
    let Some(gaps) = &model.dossier.gaps else {
        return vec![Block::paragraph(
            "The assessment has not reached its gap analysis, so there are no findings or scores yet.",
        )];
    };
    let score = gaps.body.score;
    let mut figures = vec![figure("All controls", "controls", &score)];
    figures.extend((model.frameworks.iter()).filter_map(|framework| {
        Some(figure(framework.name, "requirements", framework.score.as_ref()?))
    }));
    if let Some(poam) = &model.dossier.poam {
        let (then, today) = (model.written_on, model.today);
        figures.extend(match model.plan_has_moved() {
            false => vec![actions("Outstanding actions".into(), &poam.body.items, today)],
            true => vec![
                actions(
                    format!("Outstanding as reported on {}", day(then)),
                    &poam.body.items,
                    then,
                ),
                actions(
                    format!("Outstanding since, on {}", day(today)),
                    &poam.body.current().items,
                    today,
                ),
            ],
        });
    }
    let mut blocks = vec![Block::Figures(figures)];
    if score.unjudged() > 0 && !model.narrates("summary") {
        blocks.push(Block::Notice(format!(
            "{} of {} applicable controls have no judgement ({}). They are not failures, but they \
             do not count as met, so every score here is a lower bound.",
            score.unjudged(),
            score.applicable,
            unjudged(&score),
        )));
    }

    blocks.push(Block::Chart(Chart::domains(&gaps.body)));
    blocks
}

fn figure(name: &str, noun: &str, score: &Score) -> Figure {
    let value = match score.percent() {
        None => "None apply".into(),
        Some(_) if score.unjudged() == score.applicable => "Not judged".into(),
        Some(percent) => format!("{percent}%"),
    };
    let (met, applicable, unjudged) = (score.met, score.applicable, unjudged(score));
    let detail = format!("{met} of {applicable} applicable {noun} met or inherited; {unjudged}");
    Figure { value, label: name.into(), detail }
}

fn actions(label: String, items: &[PoamItem], on: NaiveDate) -> Figure {
    let open: Vec<_> = items.iter().filter(|item| item.is_outstanding_on(on)).collect();
    let high = open.iter().filter(|item| item.severity == Severity::High).count();
    let overdue = open.iter().filter(|item| is_overdue(item, on)).count();
    let detail =
        format!("of {} in the plan; {high} of high severity, {overdue} overdue", items.len());
    Figure { value: open.len().to_string(), label, detail }
}

pub(super) fn scope(model: &Model) -> Vec<Block> {
    let scope = &model.dossier.scope;
    let mut facts = vec![("In scope", model.scope().into())];
    if !scope.without.is_empty() {
        let absences: Vec<_> = scope.without.iter().map(|facet| facet.absence()).collect();
        facts.push(("Stated limits", format!("The organization {}.", absences.join(", and "))));
    }
    facts.push(("Audit period", model.period()));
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
    if !unreadable.is_empty() {
        let rows = unreadable.iter().map(|row| [Cell::strong(&row.name), remarks(row)]);
        blocks.extend([
            Block::heading("Unreadable documents, which may hold missing evidence"),
            Block::table([("Document", 40), ("Why", 60)], rows),
        ]);
    }
    blocks.extend(set_aside(model));
    blocks.extend(method());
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

fn method() -> [Block; 3] {
    let meanings = [
        (Status::Met, "Judged to be in place."),
        (Status::Inherited, "Operated by a named provider. It counts as met."),
        (Status::PartiallyMet, "Judged to be in place in part."),
        (Status::NotMet, "Judged not to be in place."),
        (Status::RequiresValidation, "Candidate passages were found, and nobody has judged them."),
        (Status::NotEvidenced, "Nothing was found in the documents. This is not a failure."),
        (
            Status::NotApplicable,
            "Out of scope for a stated reason. It leaves both sides of a score.",
        ),
    ];
    [
        Block::heading("How to read the results"),
        Block::paragraph(
            "Each control is assessed once and rolled up to the requirements that the catalog maps \
             it to. A score is met and inherited over applicable, rounded down. Every quote was \
             found in the stored text of its document. A policy or procedure shows design, and \
             only a record dated within the audit period shows operation.",
        ),
        Block::table(
            [("Status", 24), ("Meaning", 76)],
            meanings.map(|(status, meaning)| [Cell::badge(status), Cell::plain(meaning)]),
        ),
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
