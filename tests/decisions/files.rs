//! Edited files on their way back: previews, and what is left out or refused.

use serde_json::json;

use super::{
    client::Firm,
    company::creation,
    rows::{each, is_decided, revise, status, with},
    workbook::Workbook,
};

#[test]
fn a_preview_refuses_what_applying_refuses_and_names_the_files_row() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let head = case.head();
    for (id, found) in [("XYZ-99", "met"), ("IAC-06", "inherited")] {
        let csv = format!("Decisions\nid,status,reason\nIAC-01,met,Seen\n{id},{found},Seen\n");
        firm.attesta.write("edits.csv", csv);
        let said = case.cli().refused("revise", &["gaps", "edits.csv", "--dry-run"]);
        assert_eq!(said, case.cli().refused("revise", &["gaps", "edits.csv"]));
        assert!(said.contains("row 4") && !said.contains("edit 2"), "{said}");

        let command = revise("gaps", [status("IAC-01", "met"), status(id, found)]);
        let (preview, applied) = (case.post("/previews", &command), case.send(&command));
        assert_eq!([&preview["code"], &applied["code"]], ["INVALID_ROW"; 2]);
        assert_eq!(preview["faults"], applied["faults"]);
        assert_eq!(each(&preview["faults"], "edit"), ["1"]);
    }
    let preview = case.post("/previews", &revise("gaps", [status("IAC-01", "met")]));
    assert_eq!(each(&preview["rows"], "id"), ["IAC-01"]);
    assert_eq!(case.head(), head);
}

#[test]
fn edits_on_other_sheets_are_named_and_can_be_brought_in_turn() {
    let firm = Firm::local();
    let case = firm.with_findings_at("report");
    let mut workbook = Workbook::of(&case.export());
    workbook.set(
        "Report text",
        "summary",
        &[("Text", "In short."), ("Reason for change", "Shorter")],
    );
    workbook.set("POA&M", "FIX-HRS-04", &[("Owner", "Legal"), ("Reason for change", "Agreed")]);
    workbook.set(
        "Documents",
        "d1",
        &[("Kind", "Procedure"), ("Reason for change", "It has steps")],
    );
    workbook.save(&firm.attesta.path("edited.xlsx"));

    let output = firm.attesta.run(&["revise", &case.id, "report", "edited.xlsx", "--json"]);
    assert!(output.status.success(), "{output:?}");
    let told: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    for said in [told["left_out"].to_string(), String::from_utf8(output.stderr).unwrap()] {
        assert!(said.contains("POA&M") && said.contains("Documents"), "{said}");
        assert!(!said.contains("Maturity"), "{said}");
    }
    assert_eq!(case.row("report", "summary")["text"], "In short.");
    case.cli().json("revise", &["poam", "edited.xlsx"]);
    assert_eq!(case.row("poam", "FIX-HRS-04")["owner"], "Legal");
    case.cli().json("revise", &["documents", "edited.xlsx"]);
    assert_eq!(case.row("documents", "d1")["kind"], "procedure");
}

#[test]
fn a_target_date_is_read_as_due_and_an_unread_column_is_named() {
    let firm = Firm::local();
    let case = firm.with_findings_at("poam");
    let csv = "id,owner,Target date,Budget,reason\nFIX-HRS-04,Legal,2098-03-01,500,Agreed\n";
    firm.attesta.write("plan.csv", csv);
    let told = case.cli().json("revise", &["poam", "plan.csv"]);
    assert!(told["left_out"].to_string().contains("Budget"), "{told}");
    let item = case.row("poam", "FIX-HRS-04");
    assert_eq!([&item["owner"], &item["due"]], ["Legal", "2098-03-01"]);
}

#[test]
fn another_assessments_workbook_is_refused_as_such() {
    let firm = Firm::local();
    let mut workbook = Workbook::of(&firm.at("gaps").export());
    workbook.set("Gaps", "IAC-01", &[("Status", "Met"), ("Reason for change", "Seen")]);
    workbook.save(&firm.attesta.path("edited.xlsx"));
    let same = with(creation(), "organization", "Another (fictional)");
    let different = json!([{ "name": "rules.md", "text": "# Rules\n\nDoors are locked." }]);
    for creation in [same.clone(), with(same, "documents", different)] {
        let other = firm.create(creation);
        other.up_to("gaps");
        let said = other.cli().refused("revise", &["gaps", "edited.xlsx"]);
        assert!(said.contains("another assessment"), "{said}");
        assert!(!is_decided(&other.row("gaps", "IAC-01")));
    }
}

#[test]
fn a_workbooks_review_column_confirms_and_withdraws() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("BCD-11", "met"), status("BCD-11.1", "met")]);
    case.add("drill-minutes.md");
    let mut workbook = Workbook::of(&case.export());
    workbook.set(
        "Gaps",
        "BCD-11",
        &[("Review", "withdraw"), ("Reason for change", "The wrong row")],
    );
    workbook.set("Gaps", "BCD-11.1", &[("Review", "confirm")]);
    workbook.save(&firm.attesta.path("edited.xlsx"));
    case.cli().json("revise", &["gaps", "edited.xlsx"]);
    let rows = case.rows("gaps");
    assert_eq!(
        [&rows["BCD-11"]["status"], &rows["BCD-11.1"]["status"]],
        ["requires_validation", "met"]
    );
}
