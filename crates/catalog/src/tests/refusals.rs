//! Files that are not an SCF workbook.

use std::io::{Cursor, Read, Write};

use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::workbook::Book;
use crate::{Catalog, ImportError, MAX_WORKBOOK_BYTES};

fn refusal(bytes: &[u8]) -> ImportError {
    Catalog::import(bytes).unwrap_err()
}

fn edited(edit: impl FnOnce(&mut Book)) -> Vec<u8> {
    let mut book = Book::scf();
    edit(&mut book);
    book.bytes()
}

/// Rewrites the shared strings, which are the last part of the result.
fn with_shared_strings(edit: impl FnOnce(String) -> String) -> Vec<u8> {
    const PART: &str = "xl/sharedStrings.xml";
    let mut old = ZipArchive::new(Cursor::new(Book::scf().bytes())).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    let strings = old.index_for_name(PART).unwrap();
    for at in (0..old.len()).filter(|&at| at != strings) {
        new.raw_copy_file(old.by_index(at).unwrap()).unwrap();
    }
    let mut xml = String::new();
    old.by_index(strings).unwrap().read_to_string(&mut xml).unwrap();
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    new.start_file(PART, options).unwrap();
    new.write_all(edit(xml).as_bytes()).unwrap();
    new.finish().unwrap().into_inner()
}

/// Sets the size that the zip declares for its last part, in its header and in the directory.
fn declaring(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let at = zip.windows(4).rposition(|bytes| bytes == signature).unwrap() + offset;
        zip[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn each_names_its_cause_and_the_way_on() {
    let whole = Book::scf().bytes();
    let changed = |old, new| Book::scf().with(old, new).bytes();
    let cases = [
        ("empty", Vec::new()),
        ("CSV", b"SCF Domain,SCF Control,SCF #\n".to_vec()),
        ("password", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec()),
        ("too large", vec![b'P'; MAX_WORKBOOK_BYTES + 1]),
        ("zip bomb", declaring(with_shared_strings(|xml| xml), (128 << 20) + 1)),
        ("cut short", whole[..whole.len() / 2].to_vec()),
        ("another workbook", edited(|book| book.sheets.truncate(2))),
        ("two catalogs", edited(|book| book.sheets[0].0 = "SCF 2025.1".into())),
        ("only headers", edited(|book| book.main().truncate(1))),
        ("only legacy ids", changed("SCF #", "Id")),
        ("no frameworks", changed("AICPA\nTSC 2017\n(SOC 2)", "Notes")),
        ("id twice", changed("KEY-02", "key-01")),
        ("id lost", changed("KEY-02", "")),
        ("id garbled", changed("KEY-02", "see above")),
    ];
    let messages = cases.map(|(case, bytes)| format!("{case}\n    {}", refusal(&bytes)));
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_bomb_that_understates_its_size_is_stopped() {
    let padded =
        with_shared_strings(|xml| xml.replace("</sst>", &(" ".repeat(1 << 20) + "</sst>")));
    assert!(Catalog::import(&padded).is_ok());
    let error = refusal(&declaring(padded, 8192));
    assert!(error.to_string().contains("larger than its declared"), "{error}");
}

#[test]
fn one_long_string_in_many_cells_is_a_bomb_too() {
    let bytes = edited(|book| book.main().insert(0, vec!["x".repeat(32_000); 4200]));
    assert_eq!(refusal(&bytes), ImportError::UnpacksTooLarge);
}

#[test]
fn cells_that_name_missing_strings_are_damage() {
    let bytes = with_shared_strings(|_| "<sst></sst>".into());
    assert!(matches!(refusal(&bytes), ImportError::Damaged(_)));
}
