//! A decision counts only while what it rested on stands.

use serde_json::json;

use super::{
    client::Firm,
    company::{CELLAR, site_walk},
    figures,
    rows::{each, edit, is_decided, is_stale, keys_where, status, with},
};
use crate::lifecycle::support::text;

#[test]
fn an_edited_summary_never_keeps_old_figures() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("BCD-11", "met")]);
    case.up_to("report");
    let summary = case.row("report", "summary");
    let prose = format!("{}\n\nThe board has read this.", text(&summary["text"]));
    case.revise("report", [edit(&summary, json!({ "text": prose, "reason": "Context" }))]);
    case.revise("gaps", [status("IAC-01", "met")]);
    case.up_to("report");

    figures::agree(&case);
    let summary = case.row("report", "summary");
    assert!(is_stale(&summary) && !is_decided(&summary), "{summary}");
    assert_eq!(summary["previous"]["text"], prose);
    assert_eq!(case.settled()["gate"]["stale"], 1);
    assert!(each(&case.get("/artifacts/report/changes")["rows"], "id").contains(&"summary".into()));

    case.revise("report", [edit(&summary, json!({ "confirm": true }))]);
    case.close();
    figures::agree(&case);
    let export = case.export();
    for report in [export.html(), export.docx()] {
        assert!(report.contains("The board has read this."));
        assert!(report.contains("Of the 2 that were judged, 2 are met"), "{report}");
        assert!(!report.contains("Of the 1 that was judged"));
    }
}

#[test]
fn a_rating_needs_review_once_its_finding_has_changed() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", ["BCD-11", "IAC-06", "BCD-11.1"].map(|id| status(id, "met")));
    case.up_to("maturity");
    let rate = |(id, level)| json!({ "id": id, "level": level, "reason": "Interviewed" });
    case.revise("maturity", [("BCD-11", 4), ("IAC-06", 2), ("BCD-11.1", 3)].map(rate));
    case.up_to("poam");
    case.revise("gaps", ["BCD-11", "IAC-06"].map(|id| status(id, "not_met")));
    case.up_to("maturity");

    let rows = case.rows("maturity");
    assert_eq!(rows["BCD-11"]["level"], 0);
    assert_eq!(keys_where(&rows, is_stale), ["BCD-11", "IAC-06"]);
    assert_eq!(keys_where(&rows, is_decided), ["BCD-11.1"]);
    assert_eq!(rows["BCD-11"]["previous"]["reason"], "Interviewed");
    assert_eq!(case.settled()["gate"]["stale"], 2);
    assert_eq!(each(&case.get("/artifacts/maturity/changes")["rows"], "id"), ["BCD-11", "IAC-06"]);

    case.revise("gaps", [status("BCD-11", "met")]);
    case.up_to("maturity");
    assert_eq!(case.row("maturity", "BCD-11")["level"], 4, "its finding is again what was rated");
}

#[test]
fn a_new_gap_is_not_born_closed() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let close = json!({
        "id": "FIX-BCD-11", "status": "closed", "evidence": "Courier receipt", "reason": "Done",
    });
    case.revise("gaps", [status("BCD-11.3", "not_met")]);
    case.up_to("poam");
    case.revise("poam", [close.clone()]);
    case.revise("gaps", [status("BCD-11", "not_met")]);
    case.up_to("poam");
    let item = case.row("poam", "FIX-BCD-11");
    assert_eq!(json!([item["status"], item["closing_evidence"]]), json!(["open", null]));
    assert!(is_stale(&item) && item["previous"]["status"] == "closed", "{item}");

    case.revise("poam", [close]);
    for found in ["met", "not_met"] {
        case.revise("gaps", [status("BCD-11", found), status("BCD-11.3", found)]);
        case.up_to("poam");
    }
    assert_eq!(case.row("poam", "FIX-BCD-11")["status"], "open", "it had gone, and is back");
}

#[test]
fn the_item_of_an_unmapped_requirement_rests_on_its_status() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("R6", "partially_met")]);
    case.up_to("poam");
    let item = case.rows("poam").into_values().find(|it| it["kind"] == "remediate").unwrap();
    let close = json!({ "status": "closed", "evidence": "A new page", "reason": "Done" });
    case.revise("poam", [edit(&item, close)]);
    case.revise("gaps", [status("R6", "not_met")]);
    case.up_to("poam");
    let item = case.row("poam", text(&item["id"]));
    assert!(item["status"] == "open" && is_stale(&item), "{item}");
}

#[test]
fn a_hand_cited_quote_follows_a_correction_of_its_document() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let cited = with(status("HRS-04", "partially_met"), "citations", site_walk(CELLAR));
    case.revise("gaps", [cited, status("BCD-11", "met")]);
    assert_eq!(each(&case.row("gaps", "HRS-04")["citations"], "shows"), ["operation"]);
    let correction =
        json!({ "id": "site-walk.md", "kind": "policy", "date": "2019-03-01", "reason": "A rule" });
    case.revise("documents", [correction]);

    let rows = case.rows("gaps");
    let quote = &rows["HRS-04"]["citations"][0];
    assert_eq!(
        json!([quote["quote"], quote["kind"], quote["date"], quote["shows"], quote["by"]]),
        json!([CELLAR, "policy", "2019-03-01", "design", "lead"])
    );
    assert_eq!(keys_where(&rows, is_stale), ["HRS-04"]);
    case.revise("gaps", [edit(&rows["HRS-04"], json!({ "confirm": true }))]);
    case.close();
    assert_eq!(case.row("maturity", "HRS-04")["level"], 1);
    let export = case.export();
    for deliverable in [export.html(), export.docx(), export.xlsx()] {
        assert!(deliverable.contains(CELLAR) && !deliverable.contains("14 Sep 2026"));
    }
}

#[test]
fn a_rerun_makes_stale_only_the_decisions_whose_quotes_changed() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", ["BCD-11", "BCD-11.1", "R6"].map(|id| status(id, "met")));
    case.must(&case.verdict("reject"));
    case.add("canteen-policy.md");
    assert_eq!(keys_where(&case.rows("gaps"), is_decided), ["BCD-11", "BCD-11.1", "house R6"]);

    case.add("drill-minutes.md");
    let rows = case.rows("gaps");
    assert_eq!(keys_where(&rows, is_stale), ["BCD-11.1"]);
    let (row, change) = (&rows["BCD-11.1"], &rows["BCD-11.1"]["previous"]["changes"][0]);
    assert_eq!(
        json!([row["status"], row["previous"]["value"]]),
        json!(["requires_validation", "met"])
    );
    assert!(change["added"] == true && text(&change["text"]).contains("drills were completed"));

    case.cli().json("confirm", &["gaps", "BCD-11.1", "--reason", "The minutes agree"]);
    let row = case.row("gaps", "BCD-11.1");
    assert!(row["status"] == "met" && is_decided(&row) && !is_stale(&row), "{row}");
}

#[test]
fn a_colleagues_quote_makes_a_decision_stale_and_ones_own_does_not() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("BCD-11", "met"), status("IAC-06", "met")]);
    case.revise("gaps", [json!({ "id": "BCD-11", "citations": site_walk(CELLAR) })]);
    case.colleague().revise("gaps", [json!({ "id": "IAC-06", "citations": site_walk(CELLAR) })]);
    let rows = case.rows("gaps");
    assert_eq!(keys_where(&rows, is_decided), ["BCD-11"]);
    assert_eq!(keys_where(&rows, is_stale), ["IAC-06"]);

    let slip = json!({ "id": "IAC-06", "drop_citations": site_walk(CELLAR), "reason": "A slip" });
    case.colleague().revise("gaps", [slip]);
    assert!(is_decided(&case.row("gaps", "IAC-06")), "its quotes are again those that were judged");
}

#[test]
fn a_stale_decision_keeps_nothing_of_an_erased_document() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("BCD-11.3", "met")]);
    case.up_to("maturity");
    case.revise("maturity", [json!({ "id": "BCD-11.3", "level": 3, "reason": "Interviewed" })]);
    // A correction first, so that the quote is among what has changed.
    let record = json!({ "id": "d5", "kind": "record", "date": "2026-05-05", "reason": "A log" });
    case.revise("documents", [record]);
    case.up_to("maturity");
    assert!(case.row("maturity", "BCD-11.3")["previous"].to_string().contains("quarry"));
    case.must(&json!({ "type": "erase", "document": "d5", "reason": "Sent by mistake" }));
    case.up_to("maturity");

    for artifact in ["gaps", "maturity"] {
        assert!(is_stale(&case.row(artifact, "BCD-11.3")), "{artifact}");
        for version in 1..=case.draft(artifact)["version"].as_u64().unwrap() {
            let draft = case.get(&format!("/artifacts/{artifact}?version={version}")).to_string();
            assert!(!draft.contains("quarry") && !draft.contains("storage-policy"), "{draft}");
        }
    }
}
