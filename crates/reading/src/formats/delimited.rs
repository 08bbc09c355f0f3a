//! CSV and TSV, with any of the usual separators.

use csv::{ReaderBuilder, StringRecord};

use crate::{Block, Extraction, Limit, Unreadable};

pub(super) fn read(source: &str) -> Result<Extraction, Unreadable> {
    let (separator, source) = declared_separator(source).unwrap_or((separator(source), source));
    let (mut blocks, mut filled) = (Vec::new(), 0);
    let (mut row, mut spanned) = (0, 0);
    let mut line_ends = source.match_indices('\n').map(|(at, _)| at).peekable();
    for record in records(source, separator) {
        // The parser passes over empty lines, which a spreadsheet counts as rows.
        let after_previous = record.position().map_or(0, |position| position.byte() as usize);
        let start = source.len() - source[after_previous..].trim_start_matches('\n').len();
        let passed = std::iter::from_fn(|| line_ends.next_if(|&end| end < start)).count();
        row += passed.saturating_sub(spanned).max(usize::from(!blocks.is_empty()));
        spanned = record.as_slice().matches('\n').count();

        let cells = (0..).zip(&record).filter(|(_, text)| !text.is_empty());
        let cells: Vec<_> = cells.map(|(column, text)| (column, text.to_owned())).collect();
        filled += cells.len();
        Limit::Cells.check(filled)?;
        blocks.push(Block::sheet_row(None, row as u32, &cells));
        Limit::Blocks.check(blocks.len())?;
    }
    Ok(Extraction::of(blocks))
}

fn records(source: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    // Valid text in memory, in rows of any length, gives no errors.
    builder.from_reader(source.as_bytes()).into_records().flatten()
}

/// Excel's `sep=;` line.
fn declared_separator(source: &str) -> Option<(u8, &str)> {
    let (line, rest) = source.strip_prefix("sep=")?.split_once('\n')?;
    Some((*line.as_bytes().first()?, rest))
}

/// The one that parts the most rows into the same number of cells. A comma loses a tie, since it
/// also stands in sentences and decimals.
fn separator(source: &str) -> u8 {
    let regularity = |&separator: &u8| {
        let rows = records(source, separator).take(100);
        let mut widths: Vec<_> = rows.map(|row| row.len()).filter(|&width| width > 1).collect();
        widths.sort_unstable();
        widths.chunk_by(usize::eq).map(|alike| (alike.len(), alike[0])).max()
    };
    b"|,;\t".iter().copied().max_by_key(regularity).unwrap_or(b',')
}
