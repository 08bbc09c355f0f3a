//! This assessment beside the one that it started from.

use std::collections::HashMap;

use attesta_domain::scoring::Score;

use super::{Block, Cell, Style};
use crate::{
    model::Model,
    phrases::{readiness, unjudged},
    text::day,
};

pub(super) fn comparison(model: &Model) -> Vec<Block> {
    let dossier = model.dossier;
    let (Some(earlier), Some(gaps)) = (&dossier.earlier, &dossier.gaps) else { return Vec::new() };
    let frameworks = dossier.frameworks.iter().zip(&model.frameworks).map(|(chosen, now)| {
        let then = earlier.frameworks.iter().find(|it| it.framework == chosen.id);
        [Cell::strong(now.name), score(then.map(|it| it.score)), score(now.score)]
    });
    let name = if model.is_graded() { "Mapped controls, an indication" } else { "All controls" };
    let all = (gaps.body.has_mapped_controls())
        .then(|| [Cell::strong(name), score(Some(earlier.score)), score(Some(gaps.body.score))]);
    let statuses: HashMap<_, _> = earlier.statuses.iter().map(|it| (&it.id, it.status)).collect();
    let changed: Vec<_> = (model.controls.iter().filter(|row| row.status.is_judged()))
        .filter_map(|row| {
            let then = *statuses.get(&row.id).filter(|then| **then != row.status)?;
            let control = Cell::strong(&row.id).and(Style::Plain, &row.title);
            Some([control, Cell::badge(then), Cell::badge(row.status)])
        })
        .collect();
    let mut blocks = vec![
        Block::Paragraph(format!(
            "The earlier assessment covered {} to {}, on {}. Its decisions count here only \
             once somebody has reviewed them. Judged differently now: {}.",
            day(earlier.period.start),
            day(earlier.period.end),
            earlier.catalog.name(),
            model.control().count(changed.len()),
        )),
        Block::table([("Met or inherited", 40), ("Then", 30), ("Now", 30)], frameworks.chain(all)),
    ];
    if !changed.is_empty() {
        blocks.push(Block::table([("Subject", 40), ("Then", 30), ("Now", 30)], changed));
    }
    blocks
}

fn score(score: Option<Score>) -> Cell {
    score.map_or(Cell::new(Style::Muted, "Not assessed"), |score| {
        Cell::plain(readiness(&score)).and(Style::Muted, unjudged(&score))
    })
}
