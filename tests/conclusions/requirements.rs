//! A person concludes each requirement. Its controls only indicate.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use crate::{
    decisions::{
        client::Firm,
        rows::{edit, is_decided, is_stale, revise, status, with},
    },
    lifecycle::support::{Job, row},
};

/// ISO 27001 on a small workbook, in which two controls map to clauses and none to multi-factor sign-in.
fn on_a_workbook(attesta: &Attesta) -> Job<'_> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().set_name("SCF 2022.3").unwrap();
    let lines = [
        "SCF Domain|SCF #|SCF Control|Secure Controls Framework (SCF) Control Description|\
         Relative Control Weighting|AICPA TSC 2017|ISO 27001 v2022|ISO 27002 v2022",
        "Risk|RSK-01|Risk ranking|Risks are ranked.|5||6.1.3|",
        "Governance|GOV-01|Steering group|A steering group meets.|5||9.3.1|",
        "Identity|IAC-01|Sign-in banners|A banner is shown at sign-in.|5|||8.5",
        "Identity|IAC-06|Hardware tokens|Hardware tokens protect remote logins.|5|||",
    ];
    for (number, line) in (0..).zip(lines) {
        let mut cells: Vec<_> = line.split('|').map(String::from).collect();
        cells.splice(5..5, (0..=5).map(|level| format!("SP-CMM {level}")));
        sheet.write_row(number, 0, cells).unwrap();
    }
    workbook.save(attesta.path("scf.xlsx")).unwrap();
    attesta
        .write("docs/access.md", "# Access policy\n\nHardware tokens protect all remote logins.");
    Job::assess(attesta, &["docs", "--catalog", "scf.xlsx", "--framework", "iso-27001"])
}

fn requirement(job: &Job, id: &str) -> Value {
    row(&job.show("gaps")["requirements"], id).clone()
}

#[test]
fn controls_conclude_no_clause_and_set_none_aside() {
    let attesta = Attesta::local();
    let job = on_a_workbook(&attesta).up_to("gaps");
    job.decide(
        "RSK-01,met,Ranked,\nGOV-01,not_applicable,A company of one,\nIAC-01,not_met,No banner,",
    );
    let standing = |id| ["status", "by_controls"].map(|it| requirement(&job, id)[it].clone());
    assert_eq!(standing("6.1.3"), ["requires_validation", "met"]);
    assert_eq!(standing("9.3.1"), ["requires_validation", "not_evidenced"]);
    assert_eq!(standing("A.8.5"), ["requires_validation", "not_met"]);
    assert_eq!(job.show("gaps")["frameworks"][0]["score"]["met"], 0);

    assert!(job.refused("adopt", &["6.1.3", "--reason", "Covered"]).contains("one by one"));
    let said = job.refused("conclude", &["9.3.1", "not_applicable", "--reason", "Too small"]);
    assert!(said.contains("apply to every organization"), "{said}");
    assert_eq!(job.json("adopt", &["--reason", "The controls cover it"])["changed"], 1);
    job.json("conclude", &["iso-27001:6.1.3", "not_met", "--reason", "There is no SoA"]);
    assert_eq!(standing("6.1.3"), ["not_met", "met"]);
    assert_eq!(standing("A.8.5"), ["not_met", "not_met"]);
    assert_eq!(requirement(&job, "A.8.5")["decision"]["bulk"], true);
    attesta.json(&["verify", &job.closed().id]);
}

#[test]
fn no_clause_is_excluded_in_the_soa() {
    let attesta = Attesta::local();
    let job = on_a_workbook(&attesta);
    let exclude = |id| {
        attesta
            .write("soa.csv", format!("id,applicability,reason\n{id},not_applicable,Too small\n"))
    };
    exclude("9.2.1");
    assert!(job.refused("revise", &["soa", "soa.csv"]).contains("none can be excluded"));
    exclude("A.7.1");
    assert_eq!(job.json("revise", &["soa", "soa.csv"])["changed"], 1);
}

#[test]
fn an_added_control_is_assessed_and_is_never_an_official_mapping() {
    let attesta = Attesta::local();
    let job = on_a_workbook(&attesta);
    let add = |ids| {
        attesta.write("soa.json", json!([{ "id": "A.8.5", "added_controls": ids }]).to_string())
    };
    add("IAC-99");
    assert!(job.refused("revise", &["soa", "soa.json"]).contains("no such control"));
    add("IAC-01");
    assert!(job.refused("revise", &["soa", "soa.json"]).contains("already"));
    let before = row(&job.show("soa")["requirements"], "A.8.5").clone();
    add("iac-06");
    job.json("revise", &["soa", "soa.json"]);
    let after = row(&job.show("soa")["requirements"], "A.8.5").clone();
    assert_eq!(
        (&after["controls"], &after["added_controls"]),
        (&json!(["IAC-01"]), &json!(["IAC-06"]))
    );
    assert_eq!((&after["justification"], is_decided(&after)), (&before["justification"], false));

    let job = job.up_to("gaps");
    job.decide("IAC-01,met,Seen,\nIAC-06,partially_met,Only for remote logins,");
    assert_eq!(requirement(&job, "A.8.5")["by_controls"], "partially_met");
    assert_eq!(row(&job.show("mappings")["requirements"], "A.8.5")["controls"], json!(["IAC-01"]));
}

#[test]
fn an_indication_is_adopted_only_when_every_control_is_judged_and_holds_only_while_it_stands() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let adopt = json!({ "framework": "house", "id": "R3", "adopt": true, "reason": "Covered" });
    case.revise("gaps", [status("IAC-01", "partially_met")]);
    case.refused("INVALID_ROW", &revise("gaps", [adopt.clone()]));
    case.revise("gaps", [status("IAC-06", "met")]);
    case.revise("gaps", [adopt]);
    assert_eq!(case.row("gaps", "house R3")["status"], "partially_met");

    case.colleague().revise("gaps", [status("IAC-01", "met")]);
    let stale = case.row("gaps", "house R3");
    assert!(is_stale(&stale) && stale["status"] == "requires_validation", "{stale}");
    assert_eq!(stale["previous"]["changes"][0]["text"], "Its controls indicate: Met");
    case.revise("gaps", [status("IAC-01", "partially_met")]);
    assert!(is_decided(&case.row("gaps", "house R3")));
}

#[test]
fn a_conclusion_of_ones_own_holds_until_a_control_is_judged_worse() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    case.revise("gaps", [with(status("R3", "met"), "framework", "house")]);
    case.revise("gaps", [status("IAC-01", "met")]);
    assert!(is_decided(&case.row("gaps", "house R3")));
    case.revise("gaps", [status("IAC-06", "not_met")]);
    let stale = case.row("gaps", "house R3");
    assert!(is_stale(&stale), "{stale}");
    case.revise("gaps", [edit(&stale, json!({ "confirm": true }))]);
    let confirmed = case.row("gaps", "house R3");
    assert_eq!([&confirmed["status"], &confirmed["by_controls"]], ["met", "not_met"]);
}

#[test]
fn one_command_may_judge_controls_and_conclude_or_adopt_their_requirements() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let adopt = json!({ "framework": "house", "id": "R1", "adopt": true, "reason": "Covered" });
    let own = with(status("R3", "partially_met"), "framework", "house");
    case.revise("gaps", [adopt, own, status("BCD-11", "met"), status("IAC-06", "not_met")]);
    let statuses = ["house R1", "house R3"].map(|key| case.row("gaps", key)["status"].clone());
    assert_eq!(statuses, ["met", "partially_met"]);
}

#[test]
fn an_adoption_takes_the_worst_of_each_side_in_its_controls_words() {
    let firm = Firm::local();
    let case = firm.at("gaps");
    let sides = |id, design, operation| json!({ "id": id, "design": design, "operation": operation, "reason": format!("Seen at {id}") });
    case.revise(
        "gaps",
        [sides("IAC-01", "met", "not_met"), sides("IAC-06", "partially_met", "met")],
    );
    case.cli().json("adopt", &["R3", "--reason", "Covered"]);
    let adopted = case.row("gaps", "house R3");
    assert_eq!([&adopted["design"], &adopted["operation"]], ["partially_met", "not_met"]);
    assert_eq!(
        adopted["decision"]["reason"],
        "Account reviews: Seen at IAC-01\nHardware tokens: Seen at IAC-06"
    );
    case.revise("gaps", [sides("IAC-01", "not_met", "met")]);
    assert!(is_stale(&case.row("gaps", "house R3")));
}
