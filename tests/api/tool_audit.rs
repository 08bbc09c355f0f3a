//! The `TOOL_AUDIT` log of commands and servers, and the example policy.

use attesta_testkit::{Attesta, eventually, repository};
use serde_json::{Value, json};

use super::client::{Served, text};

const ASSESS: [&str; 4] = ["assess", "docs", "--framework", "sample-baseline"];

fn installation() -> Attesta {
    let attesta = Attesta::local();
    attesta.write("docs/policy.md", "# Backups\n\nData is backed up daily.");
    attesta
}

fn records(log: &str) -> Vec<Value> {
    let lines = log.lines().filter(|line| line.contains("TOOL_AUDIT"));
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_one_record_for_each_call(attesta: &Attesta, log: &str) {
    let items = |arguments: &[&str]| attesta.json(arguments).as_array().unwrap().clone();
    let runs = items(&["runs", &text(&items(&["status"])[0]["id"])]);
    let calls = runs.iter().flat_map(|run| items(&["tool-calls", &text(&run["agent_run_id"])]));
    let mut stored: Vec<_> = calls.map(|call| text(&call["tool_call_id"])).collect();
    let mut logged: Vec<_> = records(log).iter().map(|record| text(&record["req_id"])).collect();
    stored.sort();
    logged.sort();
    assert!(!stored.is_empty());
    assert_eq!(logged, stored);
    assert!(records(log).iter().all(|record| record["limits_applied"]["timeout_ms"].is_u64()));
    assert!(!log.contains("backed up"));
}

#[test]
fn assess_logs_each_call() {
    let mut attesta = installation();
    attesta.set("ATTESTA_LOG", "");
    let output = attesta.run(&ASSESS);
    assert_one_record_for_each_call(&attesta, &String::from_utf8(output.stderr).unwrap());
}

#[test]
fn a_server_refuses_and_logs_another_trace() {
    let served = Served::local();
    let run = served.start(&served.gap_agent(), "gap_analyst");
    let call = served.call(&run, "assessment_state_read", json!({ "trace_id": "1".repeat(32) }));
    assert!(call.refused_as(403, "TENANT_CONTEXT_MISMATCH").contains("`trace_id`"));
    let record = eventually("the record", || records(&served.server.process.log()).pop());
    assert_eq!(record["status"], "deny");
    assert_eq!(record["trace_id"], run.started["context"]["trace_id"]);
    assert_eq!(record["limits_applied"]["concurrency"], 4096);
}

#[test]
fn the_example_policy_is_fit_for_release() {
    let mut attesta = Attesta::local();
    attesta.set("ATTESTA_CONFIG", repository().join("examples/policy"));
    let output = attesta.run(&["release-check"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

mod outside_tools {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    #[ignore = "needs util-linux's script"]
    fn on_a_terminal_the_records_go_to_a_file() {
        let attesta = installation();
        let line = format!("'{}' {} --json", Attesta::binary().display(), ASSESS.join(" "));
        let mut script = Command::new("script");
        script.args(["--quiet", "--return", "--command", &line, "/dev/null"]).env_clear();
        script.envs(&attesta.variables).current_dir(attesta.path("")).stdin(Stdio::null());
        let screen = String::from_utf8(script.output().unwrap().stdout).unwrap();
        assert!(screen.contains("awaiting_approval") && !screen.contains("TOOL_AUDIT"), "{screen}");
        let log = std::fs::read_to_string(attesta.home().join("tool-audit.jsonl")).unwrap();
        assert_one_record_for_each_call(&attesta, &log);
    }
}
