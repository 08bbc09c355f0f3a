//! The release gate passes the shipped config, and each of its checks can fail.

use attesta_testkit::{Attesta, repository};

use super::json;

const CHECKS: [&str; 7] = [
    "files_load",
    "agents_have_tools",
    "guardrails_hold",
    "no_secrets",
    "prompts_versioned",
    "scenarios_match",
    "frozen_histories_replay",
];

fn shipped(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// A config folder with one file, under rules that turn every other check off.
fn config(check: &str, file: &str, text: &str) -> Attesta {
    let attesta = Attesta::local();
    let others = CHECKS.iter().filter(|other| **other != check);
    let off: String = others.map(|it| format!("  {it}: {{ dev: off, prod: off }}\n")).collect();
    attesta.write("config/release_check.yml", format!("checks:\n{off}"));
    attesta.write(&format!("config/{file}"), text);
    attesta
}

/// What the one check that is on says, when it fails the release.
#[track_caller]
fn failure(check: &str, file: &str, text: &str) -> String {
    let output = config(check, file, text).run(&["release-check", "--config", "config", "--json"]);
    let result = json(&output);
    assert_eq!((output.status.code(), &result["verdict"]), (Some(1), &"fail".into()), "{result}");
    let row =
        result["checks"].as_array().unwrap().iter().find(|row| row["check"] == check).unwrap();
    let problems = row["problems"].as_array().unwrap().iter();
    problems.map(|problem| problem.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_shipped_config_passes_every_check() {
    let attesta = Attesta::local();
    insta::assert_snapshot!(super::stdout(&attesta.run(&["release-check"])), @"
    pass  files_load
    pass  agents_have_tools
    pass  guardrails_hold
    pass  no_secrets
    pass  prompts_versioned
    pass  scenarios_match
    pass  frozen_histories_replay

    Verdict on the shipped config, for prod: pass
    ");
    assert!(!attesta.home().exists());
}

#[test]
fn a_file_that_does_not_load() {
    let workflow = shipped("workflows/gap-analysis.yml");
    let said = [
        ("tool_limits.yml", "defaults:\n  timeout: 5\n".into()),
        ("frameworks.yml", "- 7\n".into()),
        ("workflows/own.yml", workflow.replace("gap_analyst", "report_writer")),
        ("workflows/own.yml", workflow.replace("[soa, evidence]", "[soa]")),
    ]
    .map(|(file, text): (_, String)| {
        failure("files_load", file, &text).lines().next().unwrap().to_owned()
    });
    insta::assert_snapshot!(said.join("\n"), @"
    the policy does not load: config/tool_limits.yml:2: unknown field `timeout`, expected one of `timeout_ms`, `max_chars_in`, `max_bytes_out`, `rate_limit_rpm`, `concurrency`
    config/frameworks.yml: the framework aliases cannot be read: error: line 1 column 1: expected mapping start
    config/workflows/own.yml: report_writer has no contract in agents.yml to draft gaps
    config/workflows/own.yml: stage gaps: it reads evidence, so list that under `needs`
    ");
}

#[test]
fn an_agent_without_a_tool_that_it_needs() {
    let rollout = shipped("config/tools_rollout.yml")
        .replace("evidence_analyst: agent_analyst", "evidence_analyst: agent_drafter");
    insta::assert_snapshot!(failure("agents_have_tools", "tools_rollout.yml", &rollout), @"evidence_analyst needs kb_evidence_search, and may not call it; see `attesta policy tools evidence_analyst`");
}

#[test]
fn a_policy_that_lets_a_call_through_a_guardrail() {
    let rollout =
        shipped("config/tools_rollout.yml").replace(": agent_drafter\n", ": agent_analyst\n");
    insta::assert_snapshot!(failure("guardrails_hold", "tools_rollout.yml", &rollout), @"(shipped)/workflows/scenarios/guardrail-1-allowlist.yml:10: `worker call kb_evidence_search search` expects TOOL_NOT_ALLOWED, and got accepted");
}

#[test]
fn a_secret_is_named_by_its_place_alone_and_only_warns_in_development() {
    let text = format!("# For the ticket tool\nGITHUB_TOKEN=ghp_{}\n", "a1B2c3".repeat(6));
    insta::assert_snapshot!(failure("no_secrets", ".env", &text), @"config/.env:2: this looks like a secret; keep it in a variable");
    let attesta = config("no_secrets", ".env", &text);
    let result = attesta.json(&["release-check", "--config", "config", "--profile", "dev"]);
    assert_eq!(
        (&result["verdict"], &result["checks"][3]["status"]),
        (&"pass".into(), &"warn".into())
    );
}

#[test]
fn a_changed_prompt_needs_a_new_version() {
    let (file, prompt) =
        ("prompts/gap_analyst.md", |it| format!("---\nversion: {it}\n---\nBe brief.\n"));
    insta::assert_snapshot!(failure("prompts_versioned", file, &prompt("1")), @"prompts/gap_analyst.md is not the text that was released as version 1; give it a new version");
    let attesta = config("prompts_versioned", file, &prompt("own-1"));
    let result = attesta.json(&["release-check", "--config", "config"]);

    let line = result["checks"][4]["notes"][0].as_str().unwrap().lines().last().unwrap();
    let rules = std::fs::read_to_string(attesta.path("config/release_check.yml")).unwrap();
    attesta.write("config/release_check.yml", format!("{rules}prompts:\n  {line}\n"));
    attesta.text(&["release-check", "--config", "config"]);
    attesta.write(&format!("config/{file}"), prompt("own-1") + "Be kind.\n");
    assert!(
        attesta.refused(&["release-check", "--config", "config"]).contains("prompts_versioned")
    );
}

#[test]
fn a_workflow_that_tells_another_story() {
    let workflow =
        shipped("workflows/gap-analysis.yml").replace("name: gap-analysis", "name: quick");
    let said = failure("scenarios_match", "workflows/gap-analysis.yml", &workflow);
    assert!(said.starts_with("(shipped)/workflows/scenarios/gap-analysis.yml\n"), "{said}");
    let added: Vec<_> = said.lines().filter(|line| line.starts_with("+assessor")).collect();
    assert!(matches!(added[..], [line] if line.contains("created under quick")), "{said}");
}

#[test]
fn a_frozen_history_that_was_damaged() {
    let attesta = config("frozen_histories_replay", "histories/README.md", "Our own bundles.");
    let bundle = "config/histories/ours.zip";
    attesta.text(&["bundle", &attesta.assess_sample(&[]), "--out", bundle]);
    attesta.text(&["release-check", "--config", "config"]);
    let bytes = std::fs::read(attesta.path(bundle)).unwrap();
    attesta.write(bundle, &bytes[..bytes.len() / 2]);
    let output = attesta.run(&["release-check", "--config", "config"]);
    let said = super::stdout(&output);
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains(&format!("fail  frozen_histories_replay\n    {bundle}: ")), "{said}");
}

#[test]
fn a_misspelt_check_is_an_error_and_turns_nothing_off() {
    let attesta = Attesta::local();
    attesta.write("config/release_check.yml", "checks:\n  no_secret: { prod: off }\n");
    insta::assert_snapshot!(attesta.refused(&["release-check", "--config", "config"]), @"error: config/release_check.yml:2: unknown variant `no_secret`, expected one of `files_load`, `agents_have_tools`, `guardrails_hold`, `no_secrets`, `prompts_versioned`, `scenarios_match`, `frozen_histories_replay`");
}
