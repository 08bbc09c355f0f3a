//! Turns an assessment into its deliverables, and takes edited rows back.
//!
//! Every format is drawn from one model of the [`Dossier`], so their figures agree. Nothing here
//! reads a clock, and only loading the [`Firm`] reads files: the same input gives the same bytes.

pub mod charts;
mod docx;
mod editable;
mod edits;
mod firm;
mod groups;
mod html;
mod json;
mod markdown;
mod model;
mod oscal;
mod outline;
mod palette;
mod phrases;
mod quotes;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

use std::panic::resume_unwind;

use attesta_domain::views::Dossier;
use strum::VariantArray;

pub use self::{
    docx::{Template, is_our_soa},
    edits::{Brought, EditsError, MAX_EDITS_BYTES, read_edits},
    firm::{Firm, FirmError, FirmSettings, Firms, Logo},
    markdown::{Look, stretches},
    oscal::{is_our_oscal, oscal_paths},
    quotes::plain_text,
};
use self::{html::Html, model::Model, outline::Outline};

pub const SOA_PATH: &str = "soa.docx";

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
    /// The Statement of Applicability as a Word document.
    Soa,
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
    #[error("could not use the firm's template: {0}")]
    Template(String),
    #[error("could not write the workbook: {0}")]
    Xlsx(#[from] rust_xlsxwriter::XlsxError),
}

/// Who issues the deliverables, and whether the report's working papers follow it.
#[derive(Clone, Copy)]
pub struct Edition<'a> {
    pub firm: &'a Firm,
    pub annex: bool,
}

impl<'a> From<&'a Firm> for Edition<'a> {
    fn from(firm: &'a Firm) -> Self {
        Self { firm, annex: false }
    }
}

/// Every deliverable that the assessment has reached.
pub fn export<'a>(
    dossier: &'a Dossier,
    edition: impl Into<Edition<'a>>,
) -> Result<Vec<File>, ExportError> {
    let model = signed(dossier, edition.into());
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

/// The files of one format. Only OSCAL has several, and it and the SoA have none at first.
pub fn render<'a>(
    dossier: &'a Dossier,
    edition: impl Into<Edition<'a>>,
    format: Format,
) -> Result<Vec<File>, ExportError> {
    draw(&signed(dossier, edition.into()), format)
}

fn signed<'a>(dossier: &'a Dossier, Edition { firm, annex }: Edition<'a>) -> Model<'a> {
    let mut model = Model::new(dossier);
    (model.firm, model.has_annex) = (firm, annex);
    model
}

fn draw(model: &Model, format: Format) -> Result<Vec<File>, ExportError> {
    let (path, bytes) = match format {
        Format::Html => {
            ("report.html", Html(&Outline::new(model), model.firm).to_string().into_bytes())
        }
        Format::Docx => ("report.docx", docx::report(model, Outline::new(model))?),
        Format::Soa => match docx::soa(model)? {
            Some(bytes) => (SOA_PATH, bytes),
            None => return Ok(Vec::new()),
        },
        Format::Xlsx => ("assessment.xlsx", workbook::write(model)?),
        Format::Oscal => return Ok(oscal::write(model)?),
        Format::Json => ("assessment.json", json::write(model)?),
    };
    Ok(vec![File { path: path.into(), bytes }])
}
