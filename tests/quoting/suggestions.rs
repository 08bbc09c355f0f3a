//! A suggestion decides nothing until a person accepts it, and then only as they saw it.

use serde_json::json;

use super::{BACKUPS, assessed, iso, named, scripted};
use crate::{
    decisions::{
        client::Firm,
        rows::{edit, is_decided, is_stale, items, revise, status},
        workbook::Workbook,
    },
    lifecycle::support::text,
};

#[test]
fn a_suggestion_is_no_status_and_counts_in_no_score() {
    let firm = Firm::local();
    let case = iso(&firm);
    let rows = case.rows("gaps");
    assert!(["met", "partially_met"].contains(&text(&rows[BACKUPS]["suggested"])));
    for row in rows.values() {
        assert!(!text(&row["suggested_because"]).is_empty(), "{row}");
        assert!(!text(&row["suggested_because"]).contains(": “"), "no pasted list: {row}");
        assert!(["requires_validation", "not_evidenced"].contains(&text(&row["status"])), "{row}");
    }
    let shown = firm.attesta.text(&["show", &case.id, "gaps", "iso-27001:a.8.13"]);
    assert!(shown.contains("Suggested, and not concluded: "), "{shown}");
    assert!(shown.contains("5. Restores from backup are tested"), "{shown}");
    assert_eq!(shown.matches("[requires validation]").count(), 1, "{shown}");
    assert!(firm.attesta.text(&["show", &case.id, "gaps", "A.7.12"]).contains("Nothing found."));
    assert!(case.cli().refused("show", &["gaps", "A.9.9"]).contains("no row A.9.9"));

    case.close();
    let gaps = case.draft("gaps");
    for score in [&gaps["score"], &gaps["frameworks"][0]["score"]] {
        assert_eq!(["met", "partially_met", "not_met"].map(|it| &score[it]), [0, 0, 0]);
    }
    assert_eq!(case.draft("poam")["items"], json!([]));
    assert!(case.rows("maturity").values().all(|row| row["level"].is_null()));
    assert!(!case.export().html().contains("a person accepted the suggested"));
}

#[test]
fn accepting_concludes_once_from_any_surface_and_the_report_counts_it() {
    let firm = Firm::local();
    let case = scripted(&firm);
    let before = case.rows("gaps");
    let accept = edit(&before[BACKUPS], json!({ "accept": true }));
    case.revise("gaps", [accept.clone()]);
    let head = case.head();
    case.revise("gaps", [accept]);
    assert_eq!(case.head(), head, "the second time changes nothing");

    case.cli().json("conclude", &["A.5.18", "--accept"]);
    firm.attesta.write("edits.json", json!([{ "id": "A.8.5", "accept": true }]).to_string());
    case.cli().json("revise", &["gaps", "edits.json"]);
    let mut workbook = Workbook::of(&case.export());
    assert_eq!(workbook.column("Requirements", "Suggested status")["A.7.12"], "Not evidenced");
    let reasons = workbook.column("Requirements", "Why it is suggested");
    assert_eq!(reasons["A.7.12"], before["A.7.12"]["suggested_because"]);
    workbook.set("Requirements", "A.7.12", &[("Review", "Accept")]);
    workbook.set("Requirements", "A.7.13", &[("Suggested status", "Met")]);
    workbook.save(&firm.attesta.path("edits.xlsx"));
    case.cli().json("revise", &["gaps", "edits.xlsx"]);
    firm.attesta.write("own.csv", "id,status,reason,review\nA.7.2,not_met,No locks,accept\n");
    case.cli().json("revise", &["gaps", "own.csv"]);
    // The one stays accepted, and the other becomes the person's own conclusion.
    case.cli().json("conclude", &[BACKUPS, "--grade", "observation"]);
    case.revise("gaps", [json!({ "id": "A.7.1", "accept": true })]);
    case.revise("gaps", [status("A.7.1", "not_met")]);

    let rows = case.rows("gaps");
    for id in [BACKUPS, "A.5.18", "A.8.5", "A.7.12"] {
        let (row, decision) = (&before[id], &rows[id]["decision"]);
        assert_eq!(rows[id]["status"], row["suggested"], "{id}");
        assert_eq!(decision["reason"], row["suggested_because"], "{id}");
        assert_eq!(decision["as_suggested"], true, "{id}");
    }
    assert!(!is_decided(&rows["A.7.13"]));
    assert_eq!(rows["A.7.2"]["status"], "not_met");
    case.close();
    let export = case.export();
    for report in [export.html(), export.docx()] {
        assert!(report.contains("For 4 conclusions of the gap analysis, a person accepted"));
    }
    case.cli().json("verify", &[]);
}

#[test]
fn nobody_accepts_over_a_change_that_they_have_not_seen() {
    let firm = Firm::local();
    let case = scripted(&firm);
    let accept = json!({ "accept": true });
    let seen = case.row("gaps", BACKUPS);
    case.colleague().revise("gaps", [status(BACKUPS, "not_met")]);
    case.refused("ROW_CHANGED", &revise("gaps", [edit(&seen, accept.clone())]));

    // The colleague's decision goes stale, and accepting replaces it with what is suggested now.
    let drop = json!({ "id": BACKUPS, "drop_citations": [named(&seen["citations"][0])] });
    case.revise("gaps", [drop]);
    let stale = case.row("gaps", BACKUPS);
    assert!(is_stale(&stale) && !is_decided(&stale), "{stale}");
    let other = edit(&stale, json!({ "accept": true, "status": "inherited" }));
    let refusal = case.send(&revise("gaps", [other]));
    assert!(refusal.to_string().contains("another status is suggested now"), "{refusal}");
    case.revise("gaps", [edit(&stale, json!({ "accept": true, "status": stale["suggested"] }))]);
    let row = case.row("gaps", BACKUPS);
    assert!(!is_stale(&row) && row["status"] == stale["suggested"], "{row}");
    assert_eq!(row["decision"]["by"], "lead");

    let refusal = case.send(&revise("soa", [json!({ "id": BACKUPS, "accept": true })]));
    assert!(refusal.to_string().contains("only a row of the gap analysis"), "{refusal}");
}

#[test]
fn in_a_type_2_accepting_concludes_only_design() {
    let firm = Firm::local();
    let case = assessed(&firm, &["soc2", "--soc2-type", "2"]);
    let points = items(&case.row("gaps", "CC7.1")["points"]).len();
    let quote = "System clocks must be synchronized with an approved time source.";
    let points: Vec<_> = (1..=points).collect();
    let cited = json!([{ "document": "review-minutes.md", "quote": quote, "points": points }]);
    let row = case.row("gaps", "CC7.1");
    let against = items(&row["citations"]).iter().filter(|it| it["stance"] == "against");
    let against: Vec<_> = against.map(named).collect();
    case.revise("gaps", [json!({ "id": "CC7.1", "citations": cited, "drop_citations": against })]);
    assert_eq!(case.row("gaps", "CC7.1")["suggested"], "met");
    case.revise("gaps", [json!({ "id": "CC7.1", "accept": true })]);
    let row = case.row("gaps", "CC7.1");
    let concluded = ["design", "operation", "status"].map(|it| &row[it]);
    assert_eq!(concluded, ["met", "not_evidenced", "not_evidenced"]);
    assert_eq!(case.draft("gaps")["score"]["met"], 0);
}

#[test]
fn an_accepted_reason_is_a_statement_and_the_report_prints_what_each_row_rests_on() {
    let firm = Firm::local();
    let case = scripted(&firm);
    let accept = |id| json!({ "id": id, "accept": true });
    case.revise("gaps", [accept(BACKUPS), accept("A.5.18"), status("A.8.7", "not_met")]);
    case.close();
    let report = case.export().docx();
    for words in [
        "The documents do not show that rights are approved. Nor do they show that rights are removed.",
        "Ensure that rights are approved. Ensure that rights are removed.",
        "The laptops do not have anti-malware protection.",
        "(met in design)",
    ] {
        assert!(report.contains(words), "{words}: {report}");
    }
    for words in ["Ensure that rights are reviewed", "s judgement"] {
        assert!(!report.contains(words), "{words}: {report}");
    }
}
