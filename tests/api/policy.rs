//! `attesta policy`.

use attesta_testkit::{Attesta, repository};
use serde_json::Value;

#[test]
fn it_answers_from_the_files_alone() {
    let mut attesta = Attesta::local();
    attesta.set("ATTESTA_DATABASE_URL", "not a database");
    attesta.set("ATTESTA_CONFIG", repository().join("examples/policy"));
    let questions = [
        "check helion pr_reviewer_tool gate",
        "check helion approval_event_create create",
        "check helion unheard_of read",
        "url oncall_tool http://evil.com/steal",
        "url oncall_tool nonsense",
        "check sofiia pr_reviewer_tool gate",
    ];
    let answers = questions.map(|question| {
        let arguments: Vec<_> =
            ["policy", "--json"].into_iter().chain(question.split(' ')).collect();
        let output = attesta.run(&arguments);
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(answer["allowed"], output.status.success());
        format!("{question}: {} {}", answer["allowed"], answer["reason"])
    });
    insta::assert_snapshot!(answers.join("\n"), @r#"
    check helion pr_reviewer_tool gate: false "Missing entitlements: ['tools.pr_review.gate']"
    check helion approval_event_create create: false "Only a person can approve, and no policy can grant that to an agent"
    check helion unheard_of read: false "Unknown tool 'unheard_of'"
    url oncall_tool http://evil.com/steal: false "Host 'evil.com' not in allowlist for tool 'oncall_tool'"
    url oncall_tool nonsense: false "Not a valid URL: relative URL without a base"
    check sofiia pr_reviewer_tool gate: true ""
    "#);
    insta::assert_snapshot!(attesta.text(&["policy", "check", "sofiia", "pr_reviewer_tool", "gate"]), @r#"
    Allowed

    role           agent_cto
    requires       tools.pr_review.gate
    rolled out by  role_map.agent_cto > @cto_tools
    limits         concurrency 4, max_bytes_out 500000, max_chars_in 409600, rate_limit_rpm 10, timeout_ms 60000
    "#);
    let tools = attesta.json(&["policy", "tools", "sofiia"])["tools"].take();
    assert!(tools.as_array().unwrap().contains(&"pr_reviewer_tool".into()));
    assert!(!attesta.home().exists());
}
