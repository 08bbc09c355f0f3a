//! MCP on the wire. The official client is in `outside_tools`.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use reqwest::blocking::{Client, RequestBuilder};
use serde_json::{Value, json};

use super::client::{Served, text};

fn request(server: &str, token: &str, method: &str, params: Value) -> RequestBuilder {
    let http = Client::builder().no_proxy().build().unwrap();
    let request = http.post(format!("{server}/mcp")).bearer_auth(token).json(&rpc(method, params));
    request.header("Accept", "application/json, text/event-stream")
}

fn rpc(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}

pub fn call(server: &str, token: &str, name: &str, arguments: Value) -> Value {
    let call =
        request(server, token, "tools/call", json!({ "name": name, "arguments": arguments }));
    call.send().unwrap().json::<Value>().unwrap()["result"]["structuredContent"].take()
}

fn offered(server: &str, token: &str) -> String {
    let listed: Value =
        request(server, token, "tools/list", json!({})).send().unwrap().json().unwrap();
    let tools = listed["result"]["tools"].as_array().unwrap();
    tools.iter().map(|tool| text(&tool["name"])).collect::<Vec<_>>().join("\n")
}

#[test]
fn nothing_approves_even_with_an_approvers_token() {
    let served = Served::local();
    let (url, person) = (&served.server.url, served.assessor());
    insta::assert_snapshot!(offered(url, &person), @r#"
    list_assessments
    start_run
    next_page
    complete_run
    fail_run
    assessment_state_read
    artifact_version_read
    scf_control_lookup
    scf_mapping_lookup
    kb_evidence_search
    kb_evidence_search__inventory
    kb_evidence_search__find
    kb_evidence_search__verify
    kb_evidence_search__text
    validation_result_write
    artifact_draft_create
    artifact_draft_create__add
    artifact_draft_create__progress
    artifact_draft_create__finish
    "#);
    insta::assert_snapshot!(offered(url, &served.principal("newcomer", "agent", &[])), @r#"
    list_assessments
    start_run
    next_page
    complete_run
    fail_run
    assessment_state_read
    artifact_version_read
    scf_control_lookup
    scf_mapping_lookup
    "#);

    let start = json!({ "assessment_id": served.id, "agent_id": "gap_analyst" });
    let started = call(url, &person, "start_run", start);
    assert_eq!(json!([started["stage"], started["token"]]), json!(["gaps", null]));
    let run = text(&started["agent_run_id"]);
    for tool in
        ["approval_event_create", "approve", "revise", "admit", "kb_evidence_search__inventory"]
    {
        call(url, &person, tool, json!({ "agent_run_id": run }));
    }
    let foreign = json!({ "agent_run_id": run, "tenant_id": "other" });
    assert_eq!(call(url, &person, "assessment_state_read", foreign)["status"], 403);
    let not_its_run = call(url, &served.gap_agent(), "fail_run", json!({ "agent_run_id": run }));
    assert_eq!(not_its_run["code"], "ROLE_REQUIRED");
    insta::assert_snapshot!(served.recorded(&run).join("\n"), @r"
    approval_event_create APPROVAL_REQUIRED
    approve TOOL_NOT_ALLOWED
    revise TOOL_NOT_ALLOWED
    admit TOOL_NOT_ALLOWED
    kb_evidence_search OK
    assessment_state_read TENANT_CONTEXT_MISMATCH
    ");
}

#[test]
fn http_needs_a_token_and_the_servers_own_host_and_origin() {
    let served = Served::local();
    let (token, proxied) =
        (served.gap_agent(), served.attesta.serve(&["--public-url", "https://attesta.example"]));
    let status = |token: &str, (name, value): (&str, &str)| {
        let request = request(&proxied.url, token, "tools/list", json!({})).header(name, value);
        request.send().unwrap().status().as_u16()
    };
    assert_eq!(status("unknown", ("Host", "attesta.example")), 401);
    assert_eq!(status(&token, ("Host", "attesta.example")), 200);
    assert_eq!(status(&token, ("Origin", "https://attesta.example")), 200);
    assert_eq!(status(&token, ("Host", "rebound.example")), 403);
    assert_eq!(status(&token, ("Origin", "https://rebound.example")), 403);
}

#[test]
fn stdio_keeps_logs_off_stdout_and_hears_of_a_revocation() {
    let served = Served::local();
    let mut command = served.attesta.command(&["mcp"]);
    command.env("ATTESTA_TOKEN", served.gap_agent()).env("ATTESTA_LOG", "debug");
    let log = std::fs::File::create(served.attesta.path("log")).unwrap();
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(stdout).lines();
    let mut ask = |messages: String| {
        writeln!(stdin, "{messages}").unwrap();
        serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["result"].take()
    };
    let client = json!({ "name": "test", "version": "1" });
    let hello =
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    assert_eq!(ask(rpc("initialize", hello).to_string())["serverInfo"]["name"], "attesta");
    let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    let list = rpc("tools/call", json!({ "name": "list_assessments" }));
    let listed = ask(format!("{ready}\n{list}"));
    assert_eq!(listed["structuredContent"]["assessments"][0]["assessment_id"], served.id);
    served.attesta.text(&["principal", "revoke", "outsider"]);
    assert_eq!(ask(list.to_string())["structuredContent"]["code"], "UNAUTHENTICATED");

    drop(stdin);
    assert!(child.wait().unwrap().success() && lines.next().is_none());
    assert!(std::fs::read_to_string(served.attesta.path("log")).unwrap().contains("DEBUG"));
}
