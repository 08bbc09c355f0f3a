//! What the read-only auditor can do over HTTP.

use reqwest::Method;
use serde_json::json;

use super::{
    client::{Served, text},
    runtime::draft_gaps,
};

#[test]
fn an_auditor_replays_traces_and_verifies_an_outside_agents_work() {
    let served = Served::local();
    let (person, admin) =
        (served.assessor(), served.principal("admin", "person", &["--role", "admin"]));
    let auditor = served.principal("auditor", "service", &["--role", "auditor"]);
    let get = |rest: &str| served.get(&format!("/assessments/{{id}}/{rest}"), &auditor).is(200);
    let run = served.start(&served.gap_agent(), "gap_analyst");
    draft_gaps(&served, &run);
    let draft = served.attesta.draft(&served.id);
    let approve = json!({ "type": "approve", "draft": draft, "reason": "Reviewed" });
    let receipt = served.command(&person, approve).is(200)["receipt"].take();
    assert_eq!(get("seals").as_array().unwrap().last(), Some(&receipt));

    let approvals = get("history?type=approval&actor=assessor")["items"].take();
    assert_eq!(approvals.as_array().unwrap().len(), 1);
    let before = approvals[0]["sequence"].as_u64().unwrap() - 1;
    assert_eq!(get(&format!("replay?at={before}"))["gate"]["draft"], draft);
    assert_eq!(get(&format!("comparison?from={before}"))["approvals_given"][0]["by"], "assessor");
    let control = text(&get("artifacts/gaps")["controls"][0]["id"]);
    assert_eq!(get(&format!("why/{control}"))["runs"][2]["agent_run_id"], run.id);

    let erase = json!({ "type": "erase", "document": "d1", "reason": "Sent by mistake" });
    assert_eq!(served.command(&auditor, erase.clone()).status, 403);
    served.command(&admin, erase).is(200);
    assert_eq!(get("erasures")[0]["by"], "admin");

    let verify = |trusted| served.post("/assessments/{id}/verify", &auditor, trusted).is(200);
    assert_eq!(verify(json!({ "receipt": receipt }))["intact"], true);
    let another_key = nkeys::KeyPair::new_operator().public_key();
    assert_eq!(verify(json!({ "keys": [another_key] }))["intact"], false);
    let bundle = served.request(Method::GET, "/assessments/{id}/bundle", &auditor).send().unwrap();
    served.attesta.write("bundle.zip", bundle.bytes().unwrap());
    let verified = served.attesta.json(&["verify", "bundle.zip", "--key", &text(&receipt["key"])]);
    assert_eq!(verified["intact"], true);
}
