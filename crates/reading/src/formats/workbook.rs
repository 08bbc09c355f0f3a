//! XLSX, XLS and ODS: each sheet's name as a heading, and each row as a block.

use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Ods, OdsError, Reader, SheetType, Xls, XlsError, Xlsx};

use super::office::damaged;
use crate::{Block, Extraction, Limit, Role, Unreadable};

type Source<'a> = Cursor<&'a [u8]>;

/// Cell by cell, since a range would take memory for all the empty cells around a distant one.
pub(super) fn read_xlsx(bytes: &[u8]) -> Result<Extraction, Unreadable> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    let mut sheets = Sheets::default();
    for name in worksheets(&workbook) {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(|_| damaged())?;
        while let Some(cell) = cells.next_cell().map_err(|_| damaged())? {
            sheets.add(cell.get_position(), &cell.get_value().clone().into())?;
        }
        sheets.close(&name);
    }
    Ok(Extraction::of(sheets.blocks))
}

pub(super) fn read_xls(bytes: &[u8]) -> Result<Extraction, Unreadable> {
    match Xls::new(Cursor::new(bytes)) {
        Ok(workbook) => read_ranges(workbook),
        Err(XlsError::Password) => Err(Unreadable::Password),
        Err(_) => Err(damaged()),
    }
}

pub(super) fn read_ods(bytes: &[u8]) -> Result<Extraction, Unreadable> {
    match Ods::new(Cursor::new(bytes)) {
        Ok(workbook) => read_ranges(workbook),
        Err(OdsError::Password) => Err(Unreadable::Password),
        Err(_) => Err(damaged()),
    }
}

fn read_ranges<'a>(mut workbook: impl Reader<Source<'a>>) -> Result<Extraction, Unreadable> {
    let mut sheets = Sheets::default();
    for name in worksheets(&workbook) {
        let range = workbook.worksheet_range(&name).map_err(|_| damaged())?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheets.add((top + row as u32, left + column as u32), value)?;
        }
        sheets.close(&name);
    }
    Ok(Extraction::of(sheets.blocks))
}

fn worksheets<'a>(workbook: &impl Reader<Source<'a>>) -> Vec<String> {
    let sheets = workbook.sheets_metadata().iter();
    sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|s| s.name.clone()).collect()
}

#[derive(Default)]
struct Sheets {
    blocks: Vec<Block>,
    /// The rows of the sheet being read, with the column and text of each cell.
    rows: Vec<(u32, Vec<(u32, String)>)>,
    cells: usize,
    text_bytes: usize,
}

impl Sheets {
    fn add(&mut self, (row, column): (u32, u32), value: &Data) -> Result<(), Unreadable> {
        let text = text_of(value);
        if text.trim().is_empty() {
            return Ok(());
        }
        self.cells += 1;
        self.text_bytes += text.len();
        match self.rows.last_mut() {
            Some((last, cells)) if *last == row => cells.push((column, text)),
            _ => self.rows.push((row, vec![(column, text)])),
        }
        Limit::Cells.check(self.cells)?;
        Limit::TextBytes.check(self.text_bytes)
    }

    fn close(&mut self, name: &str) {
        if !self.rows.is_empty() {
            self.blocks.push(Block::new(Role::Heading(1), name));
        }
        let rows = self.rows.drain(..);
        self.blocks.extend(rows.map(|(row, cells)| Block::sheet_row(Some(name), row, &cells)));
    }
}

fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(moment) => moment_text(moment),
        Data::DateTimeIso(moment) => moment.trim_end_matches("T00:00:00").replace('T', " "),
        // Spreadsheets show 15 digits, which hides the error in 0.1 + 0.2.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        other => other.to_string(),
    }
}

fn moment_text(moment: &ExcelDateTime) -> String {
    let seconds = (moment.as_f64() * 86_400.0).round() as i64;
    if moment.is_duration() || moment.as_f64() < 1.0 {
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match moment.as_datetime() {
        Some(moment) if seconds % 86_400 == 0 => moment.date().to_string(),
        Some(moment) => format!("{} {}", moment.date(), &moment.time().to_string()[..8]),
        None => moment.as_f64().to_string(),
    }
}
