//! Streams the rows of an XLSX file as text, within limits. It knows nothing of the SCF.

use std::{borrow::Cow, fmt::Display, io::Cursor};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{ImportError, MAX_WORKBOOK_BYTES};
use crate::ids;

/// The 2026.1 workbook unpacks to about 20 MB.
pub const MAX_UNPACKED_BYTES: usize = 128 << 20;
/// How an encrypted workbook starts, and an XLS file too.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

/// The cells of one row that hold anything, from left to right.
#[derive(Default)]
pub struct Row<'a> {
    /// As a spreadsheet program shows it.
    pub number: u32,
    cells: Vec<(u32, Cow<'a, str>)>,
    /// The columns whose number stands for a date.
    dates: Vec<u32>,
}

impl<'a> Row<'a> {
    pub fn of(number: u32, cells: impl Iterator<Item = &'a str>) -> Self {
        let filled = (0..).zip(cells).filter(|(_, text)| !text.trim().is_empty());
        let cells = filled.map(|(column, text)| (column, text.into())).collect();
        Self { number, cells, dates: Vec::new() }
    }

    pub fn is_date(&self, column: u32) -> bool {
        self.dates.contains(&column)
    }

    pub fn cells(&self) -> impl Iterator<Item = (u32, &str)> {
        self.cells.iter().map(|(column, text)| (*column, text.trim()))
    }

    /// Empty for a blank cell, and for a column that the sheet lacks.
    pub fn text(&self, column: impl Into<Option<u32>>) -> &str {
        let search = |column| self.cells.binary_search_by_key(&column, |cell| cell.0).ok();
        column.into().and_then(search).map_or("", |at| self.cells[at].1.trim())
    }
}

/// A sheet's header row, each header on one line.
pub struct Headers {
    pub sheet: String,
    pub all: Vec<(u32, String)>,
}

impl Headers {
    /// `test` sees the header in lower case.
    pub fn find(&self, test: impl Fn(&str) -> bool) -> Option<u32> {
        self.all.iter().find(|(_, header)| test(&header.to_lowercase())).map(|&(column, _)| column)
    }

    /// Matches whole headers, since `SCF #` is also the end of `Legacy SCF #`.
    pub fn named(&self, name: &str) -> Option<u32> {
        self.find(|header| header.eq_ignore_ascii_case(name))
    }

    pub fn required(&self, name: &str) -> Result<u32, ImportError> {
        self.named(name).ok_or_else(|| self.missing(name))
    }

    pub fn missing(&self, column: &str) -> ImportError {
        ImportError::MissingColumn { sheet: self.sheet.clone(), column: column.into() }
    }
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, ImportError> {
        match bytes {
            [] => return Err(ImportError::Empty),
            _ if bytes.len() > MAX_WORKBOOK_BYTES => return Err(ImportError::TooLarge),
            _ if bytes.starts_with(COMPOUND_FILE) => return Err(ImportError::Protected),
            _ if !bytes.starts_with(b"PK\x03\x04") => return Err(ImportError::NotXlsx),
            _ => {}
        }
        // The declared sizes can be trusted: `zip` fails an entry that yields more than its own.
        let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let sizes = (0..archive.len())
            .map(|at| archive.by_index_data(at).map(|entry| u128::from(entry.size())));
        let unpacked: u128 = sizes.sum::<zip::result::ZipResult<u128>>().map_err(damaged)?;
        if unpacked > MAX_UNPACKED_BYTES as u128 {
            return Err(ImportError::UnpacksTooLarge);
        }
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    pub fn sheets(&self) -> Vec<String> {
        self.0.sheet_names()
    }

    pub fn visible_sheets(&self) -> Vec<String> {
        let tables = self.0.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
        tables.filter(|it| it.visible == SheetVisible::Visible).map(|it| it.name.clone()).collect()
    }

    /// Reads the table whose header row is the first with a cell `key`, so a title may stand
    /// above it. `layout` sees that row, and `visit` each row below that holds anything.
    pub fn table<L>(
        &mut self,
        sheet: &str,
        key: &str,
        layout: impl Fn(&Headers) -> Result<L, ImportError>,
        mut visit: impl FnMut(&L, &Row) -> Result<(), ImportError>,
    ) -> Result<L, ImportError> {
        let mut headers = Headers { sheet: sheet.into(), all: Vec::new() };
        let mut found = None;
        self.each_row(sheet, |row| match &found {
            Some(layout) => visit(layout, row),
            None => {
                headers.all = row.cells().map(|(at, text)| (at, ids::one_line(text))).collect();
                found = headers.named(key).map(|_| layout(&headers)).transpose()?;
                Ok(())
            }
        })?;
        found.ok_or_else(|| headers.missing(key))
    }

    pub fn each_row(
        &mut self,
        sheet: &str,
        mut visit: impl FnMut(&Row) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let mut reader = self.0.worksheet_cells_reader(sheet).map_err(damaged)?;
        let mut row = Row::default();
        // A small file can name one long shared string in a million cells.
        let mut allowance = MAX_UNPACKED_BYTES;
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let Some(text) = text_of(cell.get_value()) else { continue };
            allowance = allowance.checked_sub(text.len()).ok_or(ImportError::UnpacksTooLarge)?;
            let (above, column) = cell.get_position();
            let number = above.saturating_add(1);
            if number != row.number && !row.cells.is_empty() {
                visit(&row)?;
                row.cells.clear();
                row.dates.clear();
            }
            row.number = number;
            row.cells.push((column, text));
            if matches!(cell.get_value(), DataRef::DateTime(_) | DataRef::DateTimeIso(_)) {
                row.dates.push(column);
            }
        }
        if row.cells.is_empty() { Ok(()) } else { visit(&row) }
    }
}

fn text_of<'a>(value: &DataRef<'a>) -> Option<Cow<'a, str>> {
    let text: Cow<str> = match value {
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone().into()
        }
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::DateTime(number) => number.as_f64().to_string().into(),
        DataRef::Bool(_) | DataRef::Error(_) | DataRef::Empty => return None,
    };
    (!text.trim().is_empty()).then_some(text)
}

fn damaged(cause: impl Display) -> ImportError {
    ImportError::Damaged(cause.to_string())
}
