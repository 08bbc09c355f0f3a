//! Writes one sheet, with its frozen header, filters, drop-downs and colours.

use attesta_domain::{
    artifact::{HIGHEST_LEVEL, Status},
    row::Shape,
};
use rust_xlsxwriter::{
    ConditionalFormatCell, ConditionalFormatCellRule, DataValidation, DataValidationRule,
    ExcelDateTime, Format, FormatAlign, Worksheet, XlsxError,
};
use strum::{VariantArray, VariantNames};

use super::{
    builder::{Column, Sheet},
    cell_format, heading_format, note_format, title_format,
};
use crate::{
    editable::{FIELDWORK, in_cell},
    model::Model,
    palette::Tone,
    text::label,
};

/// Below the title and the hint.
const HEADER: u32 = 2;
const INPUT_FILL: u32 = 0xfffbe8;
const LINE_POINTS: f64 = 15.0;
/// A taller row would fill the screen. Its cells keep their whole text.
const MOST_LINES: usize = 12;

pub(super) fn write(out: &mut Worksheet, model: &Model, sheet: &Sheet) -> Result<(), XlsxError> {
    out.set_name(sheet.name)?;
    out.write_string_with_format(0, 0, title(model, sheet), &title_format())?;
    out.write_string_with_format(1, 0, hint(model, sheet), &note_format())?;
    let rows = sheet.columns[0].cells.len();
    for (index, column) in (0..).zip(&sheet.columns) {
        write_column(out, index, column, sheet.spare_rows)?;
    }
    for (number, row) in (HEADER + 1..).zip(0..rows) {
        let lines = sheet.columns.iter().map(|column| lines_needed(column, row)).max();
        out.set_row_height(number, LINE_POINTS * lines.unwrap_or(1).min(MOST_LINES) as f64 + 3.0)?;
    }
    // The filter spans the hidden fingerprints too, so that sorting keeps them with their rows.
    out.autofilter(
        HEADER,
        0,
        HEADER + rows as u32 + sheet.spare_rows,
        sheet.columns.len() as u16 - 1,
    )?;
    out.set_row_height(HEADER, 2.0 * LINE_POINTS + 3.0)?;
    out.set_freeze_panes(HEADER + 1, 1)?.set_repeat_rows(HEADER, HEADER)?;
    out.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}

fn hint(model: &Model, sheet: &Sheet) -> String {
    let id = model.dossier.id;
    if sheet.name == FIELDWORK && model.dossier.closed_at.is_none() {
        return format!("Record fieldwork on the review page, or with: attesta fieldwork {id}");
    } else if sheet.columns.iter().all(|column| column.input.is_none()) {
        return String::new();
    }
    let adding = if sheet.spare_rows > 0 { "  ·  A new row with no ID adds an item." } else { "" };
    format!(
        "Edit the yellow cells, give each changed row a reason, and run: attesta revise {id} {} \
         assessment.xlsx{adding}",
        sheet.kind
    )
}

fn title(model: &Model, sheet: &Sheet) -> String {
    let stage = model.stage(sheet.kind);
    let mut parts: Vec<String> = model.marks_of(sheet.kind).into_iter().map(Into::into).collect();
    parts.extend(model.firm.marking.clone());
    parts.push(sheet.title.into());
    parts.extend(stage.map(|stage| {
        format!("version {}{}", stage.version, if stage.approved { ", approved" } else { "" })
    }));
    parts.join(" · ")
}

fn write_column(
    out: &mut Worksheet,
    index: u16,
    column: &Column,
    spare: u32,
) -> Result<(), XlsxError> {
    match column.width {
        0 => out.set_column_hidden(index)?,
        width => out.set_column_width(index, width)?,
    };
    out.write_string_with_format(HEADER, index, column.heading, &heading_format())?;
    let format = format_of(column);
    for (row, cell) in (HEADER + 1..).zip(&column.cells) {
        if column.input == Some(Shape::Date)
            && let Ok(date) = ExcelDateTime::parse_from_str(cell)
        {
            out.write_datetime_with_format(row, index, date, &format)?;
        } else if let (Some(Shape::Level), Ok(level)) = (column.input, cell.parse::<u8>()) {
            out.write_number_with_format(row, index, level, &format)?;
        } else {
            let text = in_cell(cell);
            out.write_string_with_format(row, index, text, &format)?;
        }
    }
    let rows = column.cells.len() as u32;
    for row in rows..rows + spare {
        out.write_blank(HEADER + 1 + row, index, &format)?;
    }
    match column.input {
        Some(shape) if rows + spare > 0 => guide(out, index, rows + spare, shape),
        _ => Ok(()),
    }
}

/// The text format keeps `1.10` and `=1+1` as they are typed.
fn format_of(column: &Column) -> Format {
    let format = match column.input {
        Some(Shape::Date) => {
            cell_format().set_num_format("yyyy-mm-dd").set_align(FormatAlign::Left)
        }
        Some(Shape::Level) => cell_format().set_align(FormatAlign::Center),
        _ => cell_format().set_num_format("@"),
    };
    if column.input.is_some() { format.set_background_color(INPUT_FILL) } else { format }
}

/// Offers what may be typed, and colours a status by its value.
fn guide(out: &mut Worksheet, column: u16, rows: u32, shape: Shape) -> Result<(), XlsxError> {
    let (first, last) = (HEADER + 1, HEADER + rows);
    let validation = match shape {
        Shape::Choice(names) => DataValidation::new()
            .allow_list_strings(&names.iter().map(label).collect::<Vec<_>>())?,
        Shape::Level => DataValidation::new()
            .allow_whole_number(DataValidationRule::Between(0, HIGHEST_LEVEL.into()))
            .set_error_message(format!("A level is a whole number from 0 to {HIGHEST_LEVEL}."))?,
        Shape::Date | Shape::Text => return Ok(()),
    };
    out.add_data_validation(first, column, last, column, &validation)?;
    if shape == Shape::Choice(<Status as VariantNames>::VARIANTS) {
        for status in <Status as VariantArray>::VARIANTS {
            let tone = Tone::from(*status);
            let rule = ConditionalFormatCell::new()
                .set_rule(ConditionalFormatCellRule::EqualTo(status.label()))
                .set_format(Format::new().set_bold().set_font_color(tone.ink()));
            out.add_conditional_format(first, column, last, column, &rule)?;
        }
    }
    Ok(())
}

fn lines_needed(column: &Column, row: usize) -> usize {
    let width = usize::from(column.width);
    if width == 0 {
        return 1;
    }
    column.cells[row].lines().map(|line| line.chars().count() / width + 1).sum()
}
