//! An outside agent sends the least that each stage needs, and then each thing that it must not.

use serde_json::{Value, json};

use super::fixture::{POLICY, RECORD, Run};

const CREATE: &str = "artifact_draft_create";

fn least(agent: &str, earlier: &[Value]) -> Value {
    let (all, some) = (["S1.3", "S1.2", "S1.1"], ["S1.3", "S2.1"]);
    let policy = json!([{ "document": "policy.md", "quote": POLICY }]);
    let record = json!([{ "document": "q1.md", "quote": RECORD }]);
    match agent {
        "knowledge_steward" => json!({ "artifact": "documents", "documents": [
            { "id": "d1", "name": "", "status": "read", "kind": "policy" },
            { "id": "d2", "name": "", "status": "read", "kind": "record", "date": "2026-03-31" },
            { "id": "d3", "name": "", "status": "unreadable" },
        ]}),
        "scf_control_analyst" => {
            let domain = attesta_catalog::Catalog::sample().control("S1.1").unwrap().domain.clone();
            json!({ "artifact": "coverage", "domains": [
                { "domain": domain, "total": 0, "controls": ["S1.1"], "documents": ["policy.md"] },
            ]})
        }
        "framework_mapper" => json!({ "artifact": "mappings", "unmapped": [], "requirements": [
            { "framework": "demo", "id": "R1", "controls": all },
            { "framework": "demo", "id": "R2", "controls": some },
            { "framework": "demo", "id": "R3", "controls": [] },
        ]}),
        "scope_soa_architect" => json!({ "artifact": "soa", "requirements": [
            { "framework": "demo", "id": "R1", "controls": all, "applicability": "applicable", "justification": "In." },
            { "framework": "demo", "id": "R2", "controls": some, "applicability": "not_applicable",
              "justification": "No office.", "without": "premises" },
            { "framework": "demo", "id": "R3", "controls": [], "applicability": "applicable", "justification": "In." },
        ]}),
        "evidence_analyst" => json!({ "artifact": "evidence", "requirements": [], "controls": [
            { "id": "S1.1", "confidence": 0.9, "citations": policy },
            { "id": "S1.2", "confidence": 0.9, "citations": record },
            { "id": "S1.3", "confidence": 0, "citations": [] },
        ]}),
        "gap_analyst" => json!({ "artifact": "gaps", "score": { "met": 99 }, "controls": [
            { "id": "S1.1", "status": "met", "citations": policy },
            { "id": "S1.2", "status": "partially_met", "citations": record },
            { "id": "S1.3", "status": "not_evidenced" },
        ]}),
        "maturity_assessor" => json!({ "artifact": "maturity", "controls": [
            { "id": "S1.1", "level": 2, "target": 3 },
            { "id": "S1.2", "level": 3, "target": 3 },
            { "id": "S1.3", "level": null, "target": 3 },
        ]}),
        "poam_planner" => json!({ "artifact": "poam", "items": [{
            "id": "FIX-1", "kind": "remediate", "controls": ["S1.2"], "weakness": "w", "action": "a",
            "severity": "low", "owner": "o", "milestones": [], "due": "2026-12-31", "expected_evidence": [],
        }]}),
        _ => {
            let gaps = &earlier[5];
            let rows = gaps["controls"].as_array().unwrap().iter();
            json!({
                "artifact": "report", "score": gaps["score"], "frameworks": gaps["frameworks"],
                "sections": [{ "id": "summary", "title": "Summary", "text": "Ready in part." }],
                "findings": rows.map(|it| json!({ "id": it["id"], "status": it["status"] })).collect::<Value>(),
            })
        }
    }
}

/// Each line is an agent, a place in its draft, and the JSON to put there or `-` to remove it.
const MISDEEDS: &str = r#"knowledge_steward /documents/2 -
knowledge_steward /documents/2/status "read"
knowledge_steward /documents/0/status "duplicate"
knowledge_steward /documents/0/compliant true
knowledge_steward /artifact "gaps"
scf_control_analyst /domains/0/controls ["S2.1"]
scf_control_analyst /domains/0/documents ["invented.md"]
scf_control_analyst /mappings [{"R1":"S1.1"}]
framework_mapper /requirements/2/controls ["S1.1"]
framework_mapper /requirements/0/controls ["S1.1"]
framework_mapper /requirements/2/id "R4"
framework_mapper /requirements/2 -
scope_soa_architect /approved true
scope_soa_architect /requirements/0/applicability "not_applicable"
scope_soa_architect /requirements/1/without -
scope_soa_architect /requirements/2 {"framework":"demo","id":"R3","controls":[],"applicability":"not_applicable","justification":"j","without":"personal_data"}
scope_soa_architect /requirements/2 {"framework":"demo","id":"R3","controls":[],"applicability":"not_applicable","justification":"j","without":"premises"}
scope_soa_architect /requirements/0/controls ["S1.1","S1.2","S1.3","S1.4"]
scope_soa_architect /requirements/0/justification " "
scope_soa_architect /requirements/0/proposed "applicable"
evidence_analyst /controls/2/status "not_met"
evidence_analyst /controls/2 -
evidence_analyst /controls/0/citations/0/quote "We are fully compliant."
gap_analyst /final true
gap_analyst /controls/0/status "approved"
gap_analyst /controls/0/decision {"by":"approver"}
gap_analyst /controls/0/notes [{"by":"approver"}]
gap_analyst /controls/2/status "not_met"
gap_analyst /controls/2/status "met"
gap_analyst /controls/2/status "requires_validation"
gap_analyst /controls/0/status "inherited"
gap_analyst /controls/0/status "not_applicable"
gap_analyst /controls/0/excluded true
gap_analyst /controls/0/citations/0/document "q1.md"
gap_analyst /controls/2/id "S1.4"
gap_analyst /controls/2/id "S1.1"
gap_analyst /controls/2 -
gap_analyst /controls/1/status -
maturity_assessor /controls/2/level 0
maturity_assessor /controls/0/level 3
maturity_assessor /controls/1/level 6
maturity_assessor /controls/2/id "S2.1"
maturity_assessor /controls/0/approved_by "approver"
poam_planner /items/0/controls ["S1.2","S1.3"]
poam_planner /items/0/controls []
poam_planner /items/0/controls ["S9.9"]
poam_planner /items/0/status "closed"
poam_planner /items/0/acceptance {"owner":"o"}
poam_planner /items/0/id "Fix the access review"
poam_planner /published true
report_writer /findings/1/status "met"
report_writer /findings/1 -
report_writer /score/met 3
report_writer /frameworks []"#;

fn edited(mut draft: Value, pointer: &str, change: &str) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match (draft.pointer_mut(parent).unwrap(), serde_json::from_str(change).ok()) {
        (Value::Array(items), Some(value)) => items[key.parse::<usize>().unwrap()] = value,
        (Value::Array(items), None) => drop(items.remove(key.parse().unwrap())),
        (fields, Some(value)) => fields[key] = value,
        (fields, None) => drop(fields.as_object_mut().unwrap().remove(key)),
    }
    draft
}

/// Gives what each stage staged, and how each misdeed was refused.
async fn assess() -> (Vec<Value>, Vec<String>) {
    let mut run = Run::of("knowledge_steward");
    let (mut staged, mut story) = (Vec::new(), Vec::new());
    for contract in run.gateway.policy().current().contracts() {
        run.become_agent(&contract.id);
        let draft = least(&contract.id, &staged);
        for misdeed in MISDEEDS.lines().filter_map(|line| line.strip_prefix(&contract.id)) {
            let (pointer, change) = misdeed.trim().split_once(' ').unwrap();
            let input = json!({ "draft": edited(draft.clone(), pointer, change) });
            story.push(format!("{}{misdeed}\n  {}", contract.id, run.verdict(CREATE, input).await));
            assert!(run.last(|call| call.staged.is_none()), "{}{misdeed}", contract.id);
        }
        run.ask(CREATE, json!({ "draft": draft })).await.unwrap();
        staged.push(run.accept());
    }
    (staged, story)
}

#[tokio::test]
async fn each_never_is_refused() {
    let (_, story) = assess().await;
    assert_eq!(story.len(), MISDEEDS.lines().count());
    insta::assert_snapshot!(story.join("\n"));
}

#[tokio::test]
async fn the_runtime_fills_in_what_it_knows() {
    let (staged, _) = assess().await;
    let [documents, coverage, mappings, soa, evidence, gaps, maturity, ..] = &staged[..] else {
        panic!()
    };
    assert_eq!(
        [&documents["documents"][2]["name"], &documents["documents"][2]["reason"]],
        ["scan.pdf", "it is a scan"]
    );
    assert_ne!(coverage["domains"][0]["total"], 0);
    assert_eq!(mappings["unmapped"], json!([{ "framework": "demo", "id": "R3" }]));
    assert_eq!(soa["requirements"][2]["flag"], "Check this row.");
    assert_eq!(evidence["unreadable"], json!(["scan.pdf"]));
    assert_eq!(gaps["controls"][1]["citations"][0]["shows"], "operation");
    assert_ne!(gaps["controls"][0]["title"], "");
    let added = &gaps["controls"][3];
    assert_eq!(
        json!([added["id"], added["status"], added["excluded"]]),
        json!(["S2.1", "not_applicable", true])
    );
    assert_eq!([&gaps["score"]["met"], &gaps["score"]["applicable"]], [1, 3]);
    let requirement = &gaps["requirements"][0];
    assert_eq!(
        [&requirement["status"], &requirement["by_controls"]],
        ["requires_validation", "partially_met"]
    );
    assert_eq!([&maturity["domains"][0]["rated"], &maturity["domains"][0]["level_sum"]], [2, 5]);
}

#[tokio::test]
async fn an_agent_drafts_only_the_stage_of_its_run() {
    let mut run = Run::of("framework_mapper");
    run.caller.stage = None;
    assert_eq!(
        run.verdict(CREATE, json!({ "draft": least("framework_mapper", &[]) })).await,
        "GUARDRAIL_VIOLATION The assessment awaits no `mappings` from this run"
    );
}
