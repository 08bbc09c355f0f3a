//! What a person enters is kept as they meant it, and can be taken back.

use serde_json::{Value, json};

use super::{
    client::Firm,
    company::{CELLAR, site_walk},
    rows::{each, edit, is_decided, is_stale, items, revise, status, with},
};
use crate::lifecycle::support::text;

#[test]
fn a_decision_a_note_and_a_quote_can_each_be_taken_back() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let (cli, row) = (case.cli(), || case.row("gaps", "HRS-04"));
    case.revise("gaps", [with(status("HRS-04", "met"), "citations", site_walk(CELLAR))]);
    for note in ["Meant for another row", "Asked the office"] {
        case.revise("gaps", [json!({ "id": "HRS-04", "reason": note })]);
    }
    let withdraw = |more: &[&str]| {
        cli.json("withdraw", &[&["gaps", "HRS-04", "--reason", "A slip"], more].concat())
    };
    withdraw(&["--note", &row()["notes"][0]["revision"].to_string()]);
    assert_eq!(each(&row()["notes"], "reason"), ["Asked the office"]);
    assert!(is_decided(&row()));
    withdraw(&[]);
    assert!(!is_decided(&row()) && !is_stale(&row()) && row()["status"] == "requires_validation");
    withdraw(&["--quote", CELLAR]);
    assert_eq!(json!([row()["status"], row()["citations"]]), json!(["not_evidenced", []]));
    case.close();
    let report = case.export().html();
    assert!(!report.contains(CELLAR) && !report.contains("Meant for another row"));
}

#[test]
fn an_agents_quote_that_was_dropped_stays_out_after_a_rerun_until_it_is_cited_again() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let found = case.row("gaps", "BCD-11.3")["citations"][0].clone();
    let quote = json!([{ "document": found["document"], "quote": found["quote"] }]);
    case.revise(
        "gaps",
        [json!({ "id": "BCD-11.3", "drop_citations": quote, "reason": "Beside the point" })],
    );
    case.add("canteen-policy.md");
    let row = case.row("gaps", "BCD-11.3");
    assert!(items(&row["citations"]).is_empty() && row["dropped"][0]["quote"] == found["quote"]);
    case.revise("gaps", [json!({ "id": "BCD-11.3", "citations": quote })]);
    let row = case.row("gaps", "BCD-11.3");
    assert!(items(&row["dropped"]).is_empty() && items(&row["notes"]).is_empty(), "{row}");
    assert_eq!(each(&row["citations"], "quote"), [text(&found["quote"])]);
}

#[test]
fn a_citation_holds_just_the_chosen_words_at_the_chosen_place() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    // The same sentence ends both of the record's sections, two blocks after the one before it.
    let cite = |id: &str, citation: Value| {
        case.revise("gaps", [json!({ "id": id, "citations": [citation] })]);
        case.row("gaps", id)["citations"][0].clone()
    };
    let attic = cite("PES-01", site_walk("attic window")[0].clone());
    assert_eq!(json!([attic["quote"], attic["place"][1]]), json!(["attic window", 4]));
    let place = json!([attic["place"][0].as_u64().unwrap() + 1, 0]);
    let repeated = cite("HRS-04", with(site_walk("signed the round")[0].clone(), "place", place));
    assert_eq!(repeated["quote"], "signed the round");
    assert!(text(&repeated["location"]).contains("Attic"), "{repeated}");
    case.add("canteen-policy.md");
    assert_eq!(case.row("gaps", "HRS-04")["citations"][0], repeated);
}

#[test]
fn milestones_recover_from_a_mistyped_date_and_nonsense_is_refused() {
    let firm = Firm::local();
    let case = firm.with_findings_at("poam");
    let planned = case.row("poam", "FIX-HRS-04");
    let set = |field: &str, value: &str| {
        revise("poam", [json!({ "id": "FIX-HRS-04", field: value, "reason": "Agreed" })])
    };
    case.must(&set("due", "2026-01-15"));
    assert_eq!(each(&case.row("poam", "FIX-HRS-04")["milestones"], "due"), ["2026-01-15"; 2]);
    case.must(&set("due", text(&planned["due"])));
    assert_eq!(case.row("poam", "FIX-HRS-04")["milestones"], planned["milestones"]);

    let head = case.head();
    for nonsense in [set("due", "0027-03-01"), set("action", "   ")] {
        let problem = case.send(&nonsense);
        assert_eq!(problem["status"], 422, "{problem}");
    }
    assert_eq!(case.head(), head);
}

#[test]
fn a_target_stands_alone_brings_its_criteria_and_outlasts_a_rating() {
    let firm = Firm::local();
    let case = firm.at("maturity");
    let aim = |id| json!({ "id": id, "target": 4, "reason": "The board's aim" });
    case.must(&with(revise("maturity", ["HRS-04", "IAC-06"].map(aim)), "bulk", true));
    let shown = |id| {
        let row = case.row("maturity", id);
        json!([row["level"], row["target"], row["criteria"]])
    };
    assert_eq!(shown("HRS-04"), json!([null, 4, "Criteria of level 4"]));

    let rate = |level: u8| {
        let fields = json!({ "level": level, "reason": "Read the policy" });
        revise("maturity", [edit(&case.row("maturity", "IAC-06"), fields)])
    };
    assert!(text(&case.refused("INVALID_ROW", &rate(3))["detail"]).contains("olicy alone"));
    case.must(&rate(2));
    case.must(&case.verdict("reject"));
    assert_eq!(shown("IAC-06"), json!([2, 4, "Criteria of level 4"]));
}

#[test]
fn a_documents_wrong_date_can_be_cleared() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let shows = || each(&case.row("gaps", "IAC-01")["citations"], "shows");
    assert!(shows().contains(&"operation".into()));
    case.revise("documents", [json!({ "id": "review-minutes.md", "date": "", "reason": "Wrong" })]);
    assert_eq!(case.row("documents", "d3")["date"], Value::Null);
    assert_eq!(shows(), ["design"; 2]);
}
