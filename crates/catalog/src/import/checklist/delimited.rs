//! The rows of a CSV file, numbered as a spreadsheet program shows them.

use crate::{ImportError, import::workbook::Row};

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;
/// The reader lets an open quote swallow the rest of the file, and so this last line too.
const LAST_LINE: &str = "\0";

pub fn each_row(
    text: &str,
    separator: u8,
    mut visit: impl FnMut(&Row) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n" + LAST_LINE;
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let mut number = 0;
    for record in reader.from_reader(text.as_bytes()).into_records().flatten() {
        let rest = &text[record.position().map_or(0, |it| it.byte() as usize)..];
        let empty_lines = rest.len() - rest.trim_start_matches('\n').len();
        number += 1 + empty_lines as u32;
        match record.as_slice() {
            LAST_LINE => break,
            open if open.ends_with(LAST_LINE) => return Err(ImportError::OpenQuote(number)),
            blank if blank.trim().is_empty() => {}
            _ => visit(&Row::of(number, record.iter().take(MAX_COLUMNS)))?,
        }
    }
    Ok(())
}
