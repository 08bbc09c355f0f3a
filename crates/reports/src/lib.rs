//! Turns an assessment into its deliverables, and takes edited rows back.
//!
//! Every format is drawn from one model of the [`Dossier`], so their figures agree. Nothing here
//! reads a clock or a file: the same dossier gives the same bytes.

pub mod charts;
mod docx;
mod editable;
mod edits;
mod firm;
mod html;
mod model;
mod oscal;
mod outline;
mod palette;
mod phrases;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

use std::{borrow::Cow, panic::resume_unwind};

use attesta_domain::views::Dossier;
use strum::VariantArray;

pub use self::{
    edits::{Brought, EditsError, MAX_EDITS_BYTES, read_edits},
    firm::{Firm, Logo},
    oscal::{is_our_oscal, oscal_paths},
};
use self::{html::Html, model::Model, outline::Outline};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative to the export's folder, with `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Format {
    Html,
    Docx,
    Xlsx,
    Json,
    Oscal,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("could not write the JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("could not write the Word document: {0}")]
    Docx(#[from] zip::result::ZipError),
    #[error("could not write the workbook: {0}")]
    Xlsx(#[from] rust_xlsxwriter::XlsxError),
}

/// Every deliverable that the assessment has reached.
pub fn export(dossier: &Dossier) -> Result<Vec<File>, ExportError> {
    let model = Model::new(dossier);
    let files = std::thread::scope(|scope| {
        let model = &model;
        let drawing: Vec<_> = Format::VARIANTS
            .iter()
            .map(|format| scope.spawn(move || draw(model, *format)))
            .collect();
        let finished = drawing.into_iter().map(|thread| thread.join());
        finished
            .map(|files| files.unwrap_or_else(|panic| resume_unwind(panic)))
            .collect::<Result<Vec<_>, _>>()
    })?;
    Ok(files.into_iter().flatten().collect())
}

/// The files of one format. Only OSCAL has several.
pub fn render(dossier: &Dossier, format: Format) -> Result<Vec<File>, ExportError> {
    draw(&Model::new(dossier), format)
}

fn draw(model: &Model, format: Format) -> Result<Vec<File>, ExportError> {
    let (path, bytes) = match format {
        Format::Html => ("report.html", Html(&Outline::new(model)).to_string().into_bytes()),
        Format::Docx => ("report.docx", docx::write(&Outline::new(model))?),
        Format::Xlsx => ("assessment.xlsx", workbook::write(model)?),
        Format::Oscal => return Ok(oscal::write(model)?),
        Format::Json => {
            let mut dossier = Cow::Borrowed(model.dossier);
            if model.items.iter().any(|item| item.current().acceptance.is_some()) {
                let plan = dossier.to_mut().poam.iter_mut();
                plan.for_each(|plan| plan.body.reopen_lapsed(model.today));
            }
            ("assessment.json", serde_json::to_vec_pretty(&dossier)?)
        }
    };
    Ok(vec![File { path: path.into(), bytes }])
}
