//! Why a file was not imported, and what to do about it.

use super::{MAX_WORKBOOK_BYTES, workbook::MAX_UNPACKED_BYTES};

const DOWNLOAD: &str = "Download the SCF workbook (.xlsx) from https://securecontrolsframework.com";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the file is empty. {DOWNLOAD}")]
    Empty,
    #[error(
        "the file is larger than {} MB, and an SCF workbook has a few. {DOWNLOAD}",
        MAX_WORKBOOK_BYTES >> 20
    )]
    TooLarge,
    #[error(
        "the file unpacks to more than {} MB, far more than an SCF workbook. {DOWNLOAD}",
        MAX_UNPACKED_BYTES >> 20
    )]
    UnpacksTooLarge,
    #[error("the file is not an XLSX workbook, and CSV, PDF or JSON will not do. {DOWNLOAD}")]
    NotXlsx,
    #[error(
        "the file is protected by a password, or in the old XLS format. Open it in a spreadsheet \
         program and save it as .xlsx with no password"
    )]
    Protected,
    #[error("the file is damaged or is not an XLSX workbook ({0}). {DOWNLOAD}")]
    Damaged(String),
    #[error(
        "this is not an SCF workbook: it has no sheet named like `SCF 2026.1`, only {0}. {DOWNLOAD}"
    )]
    NoCatalogSheet(String),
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
}
