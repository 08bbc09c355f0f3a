use std::fs;

use attesta_domain::{Hash, artifact::ArtifactKind};

use super::{folder, load};
use crate::Policy;

#[test]
fn a_fault_is_named_with_its_file_and_line() {
    let tool = |name: &str, schema: &str| {
        format!(
            "tools:\n  {name}:\n    description: d\n    risk: low\n    actions:\n      go:\n        \
             url: https://example.com\n        schema: {schema}"
        )
    };
    let faults = [
        ("tools_rollout.yml", "a: ['@b']\nb:\n  - x\n  - '@a'"),
        ("tools_rollout.yml", "a: [x]\nrole_map:\n  r:\n    tools: ['@aa']"),
        ("tools_rollout.yml", "a: [x]\nrole_maps:\n  r: {tools: [x]}"),
        ("tools_rollout.yml", "role_map:\n  r:\n    tool: [x]"),
        ("tools_rollout.yml", "role_map: {}\nagent_roles:\n  a: agent_ceo"),
        ("tools_rollout.yml", "a: [x]\na: [y]"),
        ("tools_rollout.yml", "a:\n  - @b"),
        (
            "rbac_tools_matrix.yml",
            "tools:\n  t:\n    actions:\n      go:\n        entitlement: [e]",
        ),
        ("rbac_tools_matrix.yml", "tools: {}\nrole_entitlement: {}"),
        ("tool_limits.yml", "t:\n  concurrency: 2\n  timeout: 5"),
        ("tool_limits.yml", "t:\n  rate_limit_rpm: 0"),
        ("tool_limits.yml", "t: {}\ndefault:\n  timeout_ms: 5"),
        ("network_allowlist.yml", "t:\n  host: [a.example]"),
        ("network_allowlist.yml", "t:\n  hosts:\n    - https://a.example"),
        ("network_allowlist.yml", "t:\n  hosts: ['*']"),
        ("agents.yml", "agents:\n  a:\n    version: 1\n    description: d\n    drafts: gap"),
        ("http_tools.yml", &tool("approval_event_create", "{}")),
        ("http_tools.yml", &tool("t", "{$ref: 'file:///no/such/schema.json'}")),
        ("prompts/gap_analyst.md", "Judge one control."),
    ];
    let lines = faults.map(|(name, text)| {
        let dir = folder(&[(name, text)]);
        let error = Policy::load(Some(dir.path())).unwrap_err().to_string();
        error.replace(&format!("{}/", dir.path().display()), "")
    });
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_missing_folder_is_no_reason_to_use_the_defaults() {
    let error = Policy::load(Some(&folder(&[]).path().join("typo"))).unwrap_err();
    assert!(error.to_string().contains("cannot read this config folder"), "{error}");
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let text = "standard_stack:\n  - café\nrole_map:\nagent_roles:\nunused:\n";
    let clean = load(&[("tools_rollout.yml", text)]).unwrap();
    assert_eq!(clean.tools_of("a"), ["café"]);
    assert_ne!(clean.hash(), Policy::load(None).unwrap().hash());
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in
        [("tools_rollout.yaml", utf16), ("Tools_Rollout.yml", windows.into_bytes())]
    {
        let dir = folder(&[]);
        fs::write(dir.path().join(name), bytes).unwrap();
        assert_eq!(Policy::load(Some(dir.path())).unwrap().hash(), clean.hash());
    }
}

#[test]
fn groups_that_double_at_each_level_load_and_endless_ones_do_not() {
    let ladder = |rungs: usize| {
        let rung = |at| format!("g{at}: ['@g{0}', '@g{0}']\n", at + 1);
        format!(
            "standard_stack: ['@g0']\n{}g{rungs}: [x]",
            (0..rungs).map(rung).collect::<String>()
        )
    };
    assert_eq!(load(&[("tools_rollout.yml", &ladder(60))]).unwrap().tools_of("a"), ["x"]);
    let error = load(&[("tools_rollout.yml", &ladder(500))]).unwrap_err();
    assert_eq!(error.message, "groups nest at most 64 deep");
}

#[test]
fn an_outside_agent_joins_the_nine() {
    let text = "agents:\n  visitor: {version: 2.10, description: Drafts gaps., drafts: gaps}";
    let policy = load(&[("agents.yml", text)]).unwrap();
    let contract = policy.contract("visitor").unwrap();
    assert_eq!((&*contract.version, contract.drafts), ("2.10", Some(ArtifactKind::Gaps)));
    assert_eq!(policy.contracts().len(), 10);
}

#[test]
fn a_prompt_is_replaced_alone() {
    let shipped = Policy::load(None).unwrap();
    let policy = load(&[("prompts/gap_analyst.md", "---\nversion: 7\n---\nBe brief.\n")]).unwrap();
    let prompt = policy.prompt("gap_analyst").unwrap();
    assert_eq!((&*prompt.version, &*prompt.text), ("7", "Be brief."));
    assert_eq!(prompt.hash, Hash::of(b"Be brief."));
    assert_eq!(policy.prompts().count(), shipped.prompts().count());
    assert_ne!(policy.hash(), shipped.hash());
}

#[test]
fn a_section_may_have_all_its_entries_commented_out() {
    let policy = load(&[
        ("rbac_tools_matrix.yml", "role_entitlements:\n  agent_default:\n  # - tools.repo.read"),
        ("tool_limits.yml", "defaults:\n  # timeout_ms: 1"),
        ("network_allowlist.yml", "t:\n  hosts:\n  # - example.com\nu:"),
        ("agents.yml", "agents:"),
        ("http_tools.yml", "tools:"),
    ]);
    assert!(policy.unwrap().check_url("t", "https://example.com").is_err());
}

#[test]
fn a_no_break_space_is_a_space() {
    let policy = load(&[("tool_limits.yml", "t:\n\u{a0}\u{a0}concurrency:\u{a0}2")]).unwrap();
    assert_eq!(policy.limits("t").concurrency, 2);
}
