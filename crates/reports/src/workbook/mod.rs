//! The workbook: an overview, and a sheet for each artifact that `read_edits` takes back.

mod builder;
mod grid;
mod overview;
mod sheets;

use attesta_domain::{artifact::ArtifactKind, views::Dossier};
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, XlsxError,
};

use crate::{
    model::Model,
    outline::TITLE,
    palette::{MUTED, NAVY},
};

pub(crate) fn write(model: &Model) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let created = ExcelDateTime::from_timestamp(model.dossier.as_of.timestamp())?;
    let properties = DocProperties::new().set_title(TITLE).set_author("Attesta");
    workbook.set_properties(&properties.set_creation_datetime(&created));
    overview::write(workbook.add_worksheet(), model)?;
    for sheet in sheets::all(model).iter().filter(|sheet| model.stage(sheet.kind).is_some()) {
        grid::write(workbook.add_worksheet(), model, sheet)?;
    }
    workbook.save_to_buffer()
}

/// Of an artifact's sheets.
pub(crate) fn headings(kind: ArtifactKind) -> Vec<&'static str> {
    let sheets = sheets::all(&Model::new(&Dossier::default())).into_iter();
    sheets.filter(|it| it.kind == kind).flat_map(|it| it.columns).map(|it| it.heading).collect()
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
