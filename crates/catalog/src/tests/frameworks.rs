use attesta_domain::scope::Facet;

use super::{annex_a, controls_of, requirement_ids, workbook::Book};
use crate::{Aliases, Catalog, Listing};

fn mapped_ids(catalog: &Catalog, framework: &str) -> Vec<String> {
    let rows = catalog.framework(framework, &Aliases::builtin()).unwrap().requirements;
    rows.into_iter().filter(|row| !row.controls.is_empty()).map(|row| row.id).collect()
}

#[test]
fn a_closed_list_is_whole_and_takes_in_slips_and_items_but_no_strays() {
    let cell = "164.310(a)(2)iv)\n164.314(b)(2)(iii)\n164.530";
    let catalog = Book::scf().with("Local Law", "US HIPAA").with("Art 10", cell).import();
    assert_eq!(mapped_ids(&catalog, "hipaa"), ["164.310(a)(2)(iv)", "164.314(b)(2)"]);
    let size = |name| {
        let framework = catalog.framework(name, &Aliases::builtin()).unwrap();
        (framework.requirements.len(), framework.partial)
    };
    let names = ["hipaa", "nist-800-53-low", "nist-800-53-moderate", "hipaa-part-164", "US HIPAA"];
    assert_eq!(names.map(size), [(71, false), (149, false), (287, false), (4, true), (4, true)]);
}

#[test]
fn iso_27001_has_its_clauses_then_all_of_annex_a_and_no_strays() {
    let catalog = Book::scf().import();
    let ids = requirement_ids(&catalog, "iso-27001");
    let (clauses, annex) = ids.split_at(ids.len() - 93);
    assert_eq!(annex, annex_a());
    assert_eq!((&*clauses[0], &*clauses[29], clauses.len()), ("4.1", "10.2", 30));
    assert_eq!(controls_of(&catalog, "iso-27001", "5.1"), ["KEY-01"]);
    assert_eq!(controls_of(&catalog, "iso-27001", "9.3.2"), ["KEY-01.10"]);
    assert_eq!(controls_of(&catalog, "iso-27001", "A.5.1"), ["KEY-01.10"]);
    assert_eq!(controls_of(&catalog, "iso-27001", "a5.10"), ["KEY-01"]);
    assert!(controls_of(&catalog, "iso-27001", "A.8.34").is_empty());
}

#[test]
fn a_company_with_no_office_keeps_desks_equipment_and_media() {
    let iso = Book::scf().import().framework("iso-27001", &Aliases::builtin()).unwrap();
    let rows = iso.requirements.iter().filter(|row| row.presupposes == Some(Facet::Premises));
    let ids: Vec<_> = rows.map(|row| &row.id).collect();
    assert_eq!(ids, ["A.7.1", "A.7.2", "A.7.3", "A.7.4", "A.7.5", "A.7.6", "A.7.11", "A.7.12"]);
    assert!(iso.requirements.iter().all(|row| row.title.is_some()));
}

#[test]
fn both_rows_of_a_collapsed_pair_are_flagged() {
    let flagged = |book: Book, name| {
        let rows = book.import().framework(name, &Aliases::builtin()).unwrap().requirements;
        rows.into_iter().filter(|row| row.flag.is_some()).map(|row| row.id).collect::<Vec<_>>()
    };
    let collapsed = || Book::scf().with("5.10\n 5.2 \n5.10\n4.2", "5.1\n5.9\n5.11");
    assert!(flagged(Book::scf(), "iso-27001").is_empty());
    assert_eq!(flagged(collapsed(), "iso-27001"), ["A.5.1", "A.5.2", "A.5.10", "A.5.20"]);
    assert_eq!(flagged(collapsed(), "ISO 27002 2022"), ["5.1", "5.10"]);
}

#[test]
fn a_baseline_is_the_union_and_spellings_of_an_id_are_one_row() {
    let catalog = Book::scf().import();
    assert_eq!(mapped_ids(&catalog, "nist-800-53-moderate"), ["AC-04", "IA-02(01)"]);
    for id in ["IA-2(1)", "ia-02 (01)", "IA-2.1"] {
        let controls = controls_of(&catalog, "nist-800-53-moderate", id);
        assert_eq!(controls, ["KEY-01", "KEY-01.2", "KEY-01.10"]);
    }
    assert_eq!(controls_of(&catalog, "local law", "Article 10"), ["KEY-01.10"]);
}

#[test]
fn headings_can_be_looked_up_and_are_not_assessed() {
    let catalog = Book::scf().import();
    assert_eq!(mapped_ids(&catalog, "nist-csf"), ["DE.AE-02"]);
    assert_eq!(requirement_ids(&catalog, "soc2").len(), 61);
    assert_eq!(controls_of(&catalog, "nist-csf", "DE.AE"), ["KEY-01"]);
    assert_eq!(controls_of(&catalog, "soc2", "CC6.1-POF1"), ["KEY-01"]);
}

#[test]
fn a_name_may_be_typed_in_any_case_and_spacing() {
    let catalog = Book::scf().import();
    let id = |name| catalog.framework(name, &Aliases::builtin()).unwrap().id;
    assert_eq!(id("SOC 2"), "soc2");
    assert_eq!(id("ISO27001"), "iso-27001");
    assert_eq!(id(" aicpa\ntsc  2017 (soc 2)"), "AICPA TSC 2017 (SOC 2)");
    assert_eq!(id("nist csf 2.0"), "NIST CSF 2.0");
}

#[test]
fn a_header_that_stands_twice_is_one_framework() {
    let catalog = Book::scf().with("NIST CSF 2.0", "Local Law").import();
    let ids = requirement_ids(&catalog, "Local Law");
    assert_eq!(ids, ["Art 5, 6", "Art 10", "DE", "DE.AE", "DE.AE-02"]);
}

#[test]
fn the_listing_has_aliases_that_work_and_then_columns() {
    let listing = |id: &str, name: &str, alias, requirements| Listing {
        id: id.into(),
        name: name.into(),
        alias,
        requirements,
        controls: 2,
    };
    let expected = [
        listing("nist-csf", "NIST Cybersecurity Framework 2.0", true, 106),
        listing("nist-csf-2.0", "NIST Cybersecurity Framework 2.0", true, 106),
        listing("NIST CSF 2.0", "NIST CSF 2.0", false, 3),
    ];
    assert_eq!(Book::scf().import().frameworks("CSF nist", &Aliases::builtin()), expected);
}

#[test]
fn a_wrong_name_lists_the_candidates() {
    let catalog = Book::scf().with("NIST CSF 2.0", "Local (Law)").import();
    let cases = [
        ("iso", "5.1"),
        ("sox", "1"),
        ("local-law", "1"),
        ("gdpr", "5"),
        ("nist-800-53-high", "AC-4"),
        ("iso-27001", "5.10"),
        ("iso-27001", "6.1.3(d)"),
        ("ISO 27002 2022", "5.20"),
    ];
    let messages = cases.map(|(name, id)| {
        let error = catalog.requirement(name, id, &Aliases::builtin()).unwrap_err();
        format!("{name} {id}\n    {error}")
    });
    insta::assert_snapshot!(messages.join("\n"));
}
