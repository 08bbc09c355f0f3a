//! Why a file was not imported, and what to do about it.

use super::{
    MAX_WORKBOOK_BYTES,
    own::{MAX_REQUIREMENTS, MAX_TEXT_BYTES},
    workbook::MAX_UNPACKED_BYTES,
};

pub const DOWNLOAD: &str =
    "Download the SCF workbook (.xlsx) from https://securecontrolsframework.com";
const KINDS: &str = "Import the SCF workbook (.xlsx) from https://securecontrolsframework.com, an \
    OSCAL catalog (.json), or a checklist (.csv or .xlsx) with the columns `id` and `title`";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the file is empty. {KINDS}")]
    Empty,
    #[error("the file is larger than {} MB, and a catalog has a few. {KINDS}", MAX_WORKBOOK_BYTES >> 20)]
    TooLarge,
    #[error("the file unpacks to more than {} MB, far more than a catalog. {KINDS}", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("the SCF has to be an XLSX workbook, and CSV, PDF or JSON will not do. {DOWNLOAD}")]
    NotXlsx,
    #[error("the file is not a catalog. {KINDS}")]
    NotACatalog,
    #[error(
        "the file is protected by a password, or in the old XLS format. Open it in a spreadsheet \
         program and save it as .xlsx with no password"
    )]
    Protected,
    #[error("the file is damaged or is not an XLSX workbook ({0}). {KINDS}")]
    Damaged(String),
    #[error(
        "this is not an SCF workbook: it has no sheet named like `SCF 2026.1`, only {0}. {DOWNLOAD}"
    )]
    NoCatalogSheet(String),
    #[error("this is not an SCF workbook or a checklist: it has only the sheets {0}. {KINDS}")]
    NoChecklistSheet(String),
    #[error("the workbook has several catalog sheets ({0}). Delete all but one")]
    SeveralCatalogSheets(String),
    #[error(
        "the sheet `{sheet}` has no column `{column}`. Restore it, or download the workbook again"
    )]
    MissingColumn { sheet: String, column: String },
    #[error("the sheet `{0}` lists no controls. {DOWNLOAD}")]
    NoControls(String),
    #[error("row {row} of the sheet `{sheet}` {problem}. Correct or delete that row")]
    BadRow { sheet: String, row: u32, problem: String },
    #[error("the file is not an OSCAL catalog ({0:.200}). {KINDS}")]
    NotOscal(String),
    #[error(
        "this is an OSCAL profile, which only names controls of another file. Import its resolved \
         catalog, which NIST publishes as `…-resolved-profile_catalog.json` and \
         `oscal-cli profile resolve` makes"
    )]
    OscalProfile,
    #[error(
        "OSCAL is read as JSON only. Import the publisher's .json file, or make one with \
         `oscal-cli catalog convert --to json`"
    )]
    OscalNotJson,
    #[error("{place} {problem}")]
    BadEntry { place: String, problem: String },
    #[error("row {0} opens a double quote that is never closed. Close it")]
    OpenQuote(u32),
    #[error("the file lists no requirements. Check that it is the right one")]
    NoRequirements,
    #[error(
        "the file has more than {MAX_REQUIREMENTS} requirements, or more than {} MB of text in \
         them. Import only the part that you assess", MAX_TEXT_BYTES >> 20
    )]
    TooMuch,
}
