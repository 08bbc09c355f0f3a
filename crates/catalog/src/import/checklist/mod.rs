//! A firm's own checklist: a row for each requirement, in a CSV file or on a workbook's sheets.

mod columns;
mod delimited;

use attesta_domain::catalog::Guide;

use self::columns::Columns;
use super::{
    ImportError,
    own::Entries,
    workbook::{Row, Workbook},
};
use crate::{Catalog, ids, own::Entry};

/// How many filled rows may stand above the header.
const TITLE_ROWS: usize = 50;

/// Nothing when no row is a checklist's header.
pub fn from_text(name: &str, text: &str) -> Result<Option<Catalog>, ImportError> {
    for separator in *b",;\t|" {
        let mut entries = Entries::default();
        let mut table = Table::new(None, &mut entries);
        let read = delimited::each_row(text, separator, |row| {
            if table.columns.as_ref().is_some_and(|it| row.cells().any(|(at, _)| at > it.last)) {
                let mark = char::from(separator).escape_default();
                let way_on = format!("Put double quotes around a text that holds `{mark}`");
                return Err(table.fault(row, format!("has more cells than the header. {way_on}")));
            }
            table.visit(row)
        });
        // What is wrong under another separator is no fault of the file.
        if table.columns.is_some() || matches!(read, Err(ImportError::BadEntry { .. })) {
            read?;
            table.finish();
            return entries.finish(name, "").map(Some);
        }
    }
    Ok(None)
}

/// Nothing when no sheet has a checklist's header.
pub fn from_workbook(name: &str, workbook: &mut Workbook) -> Result<Option<Catalog>, ImportError> {
    let (mut entries, mut read, mut passed_over) = (Entries::default(), Vec::new(), Vec::new());
    for sheet in workbook.visible_sheets() {
        let start = entries.list.len();
        let mut table = Table::new(Some(&sheet), &mut entries);
        workbook.each_row(&sheet, |row| table.visit(row))?;
        let (has_header, has_rows) = (table.columns.is_some(), table.above > 0);
        table.finish();
        if has_header {
            read.push((sheet, start..entries.list.len()));
        } else if has_rows {
            passed_over.push(sheet);
        }
    }
    match &read[..] {
        [] => return Ok(None),
        [_] => {}
        // A checklist with a sheet for each subject.
        several => several.iter().for_each(|(sheet, rows)| {
            let guides = entries.list[rows.clone()].iter_mut().map(|it| &mut it.guide);
            guides.filter(|it| it.group.is_empty()).for_each(|it| it.group = sheet.clone());
        }),
    }
    warn(&mut entries, "Sheets with no `id` and `title`, which were not read", &passed_over);
    entries.finish(name, "").map(Some)
}

struct Table<'a> {
    sheet: Option<&'a str>,
    entries: &'a mut Entries,
    /// The filled rows before the header.
    above: usize,
    columns: Option<Columns>,
    /// The last heading, or the last group that was named: merged cells name theirs only once.
    group: String,
    headings: Vec<String>,
}

impl<'a> Table<'a> {
    fn new(sheet: Option<&'a str>, entries: &'a mut Entries) -> Self {
        let (group, headings) = Default::default();
        Self { sheet, entries, above: 0, columns: None, group, headings }
    }

    fn place(&self, row: &Row) -> String {
        let sheet = self.sheet.map(|name| format!(" of the sheet `{name}`"));
        format!("row {}{}", row.number, sheet.unwrap_or_default())
    }

    fn fault(&self, row: &Row, problem: String) -> ImportError {
        ImportError::BadEntry { place: self.place(row), problem }
    }

    fn visit(&mut self, row: &Row) -> Result<(), ImportError> {
        let Some(columns) = &self.columns else {
            if self.above < TITLE_ROWS {
                self.columns = Columns::of(row).map_err(|problem| self.fault(row, problem))?;
            }
            self.above += usize::from(self.columns.is_none());
            return Ok(());
        };
        if columns.is_repeated_by(row) || columns.is_total(row) {
            return Ok(());
        }
        if let Some(heading) = columns.heading(row) {
            self.group = ids::one_line(heading);
            self.headings.push(row.number.to_string());
            return Ok(());
        }
        if row.is_date(columns.id) {
            let problem = "has a date as its id. Format the ids as text, and type it again";
            return Err(self.fault(row, problem.into()));
        }
        let weight = weight(row.text(columns.weight)).ok_or_else(|| {
            let given = row.text(columns.weight);
            self.fault(
                row,
                format!("has the weight `{given:.20}`. Give a whole number from 1 to 10"),
            )
        })?;
        if !row.text(columns.group).is_empty() {
            self.group = ids::one_line(row.text(columns.group));
        }
        let lines = |column| row.text(column).lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let guide = Guide {
            group: self.group.clone(),
            asks: lines(columns.description),
            points: points(row.text(columns.points)),
            remedy: lines(columns.remedy),
            request: lines(columns.request),
            weight,
            ..Guide::default()
        };
        let (id, title) = (row.text(columns.id).into(), row.text(columns.title).into());
        self.entries.add(self.place(row), Entry { id, title, guide, examples: Vec::new() })
    }

    fn finish(self) {
        let of = self.sheet.map(|name| format!(" of the sheet `{name}`")).unwrap_or_default();
        let unread = self.columns.map(|it| it.unread).unwrap_or_default();
        warn(self.entries, &format!("Columns{of} that were not read"), &unread);
        let headings = format!("Rows{of} that were taken as headings, not as requirements");
        warn(self.entries, &headings, &self.headings);
    }
}

fn warn(entries: &mut Entries, about: &str, names: &[String]) {
    entries
        .warnings
        .extend((!names.is_empty()).then(|| format!("{about}: {}.", ids::some_of(names))));
}

/// 0 for an empty cell. A spreadsheet may write 7 as `7.00` or `7,00`.
fn weight(cell: &str) -> Option<u8> {
    let number = cell.replace(',', ".").parse::<f64>().ok();
    if cell.is_empty() { Some(0) } else { (1..=10).find(|&it| Some(f64::from(it)) == number) }
}

/// One on each line, or else with semicolons between them. Bullets and numbering are dropped.
fn points(cell: &str) -> Vec<String> {
    let is_marker = |word: &str| {
        let counter = word.strip_suffix(['.', ')']).map(|it| it.trim_start_matches('('));
        counter.is_some_and(|it| it.len() == 1 || it.parse::<u8>().is_ok())
            || matches!(word, "-" | "–" | "*" | "•")
    };
    let points = cell.split(if cell.contains('\n') { '\n' } else { ';' }).map(|point| {
        let point = ids::one_line(point);
        let marked = point.split_once(' ').filter(|(first, _)| is_marker(first));
        marked.map_or(&*point, |(_, rest)| rest).to_owned()
    });
    points.filter(|point| !point.is_empty()).collect()
}
