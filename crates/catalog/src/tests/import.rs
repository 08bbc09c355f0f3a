use attesta_domain::catalog::Control;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{controls_of, workbook::Book};
use crate::{Catalog, DecodeError};

#[test]
fn reads_a_control_from_all_three_sheets() {
    let expected = Control {
        id: "KEY-01".into(),
        title: "Door locks".into(),
        domain: "Locks & Keys".into(),
        description: "Doors lock.".into(),
        question: String::new(),
        methods: "A bolt\nA key\nA guard".into(),
        weight: 10,
        deprecated: false,
        maturity_criteria: ["zero", "one", "two", "three", "four", "five"].map(Into::into).into(),
        objectives: vec!["each door has a lock.".into()],
        evidence_requests: vec!["E-KEY-01".into()],
        legacy_ids: vec!["KEY-07".into(), "KEY-09".into()],
    };
    let catalog = Book::scf().import();
    assert_eq!(catalog.control(" key-01 "), Some(&expected));
    assert_eq!(catalog.control("KEY-01.2").unwrap().evidence_requests, ["E-KEY-01"]);
    assert_eq!(catalog.evidence_item("e-key-01").unwrap().title, "Key list");
}

#[test]
fn a_reused_id_names_todays_control() {
    let catalog = Book::scf().import();
    assert_eq!(catalog.control("KEY-01.2").unwrap().legacy_ids, ["KEY-01"]);
    assert_eq!(catalog.control("KEY-01").unwrap().title, "Door locks");
    assert!(catalog.control("KEY-01.10").unwrap().legacy_ids.is_empty());
    assert_eq!(catalog.control("KEY-01.1"), None);
    assert_eq!(catalog.control("KEY-07"), None);
}

#[test]
fn the_summary_counts_and_warns() {
    let summary = Book::scf().import().summary();
    assert_eq!(summary.version, "2026.3");
    assert_eq!((summary.controls, summary.deprecated, summary.domains), (4, 1, 1));
    assert_eq!((summary.frameworks, summary.mappings), (7, 28));
    insta::assert_snapshot!(summary.warnings.join("\n"), @r"
    Deprecated, so left out of frameworks: KEY-02.
    Evidence requests that the workbook does not list, ignored: E-KEY-09 at KEY-01.10.
    This version renumbers controls, so an id may name another control than it did before. Each control keeps its earlier ids.
    ");
}

#[test]
fn mapping_cells_split_on_line_feeds_only() {
    let mappings = Book::scf().import().mappings_of("key-01");
    let of = |column: &str| &mappings.iter().find(|(header, _)| header == column).unwrap().1;
    assert_eq!(*of("ISO 27002 2022"), ["4.2", "5.2", "5.10"]);
    assert_eq!(*of("Local Law"), ["Art 5, 6"]);
}

#[test]
fn a_deprecated_control_stays_and_is_mapped_to_nothing() {
    let catalog = Book::scf().import();
    assert!(catalog.control("KEY-02").unwrap().deprecated);
    assert_eq!(catalog.mappings_of("KEY-02"), []);
    assert_eq!(controls_of(&catalog, "soc2", "CC6.1"), ["KEY-01", "KEY-01.2", "KEY-01.10"]);
    assert!(controls_of(&catalog, "soc2", "CC6.5").is_empty());
}

#[test]
fn an_odd_weight_or_side_sheet_is_a_warning() {
    let catalog = Book::scf().with("7", "heavy").with("3", "30").with("ERL #", "Id").import();
    assert_eq!(catalog.control("KEY-01.2").unwrap().weight, 5);
    assert_eq!(catalog.control("KEY-01.10").unwrap().weight, 10);
    let warnings = catalog.summary().warnings.join("\n");
    assert!(warnings.contains("or else as 5: KEY-01.10, KEY-01.2."), "{warnings}");
    assert!(warnings.contains("`Evidence Request List 2026.3` has no `ERL #`"), "{warnings}");
}

#[test]
fn titles_empty_rows_spaces_and_line_ends_change_nothing() {
    let clean = Book::scf().import().reference();
    let mut rng = StdRng::seed_from_u64(7);
    for _ in 0..20 {
        let mut book = Book::scf();
        for (_, rows) in &mut book.sheets {
            let margin = rng.random_range(0..3);
            for row in rows.iter_mut() {
                for cell in row.iter_mut().filter(|_| rng.random_bool(0.3)) {
                    *cell = format!(" {}\u{a0}", cell.replace('\n', " \r\n"));
                }
                row.splice(..0, vec![String::new(); margin]);
            }
            rows.insert(rng.random_range(0..=rows.len()), vec![" ".into(); 30]);
            rows.splice(..0, [vec!["Our copy of the catalog".into()], Vec::new()]);
        }
        book.main().push(vec!["Printed in March".into()]);
        assert_eq!(book.import().reference(), clean);
    }
}

#[test]
fn letter_case_changes_no_result() {
    let mut book = Book::scf().with("KEY-01", "key-01").with("E-KEY-01", "e-key-01");
    for (name, rows) in &mut book.sheets {
        *name = name.to_lowercase();
        rows[0].iter_mut().for_each(|header| *header = header.to_uppercase());
    }
    let (catalog, clean) = (book.import(), Book::scf().import());
    assert_eq!(catalog.controls(), clean.controls());
    assert_eq!(catalog.summary().mappings, clean.summary().mappings);
    assert_eq!(controls_of(&catalog, "iso-27001", "A.5.10"), ["KEY-01"]);
}

#[test]
fn columns_moved_in_among_the_frameworks_are_not_frameworks() {
    let mut book = Book::scf();
    for row in book.main() {
        row.resize(26, String::new());
        row[..20].rotate_left(9);
    }
    assert_eq!(book.import().reference(), Book::scf().import().reference());
}

#[test]
fn the_hash_follows_the_content() {
    let hash = |book: Book| book.import().reference().hash;
    let clean = hash(Book::scf());
    assert_ne!(hash(Book::scf().with("Art 10", "Art 11")), clean);
    assert_ne!(hash(Book::scf().with("five", "six")), clean);
}

/// Assessments are pinned to this hash. If it has to change, so does the format's number.
#[test]
fn the_stored_form_keeps_its_hash() {
    insta::assert_snapshot!(Book::scf().import().reference().hash, @"ad05ca4bdb7730c0a83dadf013206371d60b7f278133935e9fc5e80086e5d19f");
}

#[test]
fn the_stored_form_reads_back_and_shows_any_damage() {
    let catalog = Book::scf().import();
    let stored = catalog.to_bytes();
    let loaded = Catalog::from_bytes(&stored).unwrap();
    assert_eq!((loaded.summary(), loaded.controls()), (catalog.summary(), catalog.controls()));
    assert_eq!(loaded.mappings_of("KEY-01"), catalog.mappings_of("KEY-01"));
    for at in 0..stored.len() {
        let mut changed = stored.clone();
        changed[at] ^= 2;
        let expected = if at == 16 { DecodeError::OtherFormat(3) } else { DecodeError::Damaged };
        assert_eq!(Catalog::from_bytes(&changed).unwrap_err(), expected);
        assert_eq!(Catalog::from_bytes(&stored[..at]).unwrap_err(), DecodeError::Damaged);
    }
}
