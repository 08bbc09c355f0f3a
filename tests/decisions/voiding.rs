//! No approval is voided by accident.

use serde_json::json;

use super::{
    client::Firm,
    company::creation,
    rows::{each, revise, status, with},
};

#[test]
fn the_same_frameworks_in_another_order_change_nothing() {
    let firm = Firm::local();
    let case = firm.create(with(creation(), "frameworks", json!(["house", "guest"])));
    case.up_to("poam");
    let (head, select) = (case.head(), json!({ "type": "select_frameworks" }));
    case.must(&with(select.clone(), "frameworks", json!(["guest", "house"])));
    assert_eq!(case.head(), head);

    let fewer = with(with(select, "frameworks", json!(["house"])), "voids", json!([]));
    let asked = case.refused("APPROVALS_AT_STAKE", &fewer);
    assert_eq!(each(&asked["voided"], "gate"), ["soa", "gaps", "maturity"]);
}

#[test]
fn saving_a_document_with_only_a_reason_changes_nothing() {
    let firm = Firm::local();
    let case = firm.at("poam");
    let (head, row) = (case.head(), case.row("documents", "d3"));
    let bare = json!({ "id": "d3", "reason": "Looked at it" });
    let form = with(with(bare.clone(), "kind", row["kind"].clone()), "date", row["date"].clone());
    for edit in [bare, form] {
        case.revise("documents", [edit]);
        assert_eq!(case.head(), head);
    }
}

#[test]
fn the_same_decision_again_changes_nothing() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let command = revise("gaps", [status("IAC-01", "met")]);
    case.must(&command);
    case.up_to("poam");
    let head = case.head();
    case.must(&command);
    assert_eq!(case.head(), head);
}

#[test]
fn admitting_asks_about_approvals_and_about_a_colleagues_deferral() {
    let firm = Firm::local();
    let case = firm.at("poam");
    let late = case.add("lobby-policy.md");
    let admit =
        json!({ "type": "admit", "documents": late, "reason": "New", "seen": "held", "voids": [] });
    let voided = case.refused("APPROVALS_AT_STAKE", &admit)["voided"].clone();
    assert_eq!(each(&voided, "gate"), ["gaps", "maturity"]);

    case.colleague().must(&json!({ "type": "defer", "reason": "Too late", "seen": "held" }));
    let admit = with(admit, "voids", json!([voided[0]["id"], voided[1]["id"]]));
    case.refused("ROW_CHANGED", &admit);
    case.must(&with(admit, "seen", "deferred"));
    assert_eq!(case.approved(), ["soa"]);
}

#[test]
fn erasing_asks_about_approvals_before_anything_is_gone() {
    let firm = Firm::local();
    let case = firm.at("poam");
    let erase = json!({ "type": "erase", "document": "d5", "reason": "A mistake", "voids": [] });
    let asked = case.refused("APPROVALS_AT_STAKE", &erase);
    assert_eq!(each(&asked["voided"], "gate"), ["gaps", "maturity"]);
    assert!(case.row("gaps", "BCD-11.3").to_string().contains("quarry"));
}
