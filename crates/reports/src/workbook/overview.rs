//! The first sheet: what this is, how far it is approved, and its scores.

use attesta_domain::{
    artifact::{Gaps, Grade, REQUIRED_INFORMATION},
    reporting::Terms,
    scoring::Score,
    words::capitalized,
};
use rust_xlsxwriter::{Worksheet, XlsxError};
use strum::VariantArray;

use super::{cell_format, heading_format, note_format, title_format};
use crate::{
    editable::in_cell,
    model::{Model, STATUSES, domain_scores},
    outline::{TITLE, facts},
    palette::Tone,
    phrases::readiness,
};

const LAST_COLUMN: u16 = STATUSES.len() as u16 + 1;

pub(super) fn write(out: &mut Worksheet, model: &Model) -> Result<(), XlsxError> {
    out.set_name("Overview")?.set_screen_gridlines(false).set_print_fit_to_pages(1, 0);
    out.set_column_width(0, 46)?.set_column_width(1, 34)?;
    out.set_column_range_width(2, LAST_COLUMN, 12)?;

    let title = in_cell(&format!("{TITLE}: {}", model.organization()));
    out.write_string_with_format(0, 0, title, &title_format())?;
    let mut row = 2;
    let warning = note_format().set_bold().set_font_color(Tone::Caution.ink());
    for mark in model.marks() {
        let text = format!("{}: {}", mark.word.to_uppercase(), mark.text);
        out.write_string_with_format(row, 0, text, &warning)?;
        row += 1;
    }
    let head = ("Chain head", model.dossier.head.hash.to_string());
    let (firm, mut facts) = (model.firm, facts(model));
    for (name, value) in
        [("Firm", &firm.name), ("Assessor", &firm.assessor), ("Marking", &firm.marking)]
    {
        let is_new = |value: &String| facts.iter().all(|(_, said)| !said.contains(value));
        facts.extend(value.clone().filter(is_new).map(|value| (name, value)));
    }
    for (name, value) in facts.into_iter().chain([head]) {
        out.write_string_with_format(row, 0, name, &note_format())?;
        out.write_string(row, 1, in_cell(&value))?;
        row += 1;
    }
    if let Some(gaps) = &model.dossier.gaps {
        row = pairs(
            out,
            row + 1,
            ["Required documented information", "State"],
            required(&gaps.body),
        )?;
        let frameworks = model.frameworks.iter().filter_map(|it| Some((it.name, it.score?)));
        row = scores(out, row + 1, "Requirements", frameworks)?;
        let terms = Terms::shared(model.frameworks.iter().map(|it| it.id));
        let graded = Grade::VARIANTS.iter().map(|grade| {
            [
                capitalized(terms.finding(*grade).one),
                model.findings.iter().filter(|it| it.grade == *grade).count().to_string(),
            ]
        });
        row = pairs(out, row + 1, ["Findings", "Number"], graded.collect())?;
        let all = [("All controls", gaps.body.score)];
        row = scores(out, row + 1, "Controls", all.into_iter().chain(domain_scores(&gaps.body)))?;
    }
    let closing =
        format!("These results describe readiness, not certification. {}", model.credit());
    out.merge_range(row + 1, 0, row + 3, LAST_COLUMN, &closing, &note_format().set_text_wrap())?;
    Ok(())
}

fn required(gaps: &Gaps) -> Vec<[String; 2]> {
    let state = |(clause, name): &(&str, &str)| {
        let mut rows = gaps.requirements.iter().filter(|row| row.id == *clause);
        Some([format!("{clause} {name}"), rows.find_map(|row| row.documentation())?.label().into()])
    };
    REQUIRED_INFORMATION.iter().filter_map(state).collect()
}

/// Returns the row below the table, which is left out if it is empty.
fn pairs(
    out: &mut Worksheet,
    row: u32,
    headings: [&str; 2],
    pairs: Vec<[String; 2]>,
) -> Result<u32, XlsxError> {
    if pairs.is_empty() {
        return Ok(row - 1);
    }
    out.write_row_with_format(row, 0, headings, &heading_format())?;
    for (at, pair) in (row + 1..).zip(&pairs) {
        out.write_row_with_format(at, 0, pair, &cell_format())?;
    }
    Ok(row + 1 + pairs.len() as u32)
}

/// Returns the row below the table.
fn scores<'a>(
    out: &mut Worksheet,
    mut row: u32,
    title: &str,
    scores: impl Iterator<Item = (&'a str, Score)>,
) -> Result<u32, XlsxError> {
    let headings = [title, "Met or inherited, of applicable"].into_iter();
    let headings = headings.chain(STATUSES.map(|status| status.label()));
    out.write_row_with_format(row, 0, headings, &heading_format())?.set_row_height(row, 33)?;
    for (name, score) in scores {
        row += 1;
        out.write_row_with_format(row, 0, [in_cell(name), readiness(&score)], &cell_format())?;
        out.write_row_with_format(row, 2, STATUSES.map(|it| score.count(it)), &cell_format())?;
    }
    Ok(row + 1)
}
