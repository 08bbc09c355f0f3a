use std::collections::BTreeSet;

use attesta_domain::{revision::Edit, scope::Facet};

use crate::{Aliases, Catalog};

#[test]
fn the_sample_is_whole_and_says_what_it_is() {
    let catalog = Catalog::from_bytes(&Catalog::sample().to_bytes()).unwrap();
    let summary = catalog.summary();
    assert!(summary.sample && summary.warnings[0].contains("not the SCF"));
    assert_eq!((summary.controls, summary.domains, summary.frameworks), (46, 10, 2));
    for control in catalog.controls() {
        assert!((1..=10).contains(&control.weight), "{}", control.id);
        assert!(!catalog.mappings_of(&control.id).is_empty(), "{}", control.id);
    }
    let requested = catalog.controls().iter().flat_map(|control| &control.evidence_requests);
    let listed = catalog.evidence_items().iter().map(|item| &item.id);
    assert_eq!(requested.collect::<BTreeSet<_>>(), listed.collect());
}

#[test]
fn its_frameworks_describe_themselves() {
    let catalog = Catalog::from_bytes(&Catalog::sample().to_bytes()).unwrap();
    let listed = catalog.frameworks("", &Aliases::builtin());
    let listed: Vec<_> = listed.iter().map(|row| (&*row.id, row.requirements)).collect();
    assert_eq!(listed, [("sample-baseline", 25), ("sample-privacy", 8)]);

    let rows = catalog.framework("sample-baseline", &Aliases::builtin()).unwrap().requirements;
    let unmapped = rows.iter().filter(|row| row.controls.is_empty());
    let on_site = rows.iter().filter(|row| row.presupposes == Some(Facet::Premises));
    assert_eq!(unmapped.map(|row| &row.id).collect::<Vec<_>>(), ["B.25"]);
    assert_eq!(on_site.map(|row| &row.id).collect::<Vec<_>>(), ["B.22", "B.23"]);
    assert!(rows.iter().all(|row| row.title.is_some()));
}

fn review(gate: &str) -> Vec<Edit> {
    let path = format!("{}/../../examples/sample/review/{gate}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn the_scripted_review_fits_the_catalog() {
    let catalog = Catalog::sample();
    for edit in review("soa") {
        catalog.requirement(&edit.framework.unwrap(), &edit.id, &Aliases::builtin()).unwrap();
    }
    let gaps = review("gaps");
    assert!(gaps.iter().all(|edit| catalog.control(&edit.id).is_some()));
    assert_eq!(
        gaps.iter().filter_map(|edit| edit.text("status")).collect::<BTreeSet<_>>().len(),
        5
    );
    for rated in review("maturity") {
        assert!(
            gaps.iter().any(|gap| gap.id == rated.id && gap.text("status").is_some()),
            "{}",
            rated.id
        );
    }
}
