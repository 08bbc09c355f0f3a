//! The workbook as the working papers and as the way to edit, and the same conclusions as data.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use crate::{
    decisions::workbook::Workbook,
    lifecycle::support::{Job, column, list, row, text},
};

const REASON: &str = "Reason for change";

pub fn iso_at<'a>(attesta: &'a Attesta, gate: &str) -> Job<'a> {
    attesta.write(
        "docs/backup.md",
        "# Backup policy\n\nBackup copies of information, software and systems are taken every \
         night, kept off site, and tested by a restore each quarter.",
    );
    Job::assess(attesta, &["docs", "--framework", "iso-27001"]).up_to(gate)
}

pub fn revise(job: &Job, artifact: &str, rows: Value) -> Value {
    job.attesta.write("edits.json", rows.to_string());
    job.json("revise", &[artifact, "edits.json"])
}

fn bring_back(job: &Job, artifact: &str, workbook: &Workbook) -> Value {
    workbook.save(&job.attesta.path("edited.xlsx"));
    job.json("revise", &[artifact, "edited.xlsx"])
}

fn refusal(job: &Job, artifact: &str, workbook: &Workbook) -> String {
    workbook.save(&job.attesta.path("edited.xlsx"));
    job.refused("revise", &[artifact, "edited.xlsx"])
}

#[test]
fn a_requirement_is_listed_once_and_concluded_on_its_sheet_or_among_the_findings() {
    let attesta = Attesta::local();
    let job = iso_at(&attesta, "gaps");
    let mut workbook = Workbook::of(&job.export());
    assert!(!workbook.names().contains(&"Gaps"));
    assert_eq!(workbook.column("Requirements", "Status").len(), 123);
    workbook.set("Requirements", "9.2.2", &[("Status", "Not met")]);
    assert!(refusal(&job, "gaps", &workbook).contains("Say why under `Reason for change`"));
    workbook.set("Requirements", "9.2.2", &[(REASON, "No audit was held"), ("Documented", "Stub")]);
    let sides = [("Design", "Met"), ("Operation", "Partially met"), ("Root cause", "No owner")];
    workbook.set("Requirements", "A.8.13", &sides);
    workbook.set(
        "Requirements",
        "A.8.13",
        &[("Grade", "Minor NC"), (REASON, "One restore failed")],
    );
    assert_eq!(bring_back(&job, "gaps", &workbook)["changed"], 2);

    let export = job.export();
    let dossier: Value = serde_json::from_str(&export.read("assessment.json")).unwrap();
    assert_eq!(column(&dossier["findings"], "id"), ["9.2.2", "A.8.13"]);
    assert_eq!(column(&dossier["findings"], "grade"), ["major", "minor"]);
    let mut workbook = Workbook::of(&export);
    assert_eq!(workbook.column("Findings", "Grade")["9.2.2"], "Major");
    assert_eq!(bring_back(&job, "gaps", &workbook)["changed"], 0);
    workbook.set("Findings", "9.2.2", &[("Grade", "Minor"), ("Corrective action", "Hold one")]);
    workbook.set("Requirements", "A.8.13", &[("Root cause", "")]);
    assert_eq!(bring_back(&job, "gaps", &workbook)["changed"], 2);
    let gaps = job.show("gaps");
    let (audit, backup) =
        (row(&gaps["requirements"], "9.2.2"), row(&gaps["requirements"], "A.8.13"));
    assert_eq!(
        [&audit["grade"], &audit["corrective_action"], &audit["documented"]],
        ["minor", "Hold one", "stub"]
    );
    assert_eq!(audit["decision"]["reason"], "No audit was held");
    assert_eq!((text(&backup["status"]), backup.get("root_cause")), ("partially_met", None));

    workbook.set("Requirements", "9.2.2", &[("Root cause", "No budget")]);
    assert!(refusal(&job, "gaps", &workbook).contains("9.2.2 is also edited on Findings row"));
}

#[test]
fn an_edit_in_either_list_of_what_was_shown_counts_and_two_that_differ_are_refused() {
    let attesta = Attesta::local();
    let job = iso_at(&attesta, "gaps");
    let edit = |shown: &mut Value, list: &str, id: &str, status: &str| {
        let mut rows = shown[list].as_array_mut().unwrap().iter_mut();
        let row = rows.find(|row| row["id"] == id).unwrap();
        (row["status"], row["reason"]) = (status.into(), format!("It is {status}").into());
    };
    for (list, id, status) in [
        ("requirements", "7.2", "met"),
        ("controls", "7.3", "met"),
        ("requirements", "7.3", "not_met"),
    ] {
        let mut shown = job.show("gaps");
        edit(&mut shown, list, id, status);
        assert_eq!(revise(&job, "gaps", shown)["changed"], 1);
        assert_eq!(row(&job.show("gaps")["controls"], id)["status"], status);
    }
    let mut shown = job.show("gaps");
    edit(&mut shown, "controls", "7.4", "met");
    edit(&mut shown, "requirements", "7.4", "not_met");
    attesta.write("edits.json", shown.to_string());
    assert!(
        job.refused("revise", &["gaps", "edits.json"])
            .contains("7.4 is also edited on controls row")
    );
}

#[test]
fn mapped_controls_indicate_beside_the_conclusion_and_added_ones_are_the_assessors() {
    let attesta = Attesta::local();
    let job = Job::sample(&attesta).up_to("soa");
    let soa = job.show("soa");
    let mut mapped = list(&soa["requirements"]).iter().filter(|it| it["controls"] != json!([]));
    let (first, last) = (mapped.next().unwrap(), mapped.next_back().unwrap());
    let (id, added) = (text(&first["id"]), text(&last["controls"][0]));
    let mut workbook = Workbook::of(&job.export());
    workbook.set("SoA", id, &[("Owner", "Legal"), ("Added controls", added)]);
    bring_back(&job, "soa", &workbook);
    assert_eq!(revise(&job, "soa", job.show("soa"))["changed"], 0);

    let job = job.up_to("gaps");
    let controls = list(&first["controls"]).iter().map(text).chain([added]);
    job.decide(&controls.map(|id| format!("{id},not_met,Absent\n")).collect::<String>());
    let mut workbook = Workbook::of(&job.export());
    let cell = |sheet, heading| workbook.column(sheet, heading)[id].clone();
    assert_eq!(
        [cell("SoA", "Owner"), cell("Requirements", "Controls added by the assessor")],
        ["Legal", added]
    );
    assert_eq!(
        ["Status", "Its controls indicate"].map(|it| cell("Requirements", it)),
        ["Requires validation", "Not met"]
    );
    workbook.set("Requirements", id, &[("Review", "Adopt"), (REASON, "The controls cover it")]);
    bring_back(&job, "gaps", &workbook);
    assert_eq!(row(&job.show("gaps")["requirements"], id)["status"], "not_met");
}

#[test]
fn the_plan_is_reshaped_on_its_sheet_and_a_new_row_adds_one_item() {
    let attesta = Attesta::local();
    let job = iso_at(&attesta, "gaps");
    job.decide("9.2.2,not_met,No audit\nA.8.13,not_met,No restore\nA.6.1,not_met,No screening");
    let job = job.up_to("poam");
    let plan = job.show("poam");
    let [kept, merged, dropped] = column(&plan["items"], "id")[..] else { panic!("{plan}") };
    let mut workbook = Workbook::of(&job.export());
    let steps =
        [("Title", "Audit"), ("Milestones", "1 Feb 2020: Name an auditor"), (REASON, "Agreed")];
    workbook.set("POA&M", kept, &steps);
    workbook.set("POA&M", merged, &[("Merged into", kept), (REASON, "One cause")]);
    workbook.set("POA&M", dropped, &[("Status", "Dropped"), (REASON, "Done since")]);
    let new = [
        ("Title", "Insure"),
        ("Action", "Buy cover"),
        ("Owner", "CFO"),
        ("Due", "1 Mar 2098"),
        (REASON, "Asked for"),
    ];
    workbook.add("POA&M", &new);
    assert_eq!(bring_back(&job, "poam", &workbook)["changed"], 4);

    let plan = job.show("poam");
    assert_eq!(column(&plan["items"], "title"), ["Audit", "Insure"]);
    assert_eq!(
        plan["items"][0]["milestones"],
        json!([{ "title": "Name an auditor", "due": "2020-02-01" }])
    );
    assert_eq!(revise(&job, "poam", plan)["changed"], 0);
    let mut workbook = Workbook::of(&job.export());
    assert_eq!(workbook.column("POA&M", "Merged into")[merged], kept);
    assert_eq!(workbook.column("POA&M", "Status")[dropped], "Dropped");
    workbook.add("POA&M", &new);
    assert_eq!(bring_back(&job, "poam", &workbook)["changed"], 0);
}

#[test]
fn fieldwork_is_on_its_sheet_and_in_oscal_under_its_own_method() {
    let attesta = Attesta::local();
    let job = iso_at(&attesta, "gaps");
    let test = json!({ "method": "Test", "with": "Head of IT", "date": "2026-01-05", "sample": 25, "exceptions": 2 });
    revise(
        &job,
        "gaps",
        json!([
            { "id": "A.5.18", "fieldwork": test, "reason": "Two leavers kept access" },
            { "id": "5.1", "fieldwork": { "method": "interview", "with": "CEO" }, "reason": "Committed" },
        ]),
    );
    job.decide("A.5.18,partially_met,Access is not always removed");
    let export = job.export();
    let mut workbook = Workbook::of(&export);
    let cells = ["Method", "With", "Date", "Sample", "Exceptions"];
    let cells = cells.map(|it| workbook.column("Fieldwork", it)["A.5.18"].clone());
    assert_eq!(cells, ["Test", "Head of IT", "2026-01-05", "25", "2"]);
    assert!(!bring_back(&job, "gaps", &workbook).to_string().contains("Not read"));
    workbook.set("Fieldwork", "A.5.18", &[("Sample", "30")]);
    assert!(
        bring_back(&job, "gaps", &workbook)
            .to_string()
            .contains("1 edited row on the sheet Fieldwork")
    );

    let results = export.read("oscal/assessment-results.json");
    assert!(!results.contains("Backup copies"), "nobody took that quote as evidence");
    let results: Value = serde_json::from_str(&results).unwrap();
    let result = &results["assessment-results"]["results"][0];
    let prop = |of: &Value, name: &str| {
        list(&of["props"])
            .iter()
            .find(|it| it["name"] == name)
            .map(|it| text(&it["value"]).to_owned())
    };
    let visits = list(&result["observations"]).iter().filter(|it| prop(it, "with").is_some());
    let [interview, test] = visits.collect::<Vec<_>>()[..] else { panic!("{result}") };
    assert_eq!([&interview["methods"][0], &test["methods"][0]], ["INTERVIEW", "TEST"]);
    assert_eq!(
        (prop(test, "sample").unwrap(), text(&test["collected"])),
        ("25".into(), "2026-01-05T00:00:00Z")
    );
    let [finding] = list(&result["findings"]) else { panic!("{result}") };
    let said = ["requirement", "status", "grade"].map(|name| prop(finding, name).unwrap());
    assert_eq!(said, ["A.5.18", "partially_met", "minor"]);
    assert!(finding["related-observations"].to_string().contains(text(&test["uuid"])));
}
