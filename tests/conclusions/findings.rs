//! A shortfall is a finding, with its grade, cause, evidence and fieldwork.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use crate::{
    decisions::{
        client::Firm,
        rows::{edit, is_decided, is_stale, revise, status, with},
    },
    lifecycle::support::{Job, row},
};

pub fn at_the_gaps<'a>(attesta: &'a Attesta, framework: &[&str]) -> Job<'a> {
    attesta.write("docs/access.md", "# Access policy\n\nAccess rights are reviewed every quarter.");
    Job::assess(attesta, &[&["docs", "--framework"], framework].concat()).up_to("gaps")
}

/// The row, which must read the same as a control and as a requirement.
fn entry(job: &Job, id: &str) -> Value {
    let gaps = job.show("gaps");
    let (control, requirement) = (row(&gaps["controls"], id), row(&gaps["requirements"], id));
    for (field, value) in control.as_object().unwrap() {
        assert_eq!(requirement[field], *value, "{field}");
    }
    control.clone()
}

#[test]
fn a_built_in_entry_is_decided_once_and_its_finding_grows_field_by_field() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["iso-27001"]);
    assert_eq!(job.status()["gate"]["rows"], 123);
    let conclude = |more: &[&str]| job.json("conclude", &[&["iso-27001:A.5.18"], more].concat());
    let refused = |more: &[&str]| job.refused("conclude", &[&["A.5.18"], more].concat());
    assert!(refused(&["--root-cause", "No owner"]).contains("conclude it first"));
    assert!(refused(&["met", "--grade", "major", "--reason", "Fine"]).contains("nonconformity"));

    conclude(&["partially_met", "--reason", "No review was held"]);
    conclude(&["--root-cause", "Nobody owns it", "--corrective-action", "Name an owner"]);
    conclude(&["--grade", "major"]);
    let finding = entry(&job, "A.5.18");
    let fields = ["status", "grade", "root_cause", "corrective_action"].map(|it| &finding[it]);
    assert_eq!(fields, ["partially_met", "major", "Nobody owns it", "Name an owner"]);
    assert_eq!(finding["decision"]["reason"], "No review was held");

    conclude(&["met", "--reason", "The review has been held"]);
    let met = entry(&job, "A.5.18");
    assert_eq!([&met["grade"], &met["root_cause"]], [&Value::Null; 2]);
    assert_eq!(job.show("gaps")["frameworks"][0]["score"]["met"], 1);
}

#[test]
fn a_type_2_concludes_design_and_operation_apart() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["soc2", "--soc2-type", "2"]);
    let refused =
        |more: &[&str]| job.refused("conclude", &[&["CC6.2", "--reason", "Seen"], more].concat());
    assert!(refused(&["met"]).contains("Type 2"));
    assert!(
        refused(&["met", "--design", "met", "--operation", "not_met"]).contains("cannot be better")
    );
    job.json(
        "conclude",
        &["CC6.2", "--design", "met", "--operation", "partially_met", "--reason", "Two of 25"],
    );
    let sides = || ["status", "design", "operation"].map(|it| entry(&job, "CC6.2")[it].clone());
    assert_eq!(sides(), ["partially_met", "met", "partially_met"]);
    job.json("conclude", &["CC6.3", "--design", "met", "--reason", "No record came"]);
    let untested = entry(&job, "CC6.3");
    assert_eq!(
        ["status", "design", "operation"].map(|it| &untested[it]),
        ["not_evidenced", "met", "not_evidenced"]
    );
    job.json("conclude", &["CC6.2", "--operation", "met", "--reason", "Both were false alarms"]);
    assert_eq!(sides(), ["met"; 3]);
}

#[test]
fn fieldwork_is_recorded_on_the_row() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["iso-27001"]);
    for (more, rule) in [
        (&["interview"][..], "role"),
        (&["test", "--sample", "2", "--exceptions", "3"], "at least as large"),
        (&["examine", "--date", "2199-01-01"], "ahead"),
    ] {
        let said = job.refused("fieldwork", &[&["A.5.18", "--reason", "Seen"], more].concat());
        assert!(said.contains(rule), "{said}");
    }
    let test = ["A.5.18", "test", "--with", "Head of IT", "--date", "2026-03-03", "--sample", "25"];
    let test = [&test[..], &["--exceptions", "2", "--reason", "Two leavers kept access"]].concat();
    assert_eq!([0, 1].map(|_| job.json("fieldwork", &test)["changed"].clone()), [1, 0]);
    let done = json!({ "method": "test", "with": "Head of IT", "date": "2026-03-03", "sample": 25, "exceptions": 2 });
    let row = entry(&job, "A.5.18");
    assert_eq!((&row["notes"][0]["fieldwork"], is_decided(&row)), (&done, false));
}

#[test]
fn keeping_a_quote_unsettles_nobody_and_dropping_one_needs_no_reason() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("IAC-01", "met")]);
    let decided = case.row("gaps", "IAC-01");
    let quote = &decided["citations"][0];
    let named = json!([{ "document": quote["document"], "quote": quote["quote"] }]);
    case.colleague().revise("gaps", [edit(&decided, json!({ "keep_citations": named }))]);
    let kept = case.row("gaps", "IAC-01");
    assert!(is_decided(&kept) && kept["seen"] == decided["seen"], "{kept}");
    assert_eq!(kept["citations"][0]["by"], "colleague");
    case.revise("gaps", [edit(&kept, json!({ "drop_citations": named }))]);
    assert_eq!(case.row("gaps", "IAC-01")["dropped"][0]["quote"], quote["quote"]);
}

#[test]
fn a_decision_goes_stale_when_a_colleague_takes_out_the_note_that_it_rested_on() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [json!({ "id": "HRS-04", "reason": "The people lead showed the checks" })]);
    case.revise("gaps", [status("HRS-04", "met")]);
    let drop = json!({ "id": "HRS-04", "drop_notes": [1], "reason": "That was another company" });
    assert_eq!(case.colleague().revise("gaps", [drop])["replaced"][0]["by"], "lead");
    assert!(is_stale(&case.row("gaps", "HRS-04")));
    let replaced = case.colleague().revise("gaps", [status("HRS-04", "not_met")]);
    assert_eq!(
        replaced["replaced"][0]["by"], "lead",
        "a stale decision is not replaced unseen either"
    );
}

#[test]
fn a_target_is_no_decision_on_the_level() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("IAC-01", "met"), status("IAC-06", "met")]);
    case.up_to("maturity");
    case.revise("maturity", [json!({ "id": "IAC-01", "level": 4, "reason": "It is measured" })]);
    let targets = ["IAC-01", "IAC-06"].map(|id| json!({ "id": id, "target": 5 }));
    assert_eq!(case.colleague().revise("maturity", targets)["replaced"], Value::Null);
    let (rated, unrated) = (case.row("maturity", "IAC-01"), case.row("maturity", "IAC-06"));
    assert_eq!([&rated["target"], &unrated["target"]], [5, 5]);
    assert_eq!((&rated["decision"]["by"], is_decided(&unrated)), (&json!("lead"), false));
}

#[test]
fn prose_goes_stale_with_a_row_that_it_names_though_the_totals_stay() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("IAC-01", "met")]);
    case.up_to("report");
    let prose =
        json!({ "id": "summary", "text": "Account reviews are in order.", "reason": "Shorter" });
    case.revise("report", [prose]);
    let withdrawn = with(json!({ "id": "IAC-01", "reason": "The wrong row" }), "withdraw", true);
    case.revise("gaps", [withdrawn, status("BCD-11", "met")]);
    case.up_to("report");
    let summary = case.row("report", "summary");
    assert!(summary["previous"]["changes"].to_string().contains("IAC-01: Met"), "{summary}");
}

#[test]
fn an_erasure_says_beforehand_whose_words_go_and_they_are_not_confirmed_unwritten() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [with(status("IAC-01", "met"), "reason", "See review-minutes.md")]);
    case.up_to("maturity");
    let (head, erase) = (case.head(), ["review-minutes.md", "--reason", "Sent by mistake"]);
    let plan = case.cli().json("erase", &[&erase[..], &["--dry-run"]].concat());
    assert_eq!(
        (&plan["loss"]["edits"], &plan["voided"][0]["gate"]),
        (&json!(["gaps IAC-01"]), &json!("gaps"))
    );
    assert_eq!(case.head(), head);

    assert_eq!(case.cli().json("erase", &erase)["voided"], plan["voided"]);
    case.settled();
    let confirm = json!({ "id": "IAC-01", "confirm": true });
    case.refused("INVALID_ROW", &revise("gaps", [confirm.clone()]));
    case.revise("gaps", [with(confirm, "reason", "The policy is enough")]);
    assert_eq!(case.row("gaps", "IAC-01")["decision"]["reason"], "The policy is enough");
}

#[test]
fn a_failed_test_unsettles_a_row_that_is_met_and_is_printed_once_that_is_confirmed() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["iso-27001"]);
    job.decide("A.8.13,met,Daily backups,\nA.7.7,not_met,No rule,");
    let test =
        ["A.8.13", "test", "--sample", "4", "--exceptions", "1", "--reason", "One restore failed"];
    job.json("fieldwork", &test);
    assert!(is_stale(&entry(&job, "A.8.13")));
    job.json("confirm", &["gaps", "A.8.13", "--reason", "It was a test system"]);
    let job = job.up_to("poam");
    job.json(
        "item",
        &["FIX-A.7.7", "--status", "dropped", "--reason", "The remote policy will cover it"],
    );
    let report = job.closed().export().docx();
    assert!(
        report.contains("One restore failed") && report.contains("The remote policy will cover it")
    );
}
