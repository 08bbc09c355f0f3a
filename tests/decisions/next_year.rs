//! What the following assessment takes over.

use serde_json::json;

use super::{
    client::Firm,
    company::creation_after,
    rows::{edit, is_decided, is_stale, keys_where, status},
};
use crate::lifecycle::support::text;

#[test]
fn a_new_quote_from_a_document_that_was_not_cited_keeps_a_row_out_of_bulk_confirmation() {
    let firm = Firm::local();
    let last = firm.at("gaps");
    last.revise("gaps", [status("BCD-11", "met"), status("IAC-06", "met")]);
    last.close();
    let mut creation = creation_after(&last.id);
    let storage = &mut creation["documents"][4]["text"];
    *storage =
        json!(format!("{}\nNightly backups of every database stopped in June.\n", text(storage)));
    let case = firm.create(creation);
    case.up_to("gaps");

    let rows = case.rows("gaps");
    assert!(rows["BCD-11"]["citations"].to_string().contains("stopped in June"));
    assert_eq!(keys_where(&rows, |row| row["previous"]["earlier"] == true), ["BCD-11", "IAC-06"]);
    assert_eq!(keys_where(&rows, is_stale), ["BCD-11"]);
    assert!(rows["BCD-11"]["previous"]["changes"].to_string().contains("stopped in June"));
    assert!(!rows.values().any(is_decided));
    case.cli().json("confirm", &["gaps", "--reason", "As last year"]);
    assert_eq!(keys_where(&case.rows("gaps"), |row| row["status"] == "met"), ["IAC-06"]);
}

#[test]
fn an_erasure_after_the_close_makes_no_carried_over_decision_stale() {
    let firm = Firm::local();
    let last = firm.at("gaps");
    last.revise("gaps", [status("BCD-11.3", "met")]);
    last.close();
    let case = firm.create(creation_after(&last.id));
    case.close();
    assert!(!is_stale(&case.row("gaps", "BCD-11.3")));
    let erase = json!({ "type": "erase", "document": "d5", "reason": "A slip", "only_here": true });
    case.must(&erase);
    let row = case.row("gaps", "BCD-11.3");
    assert!(!is_stale(&row) && !row.to_string().contains("quarry"), "{row}");
}

#[test]
fn last_years_decision_can_be_confirmed_after_its_dropped_quote_is_dropped_again() {
    let firm = Firm::local();
    let last = firm.at("gaps");
    let found = last.row("gaps", "BCD-11.3")["citations"][0].clone();
    let quote = json!([{ "document": found["document"], "quote": found["quote"] }]);
    let drop = json!({ "id": "BCD-11.3", "drop_citations": quote, "reason": "Beside the point" });
    last.revise("gaps", [drop.clone()]);
    last.revise("gaps", [status("BCD-11.3", "not_met")]);
    last.close();
    let case = firm.create(creation_after(&last.id));
    case.up_to("gaps");
    case.revise("gaps", [drop]);
    case.revise("gaps", [json!({ "id": "BCD-11.3", "confirm": true })]);
    assert_eq!(case.row("gaps", "BCD-11.3")["status"], "not_met");
}

#[test]
fn an_unexpired_accepted_risk_carries_over_into_a_period_that_follows_the_last() {
    let firm = Firm::local();
    let last = firm.at("gaps");
    last.revise("gaps", [status("IAC-06", "not_met"), status("BCD-11", "not_met")]);
    last.up_to("poam");
    let accept = |id| {
        json!({
            "id": id, "status": "risk_accepted", "owner": "Finance", "expires": "2099-01-01",
            "reason": "Next budget",
        })
    };
    last.revise("poam", [accept("FIX-IAC-06")]);
    last.close();
    last.revise("poam", [accept("FIX-BCD-11")]);

    let case = firm.create(creation_after(&last.id));
    let period = case.settled()["period"].clone();
    assert!(text(&period["start"]) > "2026-12-31", "{period}");
    case.up_to("gaps");
    case.cli().json("confirm", &["gaps", "--reason", "As last year"]);
    case.up_to("poam");
    for id in ["FIX-IAC-06", "FIX-BCD-11"] {
        let item = case.row("poam", id);
        assert!(!is_decided(&item) && item["previous"]["status"] == "risk_accepted", "{item}");
        case.revise("poam", [edit(&item, json!({ "confirm": true }))]);
        let item = case.row("poam", id);
        assert_eq!(
            json!([item["status"], item["owner"], item["acceptance"]["expires"]]),
            json!(["risk_accepted", "Finance", "2099-01-01"])
        );
    }
}
