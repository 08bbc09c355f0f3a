//! The documented information that ISO 27001 requires, without which no audit begins.

use attesta_domain::artifact::{Documented, RequirementRow};

use super::{Block, Cell, Style};
use crate::model::Model;

pub(super) fn required(model: &Model) -> Vec<Block> {
    let pieces = model.gaps().map(|gaps| gaps.documented_information()).unwrap_or_default();
    if pieces.is_empty() {
        return Vec::new();
    }
    let having = |documented| pieces.iter().filter(|it| it.1 == documented).count();
    let lead =
        format!("The standard requires these {} pieces of documented information", pieces.len());
    let lacking = [
        (Documented::NotFound, "was not found", "were not found"),
        (
            Documented::Stub,
            "is only a stub or an unfilled template",
            "are only stubs or unfilled templates",
        ),
    ];
    let lacking =
        lacking.into_iter().filter_map(|(documented, one, many)| match having(documented) {
            0 => None,
            1 => Some(format!("1 {one}")),
            number => Some(format!("{number} {many}")),
        });
    let lead = match lacking.reduce(|absent, stubs| format!("{absent}, and {stubs}")) {
        None => Block::Paragraph(format!("{lead}, and all were found.")),
        Some(lacking) => Block::Notice(format!(
            "{lead}, and a certification auditor will ask for each. Of these, {lacking}."
        )),
    };
    let rows = pieces.iter().map(|&(name, documented, row)| {
        let result = Cell::new(Style::Badge(documented.into()), brief(documented));
        [Cell::strong(name), Cell::plain(&row.id), result, basis(documented, row)]
    });
    vec![
        lead,
        Block::table([("Information", 40), ("Clause", 9), ("Result", 15), ("Basis", 36)], rows),
    ]
}

fn brief(documented: Documented) -> &'static str {
    if documented == Documented::Stub { "Only a stub" } else { documented.label() }
}

/// A search's word is never passed off as the assessor's.
fn basis(documented: Documented, row: &RequirementRow) -> Cell {
    let searched = row.required.as_ref();
    let document = searched.and_then(|it| it.document.as_ref());
    let document = document.filter(|_| documented != Documented::NotFound);
    let standing = match row.decision.is_some() {
        true => format!("The clause is {}", row.status.label().to_lowercase()),
        false => "By search, and not yet confirmed".into(),
    };
    Cell::default().all(Style::Plain, document).and(Style::Muted, standing)
}
