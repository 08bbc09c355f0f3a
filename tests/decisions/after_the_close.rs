//! What was approved never changes, and progress is a record of its own.

use serde_json::{Value, json};

use super::{
    client::Firm,
    figures,
    rows::{EDITABLE, each, is_decided, is_stale, keys_where, revise, standing, status},
};

fn closing(id: &str) -> Value {
    json!({ "id": id, "status": "closed", "evidence": "Seen at the visit", "reason": "Done" })
}

#[test]
fn an_approved_item_keeps_its_severity_action_and_date() {
    let firm = Firm::local();
    let case = firm.with_findings_at("the end");
    let (plan, approved) = (case.draft("poam"), case.row("poam", "FIX-HRS-04"));
    for (field, value) in [("severity", "low"), ("action", "No action needed")] {
        let edit = json!({ "id": "FIX-HRS-04", field: value, "reason": "Second thoughts" });
        case.refused("INVALID_ROW", &revise("poam", [edit]));
    }
    let later =
        json!({ "id": "FIX-HRS-04", "due": "2099-01-01", "owner": "Legal", "reason": "Late" });
    case.revise("poam", [later]);

    let item = case.row("poam", "FIX-HRS-04");
    for field in ["severity", "action", "due", "owner", "status", "milestones", "decision"] {
        assert_eq!(item[field], approved[field], "{field}");
    }
    let progress = standing(&item);
    assert_eq!(
        json!([progress["due"], progress["owner"], progress["by"], progress["reason"]]),
        json!(["2099-01-01", "Legal", "lead", "Late"])
    );
    assert_eq!(case.draft("poam")["draft"], plan["draft"]);
    let due: chrono::NaiveDate = serde_json::from_value(approved["due"].clone()).unwrap();
    let export = case.export();
    for report in [export.html(), export.docx()] {
        let (plan, since) = report.split_once("Progress since the close").unwrap();
        let (_, item) = plan.rsplit_once("Background screening").unwrap();
        let shown = item.split_once("Due ").unwrap().1;
        assert!(shown.starts_with(&due.format("%-d %b %Y").to_string()), "{item}");
        assert!(since.contains("Due 1 Jan 2099"), "{since}");
    }
}

#[test]
fn items_closed_after_the_close_leave_no_undated_figure_behind() {
    let firm = Firm::local();
    let case = firm.with_findings_at("the end");
    case.revise("poam", [closing("FIX-HRS-04"), closing("FIX-PES-01")]);
    figures::agree(&case);
    let items = case.rows("poam");
    assert_eq!(
        keys_where(&items, |it| standing(it)["status"] == "closed"),
        ["FIX-HRS-04", "FIX-PES-01"]
    );
}

#[test]
fn every_attachment_stays_with_its_item_and_is_named_in_the_deliverables() {
    let firm = Firm::local();
    let case = firm.with_findings_at("the end");
    let files = ["first-check.md", "second-check.md"];
    for name in files {
        firm.attesta.write(name, format!("# Check\n\nThis is {name}."));
        let close = ["--status", "closed", "--reason", "Done", "--evidence", "Checked"];
        case.cli().json("item", &[&["FIX-HRS-04", "--attach", name], &close[..]].concat());
    }
    let item = case.row("poam", "FIX-HRS-04");
    assert_eq!(each(&standing(&item)["attachments"], "document"), files);
    let (export, page) = (case.export(), case.page("/poam/item?id=FIX-HRS-04"));
    for id in each(&standing(&item)["attachments"], "document_id") {
        assert!(page.contains(&format!("/documents/{id}")), "the page has no link to {id}");
    }
    for (place, shown) in [
        ("the page", page),
        ("HTML", export.html()),
        ("DOCX", export.docx()),
        ("XLSX", export.xlsx()),
        ("JSON", export.read("assessment.json")),
        ("OSCAL", export.read("oscal/poam.json")),
    ] {
        assert!(files.iter().all(|name| shown.contains(name)), "{place} lacks a file's name");
    }
}

#[test]
fn an_erasure_makes_nothing_stale_and_the_report_no_longer_lists_the_file_as_read() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("BCD-11.3", "partially_met")]);
    case.up_to("maturity");
    case.revise("maturity", [json!({ "id": "BCD-11.3", "level": 2, "reason": "Interviewed" })]);
    case.close();
    case.cli().json("erase", &["storage-policy.md", "--reason", "Sent by mistake"]);

    for artifact in EDITABLE {
        assert!(!case.rows(artifact).values().any(is_stale), "{artifact}");
    }
    assert_eq!(keys_where(&case.rows("maturity"), is_decided), ["BCD-11.3"]);
    figures::agree(&case);
    let export = case.export();
    for shown in [export.html(), export.docx(), export.xlsx()] {
        assert_eq!(shown.lines().filter(|line| line.trim() == "Read").count(), 4);
        assert!(shown.lines().any(|line| line.trim() == "Erased") && !shown.contains("quarry"));
    }
}
