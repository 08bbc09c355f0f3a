//! The workbook: an overview, and a sheet for each artifact that `read_edits` takes back.

mod builder;
mod conclusions;
mod grid;
mod overview;
mod sheets;

use attesta_domain::{artifact::ArtifactKind, views::Dossier};
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, XlsxError,
};

use crate::{
    editable::FIELDWORK,
    model::Model,
    outline::TITLE,
    palette::{MUTED, NAVY},
    text::shortened,
};

pub(crate) fn write(model: &Model) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let created = ExcelDateTime::from_timestamp(model.dossier.as_of.timestamp())?;
    let properties = DocProperties::new()
        .set_title(TITLE)
        .set_author(model.firm.name.as_deref().unwrap_or("Attesta"));
    workbook.set_properties(&properties.set_creation_datetime(&created));
    overview::write(workbook.add_worksheet(), model)?;
    for mut sheet in sheets::all(model).into_iter().filter(|it| model.stage(it.kind).is_some()) {
        sheet.columns.retain(|it| !it.is_optional || it.cells.iter().any(|cell| !cell.is_empty()));
        grid::write(workbook.add_worksheet(), model, &sheet)?;
    }
    // In a printed sheet's margin, `&` starts a code.
    let marking = model.firm.marking.as_deref().map(|it| shortened(it, 100).replace('&', "&&"));
    for sheet in workbook.worksheets_mut() {
        sheet
            .set_footer(format!("&L&A&C{}&RPage &P of &N", marking.as_deref().unwrap_or_default()));
    }
    workbook.save_to_buffer()
}

/// Of an artifact's sheets.
pub(crate) fn headings(kind: ArtifactKind) -> Vec<&'static str> {
    let sheets = sheets::all(&Model::new(&Dossier::default())).into_iter();
    let columns =
        sheets.filter(|it| it.kind == kind && it.name != FIELDWORK).flat_map(|it| it.columns);
    // A workbook from 0.2.0 has a basis too.
    columns.map(|it| it.heading).chain(["Basis"]).collect()
}

fn title_format() -> Format {
    Format::new().set_bold().set_font_size(15).set_font_color(NAVY)
}

fn note_format() -> Format {
    Format::new().set_font_color(MUTED)
}

fn cell_format() -> Format {
    let format = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    format.set_border(FormatBorder::Thin).set_border_color(0xd5dbe1)
}

fn heading_format() -> Format {
    cell_format().set_bold().set_font_color(0xffffff).set_background_color(NAVY)
}
