//! A fictional company with seven controls, small enough to export after every step.

use attesta_testkit::{Attesta, repository};
use serde_json::{Value, json};

use crate::lifecycle::support::text;

pub const DOCUMENTS: [&str; 5] = [
    "access-policy.md",
    "backup-policy.md",
    "review-minutes.md",
    "site-walk.md",
    "storage-policy.md",
];
/// They bear on BCD-11.1, PES-01, IAC-06 and nothing.
pub const LATE: [&str; 4] =
    ["drill-minutes.md", "lobby-policy.md", "token-minutes.md", "canteen-policy.md"];
/// Passages of `site-walk.md`, a record that search finds for no control.
pub const CELLAR: &str = "The cellar door was found locked.";
pub const ATTIC: &str = "The attic window was found shut.";

fn read(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/decisions/company").join(name)).unwrap()
}

pub fn document(name: &str) -> Value {
    let folder = if LATE.contains(&name) { "late" } else { "documents" };
    json!({ "name": name, "text": read(&format!("{folder}/{name}")) })
}

pub fn site_walk(quote: &str) -> Value {
    json!([{ "document": "site-walk.md", "quote": quote }])
}

/// What creates its assessment for 2026.
pub fn creation() -> Value {
    json!({
        "organization": "Example (fictional)",
        "automatic": true,
        "frameworks": ["house"],
        "period": { "start": "2026-01-01", "end": "2026-12-31" },
        "documents": DOCUMENTS.map(document),
    })
}

/// The same for the year after `previous`, with the period left to the product.
pub fn creation_after(previous: &str) -> Value {
    let mut creation = creation();
    creation.as_object_mut().unwrap().remove("period");
    creation["previous"] = json!(previous);
    creation
}

pub fn import_catalog(attesta: &Attesta) {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().set_name("SCF 2022.3").unwrap();
    for (number, line) in (0..).zip(read("catalog.txt").lines()) {
        let mut cells: Vec<_> = line.split('|').map(String::from).collect();
        let lead = if number == 0 { "SP-CMM" } else { "Criteria of level" };
        cells.splice(5..5, (0..=5).map(|level| format!("{lead} {level}")));
        sheet.write_row(number, 0, cells).unwrap();
    }
    workbook.save(attesta.path("scf.xlsx")).unwrap();
    attesta.write("home/config/frameworks.yml", read("frameworks.yml"));
    attesta.json(&["catalog", "import", "scf.xlsx"]);
}

pub struct Person {
    pub name: &'static str,
    pub token: String,
    pub seed: String,
}

impl Person {
    pub fn add(attesta: &Attesta, name: &'static str) -> Self {
        let add = ["principal", "add", name, "--kind", "person", "--role", "assessor,approver"];
        let issued = attesta.json(&add);
        Self { name, token: text(&issued["token"]).into(), seed: text(&issued["seed"]).into() }
    }
}
