use super::{example, load, verdict};
use crate::{Denial, Limits, Policy};

#[test]
fn the_example_policy_gives_these_verdicts() {
    let policy = example();
    let calls = [
        ("sofiia", "pr_reviewer_tool", "gate"),
        ("helion", "pr_reviewer_tool", "gate"),
        ("helion", "job_orchestrator_tool", "list"),
        ("helion", "job_orchestrator_tool", "deploy"),
        ("newcomer", "repo_tool", "read"),
        ("newcomer", "job_orchestrator_tool", "deploy"),
        ("yaromir", "custom_tool", "run"),
        ("sofiia", "custom_tool", "run"),
        ("sofiia", "shell", "run"),
        ("sofiia", "repo_tool", "delete"),
    ];
    let lines = calls.map(|(agent, tool, action)| {
        format!("{agent} {tool} {action}: {}", verdict(policy.check(agent, tool, action)))
    });
    insta::assert_snapshot!(lines.join("\n"), @"
    sofiia pr_reviewer_tool gate: allowed
    helion pr_reviewer_tool gate: Missing entitlements: ['tools.pr_review.gate']
    helion job_orchestrator_tool list: allowed
    helion job_orchestrator_tool deploy: Missing entitlements: ['tools.jobs.run.deploy']
    newcomer repo_tool read: allowed
    newcomer job_orchestrator_tool deploy: Missing entitlements: ['tools.jobs.read', 'tools.jobs.run.deploy']
    yaromir custom_tool run: allowed
    sofiia custom_tool run: Tool 'custom_tool' is not rolled out to agent 'sofiia' (role 'agent_cto')
    sofiia shell run: Unknown tool 'shell'
    sofiia repo_tool delete: Unknown action 'delete' for tool 'repo_tool'
    ");
}

#[test]
fn a_new_agent_gets_the_read_set_and_the_standard_stack() {
    let policy = example();
    assert_eq!(policy.role_of("newcomer"), "agent_default");
    assert_eq!(
        policy.tools_of("newcomer").join(" "),
        "crawl4ai_scrape kb_tool memory_search observability_tool oncall_tool repo_tool web_extract"
    );
}

#[test]
fn the_cto_role_has_every_group() {
    let policy = example();
    assert_eq!(policy.role_of("sofiia"), "agent_cto");
    let tools = policy.tools_of("sofiia");
    assert_eq!(tools.len(), 13);
    for other in ["helion", "alateya", "newcomer"] {
        assert!(policy.tools_of(other).iter().all(|tool| tools.contains(tool)));
    }
}

#[test]
fn an_explanation_traces_nested_groups() {
    let why = example().explain("yaromir", "pr_reviewer_tool", "gate");
    assert!(why.allowed && why.reason.is_empty() && why.missing.is_empty());
    assert_eq!(why.required, ["tools.pr_review.gate"]);
    let through = "specialized_tools.yaromir > @my_super_group > @cto_tools";
    assert_eq!(why.rolled_out_by.as_deref(), Some(through));
}

#[test]
fn a_tools_limits_lie_over_the_defaults() {
    let limits = Limits {
        timeout_ms: 60_000,
        max_chars_in: 409_600,
        max_bytes_out: 500_000,
        rate_limit_rpm: 10,
        concurrency: 4,
    };
    assert_eq!(example().limits("pr_reviewer_tool"), limits);
    assert_eq!(example().limits("repo_tool").timeout_ms, 20_000);
}

#[test]
fn a_limit_left_unsaid_keeps_its_shipped_value() {
    let shipped = Policy::load(None).unwrap().limits("kb_evidence_search");
    let policy = load(&[("tool_limits.yml", "kb_evidence_search: {concurrency: 2}")]).unwrap();
    assert_eq!(policy.limits("kb_evidence_search"), Limits { concurrency: 2, ..shipped });
}

#[test]
fn no_right_is_written_in_code() {
    let policy = load(&[("rbac_tools_matrix.yml", "# nothing")]).unwrap();
    assert!(policy.check("gap_analyst", "assessment_state_read", "read").is_err());
    assert!(policy.unmet_needs().contains(&("gap_analyst", "artifact_draft_create")));
}

#[test]
fn no_file_can_grant_an_approval() {
    let policy = load(&[
        ("tools_rollout.yml", "standard_stack: [approval_event_create]"),
        (
            "rbac_tools_matrix.yml",
            "tools: {approval_event_create: {actions: {create: {entitlements: []}}}}",
        ),
    ]);
    let policy = policy.unwrap();
    assert_eq!(
        policy.check("a", "approval_event_create", "create"),
        Err(Denial::AgentsNeverApprove)
    );
    assert!(policy.tools_of("a").is_empty());
}

#[test]
fn the_shipped_policy_serves_nine_agents_and_lets_others_only_read() {
    let policy = Policy::load(None).unwrap();
    assert_eq!(policy.contracts().len(), 9);
    assert_eq!(policy.unmet_needs(), []);
    assert_eq!(
        policy.tools_of("newcomer").join(" "),
        "artifact_version_read assessment_state_read scf_control_lookup scf_mapping_lookup"
    );
    assert!(policy.prompt("gap_analyst").is_some());
    assert!(policy.prompts().all(|(agent, _)| policy.contract(agent).is_some()));
}
