use std::{fs, sync::Arc};

use attesta_domain::tools::{CallStatus, ToolErrorCode};
use serde_json::{Value, json};

use super::fixture::Run;

const OTHER_ID: &str = "00000000-0000-4000-8000-000000000001";

#[tokio::test]
async fn every_call_is_judged_and_recorded() {
    let run = Run::of("framework_mapper");
    let calls = [
        ("assessment_state_read", json!({})),
        ("assessment_state_read/read", json!({ "framework_id": "demo" })),
        ("kb_evidence_search", json!({ "query": "policy" })),
        ("assessment_state_read/erase", json!({})),
        ("shell/run", json!({})),
        ("approval_event_create", json!({})),
        ("assessment_state_read", json!({ "tenant_id": "other" })),
        ("assessment_state_read", json!({ "organization_id": OTHER_ID })),
        ("assessment_state_read", json!({ "assessment_id": OTHER_ID, "tenant_id": null })),
        ("assessment_state_read", json!({ "scf_version_id": "2022.3" })),
        ("assessment_state_read", json!({ "tenant_id": null })),
        ("assessment_state_read", json!({ "trace_id": "1" })),
        ("assessment_state_read", json!({ "trace_id": "1".repeat(32) })),
        ("assessment_state_read", json!({ "framework_id": "soc2" })),
        ("scf_control_lookup", json!({ "id": "S1.1" })),
        ("scf_control_lookup", json!({ "ids": ["S1.1", 2] })),
        ("scf_control_lookup", json!({ "ids": ["S99"] })),
        ("scf_mapping_lookup", json!({ "requirements": ["R9"] })),
        ("artifact_version_read", json!({ "artifact": "gaps" })),
        ("validation_result_write", json!({ "check": "rows" })),
    ];
    let mut story = Vec::new();
    for (name, fields) in calls {
        story.push(format!("{name} {fields}\n  {}", run.verdict(name, fields.clone()).await));
    }
    insta::assert_snapshot!(story.join("\n"));
    let records = run.records.lock().unwrap();
    assert_eq!(records.len(), story.len());
    assert!(records[2..].iter().all(|it| it.status == CallStatus::Refused && it.output.is_none()));
    assert!(records.iter().all(|it| it.policy_hash == run.gateway.policy().current().hash()));
}

#[tokio::test]
async fn a_policy_that_grants_approval_does_not_make_it_work() {
    let matrix = "tools: {approval_event_create: {actions: {create: {entitlements: []}}}}";
    let rollout = "standard_stack: [approval_event_create]";
    let run = Run::under("a", &[("tools_rollout.yml", rollout), ("rbac_tools_matrix.yml", matrix)]);
    let input = json!({ "draft": "0".repeat(64), "reason": "fine" });
    let error = run.ask("approval_event_create", input).await.unwrap_err();
    assert_eq!(error.code, ToolErrorCode::ApprovalRequired);
}

#[tokio::test]
async fn what_is_kept_for_ever_holds_none_of_the_callers_prose() {
    let run = Run::of("gap_analyst");
    let prose = "Confidential merger plan";
    for (name, fields) in [
        (prose, json!({})),
        (&format!("scf_control_lookup/{prose}"), json!({})),
        ("scf_control_lookup", json!({ "ids": [prose] })),
        ("scf_control_lookup", json!({ "brief": prose })),
        ("scf_control_lookup", json!({ prose: 1 })),
        ("scf_control_lookup", json!({ "framework_id": prose })),
        ("artifact_draft_create", json!({ "draft": { "artifact": prose } })),
    ] {
        run.ask(name, fields).await.unwrap_err();
        let kept = run.last(|call| format!("{} {} {:?}", call.tool, call.action, call.error));
        assert!(!kept.contains("merger"), "{kept}");
    }
}

#[tokio::test]
async fn no_answer_is_given_unless_the_call_is_recorded() {
    let mut run = Run::of("gap_analyst");
    run.ended = true;
    for tool in ["assessment_state_read", "shell"] {
        assert_eq!(run.verdict(tool, json!({})).await, "AGENT_RUN_NOT_RUNNING The run has ended");
    }
}

#[tokio::test]
async fn a_reloaded_policy_decides_the_next_call() {
    let run = Run::of("newcomer");
    let write = || run.verdict("validation_result_write", json!({ "check": "c", "passed": true }));
    assert_eq!(write().await, "TOOL_NOT_ALLOWED Missing entitlements: ['tools.validation.write']");
    let rollout = "role_map: {agent_drafter: {tools: [validation_result_write]}}\n\
                   agent_roles: {newcomer: agent_drafter}";
    fs::write(run.config.path().join("tools_rollout.yml"), rollout).unwrap();
    run.gateway.policy().reload().unwrap();
    assert_eq!(write().await, "allowed");
}

#[tokio::test]
async fn each_call_logs_one_audit_record_and_stores_no_secret() {
    let run = Run::of("gap_analyst");
    let log = run.config.path().join("log");
    let file = Arc::new(fs::File::create(&log).unwrap());
    // A second subscriber keeps tracing from caching another test thread's lack of interest.
    let _other = tracing::Dispatch::new(tracing_subscriber::registry());
    let subscriber = tracing_subscriber::fmt().json().with_writer(file).finish();
    let _guard = tracing::subscriber::set_default(subscriber);

    let input = json!({ "check": "login", "passed": true, "detail": "used password=swordfish" });
    run.ask("validation_result_write", input.clone()).await.unwrap();
    run.ask("shell", input).await.unwrap_err();
    for call in run.records.lock().unwrap().iter() {
        assert!(str::from_utf8(&call.input).unwrap().contains("used password=***REDACTED***\""));
    }

    let log = fs::read_to_string(log).unwrap();
    let lines: Vec<Value> = log.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let [passed, denied] = &lines[..] else { panic!("{log}") };
    assert_eq!(
        (&passed["target"], &denied["fields"]["status"]),
        (&json!("tool_audit"), &json!("deny"))
    );
    assert!(!log.contains("login") && !log.contains("swordfish"));
    let mut fields = passed["fields"].clone();
    assert!(fields["ts"].take().is_string() && fields["duration_ms"].take().is_number());
    insta::assert_snapshot!(format!("{fields:#}"));
}

#[test]
fn each_contract_has_a_risk_and_schemas_with_the_context() {
    let contracts = Run::of("a").gateway.contracts();
    let lines = contracts.iter().flat_map(|tool| {
        tool.actions.iter().map(|action| {
            let required = action.input_schema["required"].as_array().unwrap();
            assert!(action.input_schema["properties"]["framework_id"].is_object());
            assert!(required.starts_with(&[json!("tenant_id")]) && required[4] == "trace_id");
            format!("{}/{} {} {}", tool.name, action.name, tool.risk, json!(required[5..]))
        })
    });
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"), @r#"
    assessment_state_read/read low []
    artifact_version_read/read low ["artifact"]
    scf_control_lookup/read low []
    scf_mapping_lookup/read low []
    kb_evidence_search/search medium ["query"]
    kb_evidence_search/inventory medium []
    kb_evidence_search/find medium []
    kb_evidence_search/verify medium ["citations"]
    kb_evidence_search/text medium []
    validation_result_write/write medium ["check","passed"]
    artifact_draft_create/create high ["draft"]
    artifact_draft_create/add high []
    artifact_draft_create/progress high []
    artifact_draft_create/finish high []
    approval_event_create/create high ["draft","reason"]
    "#);
}
