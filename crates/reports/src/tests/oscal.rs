use attesta_domain::artifact::{RequirementId, Status};
use serde_json::{Value, json};

use super::dossier;
use crate::{File, Firm, Format, render};

/// With a firm, and a finding on a requirement that has fieldwork, a kept quote and an item.
fn files() -> Vec<File> {
    let mut dossier = dossier();
    let row = &mut dossier.gaps.as_mut().unwrap().body.requirements[0];
    let work = json!({ "method": "test", "with": "IT lead", "date": "2026-06-01", "sample": 5 });
    let note = json!({ "by": "A", "at": dossier.as_of, "reason": "Seen", "bulk": false, "fieldwork": work });
    row.finding.notes.push(serde_json::from_value(note).unwrap());
    (row.finding.status, row.finding.citations[0].by) = (Status::NotMet, Some("A".into()));
    let named = RequirementId { framework: row.framework.clone(), id: row.id.clone() };
    dossier.poam.as_mut().unwrap().body.items[0].requirements.push(named);
    let firm = Firm { name: Some("Firm".into()), assessor: Some("A".into()), ..Firm::default() };
    let files = render(&dossier, &firm, Format::Oscal).unwrap();
    assert_eq!(files.len(), 3);
    files
}

fn strings<'a>(name: &'a str, value: &'a Value) -> Vec<(&'a str, &'a str)> {
    match value {
        Value::String(text) => vec![(name, text)],
        Value::Array(items) => items.iter().flat_map(|it| strings(name, it)).collect(),
        Value::Object(members) => members.iter().flat_map(|(name, it)| strings(name, it)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_reference_dangles() {
    for file in files() {
        let json = serde_json::from_slice(&file.bytes).unwrap();
        let strings = strings("", &json);
        let references = strings.iter().filter(|it| it.0.contains("-uuid") || it.0 == "href");
        for (_, target) in references {
            let is_file = files().iter().any(|it| it.path == format!("oscal/{target}"));
            let defined = ("uuid", target.trim_start_matches('#'));
            assert!(is_file || strings.contains(&defined), "{}: {target}", file.path);
        }
    }
}

mod shared_data {
    #[test]
    #[ignore = "needs the OSCAL schemas in ATTESTA_TEST_DATA"]
    fn the_files_match_nists_schemas() {
        let data = std::env::var("ATTESTA_TEST_DATA").expect("ATTESTA_TEST_DATA names the data");
        for file in super::files() {
            let name = file.path.replace('/', "_").replace(".json", "_schema.json");
            let (path, mut schemas) = (format!("{data}/oscal/{name}"), boon::Schemas::new());
            let schema = boon::Compiler::new().compile(&path, &mut schemas).unwrap();
            schemas.validate(&serde_json::from_slice(&file.bytes).unwrap(), schema).unwrap();
        }
    }
}

mod outside_tools {
    #[test]
    #[ignore = "needs compliance-trestle on PATH"]
    fn trestle_validates_the_files() {
        let (inputs, workspace) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let trestle = |arguments: &[&str]| {
            let mut command = std::process::Command::new("trestle");
            let output = command.args(arguments).current_dir(&workspace).output().unwrap();
            assert!(output.status.success(), "{output:?}");
        };
        trestle(&["init"]);
        for file in super::files() {
            let path = inputs.path().join("input.json");
            std::fs::write(&path, file.bytes).unwrap();
            trestle(&["import", "-f", path.to_str().unwrap(), "-o", "assessment"]);
        }
        trestle(&["validate", "-a"]);
    }
}
