//! The read models of a run and of its calls, which the feed does not carry.

use serde_json::{Value, json};

use super::client::{Served, text};

#[test]
fn a_runs_counts_are_current_and_its_calls_page_through_to_the_late_ones() {
    let served = Served::local();
    let reader = served.principal("reader", "person", &["--role", "auditor"]);
    let run = served.start(&served.gap_agent(), "gap_analyst");
    let call = |tool| drop(served.call(&run, tool, json!({})));
    let counts = || {
        let runs = served.attesta.json(&["runs", &served.id]);
        let row = runs.as_array().unwrap().iter().find(|it| it["agent_run_id"] == run.id).unwrap();
        assert_eq!(served.attesta.json(&["rebuild"])["identical"], true);
        json!([row["status"], row["tool_calls"], row["refused_calls"]])
    };
    assert_eq!(counts(), json!(["running", 0, 0]));
    ["assessment_state_read", "shell", "assessment_state_read"].into_iter().for_each(call);
    assert_eq!(counts(), json!(["running", 3, 1]));
    served.post(&run.path("/fail"), &run.token, Value::Null).is(200);
    ["shell", "assessment_state_read", "shell"].into_iter().for_each(call);
    assert_eq!(counts(), json!(["failed", 3, 1]));

    for limit in 1..=7 {
        let (mut listed, mut after) = (Vec::new(), String::new());
        loop {
            let path = run.path(&format!("/tool-calls?limit={limit}{after}"));
            let page = served.get(&path, &reader).is(200);
            let items = page["items"].as_array().unwrap().iter();
            listed.extend(items.map(|it| format!("{} {}", text(&it["tool_name"]), it["code"])));
            let Some(next) = page["next"].as_u64() else { break };
            after = format!("&after={next}");
        }
        let expected = [
            "assessment_state_read null",
            r#"shell "TOOL_NOT_ALLOWED""#,
            "assessment_state_read null",
            r#"shell "AGENT_RUN_NOT_RUNNING""#,
            r#"assessment_state_read "AGENT_RUN_NOT_RUNNING""#,
            r#"shell "AGENT_RUN_NOT_RUNNING""#,
        ];
        assert_eq!(listed, expected, "{limit} at a time");
    }
}
