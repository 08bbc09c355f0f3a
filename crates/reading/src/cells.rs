//! A table's row as one block, and the way back from a quote to its cell.

use std::ops::Range;

use crate::clean::collapse;
use crate::{Block, Role};

const SEPARATOR: &str = " | ";

impl Block {
    /// The cells that hold text, with ` | ` between them.
    pub(crate) fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let cells = cells.into_iter().map(|cell| cell_text(cell.as_ref()));
        let filled: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        Self { text: filled.join(SEPARATOR), role: Role::TableRow, page: None, cell: None }
    }

    /// A row that names its filled cells, as in `Review!A9:C9,F9`. Both indices start at 0.
    pub(crate) fn sheet_row(sheet: Option<&str>, row: u32, cells: &[(u32, String)]) -> Self {
        let filled: Vec<_> = cells.iter().filter(|(_, text)| !collapse(text).is_empty()).collect();
        let name = |column| format!("{}{}", column_name(column), row + 1);
        let runs = filled.chunk_by(|left, right| left.0 + 1 == right.0);
        let ranges: Vec<_> =
            runs.map(|run| range(&name(run[0].0), &name(run[run.len() - 1].0))).collect();
        let sheet = sheet.map(|sheet| collapse(sheet) + "!").unwrap_or_default();
        let cell = Some(sheet + &ranges.join(","));
        Self { cell, ..Self::row(filled.iter().map(|(_, text)| text)) }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        // A row of Markdown is as it was typed, perhaps with no spaces round its bars.
        let is_typed = self.role == Role::TableRow && self.cell.is_none();
        self.text.split(if is_typed { "|" } else { SEPARATOR })
    }

    /// Each filled cell of a table's row, with its column and its place in the text. Only a
    /// spreadsheet's row and a typed one keep count of their empty cells.
    pub fn columns(&self) -> Vec<(usize, Range<usize>)> {
        let ranges =
            self.cell.iter().flat_map(|it| it.rsplit('!').next()).flat_map(|it| it.split(','));
        let named = ranges.filter_map(cells_in).flatten().filter_map(|cell| column_index(&cell));
        let named: Vec<_> = named.map(|column| column as usize).collect();
        let cells = self.cells().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty());
        let placed = cells.map(|(index, cell)| {
            let start = cell.as_ptr().addr() - self.text.as_ptr().addr();
            (named.get(index).copied().unwrap_or(index), start..start + cell.len())
        });
        placed.collect()
    }

    /// Where in this spreadsheet row a quote stands: `Review!C9`, or `Review!A9:C9` if it runs
    /// over several cells. `None` if the block is no such row or does not hold the quote.
    pub fn cell_of(&self, quote: &str) -> Option<String> {
        let place = self.cell.as_deref()?;
        let start = self.text.find(quote)?;
        let (sheet, ranges) = place.split_at(place.rfind('!').map_or(0, |mark| mark + 1));
        let cells: Vec<_> = ranges.split(',').filter_map(cells_in).flatten().collect();
        let cell_at = |offset| cells.get(self.text[..offset].matches(SEPARATOR).count());
        Some(format!("{sheet}{}", range(cell_at(start)?, cell_at(start + quote.len())?)))
    }
}

/// A bar that stands alone in a cell becomes a broken bar, or it would count as a separator.
fn cell_text(text: &str) -> String {
    let text = collapse(text);
    if !text.contains('|') {
        return text;
    }
    text.split(' ').map(|word| if word == "|" { "¦" } else { word }).collect::<Vec<_>>().join(" ")
}

fn range(first: &str, last: &str) -> String {
    if first == last { first.to_owned() } else { format!("{first}:{last}") }
}

fn cells_in(range: &str) -> Option<impl Iterator<Item = String>> {
    let (first, last) = range.split_once(':').unwrap_or((range, range));
    let row = first.trim_start_matches(char::is_alphabetic);
    let columns = column_index(first)?..=column_index(last)?;
    Some(columns.map(move |column| column_name(column) + row))
}

fn column_name(index: u32) -> String {
    let outer = if index < 26 { String::new() } else { column_name(index / 26 - 1) };
    format!("{outer}{}", char::from(b'A' + (index % 26) as u8))
}

fn column_index(cell: &str) -> Option<u32> {
    let mut letters = cell.bytes().take_while(u8::is_ascii_uppercase);
    let add = |sum: u32, letter| sum.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1);
    letters.try_fold(0, add)?.checked_sub(1)
}
