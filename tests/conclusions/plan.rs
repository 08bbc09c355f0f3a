//! The plan is built from findings, and people reshape it.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::findings::at_the_gaps;
use crate::lifecycle::support::{Job, column, list, row, text};

fn at_the_plan(attesta: &Attesta) -> Job<'_> {
    let job = at_the_gaps(attesta, &["iso-27001"]);
    job.decide(
        "A.6.1,not_met,Nobody is screened,\n\
         9.2.1,not_met,No internal audit has been held,\n\
         9.2.2,not_met,There is no audit programme,\n\
         A.8.13,partially_met,Restores are never tested,\n\
         A.5.18,not_evidenced,We asked and got nothing,",
    );
    job.json("conclude", &["A.6.1", "--grade", "observation"]);
    job.json("conclude", &["A.8.13", "--corrective-action", "Test a restore each quarter"]);
    job.up_to("poam")
}

fn item(job: &Job, more: &[&str]) -> Value {
    job.json("item", &[more, &["--reason", "Agreed with the client"]].concat());
    job.show("poam")
}

#[test]
fn items_answer_findings_worst_first_and_never_unfinished_review() {
    let attesta = Attesta::local();
    let items = at_the_plan(&attesta).show("poam")["items"].clone();
    assert_eq!(column(&items, "id"), ["FIX-9.2", "FIX-A.8.13", "GET-A.5", "FIX-A.6.1"]);
    let audit = &items[0];
    assert_eq!([&audit["grade"], &audit["severity"]], ["major", "high"]);
    assert_eq!(column(&audit["requirements"], "id"), ["9.2.1", "9.2.2"]);
    assert!(text(&audit["weakness"]).contains("No internal audit has been held"));
    assert_eq!(row(&items, "FIX-A.8.13")["action"], "Test a restore each quarter");
    let mut milestones: Vec<_> =
        list(&items).iter().flat_map(|it| column(&it["milestones"], "title")).collect();
    let all = milestones.len();
    milestones.sort();
    milestones.dedup();
    assert_eq!(milestones.len(), all, "no two items share a milestone");
}

#[test]
fn people_add_merge_drop_and_schedule_items_and_a_rerun_keeps_that() {
    let attesta = Attesta::local();
    let job = at_the_plan(&attesta);
    let new =
        ["new", "--title", "Book the stage 1 audit", "--action", "Ask two bodies for a quote"];
    let refused = |more: &[&str]| job.refused("item", &[more, &["--reason", "Agreed"]].concat());
    assert!(refused(&new).contains("an owner and a due date"));
    item(&job, &[&new[..], &["--owner", "Top management", "--due", "2099-06-30"]].concat());
    assert!(
        refused(&["ADD-1", "--milestone", "2099-07-01 Sign"]).contains("after the item's due date")
    );
    assert!(refused(&["ADD-1", "--milestone", "Sign soon"]).contains("2026-06-30"));
    item(&job, &["ADD-1", "--milestone", "2099-05-01 Sign", "--milestone", "2099-03-01: Ask"]);
    assert!(refused(&["FIX-9.2", "--merge-into", "FIX-9.2"]).contains("another item"));
    item(&job, &["FIX-9.2", "--merge-into", "FIX-A.8.13"]);
    let plan = item(&job, &["FIX-A.6.1", "--status", "dropped"]);
    let check = |plan: &Value| {
        assert_eq!(column(&plan["items"], "id"), ["FIX-A.8.13", "GET-A.5", "ADD-1"]);
        assert_eq!(column(&plan["dropped"], "id"), ["FIX-9.2", "FIX-A.6.1"]);
        let merged = &plan["items"][0];
        assert_eq!(column(&merged["requirements"], "id"), ["A.8.13", "9.2.1", "9.2.2"]);
        assert_eq!([&merged["grade"], &merged["severity"]], ["major", "high"]);
        assert_eq!(column(&plan["items"][2]["milestones"], "title"), ["Ask", "Sign"]);
    };
    check(&plan);
    job.json("reject", &["--draft", text(&plan["draft"]), "--reason", "Once more"]);
    check(&job.show("poam"));

    let plan = item(&job, &["FIX-A.8.13", "--status", "dropped"]);
    assert_eq!(row(&plan["items"], "FIX-9.2")["status"], "open", "no finding goes without a word");
    job.json("withdraw", &["poam", "ADD-1", "--reason", "Not yet"]);
    assert_eq!(column(&job.show("poam")["items"], "id"), ["FIX-9.2", "GET-A.5"]);

    let job = job.closed();
    let said = job.refused("item", &["GET-A.5", "--status", "dropped", "--reason", "Late"]);
    assert!(said.contains("approved and closed"), "{said}");
    job.json("bundle", &["--out", "audit.zip"]);
    assert_eq!(attesta.json(&["verify", "audit.zip"])["intact"], json!(true));
}

#[test]
fn an_item_keeps_its_id_and_peoples_work_when_a_finding_leaves_or_joins_its_cause() {
    let attesta = Attesta::local();
    let job = at_the_gaps(&attesta, &["iso-27001"]);
    let conclude = |job: &Job, id: &str, more: &[&str]| {
        job.json("conclude", &[&[id, "--reason", "As found"], more].concat());
    };
    let shared = ["not_met", "--root-cause", "Nobody owns leavers"];
    ["A.5.11", "A.6.4", "A.6.5"].iter().for_each(|id| conclude(&job, id, &shared));
    conclude(&job, "A.7.7", &["not_met"]);
    let mut job = job.up_to("poam");
    item(&job, &["FIX-A.5.11", "--title", "A process for leavers", "--owner", "Head of People"]);
    item(&job, &["FIX-A.7.7", "--merge-into", "FIX-A.5.11"]);
    for (id, change, answered) in [
        ("A.5.11", &["met"][..], &["A.6.4", "A.6.5", "A.7.7"][..]),
        ("A.5.1", &shared, &["A.5.1", "A.6.4", "A.6.5", "A.7.7"]),
    ] {
        conclude(&job, id, change);
        job = job.up_to("poam");
        let plan = job.show("poam");
        assert_eq!(column(&plan["items"], "id"), ["FIX-A.5.11"]);
        let kept = &plan["items"][0];
        assert_eq!(column(&kept["requirements"], "id"), answered);
        assert_eq!(kept["stale"], true, "its findings have changed");
        assert_eq!(kept["previous"]["title"], "A process for leavers");
        assert_eq!(kept["previous"]["owner"], "Head of People");
    }
}
