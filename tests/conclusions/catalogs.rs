//! Assessing with no workbook, and against a catalog of one's own.

use attesta_testkit::Attesta;
use reqwest::Method;
use serde_json::json;

use crate::{
    api::client::{Answer, Served},
    lifecycle::support::{Job, column, list, row, text, write_catalog},
};

const CHECKLIST: &str =
    "id,title,points\nH-1,Doors are locked,Doors are locked at night\nH-2,Backups,\n";

fn with_a_policy() -> Attesta {
    let attesta = Attesta::local();
    attesta.write("docs/policy.md", "# Key policy\n\nDoors are locked at night by the guard.");
    attesta
}

fn catalog_for(attesta: &Attesta, arguments: &[&str]) -> String {
    text(&attesta.json(&[&["assess", "docs"], arguments].concat())["catalog"]["version"]).into()
}

#[test]
fn iso_27001_needs_no_workbook_and_has_123_rows_to_decide() {
    let attesta = with_a_policy();
    let job = Job::assess(&attesta, &["docs", "--framework", "iso-27001"]).up_to("gaps");
    assert_eq!(job.status()["catalog"]["version"], "built-in");
    let (soa, gaps) = (job.show("soa"), job.show("gaps"));
    assert_eq!(row(&soa["requirements"], "A.8.18")["title"], "Use of privileged utility programs");
    assert_eq!((list(&gaps["controls"]).len(), list(&gaps["requirements"]).len()), (123, 123));
    assert_eq!(row(&job.show("mappings")["requirements"], "A.8.5").get("guide"), None);

    let job = job.closed();
    assert!(!job.show("report").to_string().contains("(SCF)"));
    attesta.json(&["verify", &job.id]);
}

#[test]
fn a_framework_of_another_catalog_is_refused_with_the_way_on() {
    let attesta = with_a_policy();
    let said = attesta.refused(&["assess", "docs", "--framework", "soc2", "--framework", "gdpr"]);
    insta::assert_snapshot!(said, @"error: catalog built-in has no framework `gdpr`. The SCF has it. Download the SCF workbook (.xlsx) from https://securecontrolsframework.com, run `attesta catalog import FILE`, and assess on that. This catalog offers: iso-27001, soc2, nist-csf, nist-csf-2.0. `attesta catalog frameworks` lists them all");
    let on_sample = Job::sample(&attesta).refused("select", &["--framework", "iso-27001"]);
    assert!(on_sample.contains("--catalog built-in"), "{on_sample}");
}

#[test]
fn importing_a_checklist_changes_what_no_name_meant() {
    let attesta = with_a_policy();
    let iso = ["--framework", "iso-27001"];
    attesta.write("ISO 27001.csv", CHECKLIST);
    attesta.json(&["catalog", "import", "ISO 27001.csv"]);
    assert_eq!(catalog_for(&attesta, &iso), "built-in");
    assert_eq!(catalog_for(&attesta, &["--framework", "sample-privacy"]), "sample");
    assert_eq!(catalog_for(&attesta, &[]), "Own ISO 27001");

    let workbook = write_catalog(&attesta, "2025.1", &["KEY-01|Doors lock.|1|7.2"]);
    attesta.json(&["catalog", "import", &workbook]);
    attesta.json(&["catalog", "import", "ISO 27001.csv"]);
    assert_eq!(catalog_for(&attesta, &iso), "2025.1");
    assert_eq!(catalog_for(&attesta, &["--framework", "nist-csf"]), "built-in");
    assert_eq!(catalog_for(&attesta, &["--framework", "own-iso-27001"]), "Own ISO 27001");
    assert_eq!(
        catalog_for(&attesta, &["--framework", "soc2", "--catalog", "built-in"]),
        "built-in"
    );
}

#[test]
fn a_checklist_needs_no_framework_and_the_next_year_stays_with_it() {
    let attesta = with_a_policy();
    attesta.write("House rules.csv", CHECKLIST);
    let job = Job::assess(&attesta, &["docs", "--catalog", "House rules.csv"]).closed();
    let gaps = job.show("gaps");
    assert_eq!(column(&gaps["requirements"], "id"), ["H-1", "H-2"]);
    let evidence = job.show("evidence");
    assert!(row(&evidence["controls"], "H-1")["citations"].to_string().contains("by the guard"));

    attesta.write("Other.csv", CHECKLIST);
    attesta.json(&["catalog", "import", "Other.csv"]);
    assert_eq!(catalog_for(&attesta, &["--previous", &job.id]), "House rules");
}

#[test]
fn a_list_that_is_only_the_workbooks_says_so() {
    let attesta = with_a_policy();
    let workbook = write_catalog(&attesta, "2025.1", &["KEY-01|Doors lock.|1|7.2"]);
    let job = Job::under_local_law(&attesta, &workbook, &["--framework", "iso-27001"]);
    let notes = job.json("runs", &[]).to_string() + &job.show("mappings").to_string();
    assert!(notes.contains("The requirements of Local Law are only the 1 that the workbook maps"));
    assert!(!notes.contains("27001:2022 are only"));
}

#[test]
fn an_admin_imports_over_http_and_a_program_assesses_against_it() {
    let served = Served::local();
    let admin = served.principal("host", "person", &["--role", "admin"]);
    let import = |body: &'static str| {
        Answer::to(served.request(Method::POST, "/catalogs?name=House.csv", &admin).body(body))
    };
    assert_eq!(import(r#"{"profile": {}}"#).json["code"], "NOT_A_CATALOG");
    let imported = import(CHECKLIST).is(201);
    assert_eq!(json!([imported["version"], imported["controls"]]), json!(["House", 2]));

    let create = |mut body: serde_json::Value| {
        body["organization"] = "Example".into();
        let status = served.post("/assessments", &admin, body).is(201);
        json!([status["catalog"]["version"], column(&status["frameworks"], "id")])
    };
    assert_eq!(create(json!({ "catalog": "House" })), json!(["House", ["house"]]));
    assert_eq!(create(json!({ "frameworks": ["soc2"] })), json!(["built-in", ["soc2"]]));
    assert_eq!(create(json!({})), json!(["sample", []]));
}
