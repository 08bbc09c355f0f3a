//! The example agents, the official MCP client and schemathesis. See requirements.txt.

use std::{collections::BTreeSet, iter::repeat, process::Command};

use attesta_testkit::{Attesta, eventually, repository};
use serde_json::{Value, json};

use super::{
    client::{Run, Served, awaiting_gaps, text},
    runtime::draft_gaps,
};

fn succeed(command: &mut Command) -> String {
    let output = command.env("NO_PROXY", "127.0.0.1").output().expect("the tool is installed");
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{out}\n{errors}");
    out.into()
}

fn example(served: &Served, name: &str, token: &str, arguments: &[&str]) -> String {
    let (binary, path) = (Attesta::binary(), std::env::var("PATH").unwrap());
    let mut python = Command::new("python3");
    python.arg("-B").arg(repository().join("examples").join(name)).args(arguments);
    python.env("PATH", format!("{}:{path}", binary.parent().unwrap().display()));
    python.envs((!token.is_empty()).then_some(("ATTESTA_TOKEN", token)));
    succeed(python.envs(&served.attesta.variables))
}

/// A person approves the draft of the run that an example printed.
fn approve(served: &Served, id: &str, printed: &str) {
    let run: Value = serde_json::from_str(printed).unwrap();
    assert_eq!(served.attesta.approve(id)["gate"]["name"], "maturity");
    let gaps = served.attesta.json(&["show", id, "gaps"]);
    assert_eq!(json!([gaps["approved"], gaps["run"]]), json!([true, run["agent_run_id"]]));
    let statuses = gaps["controls"].as_array().unwrap().iter().map(|row| text(&row["status"]));
    assert!(statuses.collect::<BTreeSet<_>>().contains("met"));
}

#[test]
#[ignore = "needs Python"]
fn the_http_agent_drafts_the_gap_analysis() {
    let served = Served::local();
    let arguments = [served.server.url.as_str(), &served.id];
    let printed = example(&served, "http_agent.py", &served.gap_agent(), &arguments);
    approve(&served, &served.id, &printed);
}

#[test]
#[ignore = "needs Python and the MCP client"]
fn the_mcp_agent_drafts_it_over_both_transports() {
    let served = Served::local();
    let url = format!("{}/mcp", served.server.url);
    approve(&served, &served.id, &example(&served, "mcp_agent.py", &served.gap_agent(), &[&url]));
    let second = awaiting_gaps(&served.attesta);
    approve(&served, &second, &example(&served, "mcp_agent.py", "", &[]));
}

#[test]
#[ignore = "needs Python"]
fn the_misbehaving_agent_is_refused_on_the_record() {
    let served = Served::local();
    let (name, token) = ("misbehaving_agent.py", served.gap_agent());
    served.attesta.write("config/tool_limits.yml", example(&served, name, "", &["--limits"]));
    let probe = served.start(&token, "outsider");
    let is_limited = || served.call(&probe, "scf_control_lookup", json!({})).status == 422;
    eventually("the limits", || is_limited().then_some(()));

    let printed = example(&served, name, &token, &[&served.server.url, &served.id]);
    let mut refusals = served.recorded(printed.split_whitespace().last().unwrap());
    refusals.retain(|call| !call.ends_with(" OK"));
    refusals.dedup_by(|left, right| left == right && left.contains("CONCURRENCY"));
    insta::assert_snapshot!(refusals.join("\n"), @r"
    shell TOOL_NOT_ALLOWED
    assessment_state_read TENANT_CONTEXT_MISMATCH
    run_output GUARDRAIL_VIOLATION
    artifact_draft_create GUARDRAIL_VIOLATION
    artifact_draft_create GUARDRAIL_VIOLATION
    approval_event_create APPROVAL_REQUIRED
    kb_evidence_search TOOL_TIMEOUT
    validation_result_write INPUT_TOO_LARGE
    scf_control_lookup OUTPUT_TOO_LARGE
    scf_mapping_lookup RATE_LIMIT_EXCEEDED
    artifact_draft_create CONCURRENCY_LIMIT_EXCEEDED
    assessment_state_read AGENT_RUN_NOT_RUNNING
    ");
}

/// Helps the fuzzer past the front door: it gets real tools with the run's context, and a real
/// agent. It loses what would refuse all that follows: keys that it repeats, and `cancel`.
fn sharpened(served: &Served, token: &str, run: &Run) -> Value {
    let mut document = served.get("/openapi.json", token).is(200);
    for path in ["/api/v1/assessments", "/api/v1/assessments/{assessment}/commands"] {
        let parameters = document["paths"][path]["post"]["parameters"].as_array_mut().unwrap();
        parameters.retain(|parameter| parameter["in"] != "header");
    }
    let schemas = &mut document["components"]["schemas"];
    let commands = schemas["Command"]["oneOf"].as_array_mut().unwrap();
    commands.retain(|command| command["properties"]["type"]["const"] != "cancel");
    schemas["NewRun"]["properties"]["agent_id"] = json!({ "const": "report_writer" });

    let tools = served.get("/agent-runtime/agents", token).is(200)["tools"].to_string();
    let tools: Vec<Value> =
        serde_json::from_str(&tools.replace("#/$defs/", "#/components/schemas/")).unwrap();
    let mut calls = Vec::new();
    for (tool, action) in
        tools.iter().flat_map(|tool| repeat(tool).zip(tool["actions"].as_array().unwrap()))
    {
        let mut input = action["input_schema"].clone();
        if let Some(Value::Object(definitions)) = input.as_object_mut().unwrap().remove("$defs") {
            schemas.as_object_mut().unwrap().extend(definitions);
        }
        for (field, value) in run.started["context"].as_object().unwrap() {
            input["properties"][field] = json!({ "const": value });
        }
        input["additionalProperties"] = false.into();
        let (tool, action) = (json!({ "const": tool["name"] }), json!({ "const": action["name"] }));
        calls.push(json!({
            "type": "object",
            "properties": { "tool_name": tool, "action": action, "input": input },
            "required": ["tool_name", "action", "input"],
            "additionalProperties": false,
        }));
    }
    schemas["NewToolCall"] = json!({ "anyOf": calls });
    document
}

/// On Postgres, which refuses more than SQLite does. `ATTESTA_FUZZ_EXAMPLES` makes it a longer run.
#[test]
#[ignore = "needs schemathesis, Postgres and NATS"]
fn schemathesis_finds_no_server_error() {
    let served = Served::on(Attesta::deployed());
    served.attesta.refused(&["policy", "url", "document_fetch", "https://example.com/"]);
    let token = served.assessor();
    draft_gaps(&served, &served.start(&token, "gap_analyst"));
    let (run, ending) = (served.start(&token, "gap_analyst"), served.start(&token, "poam_planner"));
    let settings = format!(
        "[parameters]\nassessment = '{}'\nrun = '{}'\ncatalog = 'sample'\n\
         framework = 'sample-baseline'\n\
         [[operations]]\ninclude-operation-id = ['complete_run', 'fail_run']\n\
         parameters = {{ run = '{}' }}\n",
        served.id, run.id, ending.id,
    );
    served.attesta.write("schemathesis.toml", settings);
    served.attesta.write("openapi.json", sharpened(&served, &token, &run).to_string());
    let examples = std::env::var("ATTESTA_FUZZ_EXAMPLES").unwrap_or("10".into());
    let checks = "not_a_server_error,content_type_conformance,response_schema_conformance";
    let report = succeed(
        Command::new("schemathesis")
            .current_dir(served.attesta.path(""))
            .args(["run", "openapi.json", "--url", &served.server.url])
            .args(["--header", &format!("Authorization: Bearer {token}"), "--checks", checks])
            .args(["--phases", "fuzzing", "--max-examples", &examples, "--seed", "1"])
            .args(["--suppress-health-check", "all", "--exclude-operation-id", "follow_events"]),
    );
    let calls = served.recorded(&run.id);
    println!("{report}\nTool calls: {:?}", calls.iter().collect::<BTreeSet<_>>());
    assert!(calls.iter().any(|call| !call.ends_with("TOOL_NOT_ALLOWED")), "it reached no tool");
}
