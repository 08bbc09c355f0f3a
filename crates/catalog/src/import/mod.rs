//! From a file to a catalog: the SCF's workbook, an OSCAL catalog, or a firm's own checklist.

mod annexes;
mod checklist;
mod controls;
mod error;
mod layout;
mod oscal;
mod own;
mod workbook;

use std::{collections::BTreeSet, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub(crate) use error::DOWNLOAD;
pub use error::ImportError;

use self::{annexes::Annexes, controls::Controls, layout::Layout, workbook::Workbook};
use crate::{Catalog, ids};

/// The largest file that [`Catalog::read`] takes.
pub const MAX_WORKBOOK_BYTES: usize = 32 << 20;

impl Catalog {
    /// Tells the kind of file by its content. A checklist is named after its file.
    pub fn read(file_name: &str, bytes: &[u8]) -> Result<Self, ImportError> {
        let name = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy();
        let mut workbook = match Workbook::open(bytes) {
            Err(ImportError::NotXlsx) => return from_text(&name, bytes),
            opened => opened?,
        };
        let sheets = workbook.sheets();
        if sheets.iter().any(|sheet| sheet.trim().to_lowercase().starts_with("scf ")) {
            return from_scf(workbook);
        }
        match checklist::from_workbook(&name, &mut workbook)? {
            Some(checklist) => Ok(checklist),
            None if main_sheet(&sheets).is_ok() => from_scf(workbook),
            None => Err(ImportError::NoChecklistSheet(ids::some_of(&sheets))),
        }
    }

    /// Takes only an SCF workbook.
    pub fn import(bytes: &[u8]) -> Result<Self, ImportError> {
        from_scf(Workbook::open(bytes)?)
    }
}

/// In one streaming pass over each sheet that matters.
fn from_scf(mut workbook: Workbook) -> Result<Catalog, ImportError> {
    let (sheet, version) = main_sheet(&workbook.sheets())?;
    let mut controls = Controls::new(&sheet, Annexes::read(&mut workbook)?);
    let layout =
        workbook.table(&sheet, "SCF #", Layout::of, |layout, row| controls.add(layout, row))?;
    let mut packed = controls.finish(layout)?;
    packed.version = version;
    Ok(Catalog::new(packed))
}

fn from_text(name: &str, bytes: &[u8]) -> Result<Catalog, ImportError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err(ImportError::NotACatalog);
    }
    if text.trim_start().starts_with('{') {
        return oscal::read(&text);
    }
    checklist::from_text(name, &text)?.ok_or_else(|| {
        if text.contains("oscal-version") {
            ImportError::OscalNotJson
        } else if text.contains("SCF #") {
            ImportError::NotXlsx
        } else {
            ImportError::NotACatalog
        }
    })
}

/// The sheet named `SCF <version>`, and that version.
fn main_sheet(sheets: &[String]) -> Result<(String, String), ImportError> {
    let version = |sheet: &String| {
        let version = sheet.trim().to_lowercase().strip_prefix("scf")?.trim().to_owned();
        let is_version = version.split('.').all(|number| number.parse::<u16>().is_ok());
        is_version.then(|| (sheet.clone(), version))
    };
    let (mut names, mut versions): (Vec<_>, Vec<_>) = sheets.iter().filter_map(version).unzip();
    match names.len() {
        0 => Err(ImportError::NoCatalogSheet(ids::some_of(sheets))),
        1 => Ok((names.remove(0), versions.remove(0))),
        _ => Err(ImportError::SeveralCatalogSheets(ids::some_of(&names))),
    }
}

/// A cell's distinct lines. Only a line feed separates: ids hold commas, spaces and semicolons.
fn entries(cell: &str) -> Vec<&str> {
    let mut seen = BTreeSet::new();
    cell.split('\n').map(str::trim).filter(|line| !line.is_empty() && seen.insert(*line)).collect()
}
