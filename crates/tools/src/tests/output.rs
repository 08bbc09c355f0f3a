use serde_json::{Value, json};

use super::fixture::{Run, verdict};

fn output(changes: Value) -> Value {
    let mut output = json!({
        "assumptions": [], "limitations": ["Sampled."], "sources": ["assessment"], "confidence_score": 0.5,
    });
    output.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    output.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    output
}

#[tokio::test]
async fn an_output_accounts_for_itself_and_claims_nothing() {
    let run = Run::of("gap_analyst");
    run.ask("assessment_state_read", json!({})).await.unwrap();
    let cases = [
        json!({ "summary": "Done.", "final": false, "requires_approval": true, "notes": ["n"] }),
        json!({ "assumptions": null }),
        json!({ "limitations": null }),
        json!({ "sources": null }),
        json!({ "confidence_score": null }),
        json!({ "confidence_score": 1.5 }),
        json!({ "sources": ["document:d1"] }),
        json!({ "sources": ["the internet"] }),
        json!({ "final_findings": [{ "id": "S1.1", "status": "met" }] }),
        json!({ "findings": [{ "id": "S1.1" }] }),
        json!({ "result": { "isFinal": true } }),
        json!({ "official_mappings": [{ "id": "R1" }] }),
        json!({ "approval_event": { "by": "me" } }),
        json!({ "status": "APPROVED" }),
    ];
    let mut story = Vec::new();
    for changes in cases {
        let checked = run.gateway.check_output(&run, output(changes.clone()), true).await;
        story.push(format!("{changes}\n  {}", verdict(checked)));
    }
    let unstaged = run.gateway.check_output(&run, output(json!({})), false).await;
    story.push(format!("no draft\n  {}", verdict(unstaged)));
    insta::assert_snapshot!(story.join("\n"));

    let records = run.records.lock().unwrap();
    let blocks = records.iter().filter(|it| (&*it.tool, &*it.action) == ("run_output", "complete"));
    assert_eq!(blocks.count(), story.len() - 1);
}

#[tokio::test]
async fn a_run_with_no_stage_needs_no_draft_and_its_notes_are_redacted() {
    let run = Run::of("newcomer");
    let output = output(json!({ "sources": [], "assumptions": ["token=abc123"] }));
    let notes = run.gateway.check_output(&run, output, false).await.unwrap();
    assert_eq!(notes.assumptions, ["token=***REDACTED***"]);
}
