//! Two servers on one database, as behind a load balancer.

use attesta_testkit::Attesta;
use serde_json::json;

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
