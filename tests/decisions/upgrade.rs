//! What 0.2.0 stored reads as 0.2.0 printed it, faults and all, and can be worked on.

use std::fs::File;

use attesta_testkit::{Attesta, repository};
use serde_json::{Value, json};

use super::{
    client::{Case, Firm},
    figures,
    rows::{EDITABLE, each, is_decided, is_stale, items, keys_where, plain, standing, status},
    workbook::Workbook,
};
use crate::lifecycle::support::{Export, markup_text, text};

/// The frozen store under this release, with what 0.2.0 printed from it in the folder `then`.
fn upgraded() -> Firm {
    let attesta = Attesta::local();
    let store = File::open(repository().join("tests/audit/stores/0.2.0.zip")).unwrap();
    zip::ZipArchive::new(store).unwrap().extract(attesta.path("then")).unwrap();
    attesta.write("home/attesta.db", std::fs::read(attesta.path("then/attesta.db")).unwrap());
    Firm::on(attesta)
}

struct Frozen<'a> {
    case: Case<'a>,
    then: Export,
}

impl<'a> Frozen<'a> {
    /// `open` or `closed`.
    fn of(firm: &'a Firm, name: &str) -> Self {
        let then = Export(firm.attesta.path("then").join(name));
        let status: Value = serde_json::from_str(&then.read("status.json")).unwrap();
        let id = text(&status["id"]).into();
        Self { case: Case { firm, server: &firm.server, person: 0, id }, then }
    }

    fn printed(&self, name: &str) -> Value {
        serde_json::from_str(&self.then.read(name)).unwrap()
    }

    /// What was approved, which 0.2.0 overwrote with the work after the close.
    fn artifact(&self, artifact: &str) -> Value {
        let printed = self.printed("assessment.json");
        match artifact {
            "poam" if printed["closed_at"].is_string() => {
                let at_the_close = self.printed("plan-at-the-close.json");
                json!({ "draft": at_the_close["draft"], "items": at_the_close["items"] })
            }
            _ => printed[artifact].clone(),
        }
    }
}

/// A later release may say more, but nothing else.
fn still_says(path: &str, then: &Value, now: &Value) {
    match (then, now) {
        (Value::Object(fields), _) => {
            for (name, then) in fields {
                still_says(&format!("{path}/{name}"), then, &now[name]);
            }
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                still_says(&format!("{path}/{index}"), then, now);
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

/// Each artifact's decided rows, and its stale ones.
fn standings(case: &Case) -> [Vec<String>; 2] {
    let shown = case.shown();
    [is_decided, is_stale].map(|test| {
        let of = |it| {
            keys_where(&shown.rows[it], test).into_iter().map(move |key| format!("{it} {key}"))
        };
        EDITABLE.into_iter().flat_map(of).collect()
    })
}

#[test]
fn the_store_and_the_bundles_replay_and_export_as_they_were_printed() {
    let firm = upgraded();
    for (name, bundle) in [("closed", "closed-and-worked-on"), ("open", "at-the-last-gate")] {
        let frozen = Frozen::of(&firm, name);
        let (case, printed) = (&frozen.case, frozen.printed("assessment.json"));
        let bundle = repository().join(format!("events/histories/0.2.0-{bundle}.zip"));
        let receipt = bundle.with_extension("json");
        let expected: Value = serde_json::from_slice(&std::fs::read(&receipt).unwrap()).unwrap();
        let trust = ["--key", text(&expected["key"]), "--receipt", receipt.to_str().unwrap()];
        let export = case.export();
        let mut readings = vec![serde_json::from_str(&export.read("assessment.json")).unwrap()];
        for source in [&case.id, bundle.to_str().unwrap()] {
            firm.attesta.json(&[&["verify", source], &trust[..]].concat());
            let mut replayed = firm.attesta.json(&["replay", source]);
            replayed["artifacts"]["approvals"] = replayed["approvals"].take();
            readings.push(replayed["artifacts"].take());
        }
        for now in &readings {
            still_says("approvals", &printed["approvals"], &now["approvals"]);
            for artifact in EDITABLE {
                still_says(
                    &format!("{name} {artifact}"),
                    &frozen.artifact(artifact),
                    &now[artifact],
                );
            }
        }
        assert_eq!(standings(case)[1], [""; 0], "stale after the upgrade");

        let sections = each(&printed["report"]["sections"], "text").join("\n");
        let old = markup_text(&frozen.then.read("report.html"), &["</p>", "</div>"]);
        let tiles = old.lines().filter_map(|line| line.split_once(" met or inherited;"));
        let tiles: Vec<_> =
            tiles.map(|(tile, _)| &tile[tile.find(" of ").unwrap() - 1..]).collect();
        assert_eq!(tiles.len(), 2);
        for report in [export.html(), export.docx()] {
            for line in sections.lines().chain(tiles.clone()) {
                assert!(report.contains(line.trim_start_matches("- ")), "{name} lacks {line:?}");
            }
        }
    }
}

#[test]
fn the_closed_history_has_the_old_faults_in_it() {
    let firm = upgraded();
    let case = Frozen::of(&firm, "closed").case;
    let (gaps, plan) = (case.rows("gaps"), case.rows("poam"));
    assert_eq!(case.draft("gaps")["score"]["met"], 3);
    assert!(text(&case.row("report", "summary")["text"]).contains("4 are met"));
    assert!(gaps["BCD-11"]["status"] == "not_met" && case.row("maturity", "BCD-11")["level"] == 4);
    assert_eq!(plan["FIX-BCD-11"]["status"], "closed");
    assert_eq!(each(&plan["GET-HRS"]["milestones"], "due"), ["2026-01-15"; 2]);
    assert_eq!(gaps["PES-01"]["citations"][0]["shows"], "operation");
    assert!(gaps["IAC-06"]["status"] == "requires_validation" && is_decided(&gaps["IAC-06"]));
}

#[test]
fn what_was_recorded_after_the_close_is_shown_as_progress() {
    let firm = upgraded();
    let frozen = Frozen::of(&firm, "closed");
    let (case, printed) = (&frozen.case, frozen.printed("assessment.json"));
    let plan = case.rows("poam");
    assert_eq!(plan.values().filter(|item| !items(&item["progress"]).is_empty()).count(), 2);
    for then in items(&printed["poam"]["items"]) {
        let now = standing(&plan[text(&then["id"])]);
        for field in ["status", "owner", "due", "closing_evidence"] {
            assert_eq!(now[field], then[field], "{field} of {}", then["id"]);
        }
    }
    let export = case.export();
    for shown in [export.html(), export.docx(), export.xlsx(), export.read("assessment.json")] {
        for words in ["Less pressing", "No action needed", "Note of the visit"] {
            assert!(shown.contains(words), "{words}");
        }
    }
    case.revise("poam", [json!({ "id": "GET-HRS", "status": "in_progress", "reason": "Begun" })]);
    assert_eq!(standing(&case.row("poam", "GET-HRS"))["status"], "in_progress");
}

fn admit(case: &Case, name: &str) {
    case.add(name);
    case.must(&json!({ "type": "admit", "reason": "Came late" }));
    case.up_to("report");
}

#[test]
fn a_rerun_with_the_same_evidence_makes_stale_only_a_section_with_figures_in_its_text() {
    let firm = upgraded();
    let case = Frozen::of(&firm, "open").case;
    let [mut decided, _] = standings(&case);
    assert_eq!(decided.len(), 13, "{decided:?}");
    // 0.2.0 kept no figures apart, so its edited text would freeze them.
    let summary = decided.pop().filter(|it| it == "report summary").unwrap();
    let expected = [decided, vec![summary]];
    case.must(&case.verdict("reject"));
    assert_eq!(standings(&case), expected);
    admit(&case, "canteen-policy.md");
    figures::agree(&case);
    assert_eq!(standings(&case), expected);
}

#[test]
fn changed_evidence_makes_just_the_old_decisions_on_it_stale() {
    let firm = upgraded();
    let case = Frozen::of(&firm, "open").case;
    admit(&case, "drill-minutes.md");
    assert_eq!(standings(&case)[1], ["gaps BCD-11.1", "maturity BCD-11.1", "report summary"]);
    figures::agree(&case);

    case.revise("gaps", [status("BCD-11.1", "not_met")]);
    case.revise(
        "documents",
        [json!({ "id": "site-walk.md", "kind": "policy", "reason": "A rule" })],
    );
    case.up_to("report");
    let stale = ["gaps PES-01", "maturity BCD-11.1", "poam FIX-BCD-11", "report summary"];
    assert_eq!(standings(&case)[1], stale);
    case.close();
    figures::agree(&case);
    assert_eq!(case.post("/verify", &json!({}))["intact"], true);
}

#[test]
fn an_old_workbook_can_be_brought_back_and_still_yields_to_newer_work() {
    let firm = upgraded();
    let Frozen { case, then } = Frozen::of(&firm, "open");
    let bring_back = |id: &str| {
        let mut workbook = Workbook::of(&then);
        workbook.set(
            "Gaps",
            id,
            &[("Status", "Partially met"), ("Reason for change", "Looked again")],
        );
        workbook.save(&firm.attesta.path("edited.xlsx"));
        let output = firm.attesta.run(&["revise", &case.id, "gaps", "edited.xlsx"]);
        (output.status.success(), plain(&case.row("gaps", id)["status"]))
    };
    assert_eq!(bring_back("IAC-01"), (true, "partially_met".into()));
    case.revise("gaps", [status("BCD-11", "not_met")]);
    assert_eq!(bring_back("BCD-11"), (false, "not_met".into()));
    assert_eq!(bring_back("HRS-04"), (true, "partially_met".into()));
    assert_eq!(case.row("gaps", "BCD-11")["status"], "not_met");
}
