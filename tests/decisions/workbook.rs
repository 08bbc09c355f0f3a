//! An exported workbook, as a person reads and edits it in a spreadsheet program.

use std::{collections::BTreeMap, path::Path};

use crate::lifecycle::support::Export;

pub struct Workbook(Vec<(String, Vec<Vec<String>>)>);

fn header(rows: &[Vec<String>]) -> usize {
    rows.iter().position(|row| row[0] == "ID").expect("a header")
}

impl Workbook {
    pub fn of(export: &Export) -> Self {
        Self(export.sheets())
    }

    fn index(&self, sheet: &str) -> usize {
        self.0.iter().position(|(name, _)| name == sheet).unwrap_or_else(|| panic!("no {sheet}"))
    }

    pub fn sheet(&self, sheet: &str) -> &[Vec<String>] {
        &self.0[self.index(sheet)].1
    }

    /// Each row's cell under a heading, by the row's id.
    pub fn column(&self, sheet: &str, heading: &str) -> BTreeMap<String, String> {
        let (rows, column) = (self.sheet(sheet), self.column_index(sheet, heading));
        rows[header(rows) + 1..].iter().map(|row| (row[0].clone(), row[column].clone())).collect()
    }

    fn column_index(&self, sheet: &str, heading: &str) -> usize {
        let headings = &self.sheet(sheet)[header(self.sheet(sheet))];
        let column = headings.iter().position(|it| it == heading);
        column.unwrap_or_else(|| panic!("{sheet} has no {heading}, only {headings:?}"))
    }

    /// Types into a row, and gives its number as the spreadsheet shows it.
    pub fn set(&mut self, sheet: &str, id: &str, cells: &[(&str, &str)]) -> usize {
        let index = self.index(sheet);
        let row = self.0[index].1.iter().position(|row| row[0] == id).expect("the row");
        for (heading, value) in cells {
            let column = self.column_index(sheet, heading);
            self.0[index].1[row][column] = value.to_string();
        }
        row + 1
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| &**name).collect()
    }

    /// Types a row below the last.
    pub fn add(&mut self, sheet: &str, cells: &[(&str, &str)]) {
        let mut row = vec![String::new(); self.sheet(sheet)[0].len()];
        for (heading, value) in cells {
            row[self.column_index(sheet, heading)] = value.to_string();
        }
        let index = self.index(sheet);
        self.0[index].1.push(row);
    }

    pub fn save(&self, path: &Path) {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        for (name, rows) in &self.0 {
            let sheet = workbook.add_worksheet().set_name(name).unwrap();
            sheet.write_row_matrix(0, 0, rows).unwrap();
        }
        workbook.save(path).unwrap();
    }
}
