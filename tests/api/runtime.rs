//! The agent runtime over HTTP.

use std::{io::ErrorKind, net::TcpListener};

use attesta_testkit::{eventually, repository};
use serde_json::{Value, json};

use super::client::{Run, Served, text};

pub fn notes(sources: &Value) -> Value {
    json!({ "assumptions": [], "limitations": [], "sources": sources, "confidence_score": 0.5 })
}

/// Drafts every control as not evidenced, and completes the run.
pub fn draft_gaps(served: &Served, run: &Run) -> Value {
    let read = served.call(run, "artifact_version_read", json!({ "artifact": "evidence" })).is(201);
    let controls = read["output"]["controls"].as_array().unwrap().iter();
    let rows: Vec<_> =
        controls.map(|it| json!({ "id": it["id"], "status": "not_evidenced" })).collect();
    let draft = json!({ "draft": { "artifact": "gaps", "controls": rows } });
    served.call(run, "artifact_draft_create", draft).is(201);
    let output = json!({ "output": notes(&read["sources"]) });
    served.post(&run.path("/complete"), &run.token, output).is(200)
}

fn shipped(file: &str) -> String {
    std::fs::read_to_string(repository().join("config").join(file)).unwrap()
}

#[test]
fn an_outside_agent_takes_a_stage_and_only_a_person_approves() {
    let served = Served::local();
    let (person, agent) = (served.assessor(), served.gap_agent());
    let openings = served.get("/agent-runtime/assessments", &agent).is(200);
    let opening = json!({
        "assessment_id": served.id, "organization": null, "state": "awaiting_agent",
        "stage": "gaps", "agents": ["gap_analyst"],
    });
    assert_eq!(openings["items"], json!([opening]));
    let planner = served.principal("planner", "agent", &["--role", "poam_planner"]);
    assert_eq!(served.get("/agent-runtime/assessments", &planner).is(200)["items"], json!([]));
    assert_eq!(served.start(&planner, "poam_planner").started["stage"], Value::Null);

    let run = served.start(&agent, "gap_analyst");
    let state = run.call("assessment_state_read", json!({}));
    let by_starter = served.post(&run.path("/tool-calls"), &agent, state).is(201);
    assert_eq!(by_starter["output"]["stage"], "gaps");
    let bare = json!({ "output": { "confidence_score": 1 } });
    served.post(&run.path("/complete"), &run.token, bare).refused_as(422, "GUARDRAIL_VIOLATION");
    assert_eq!(served.get(&run.path(""), &run.token).is(200)["status"], "running");
    let ended = draft_gaps(&served, &run);
    assert_eq!(
        json!([ended["status"], ended["agent_version"], ended["prompt_version"], ended["model"]]),
        json!(["completed", "2.1", "p7", "vendor/model-1@2026"])
    );

    let late = served.call(&run, "assessment_state_read", json!({}));
    late.refused_as(409, "AGENT_RUN_NOT_RUNNING");
    let again = json!({ "output": notes(&json!([])) });
    served.post(&run.path("/complete"), &run.token, again).refused_as(409, "AGENT_RUN_NOT_RUNNING");
    served.get(&run.path(""), &run.token).refused_as(409, "AGENT_RUN_NOT_RUNNING");
    assert_eq!(served.get(&run.path(""), &agent).is(200), ended);
    insta::assert_snapshot!(served.recorded(&run.id).join("\n"), @r"
    assessment_state_read OK
    run_output GUARDRAIL_VIOLATION
    artifact_version_read OK
    artifact_draft_create OK
    assessment_state_read AGENT_RUN_NOT_RUNNING
    run_output AGENT_RUN_NOT_RUNNING
    ");

    let draft = served.get("/assessments/{id}", &person).is(200)["gate"]["draft"].take();
    let approve = json!({ "type": "approve", "draft": draft, "reason": "Reviewed" });
    served.command(&agent, approve.clone()).refused_as(403, "PERSON_REQUIRED");
    assert_eq!(served.command(&person, approve).is(200)["status"], "accepted");
    let gaps = served.get("/assessments/{id}/artifacts/gaps", &person).is(200);
    assert_eq!(json!([gaps["approved"], gaps["run"]]), json!([true, run.id]));
}

#[test]
fn agent_decisions_follow_what_people_did_with_each_row() {
    let served = Served::local();
    let person = served.assessor();
    let decide = |verdict: &str| {
        let draft = served.attesta.draft(&served.id);
        served
            .command(&person, json!({ "type": verdict, "draft": draft, "reason": "Read" }))
            .is(200)
    };
    draft_gaps(&served, &served.start(&person, "gap_analyst"));
    decide("reject");
    draft_gaps(&served, &served.start(&person, "gap_analyst"));
    draft_gaps(&served, &served.start(&person, "gap_analyst"));
    let gaps = served.attesta.json(&["show", &served.id, "gaps"]);
    let ids = [0, 1, 2].map(|at| gaps["controls"][at]["id"].clone());
    let rows = json!([
        { "id": ids[0], "status": "not_met", "reason": "Asked in an interview" },
        { "id": ids[1], "status": "not_evidenced", "reason": "Nothing was sent" },
    ]);
    served.command(&person, json!({ "type": "revise", "artifact": "gaps", "rows": rows })).is(200);
    decide("approve");

    let all = served.attesta.json(&["decisions", &served.id, "--artifact", "gaps"]);
    let (all, mut paged, mut after) = (all.as_array().unwrap(), Vec::new(), json!(0));
    while !after.is_null() {
        let path =
            format!("/assessments/{{id}}/agent-decisions?artifact=gaps&limit=50&after={after}");
        let mut page = served.get(&path, &person).is(200);
        paged.append(page["items"].as_array_mut().unwrap());
        after = page["next"].take();
    }
    assert_eq!(&paged, all);
    assert_eq!(all.len(), 3 * gaps["controls"].as_array().unwrap().len());
    let lines = all.iter().filter(|row| ids.contains(&row["id"])).map(|row| {
        let fields =
            ["version", "proposed", "review", "decided", "draft_outcome", "draft_decided_by"];
        fields.map(|field| row[field].to_string().replace('"', "")).join(" ") + "\n"
    });
    insta::assert_snapshot!(lines.collect::<String>(), @r"
    1 not_evidenced unreviewed null rejected [assessor]
    1 not_evidenced unreviewed null rejected [assessor]
    1 not_evidenced unreviewed null rejected [assessor]
    2 not_evidenced unreviewed null superseded []
    2 not_evidenced unreviewed null superseded []
    2 not_evidenced unreviewed null superseded []
    3 not_evidenced changed not_met approved [assessor]
    3 not_evidenced confirmed not_evidenced approved [assessor]
    3 not_evidenced unreviewed null approved [assessor]
    ");
}

#[test]
fn a_policy_edit_changes_the_next_decision_and_a_broken_file_nothing() {
    let served = Served::local();
    let run = served.start(&served.principal("newcomer", "agent", &[]), "newcomer");
    let search = || served.call(&run, "kb_evidence_search", json!({ "query": "backup" }));
    let refusal = search().refused_as(403, "TOOL_NOT_ALLOWED");
    assert_eq!(refusal, "Missing entitlements: ['tools.kb.read']");

    let rollout = shipped("tools_rollout.yml");
    let granted = rollout.replace("agent_roles:", "agent_roles:\n  newcomer: agent_analyst");
    served.attesta.write("config/tools_rollout.yml", &granted);
    let allowed = eventually("the grant", || Some(search()).filter(|it| it.status == 201)).json;

    served.attesta.write("config/tools_rollout.yml", rollout.replace("@read_tools", "@misspelt"));
    eventually("the report", || served.server.process.log().contains("misspelt").then_some(()));
    assert_eq!(search().is(201)["policy_hash"], allowed["policy_hash"]);
}

#[test]
fn a_dead_token_reaches_no_tool() {
    let (served, endpoint) = (Served::local(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (attesta, address) = (&served.attesta, endpoint.local_addr().unwrap());
    let action = format!("{{ open: {{ url: 'http://{address}/', schema: {{}} }} }}");
    let tools =
        format!("tools: {{ ticket: {{ description: Opens., risk: high, actions: {action} }} }}");
    let entry = "\ntools:\n  ticket: { actions: { open: { entitlements: [] } } }";
    attesta.write("config/network_allowlist.yml", format!("ticket: {{ hosts: ['{address}'] }}"));
    attesta.write("config/tool_limits.yml", "ticket: { timeout_ms: 300 }");
    attesta.write(
        "config/rbac_tools_matrix.yml",
        shipped("rbac_tools_matrix.yml").replace("\ntools:", entry),
    );
    attesta.write(
        "config/tools_rollout.yml",
        shipped("tools_rollout.yml") + "standard_stack: [ticket]",
    );
    attesta.write("config/http_tools.yml", tools);
    let agent = served.gap_agent();
    let (run, reading) = (served.start(&agent, "gap_analyst"), served.start(&agent, "outsider"));
    let open = || served.call(&run, "ticket", json!({}));
    eventually("the tool", || (open().json["code"] == "TOOL_TIMEOUT").then_some(()));
    endpoint.accept().unwrap();
    endpoint.set_nonblocking(true).unwrap();

    attesta.text(&["cancel", &served.id, "--reason", "No longer wanted"]);
    open().refused_as(409, "AGENT_RUN_NOT_RUNNING");
    assert_eq!(endpoint.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    attesta.text(&["principal", "revoke", "outsider"]);
    let read = || served.call(&reading, "assessment_state_read", json!({}));
    let refused = eventually("the revocation", || Some(read()).filter(|it| it.status == 401));
    assert!(text(&refused.json["detail"]).contains("revoked"));
}

#[test]
fn a_row_about_one_document_or_framework_names_no_other_as_its_source() {
    let served = Served::local();
    for (artifact, kind) in [("documents", "document:"), ("soa", "framework:")] {
        let rows = served.attesta.json(&["decisions", &served.id, "--artifact", artifact]);
        assert!(rows.as_array().unwrap().len() > 1);
        for row in rows.as_array().unwrap() {
            let own = format!("{kind}{}", text(&row["id"]).split(' ').next().unwrap());
            let sources: Vec<_> = row["sources"].as_array().unwrap().iter().map(text).collect();
            assert!(sources.contains(&"assessment".into()), "{row}");
            assert!(sources.iter().all(|it| !it.starts_with(kind) || *it == own), "{row}");
            assert!(artifact == "soa" || sources.contains(&own), "{row}");
        }
    }
}
