//! What the gates and the report count, and what they own up to.

use serde_json::{Value, json};

use super::{
    client::Firm,
    figures,
    rows::{each, is_decided, status},
    workbook::Workbook,
};
use crate::lifecycle::support::{column, markup_text};

fn tally(of: &Value) -> Value {
    json!([of["unjudged"], of["rows"]])
}

#[test]
fn requirements_count_at_the_gate() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let gaps = case.draft("gaps");
    let met = column(&gaps["controls"], "id").into_iter().map(|id| status(id, "met"));
    case.revise("gaps", met.chain([status("R6", "not_met")]).collect::<Vec<_>>());
    assert_eq!(tally(&case.settled()["gate"]), json!([6, 14]));
    case.cli().json("adopt", &["--reason", "The controls cover them"]);

    assert_eq!(tally(&case.settled()["gate"]), json!([1, 14]));
    let page = markup_text(&case.page("/approval"), &[]);
    assert!(page.contains("1 of 14 rows") && !page.contains("none unjudged"), "{page}");
    assert!(page.contains("1 not met"), "{page}");
    case.close();
    let approvals = &case.get("/exports/json")["approvals"];
    assert_eq!([tally(&approvals[1]), tally(&approvals[4])], [json!([1, 14]), json!([1, 14])]);
    figures::agree(&case);
}

#[test]
fn a_reason_beside_requires_validation_is_a_note_and_both_gates_count_alike() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let mut workbook = Workbook::of(&case.export());
    workbook.set("Gaps", "IAC-06", &[("Reason for change", "To be seen at the visit")]);
    workbook.set("Gaps", "HRS-04", &[("Reason for change", "Asked for, and nothing came")]);
    workbook.save(&firm.attesta.path("edited.xlsx"));
    case.cli().json("revise", &["gaps", "edited.xlsx"]);

    let row = case.row("gaps", "IAC-06");
    assert!(row["status"] == "requires_validation" && !is_decided(&row), "{row}");
    assert_eq!(each(&row["notes"], "reason"), ["To be seen at the visit"]);
    case.close();
    let approvals = &case.get("/exports/json")["approvals"];
    assert_eq!([tally(&approvals[1]), tally(&approvals[4])], [json!([13, 14]), json!([13, 14])]);
}

#[test]
fn the_report_names_a_deferred_document_whenever_it_came() {
    let firm = Firm::local();
    let case = firm.at("maturity");
    let late = [("maturity", "lobby-policy.md"), ("report", "token-minutes.md")];
    for (gate, name) in late {
        case.up_to(gate);
        case.add(name);
        case.must(&json!({ "type": "defer", "reason": "It came after the fieldwork" }));
    }
    case.close();
    let export = case.export();
    for report in [export.html(), export.docx()] {
        assert!(late.iter().all(|(_, name)| report.contains(name)));
        assert!(report.to_lowercase().contains("deferred"));
        assert!(report.contains("All 5 files supplied were read"), "{report}");
    }
}
