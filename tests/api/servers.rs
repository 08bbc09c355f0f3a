//! Two servers on one database, as behind a load balancer.

use attesta_testkit::Attesta;
use serde_json::{Value, json};

use super::{client::Served, mcp, runtime::draft_gaps};

#[test]
#[ignore = "needs Postgres and NATS"]
fn any_server_carries_a_run_on() {
    let mut served = Served::on(Attesta::deployed());
    let (agent, mut other) = (served.gap_agent(), served.attesta.serve(&[]));
    let run = served.start(&agent, "gap_analyst");
    let read = |served: &Served| served.call(&run, "assessment_state_read", json!({}));
    for _ in 0..3 {
        std::mem::swap(&mut served.server, &mut other);
        read(&served).is(201);
        let over_mcp = json!({ "agent_run_id": run.id });
        let state = mcp::call(&other.url, &agent, "assessment_state_read", over_mcp);
        assert_eq!(state["output"]["stage"], "gaps");
    }
    assert_eq!(draft_gaps(&served, &run)["tool_calls"], 8);
    std::mem::swap(&mut served.server, &mut other);
    read(&served).refused_as(409, "AGENT_RUN_NOT_RUNNING");
    assert_eq!(served.recorded(&run.id).len(), 9);
    assert_eq!(served.attesta.json(&["status", &served.id])["gate"]["name"], "gaps");
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn any_server_takes_the_next_batch_and_knows_a_handle() {
    let served = Served::on(Attesta::deployed());
    let (agent, other) = (served.gap_agent(), served.attesta.serve(&[]));
    let (run, urls) = (served.start(&agent, "gap_analyst"), [&served.server.url, &other.url]);
    let call = |server: usize, tool: &str, mut arguments: Value| {
        arguments["agent_run_id"] = json!(run.id);
        mcp::call(urls[server % 2], &agent, tool, arguments)["output"].take()
    };
    let hit = call(0, "kb_evidence_search", json!({ "query": "backups" }))["citations"][0].take();
    let left = call(1, "artifact_draft_create__progress", json!({}))["left_ids"].take();
    for (at, id) in left.as_array().unwrap().iter().enumerate() {
        let rows = json!([{ "id": id, "status": "met", "citations": [hit["handle"]] }]);
        assert_eq!(call(at, "artifact_draft_create__add", json!({ "rows": rows }))["done"], at + 1);
    }
    call(0, "artifact_draft_create__finish", json!({}));
    assert_eq!(call(1, "artifact_draft_create__progress", json!({}))["staged"], true);
}
