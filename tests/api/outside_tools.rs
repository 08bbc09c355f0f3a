//! The example agents, the official MCP client and schemathesis. See requirements.txt.

use std::{collections::BTreeSet, process::Command};

use attesta_testkit::{Attesta, eventually, repository};
use serde_json::{Value, json};

use super::client::{Served, awaiting_gaps, text};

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
    succeed(python.envs(&served.attesta.variables).env("ATTESTA_TOKEN", token))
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

/// `ATTESTA_FUZZ_EXAMPLES` makes it a longer run.
#[test]
#[ignore = "needs schemathesis"]
fn schemathesis_finds_no_server_error() {
    let served = Served::local();
    let token = served.assessor();
    served.attesta.refused(&["policy", "url", "document_fetch", "https://example.com/"]);
    // Commands go to an assessment of their own, since one of them may be `cancel`.
    let (commanded, run) = (served.attesta.assess_sample(&[]), served.start(&token, "gap_analyst"));
    let settings = format!(
        "[parameters]\nassessment = '{}'\nrun = '{}'\ncatalog = 'sample'\n\
         [[operations]]\ninclude-operation-id = 'send_command'\n\
         parameters = {{ assessment = '{commanded}' }}\n\
         [[operations]]\ninclude-operation-id = ['complete_run', 'fail_run']\n\
         parameters = {{ run = '{}' }}\n",
        served.id,
        run.id,
        served.start(&token, "report_writer").id,
    );
    served.attesta.write("schemathesis.toml", settings);
    let examples = std::env::var("ATTESTA_FUZZ_EXAMPLES").unwrap_or("5".into());
    let checks = "not_a_server_error,content_type_conformance,response_schema_conformance";
    let report = succeed(
        Command::new("schemathesis")
            .current_dir(served.attesta.path(""))
            .args(["run", &format!("{}/api/v1/openapi.json", served.server.url)])
            .args(["--header", &format!("Authorization: Bearer {token}"), "--checks", checks])
            .args(["--phases", "fuzzing", "--max-examples", &examples, "--seed", "1"])
            .args(["--suppress-health-check", "all", "--exclude-operation-id", "follow_events"]),
    );
    println!("{report}");
}
