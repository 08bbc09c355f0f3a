//! A SOC 2 engagement has a type, and only the categories that were asked for.

use attesta_testkit::Attesta;
use serde_json::json;

use crate::{
    api::client::Served,
    lifecycle::support::{Job, column, list, text},
};

const NARROW: &str = "SOC 2 Type 2 (Security, Availability)";

/// The first framework's name, and how many rows the SoA has.
fn chosen(job: &Job) -> (String, usize) {
    let name = text(&job.status()["frameworks"][0]["name"]).into();
    (name, list(&job.show("soa")["requirements"]).len())
}

#[test]
fn the_type_and_categories_narrow_it_and_outlast_another_choice() {
    let attesta = Attesta::local();
    attesta.write("docs/policy.md", "# Backups\n\nData is backed up daily.");
    let job = Job::assess(&attesta, &["docs", "--framework", "soc2"]);
    assert_eq!(chosen(&job), ("SOC 2 (Trust Services Criteria)".into(), 61));

    let narrow = ["--framework", "soc2", "--soc2-type", "2", "--soc2-category", "availability"];
    job.json("select", &narrow);
    assert_eq!(chosen(&job), (NARROW.into(), 36));
    job.json("select", &["--framework", "soc2", "--framework", "iso-27001"]);
    assert_eq!(chosen(&job), (NARROW.into(), 36 + 123));

    let said = job.refused("select", &["--framework", "iso-27001", "--soc2-type", "1"]);
    assert!(said.contains("needs the framework `soc2`"), "{said}");
    job.json("select", &["--framework", "soc2"]);
    let next = Job::assess(&attesta, &["docs", "--previous", &job.closed().id]);
    assert_eq!(chosen(&next), (NARROW.into(), 36));
}

#[test]
fn a_program_sends_them_with_the_frameworks() {
    let served = Served::local();
    let token = served.assessor();
    let create = |soc2| {
        let body = json!({ "organization": "Example", "frameworks": ["soc2"], "soc2": soc2 });
        served.post("/assessments", &token, body)
    };
    let status = create(json!({ "type": 2, "categories": ["availability"] })).is(201);
    assert_eq!(column(&status["frameworks"], "name"), [NARROW]);
    for wrong in [json!({ "type": 3 }), json!({ "categories": ["safety"] })] {
        assert_eq!(create(wrong).status, 422);
    }
}

mod outside_tools {
    use super::*;
    use crate::lifecycle::terminal::outside_tools::typed;

    #[test]
    #[ignore = "needs util-linux's script"]
    fn a_terminal_asks_for_them() {
        let attesta = Attesta::local();
        attesta.write("docs/policy.md", "# Backups\n\nData is backed up daily.");
        let answers = ["3", "2", "y", "", "n", "no", "N", "q"];
        let screen = typed(&attesta, "assess docs --framework soc2", &answers);
        assert!(screen.contains("Assess Privacy as well as Security?"), "{screen}");
        let id = text(&attesta.json(&["status"])[0]["id"]).into();
        assert_eq!(chosen(&Job { attesta: &attesta, id }), (NARROW.into(), 36));
    }
}
