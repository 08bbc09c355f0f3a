//! The limits that `docs/deliverables.md` states, just within and just past each.

use std::io::{Cursor, Write};

use calamine::{Reader, Xlsx};
use rust_xlsxwriter::Workbook;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{
    dossier,
    edits::{current, read},
    file,
};
use crate::Format;

const EDIT: [&str; 3] = ["AC-1", "not_met", "Seen"];
const HEADER: [&str; 3] = ["id", "status", "reason"];

fn gaps(bytes: impl AsRef<[u8]>) -> String {
    read(&current(dossier().gaps), bytes)
}

fn csv(rows: &[Vec<&str>]) -> Vec<u8> {
    rows.iter().map(|row| row.join(",") + "\n").collect::<String>().into()
}

fn xlsx(rows: &[Vec<&str>]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, rows.to_vec()).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_file_may_have_32_mb() {
    // It starts as a zip file does, so that it is not read as text.
    let of_size = |size: usize| gaps([&b"PK\x03\x04"[..], &vec![0; size - 4]].concat());
    assert!(of_size(32 << 20).contains("cannot be read as an XLSX workbook"));
    assert!(of_size((32 << 20) + 1).contains("it is over 32 MB"));
}

#[test]
fn a_workbook_may_unpack_to_256_mb() {
    let workbook = xlsx(&[HEADER.into(), EDIT.into()]);
    let padded = |megabytes| {
        let mut zip = ZipWriter::new_append(Cursor::new(workbook.clone())).unwrap();
        zip.start_file("padding", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        let megabyte = vec![0; 1 << 20];
        (0..megabytes).for_each(|_| zip.write_all(&megabyte).unwrap());
        gaps(zip.finish().unwrap().into_inner())
    };
    assert_eq!(padded(255), "AC-1 status not_met");
    assert!(padded(256).contains("it unpacks to over 256 MB"));
}

#[test]
fn a_file_may_have_50_000_rows_besides_its_title_and_header() {
    let table = |rows| [vec![vec!["Review"], HEADER.into()], vec![vec!["AC-1"]; rows]].concat();
    let json = |rows| format!("[{}]", vec![r#"{"id":"AC-1"}"#; rows].join(",")).into();
    let files: [&dyn Fn(usize) -> Vec<u8>; 3] =
        [&|rows| csv(&table(rows)), &|rows| xlsx(&table(rows)), &json];
    for file in files {
        assert!(!gaps(file(50_000)).contains("over 50000 rows"));
        assert!(gaps(file(50_001)).contains("it has over 50000 rows"));
    }
}

#[test]
fn the_first_200_columns_are_read() {
    let ending_in =
        |column: usize| [HEADER, EDIT].map(|row| [&vec![""; column - 3], &row[..]].concat());
    for file in [csv, xlsx] {
        assert_eq!(gaps(file(&ending_in(200))), "AC-1 status not_met");
        assert!(gaps(file(&ending_in(201))).contains("gives no new reason"));
    }
}

#[test]
fn a_cell_shows_at_most_32_767_characters() {
    let shown = |length| {
        let mut dossier = dossier();
        dossier.gaps.as_mut().unwrap().body.controls[0].rationale = "é".repeat(length);
        let mut workbook = Xlsx::new(Cursor::new(file(&dossier, Format::Xlsx))).unwrap();
        let sheet = workbook.worksheet_range("Gaps").unwrap();
        sheet.used_cells().map(|cell| cell.2.to_string()).find(|it| it.starts_with('é')).unwrap()
    };
    assert_eq!(shown(32_767), "é".repeat(32_767));
    assert_eq!(shown(32_768), "é".repeat(32_766) + "…");
}
