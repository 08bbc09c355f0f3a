//! Nobody replaces a decision that they have not seen.

use std::sync::Barrier;

use serde_json::{Value, json};

use super::{
    client::{Case, Firm},
    rows::{each, edit, is_decided, revise, status, with},
    workbook::Workbook,
};
use crate::lifecycle::support::text;

fn decide(row: &Value, status: &str) -> Value {
    edit(row, json!({ "status": status, "reason": "Interviewed" }))
}

fn one_of_two_at_the_same_moment_is_held(racers: [Case; 2]) {
    for round in 0..20 {
        let (row, start) = (racers[0].row("gaps", "IAC-01"), Barrier::new(2));
        let race = |racer: &Case, status: &str| {
            let fields = json!({ "status": status, "reason": format!("Round {round}") });
            let command = revise("gaps", [edit(&row, fields)]);
            start.wait();
            racer.post("/commands", &command)
        };
        let outcomes = std::thread::scope(|threads| {
            let other = threads.spawn(|| race(&racers[1], "not_met"));
            [race(&racers[0], "met"), other.join().unwrap()]
        });
        let winner = usize::from(outcomes[1]["code"] == "OK");
        let (saved, held) = (&outcomes[winner], &outcomes[1 - winner]);
        assert_eq!([&saved["code"], &held["code"]], ["OK", "ROW_CHANGED"], "round {round}");
        let (row, by) = (racers[1].row("gaps", "IAC-01"), racers[winner].name());
        assert_eq!([&row["status"], &row["decision"]["by"]], [["met", "not_met"][winner], by]);
        let clash = json!({ "edit": 0, "row": "IAC-01", "seen": row["seen"], "by": by });
        assert_eq!(held["clashes"], json!([clash]));
    }
}

#[test]
fn of_two_decisions_at_the_same_moment_one_is_held() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    one_of_two_at_the_same_moment_is_held([case.colleague(), case]);
}

#[test]
fn overriding_one_clash_does_not_override_a_later_one() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let (offline, rows) = (case.colleague(), case.rows("gaps"));
    let edits = ["BCD-11", "IAC-01", "IAC-06"].map(|id| decide(&rows[id], "met"));
    let mut bulk = with(revise("gaps", edits), "bulk", true);

    for (index, id) in ["BCD-11", "IAC-01"].into_iter().enumerate() {
        case.revise("gaps", [status(id, "not_met")]);
        let clashes = offline.refused("ROW_CHANGED", &bulk)["clashes"].clone();
        assert_eq!([each(&clashes, "row"), each(&clashes, "by")], [[id], ["lead"]]);
        bulk["rows"][index]["seen"] = clashes[0]["seen"].clone();
    }
    assert!(!is_decided(&case.row("gaps", "IAC-06")));
    assert_eq!(each(&offline.must(&bulk)["replaced"], "row"), ["BCD-11", "IAC-01"]);
}

#[test]
fn overriding_a_clash_is_no_consent_to_void_approvals() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let edit = decide(&case.row("gaps", "IAC-01"), "met");
    let (other, mut command) = (case.colleague(), with(revise("gaps", [edit]), "voids", json!([])));
    case.revise("gaps", [status("IAC-01", "not_met")]);
    let held = other.refused("ROW_CHANGED", &command);
    command["rows"][0]["seen"] = held["clashes"][0]["seen"].clone();

    for (gate, at_stake) in [("poam", 2), ("report", 3)] {
        case.up_to(gate);
        let voided = other.refused("APPROVALS_AT_STAKE", &command)["voided"].clone();
        assert_eq!(each(&voided, "gate"), ["gaps", "maturity", "poam"][..at_stake]);
        command["voids"] = voided.as_array().unwrap().iter().map(|it| it["id"].clone()).collect();
    }
    assert_eq!(each(&other.must(&command)["voided"], "gate"), ["gaps", "maturity", "poam"]);
    assert_eq!(case.approved(), ["soa"]);
}

#[test]
fn a_persons_older_tab_is_held_like_anybody_elses() {
    let firm = Firm::local();
    let case = firm.with_findings_at("gaps");
    let older = case.row("gaps", "IAC-01");
    case.revise("gaps", [decide(&older, "not_met")]);
    case.refused("ROW_CHANGED", &revise("gaps", [decide(&older, "met")]));
    case.revise("gaps", [edit(&older, json!({ "reason": "A note clashes with nothing" }))]);

    for (gate, id) in [("poam", "FIX-HRS-04"), ("the end", "FIX-PES-01")] {
        case.up_to(gate);
        let older = case.row("poam", id);
        let close = json!({ "status": "closed", "evidence": "Seen", "reason": "Done" });
        case.revise("poam", [edit(&older, close)]);
        let form = json!({ "status": "open", "owner": "Legal", "reason": "Handed over" });
        case.refused("ROW_CHANGED", &revise("poam", [edit(&older, form)]));
    }
}

#[test]
fn a_decision_on_quotes_that_have_since_changed_is_held() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let rows = case.rows("gaps");
    case.add("drill-minutes.md");
    case.refused("ROW_CHANGED", &revise("gaps", [decide(&rows["BCD-11.1"], "not_met")]));
    case.revise("gaps", [decide(&rows["BCD-11"], "met")]);
}

#[test]
fn a_script_that_names_nothing_applies_and_is_told_what_it_replaced_and_voided() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [status("IAC-01", "met")]);
    case.up_to("poam");
    firm.attesta.write("edits.csv", "id,status,reason\nIAC-01,not_met,Two leavers remain\n");
    let told = case.cli().json("revise", &["gaps", "edits.csv"]);
    assert_eq!(
        [each(&told["replaced"], "row"), each(&told["replaced"], "by")],
        [["IAC-01"], ["lead"]]
    );
    assert_eq!(each(&told["voided"], "gate"), ["gaps", "maturity"]);
}

#[test]
fn a_workbook_is_refused_until_the_flags_that_it_prints_name_what_it_has_not_seen() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let mut workbook = Workbook::of(&case.export());
    workbook.set(
        "Gaps",
        "IAC-01",
        &[("Status", "Not met"), ("Reason for change", "Two leavers remain")],
    );
    workbook.save(&firm.attesta.path("edited.xlsx"));
    case.revise("gaps", [status("IAC-01", "met")]);
    case.up_to("maturity");

    let replace = format!("IAC-01@{}", text(&case.row("gaps", "IAC-01")["seen"]));
    let said = case.cli().refused("revise", &["gaps", "edited.xlsx"]);
    assert!(said.contains("--replace") && said.contains(&replace), "{said}");
    let mut arguments = vec!["gaps", "edited.xlsx", "--replace", &replace];
    let said = case.cli().refused("revise", &arguments);
    let (_, approval) = said.rsplit_once("--void ").unwrap_or_else(|| panic!("{said}"));
    arguments.extend(["--void", approval.trim_end().trim_matches('\'')]);
    assert_eq!(case.approved(), ["soa", "gaps"]);
    case.cli().json("revise", &arguments);
    assert_eq!(case.row("gaps", "IAC-01")["status"], "not_met");
}

mod servers {
    use attesta_testkit::Attesta;

    use super::*;
    use crate::decisions::client::expect;

    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn of_two_decisions_through_two_servers_one_is_held() {
        let firm = Firm::on(Attesta::deployed());
        let (case, server) = (firm.at("gaps"), firm.attesta.serve(&[]));
        one_of_two_at_the_same_moment_is_held([Case { server: &server, ..case.colleague() }, case]);
    }

    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn a_signed_command_over_nats_is_held_and_asked_alike() {
        let firm = Firm::on(Attesta::deployed());
        let case = firm.at("gaps");
        let edit = decide(&case.row("gaps", "IAC-01"), "met");
        let mut command = with(revise("gaps", [edit]), "voids", json!([]));
        case.revise("gaps", [status("IAC-01", "not_met")]);
        case.up_to("maturity");
        let send = |command: &Value, code: &str| {
            firm.attesta.write("command.json", command.to_string());
            let mut send =
                firm.attesta.command(&["send", "command.json", "--assessment", &case.id, "--json"]);
            let output = send.env("ATTESTA_SEED", &firm.people[1].seed).output().unwrap();
            let reply = serde_json::from_slice(&output.stdout);
            expect(code, reply.unwrap_or_else(|_| panic!("{output:?}")))
        };
        command["rows"][0]["seen"] = send(&command, "ROW_CHANGED")["clashes"][0]["seen"].clone();
        command["voids"] = json!([send(&command, "APPROVALS_AT_STAKE")["voided"][0]["id"]]);
        assert_eq!(each(&send(&command, "OK")["replaced"], "by"), ["lead"]);
        assert_eq!(case.row("gaps", "IAC-01")["decision"]["by"], "colleague");
    }
}
