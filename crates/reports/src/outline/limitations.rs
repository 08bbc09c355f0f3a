//! How far the results go, as things stand now.

use std::collections::HashSet;

use attesta_domain::{
    artifact::{ArtifactKind, DocumentStatus, Notes},
    count,
    reporting::standing_limitations,
    row::Row,
};

use super::Block;
use crate::model::Model;

pub(super) fn limitations(model: &Model) -> Vec<Block> {
    let mut sections = model.dossier.report.iter().flat_map(|report| &report.body.sections);
    let written = sections.find(|it| it.id == "limitations");
    let mut blocks = written.map(|it| Block::prose(&it.whole())).unwrap_or_default();
    let mut items = match blocks.pop_if(|last| matches!(last, Block::List(_))) {
        Some(Block::List(items)) => items,
        _ if written.is_some() => Vec::new(),
        _ => standing_limitations(model.gaps()).map(String::from).collect(),
    };
    let partial = (model.documents.iter())
        .filter(|row| row.status == DocumentStatus::Read && row.reason.is_some())
        .count();
    items.extend(
        (partial > 0).then(|| format!("{} could be read only in part.", count(partial, "file"))),
    );
    items.extend(model.dossier.standards.iter().filter(|it| it.partial).map(|it| {
        format!("The requirements of {} are only those that the catalog maps. The standard may have more.", it.name)
    }));
    if let Some(gaps) = model.gaps().filter(|it| it.has_mapped_controls() && model.is_graded()) {
        let open = gaps.controls.iter().filter(|row| row.unjudged()).count();
        items.extend((open > 0).then(|| {
            format!(
                "Mapped controls that were not judged one by one: {open} of {}. The conclusions \
                 are on the {}.",
                gaps.score.applicable,
                model.terms().requirement().many,
            )
        }));
    }
    // What search could not do matters while a row's status is still search's.
    let is_open = model.gaps().is_none_or(|gaps| gaps.unjudged() > 0);
    let search = model.stage(ArtifactKind::Evidence).filter(|_| is_open);
    items.extend(search.into_iter().flat_map(|it| lasting(&it.notes.limitations)).cloned());
    blocks.extend((!items.is_empty()).then_some(Block::List(items)));
    if !blocks.is_empty() {
        blocks.insert(0, Block::heading(written.map_or("Limitations", |it| &it.title)));
    }
    blocks
}

/// What each agent said of its own proposal.
pub(super) fn noted(model: &Model) -> Vec<Block> {
    let mut blocks = listed(model, "What the agents assumed", |notes| &notes.assumptions);
    blocks.extend(listed(model, "The limits of their proposals", |notes| &notes.limitations));
    blocks
}

fn listed(model: &Model, title: &str, pick: fn(&Notes) -> &Vec<String>) -> Vec<Block> {
    let mut seen = HashSet::new();
    let mut items = Vec::new();
    for stage in &model.stages {
        let new = lasting(pick(stage.notes)).filter(|text| seen.insert(*text));
        items.extend(new.map(|text| format!("{}: {text}", stage.kind.title())));
    }
    if items.is_empty() { Vec::new() } else { vec![Block::heading(title), Block::List(items)] }
}

/// An agent counted rows before anybody had worked on them. The report counts them as they are.
fn lasting(notes: &[String]) -> impl Iterator<Item = &String> {
    notes.iter().filter(|note| {
        let words: Vec<_> = note.split_whitespace().collect();
        !words.windows(2).any(|pair| {
            let counted = pair[1].trim_end_matches(['s', '.', ',']);
            pair[0].parse::<u32>().is_ok()
                && ["of", "row", "control", "requirement"].contains(&counted)
        })
    })
}
