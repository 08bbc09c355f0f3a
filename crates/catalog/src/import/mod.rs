//! From the SCF's workbook to a catalog, in one streaming pass over each sheet that matters.

mod annexes;
mod controls;
mod error;
mod layout;
mod workbook;

use std::collections::BTreeSet;

pub use error::ImportError;

use self::{annexes::Annexes, controls::Controls, layout::Layout, workbook::Workbook};
use crate::{Catalog, ids};

/// The largest file that [`Catalog::import`] takes.
pub const MAX_WORKBOOK_BYTES: usize = 32 << 20;

impl Catalog {
    pub fn import(bytes: &[u8]) -> Result<Self, ImportError> {
        let mut workbook = Workbook::open(bytes)?;
        let (sheet, version) = main_sheet(&workbook.sheets())?;
        let mut controls = Controls::new(&sheet, Annexes::read(&mut workbook)?);
        let layout =
            workbook.table(&sheet, "SCF #", Layout::of, |layout, row| controls.add(layout, row))?;
        let mut packed = controls.finish(layout)?;
        packed.version = version;
        Ok(Self::new(packed))
    }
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
