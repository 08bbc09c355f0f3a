//! The next best passage takes a dropped quote's place, and is nothing until somebody keeps it.

use serde_json::{Value, json};

use super::{BACKUPS, iso, named, rerun, scripted};
use crate::{
    decisions::{
        client::{Case, Firm},
        rows::{is_decided, is_stale, items, status},
    },
    lifecycle::support::text,
};

fn come_up(case: &Case) -> Vec<Value> {
    let row = case.row("gaps", BACKUPS);
    items(&row["citations"]).iter().filter(|it| it["came_up"] == true).cloned().collect()
}

fn change(case: &Case, member: &str, quotes: &[Value]) {
    let quotes: Vec<_> = quotes.iter().map(named).collect();
    case.revise("gaps", [json!({ "id": BACKUPS, member: quotes })]);
}

#[test]
fn a_candidate_comes_up_and_unsettles_nothing_until_it_is_kept() {
    let firm = Firm::local();
    let case = scripted(&firm);
    let colleague = case.colleague();
    let row = case.row("gaps", BACKUPS);
    assert!(items(&row["candidates"]).len() >= 2, "{row}");
    let page = case.page("/review/gaps/rows");
    assert!(!page.contains("\"candidates\"") && page.contains("\"has_spare\":true"));

    change(&case, "drop_citations", &items(&row["citations"])[..1]);
    let first = come_up(&case);
    assert_eq!(first.len(), 1);
    assert_eq!(first[0]["quote"], row["candidates"][1]["quote"], "it is for the same point");
    assert_eq!(
        [&row["suggested"], &case.row("gaps", BACKUPS)["suggested"]],
        ["met", "partially_met"]
    );
    case.revise("gaps", [status(BACKUPS, "met")]);
    rerun(&case);
    assert_eq!(come_up(&case), first);
    assert!(is_decided(&case.row("gaps", BACKUPS)));

    change(&colleague, "drop_citations", &first);
    let second = come_up(&case);
    assert!(second.len() == 1 && second != first, "{second:?}");
    assert!(is_decided(&case.row("gaps", BACKUPS)), "nothing rested on it");

    change(&colleague, "keep_citations", &second);
    let row = case.row("gaps", BACKUPS);
    assert!(is_stale(&row) && come_up(&case).is_empty(), "{row}");
    let kept = items(&row["citations"]).iter().find(|it| it["by"] == "colleague").unwrap();
    assert_eq!((&kept["quote"], &kept["points"]), (&second[0]["quote"], &second[0]["points"]));
}

#[test]
fn a_candidate_that_only_came_up_is_no_evidence() {
    let firm = Firm::local();
    let case = scripted(&firm);
    change(&case, "drop_citations", items(&case.row("gaps", BACKUPS)["citations"]));
    let (row, candidates) = (case.row("gaps", BACKUPS), come_up(&case));
    assert!(!candidates.is_empty());
    assert_eq!([&row["status"], &row["suggested"]], ["not_evidenced"; 2]);
    assert!(firm.attesta.text(&["why", &case.id, BACKUPS]).contains("candidate, not kept"));

    case.revise("gaps", [status(BACKUPS, "met")]);
    case.close();
    let export = case.export();
    let results = export.read("oscal/assessment-results.json");
    for quote in candidates.iter().map(|it| text(&it["quote"])) {
        assert!(!export.html().contains(quote) && !results.contains(quote), "{quote}");
    }
}

#[test]
fn erasing_a_document_reaches_candidates_and_lead_ins() {
    let firm = Firm::local();
    let case = scripted(&firm);
    let row = case.row("gaps", BACKUPS);
    let spare = text(&row["candidates"][0]["quote"]);
    change(&case, "drop_citations", &items(&row["citations"])[..1]);
    change(&case, "keep_citations", &come_up(&case));
    case.revise("gaps", [json!({ "id": BACKUPS, "accept": true })]);
    case.close();
    let before = case.draft("gaps");

    let document = &row["candidates"][0]["document_id"];
    case.must(&json!({ "type": "erase", "document": document, "reason": "Sent by mistake" }));
    let after = case.draft("gaps");
    assert_eq!((&after["draft"], &after["score"]), (&before["draft"], &before["score"]));
    assert_eq!(case.row("gaps", BACKUPS)["decision"]["as_suggested"], true);
    let first = case.cli().json("show", &["gaps", "--version", "1"]);
    for held in [after, first, case.draft("evidence"), case.get("/exports/json")] {
        let held = held.to_string();
        assert!(!held.contains("walnut") && !held.contains(spare));
    }
    case.cli().json("verify", &[]);
    assert!(row["candidates"][0]["lead_in"].to_string().contains("walnut"), "it was there: {row}");
}

#[test]
fn search_gives_candidates_and_the_same_one_comes_up_after_a_rerun() {
    let firm = Firm::local();
    let case = iso(&firm);
    change(&case, "drop_citations", &items(&case.row("gaps", BACKUPS)["citations"])[..1]);
    let first = come_up(&case);
    assert_eq!(first.len(), 1);
    case.must(&case.verdict("reject"));
    assert_eq!(come_up(&case), first);
}
