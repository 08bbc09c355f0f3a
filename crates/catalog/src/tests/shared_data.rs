//! Real workbooks against counts and look-ups that were taken with another reader.

use std::{collections::BTreeSet, fs, path::PathBuf};

use serde_json::{Value, json};

use super::{annex_a, controls_of, requirement_ids};
use crate::{Aliases, Catalog, FrameworkError, ids};

const WORKBOOKS: [&str; 3] = ["scf-2021.1.xlsx", "scf-2022.3.xlsx", "scf-2026.1-imitation.xlsx"];

pub fn shared(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("ATTESTA_TEST_DATA").expect("ATTESTA_TEST_DATA names a folder");
    fs::read(PathBuf::from(folder).join(name)).unwrap()
}

fn read(name: &str) -> Vec<u8> {
    shared(&format!("scf/{name}"))
}

fn stored(name: &str) -> Catalog {
    Catalog::from_bytes(&Catalog::import(&read(name)).unwrap().to_bytes()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn sorted(value: &Value) -> Vec<String> {
    ids::sorted(list(value).iter().map(|id| text(id).into()))
}

#[test]
#[ignore = "needs the SCF workbooks in ATTESTA_TEST_DATA"]
fn the_workbooks_match_what_is_expected() {
    let expected: Value = serde_json::from_slice(&read("expected.json")).unwrap();
    for name in WORKBOOKS {
        let (catalog, expected) = (stored(name), &expected[name]);
        assert_eq!(format!("SCF {}", catalog.reference().version), expected["main_sheet"]);
        check_counts(&catalog, &expected["counts"]);
        check_traps(&catalog, &expected["traps"]);
        list(&expected["spot_controls"]).iter().for_each(|spot| check_control(&catalog, spot));
        for lookup in list(&expected["reverse_lookups"]) {
            let found =
                controls_of(&catalog, text(&lookup["framework"]), text(&lookup["requirement"]));
            assert_eq!(found, sorted(&lookup["controls"]), "{name}: {lookup}");
        }
        let mut listed = catalog.frameworks("", &Aliases::builtin());
        listed.retain(|listing| !listing.alias);
        assert_eq!(listed.len(), list(&expected["frameworks"]).len());
        let columns = listed.iter().zip(&catalog.packed.columns);
        for ((listing, column), row) in columns.zip(list(&expected["frameworks"])) {
            assert_eq!(
                json!([listing.id, listing.controls, listing.requirements, column.links.len()]),
                json!([row["header"], row["controls"], row["requirements"], row["triples"]])
            );
        }
    }
}

fn check_counts(catalog: &Catalog, expected: &Value) {
    let summary = catalog.summary();
    let weights = || catalog.controls().iter().map(|control| u32::from(control.weight));
    let columns = catalog.packed.columns.iter();
    let cells = columns.map(|column| column.links.chunk_by(|a, b| a.control == b.control).count());
    let counts = json!({
        "controls": summary.controls,
        "domains": summary.domains,
        "assessment_objectives": summary.objectives,
        "evidence_requests": summary.evidence_requests,
        "framework_columns": summary.frameworks,
        "mapping_cells": cells.sum::<usize>(),
        "mapping_triples": summary.mappings,
        "weight_sum": weights().sum::<u32>(),
        "weight_10": weights().filter(|&weight| weight == 10).count(),
    });
    for (name, count) in counts.as_object().unwrap() {
        assert_eq!(*count, expected[name], "{name} in {}", summary.version);
    }
}

fn check_traps(catalog: &Catalog, traps: &Value) {
    let controls = || catalog.controls().iter();
    let deprecated = controls().filter(|control| control.deprecated).map(|control| &control.id);
    assert_eq!(json!(deprecated.collect::<Vec<_>>()), traps["deprecated"]);
    assert!(controls().all(|control| control.maturity_criteria.len() == 6));
    let Some(union) = traps["erl_links"]["union"].as_u64() else { return };
    let unknown = list(&traps["control_to_unknown_erl"]);
    let links: usize = controls().map(|control| control.evidence_requests.len()).sum();
    assert_eq!(links + unknown.len(), union as usize);
    let without = controls().filter(|control| control.evidence_requests.is_empty());
    assert_eq!(without.count(), traps["controls_without_any_erl"]);

    let iso = catalog.framework("iso-27001", &Aliases::builtin()).unwrap().requirements;
    let annex: Vec<_> = iso.iter().filter(|row| row.id.starts_with("A.")).collect();
    assert_eq!(annex.iter().map(|row| row.id.clone()).collect::<Vec<_>>(), annex_a());
    let lost = sorted(&traps["annex_a_2022"]["unmapped"]);
    let unmapped = annex.iter().filter(|row| row.controls.is_empty());
    assert_eq!(unmapped.map(|row| &row.id[2..]).collect::<Vec<_>>(), lost);
    let pairs =
        lost.iter().flat_map(|id| [format!("A.{id}"), format!("A.{}", &id[..id.len() - 1])]);
    let flagged = iso.iter().filter(|row| row.flag.is_some()).map(|row| row.id.clone());
    assert_eq!(flagged.collect::<Vec<_>>(), ids::sorted(pairs));
}

fn check_control(catalog: &Catalog, spot: &Value) {
    let control = catalog.control(text(&spot["id"])).unwrap();
    assert_eq!(
        json!([control.title, control.domain, control.weight]),
        json!([spot["title"], spot["domain"], spot["weight"]])
    );
    if let Some(requests) = spot.get("evidence_requests") {
        assert_eq!(control.evidence_requests, sorted(requests), "{}", control.id);
    }
    if let Some(objectives) = spot.get("assessment_objectives") {
        assert_eq!(control.objectives.len(), *objectives, "{}", control.id);
    }
    let mappings = catalog.mappings_of(&control.id);
    for (column, requirements) in spot["mappings"].as_object().unwrap() {
        let found = mappings.iter().find(|(header, _)| header == column);
        let found = found.map(|(_, ids)| ids.clone()).unwrap_or_default();
        assert_eq!(found, sorted(requirements), "{} in {column}", control.id);
    }
}

/// Each cell is requirements, the unmapped and the flagged among them, and controls.
#[test]
#[ignore = "needs the SCF workbooks in ATTESTA_TEST_DATA"]
fn every_alias_works_where_the_workbook_has_its_columns() {
    let (catalogs, aliases) = (WORKBOOKS.map(stored), Aliases::builtin());
    let mut table = format!("{:22}{:18}{:18}2026.1\n", "", "2021.1", "2022.3");
    for id in aliases.ids() {
        let cells = catalogs.each_ref().map(|catalog| match catalog.framework(id, &aliases) {
            Ok(framework) => {
                let rows = || framework.requirements.iter();
                let unmapped = rows().filter(|row| row.controls.is_empty()).count();
                let flagged = rows().filter(|row| row.flag.is_some()).count();
                let controls = rows().flat_map(|row| &row.controls).collect::<BTreeSet<_>>().len();
                format!("{} {unmapped} {flagged} {controls}", rows().count())
            }
            Err(FrameworkError::NotInCatalog { .. }) => "-".into(),
            Err(error) => panic!("{error}"),
        });
        table += &format!("{id:22}{:18}{:18}{}\n", cells[0], cells[1], cells[2]);
    }
    insta::assert_snapshot!(table);
    let moderate = requirement_ids(&catalogs[2], "nist-800-53-moderate");
    assert!(moderate.contains(&"AC-01".into()) && moderate.contains(&"AC-04".into()));
}

#[test]
#[ignore = "needs the SCF workbooks and NIST's profiles in ATTESTA_TEST_DATA"]
fn closed_lists_are_whole_whatever_the_workbook_lacks() {
    let catalogs = WORKBOOKS.map(stored);
    for baseline in ["LOW", "MODERATE", "HIGH"] {
        let profile =
            shared(&format!("catalogs/NIST_SP-800-53_rev5_{baseline}-baseline_profile.json"));
        let profile: Value = serde_json::from_slice(&profile).unwrap();
        let selected = list(&profile["profile"]["imports"][0]["include-controls"][0]["with-ids"]);
        let selected: BTreeSet<_> = selected.iter().map(|id| ids::segments(text(id))).collect();
        for catalog in &catalogs {
            let found = requirement_ids(catalog, &format!("nist-800-53-{baseline}"));
            assert_eq!(found.len(), selected.len(), "{baseline}");
            assert_eq!(BTreeSet::from_iter(found.iter().map(|id| ids::segments(id))), selected);
        }
    }
    let safeguards = (1..).zip([5, 7, 14, 12, 6, 8, 7, 12, 7, 7, 5, 8, 11, 9, 7, 14, 9, 5]);
    let safeguards =
        safeguards.flat_map(|(control, last)| (1..=last).map(move |n| format!("{control}.{n}")));
    let safeguards: Vec<_> = safeguards.collect();
    for catalog in &catalogs[1..] {
        assert_eq!(requirement_ids(catalog, "cis-controls"), safeguards);
        assert_eq!(requirement_ids(catalog, "hipaa"), requirement_ids(&catalogs[0], "hipaa"));
        assert!(!controls_of(catalog, "hipaa", "164.310(a)(2)(iv)").is_empty());
    }
}
