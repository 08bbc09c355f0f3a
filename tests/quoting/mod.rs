//! Quotes for and against a row, the candidates behind them, and the status that they suggest.

mod candidates;
mod stances;
mod suggestions;

use attesta_testkit::{eventually, repository};
use reqwest::blocking::Client;
use serde_json::{Value, json};

use crate::{
    decisions::{
        client::{Case, Firm},
        rows::with,
    },
    lifecycle::support::{Job, text},
};

const BACKUPS: &str = "A.8.13";

/// The documents beside this file against a built-in framework, at the gap analysis.
fn assessed<'a>(firm: &'a Firm, framework: &[&str]) -> Case<'a> {
    let documents = repository().join("tests/quoting/documents");
    let start = [documents.to_str().unwrap(), "--catalog", "built-in", "--framework"];
    let period = ["--from", "2026-01-01", "--to", "2026-12-31"];
    let id = Job::assess(&firm.attesta, &[&start, framework, &period].concat()).id;
    let case = Case { firm, server: &firm.server, person: 0, id };
    case.up_to("gaps");
    case
}

fn iso(firm: &Firm) -> Case<'_> {
    assessed(firm, &["iso-27001"])
}

/// As an edit names a quote.
fn named(quote: &Value) -> Value {
    json!({ "document": quote["document"], "quote": quote["quote"] })
}

/// The same with the quotes of `rows.json`, so that no test of the review rests on how search ranks.
fn scripted(firm: &Firm) -> Case<'_> {
    let case = iso(firm);
    rerun(&case);
    case
}

/// An outside agent drafts the gap analysis from `rows.json`, in place of the draft at the gate.
fn rerun(case: &Case) {
    let name = format!("analyst-{}", case.head()["sequence"]);
    let add = ["principal", "add", &name, "--kind", "agent", "--role", "gap_analyst"];
    let http = Client::builder().no_proxy().build().unwrap();
    let post = |path: String, holder: &Value, body: Value| -> Value {
        let request = http.post(format!("{}/api/v1/{path}", case.server.url));
        let answer = request.bearer_auth(text(&holder["token"])).json(&body).send().unwrap();
        assert!(answer.status().is_success(), "{}", answer.text().unwrap());
        answer.json().unwrap()
    };
    let given: Value = serde_json::from_str(include_str!("rows.json")).unwrap();
    let row = |id: String| {
        let mut row = json!({ "id": id, "status": "not_evidenced" });
        row.as_object_mut().unwrap().extend(given[&id].as_object().cloned().unwrap_or_default());
        row
    };
    let controls: Vec<_> = case.rows("gaps").into_keys().map(row).collect();
    let (agent, start) = (case.firm.attesta.json(&add), json!({ "agent_id": "gap_analyst" }));
    let run = post(format!("assessments/{}/agent-runs", case.id), &agent, start);
    let path = |step| format!("agent-runs/{}/{step}", text(&run["agent_run_id"]));
    let input =
        with(run["context"].clone(), "draft", json!({ "artifact": "gaps", "controls": controls }));
    let call = json!({ "tool_name": "artifact_draft_create", "action": "create", "input": input });
    post(path("tool-calls"), &run, call);
    let notes =
        json!({ "assumptions": [], "limitations": [], "sources": [], "confidence_score": 0.5 });
    post(path("complete"), &run, json!({ "output": notes }));
    eventually("the draft", || {
        (case.get("/artifacts/gaps")["run"] == run["agent_run_id"]).then_some(())
    });
}
