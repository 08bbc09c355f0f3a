//! Finds the header in a sheet or a CSV file, and names the cells below it.

use std::{
    collections::{BTreeMap, HashMap},
    io::Cursor,
    rc::Rc,
};

use attesta_domain::artifact::ArtifactKind;
use calamine::{Data, DataType, Reader, Xlsx};
use strum::VariantArray;

use super::{
    MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, left_out,
    record::{Record, Value, expected_columns, field_keys, id_headings, key, other_keys},
    too_many_cells, too_many_rows,
};
use crate::editable::{FIELDWORK, seal, sheets_of};

/// The filled cells of a row, by column.
type Row = BTreeMap<usize, Value>;
/// The rows that have any, by the number that the person sees.
type Grid = BTreeMap<usize, Row>;

/// How many filled rows may stand above the header.
const TITLE_ROWS: usize = 50;

pub(super) fn from_text(kind: ArtifactKind, text: &str) -> Result<Vec<Record>, String> {
    let mut failure = None;
    for separator in *b",;\t|" {
        let (grid, fault) = delimited(text, separator);
        match (header(kind, &grid), fault) {
            (Some(_), Some(fault)) => return Err(fault),
            (None, fault) => failure = failure.or(fault),
            (Some(header), None) => {
                let width = grid[&header].keys().max();
                let mut below = grid.range(header..);
                if let Some((number, _)) = below.find(|(_, row)| row.keys().max() > width) {
                    return Err(format!(
                        "row {number} has more cells than the header. Put double quotes around a \
                         text that contains `{}`",
                        char::from(separator).escape_default()
                    ));
                }
                return records(kind, "row", grid, header);
            }
        }
    }
    Err(failure.unwrap_or_else(|| no_header(kind)))
}

/// The rows up to the first fault, if there is one.
fn delimited(text: &str, separator: u8) -> (Grid, Option<String>) {
    // The reader lets an open quote swallow the rest of the file. It would swallow this too.
    const END: &str = "\0";
    let text = format!("{}\n{END}", text.replace("\r\n", "\n").replace('\r', "\n"));
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut grid, mut number, mut filled) = (Grid::new(), 0, 0);
    for record in builder.from_reader(text.as_bytes()).into_records().flatten() {
        // The reader skips empty lines, which the person still counts.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        if record.as_slice() == END {
            return (grid, None);
        }
        let cells = record.iter().take(MAX_COLUMNS).enumerate();
        let row: Row = cells.filter_map(|(column, it)| Some((column, Value::text(it)?))).collect();
        filled += row.len();
        if filled > MAX_CELLS {
            return (grid, Some(too_many_cells()));
        }
        if !row.is_empty() {
            grid.insert(number, row);
        }
        if grid.len() > MAX_ROWS + TITLE_ROWS {
            return (grid, Some(too_many_rows()));
        }
    }
    (grid, Some(format!("row {number} opens a double quote that is never closed. Close it")))
}

pub(super) fn from_workbook(
    kind: ArtifactKind,
    bytes: &[u8],
    unread: &mut Vec<String>,
) -> Result<Vec<Record>, String> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if unpacked_size(archive)? > MAX_UNPACKED_BYTES {
        let limit = MAX_UNPACKED_BYTES >> 20;
        return Err(format!("it unpacks to over {limit} MB. Keep only the rows that you changed"));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let is_for = |kind, name: &str| sheets_of(kind).iter().any(|ours| key(ours) == key(name));
    let mut names = workbook.sheet_names();
    let is_ours =
        names.iter().any(|name| name == FIELDWORK) && names.iter().any(|name| is_for(kind, name));
    if is_ours || names.iter().any(|name| key(name) == key(sheets_of(kind)[0])) {
        names.retain(|name| is_for(kind, name));
    } else if names.len() > 1 {
        names.retain(|name| name != FIELDWORK);
        let mut others = ArtifactKind::VARIANTS.to_vec();
        others.retain(|other| *other != kind);
        names.retain(|name| !others.iter().any(|other| is_for(*other, name)));
    }
    let mut found = Vec::new();
    for name in &names {
        let grid = sheet(&mut workbook, name)?;
        if let Some(header) = header(kind, &grid) {
            found.push(records(kind, &format!("{name} row"), grid, header)?);
        } else if is_for(kind, name) {
            return Err(format!("on the sheet {name}, {}", no_header(kind)));
        }
        if found.iter().map(Vec::len).sum::<usize>() > MAX_ROWS {
            return Err(too_many_rows());
        }
    }
    if found.is_empty() {
        return Err(no_header(kind));
    }
    let passed_over: Vec<_> =
        workbook.sheet_names().into_iter().filter(|it| !names.contains(it)).collect();
    for other in ArtifactKind::VARIANTS.iter().filter(|other| !other.fields().is_empty()) {
        unread.extend(passed_over.iter().filter(|name| is_for(*other, name)).filter_map(|name| {
            let grid = sheet(&mut workbook, name).ok()?;
            let header = header(*other, &grid)?;
            left_out::sheet(*other, name, &records(*other, name, grid, header).ok()?)
        }));
    }
    if passed_over.iter().any(|name| name == FIELDWORK) {
        unread.extend(edited_fieldwork(&sheet(&mut workbook, FIELDWORK)?));
    }
    Ok(found.into_iter().flatten().collect())
}

fn edited_fieldwork(grid: &Grid) -> Option<String> {
    let is_edited = |row: &&Row| {
        let mut cells = row.values();
        cells.next_back().map(Value::to_string) != Some(seal(cells))
    };
    let below = grid.range(header(ArtifactKind::Gaps, grid)? + 1..);
    let rows = below.map(|(_, row)| row).filter(is_edited).count();
    (rows > 0).then(|| {
        format!(
            "Not read: {} on the sheet {FIELDWORK}. Record fieldwork on the review page, or with \
             `attesta fieldwork`.",
            attesta_domain::count(rows, "edited row")
        )
    })
}

/// Measured, since an archive's own word on its size can be wrong.
fn unpacked_size(mut archive: zip::ZipArchive<Cursor<&[u8]>>) -> Result<u64, String> {
    let mut size = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let mut part = std::io::Read::take(part, MAX_UNPACKED_BYTES + 1 - size);
        size += std::io::copy(&mut part, &mut std::io::sink()).map_err(unreadable)?;
    }
    Ok(size)
}

/// Cell by cell, so that one stray cell in a far corner costs nothing.
fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Grid, String> {
    let (mut grid, mut filled) = (Grid::new(), 0);
    let mut cells = match workbook.worksheet_cells_reader(name) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(grid),
        cells => cells.map_err(unreadable)?,
    };
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let (row, column) = cell.get_position();
        let value = match Data::from(cell.get_value().clone()) {
            Data::Float(number) => Some(Value::Number(number)),
            Data::Int(number) => Some(Value::Number(number as f64)),
            date @ Data::DateTime(_) => date.as_date().map(Value::Date),
            other => Value::text(&other.to_string()),
        };
        if let Some(value) = value.filter(|_| (column as usize) < MAX_COLUMNS) {
            grid.entry(row as usize + 1).or_default().insert(column as usize, value);
            filled += 1;
        }
        if filled > MAX_CELLS {
            return Err(too_many_cells());
        }
        if grid.len() > MAX_ROWS + TITLE_ROWS {
            return Err(too_many_rows());
        }
    }
    Ok(grid)
}

/// The number of the first row that names an id and something else that is read.
fn header(kind: ArtifactKind, grid: &Grid) -> Option<usize> {
    let known = [field_keys(kind), other_keys(kind)].concat();
    let found = grid.iter().take(TITLE_ROWS).find(|(_, row)| {
        let keys: Vec<_> = row.values().map(|cell| key(&cell.to_string())).collect();
        id_headings(kind).iter().any(|id| keys.contains(&key(id)))
            && keys.iter().filter(|it| known.contains(it)).count() > 1
    });
    found.map(|(number, _)| *number)
}

fn records(
    kind: ArtifactKind,
    place: &str,
    mut grid: Grid,
    header: usize,
) -> Result<Vec<Record>, String> {
    let rows = grid.split_off(&(header + 1));
    if rows.len() > MAX_ROWS {
        return Err(too_many_rows());
    }
    let known = [field_keys(kind), other_keys(kind)].concat();
    let mut columns: Vec<(usize, String)> = Vec::new();
    for (column, heading) in &grid[&header] {
        let name = key(&heading.to_string());
        if known.contains(&name) && columns.iter().any(|(_, earlier)| *earlier == name) {
            return Err(format!("{place} {header} has two columns named `{heading}`. Keep one"));
        }
        columns.push((*column, name));
    }
    let spelled = grid[&header].values().map(|it| (key(&it.to_string()), it.to_string()));
    let headings = Rc::new(spelled.collect::<HashMap<_, _>>());
    let rows = rows.into_iter().filter(|(_, row)| *row != grid[&header]);
    let records = rows.map(|(number, mut row)| Record {
        place: format!("{place} {number}"),
        cells: columns.iter().map(|(column, name)| (name.clone(), row.remove(column))).collect(),
        headings: headings.clone(),
        ..Record::default()
    });
    Ok(records.collect())
}

fn no_header(kind: ArtifactKind) -> String {
    format!("no header row was found. {}", expected_columns(kind))
}

fn unreadable(cause: impl std::fmt::Display) -> String {
    format!("it cannot be read as an XLSX workbook ({cause}). Save it again as XLSX or CSV")
}
