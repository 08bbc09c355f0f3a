//! `attesta scenario` on a user's own files.

use attesta_testkit::{Attesta, free_port};

use super::{json, stdout};

const WORKFLOW: &str = "name: quick
stages:
  - { kind: mappings, agent: framework_mapper }
  - { kind: soa, agent: scope_soa_architect, needs: [mappings], gate: { roles: [owner] } }
";

const SCENARIO: &str = "workflow: quick.yml
actors:
  owner: { kind: person, roles: [assessor, owner] }
steps:
  - owner create
  - { step: owner approve soa v1, expect: accepted }
";

fn with_files() -> Attesta {
    let attesta = Attesta::local();
    attesta.write("own/quick.yml", WORKFLOW);
    attesta.write("own/story.yml", SCENARIO);
    attesta
}

#[test]
fn a_snapshot_is_written_only_on_request_and_a_changed_workflow_shows_as_a_diff() {
    let mut attesta = with_files();
    // Nothing listens there, so any use of the user's own database would fail.
    attesta.set("ATTESTA_DATABASE_URL", format!("postgres://a@127.0.0.1:{}/a", free_port()));
    let play = ["scenario", "own/story.yml"];
    let new = attesta.run(&[&play[..], &["--json"]].concat());
    assert_eq!(
        (new.status.code(), &json(&new)["scenarios"][0]["status"]),
        (Some(1), &"new".into())
    );
    assert!(!attesta.path("own/story.snap").exists());
    assert_eq!(attesta.text(&[&play[..], &["--update"]].concat()), "updated own/story.yml\n");
    assert_eq!(attesta.text(&play), "passed  own/story.yml\n");

    attesta.write("own/quick.yml", WORKFLOW.replace("[owner]", "[owner], quorum: 2"));
    let changed = attesta.run(&play);
    assert_eq!(changed.status.code(), Some(1));
    insta::assert_snapshot!(stdout(&changed), @"
    changed own/story.yml
        --- snapshot
        +++ now
        @@ -1,6 +1,6 @@
         owner                create          → created under quick; 2 frameworks selected; framework_mapper requested
         framework_mapper     draft mappings  → mappings v1 drafted; scope_soa_architect requested
         scope_soa_architect  draft soa       → soa v1 drafted
        -owner                approve soa v1  → soa v1 approved; closed
        +owner                approve soa v1  → soa v1 awaits another person
         
        -In the end: closed
        +In the end: awaiting approval at soa
        If that is right, run `attesta scenario --update`.
    ");
    assert!(!attesta.home().exists());
}

#[test]
fn files_saved_on_windows_pass_too() {
    let attesta = with_files();
    attesta.text(&["scenario", "own/story.yml", "--update"]);
    for name in ["own/story.yml", "own/story.snap", "own/quick.yml"] {
        let text = std::fs::read_to_string(attesta.path(name)).unwrap().replace('\n', "\r\n");
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        attesta.write(name, Vec::into_boxed_slice(utf16));
    }
    assert_eq!(attesta.text(&["scenario", "own/story.yml"]), "passed  own/story.yml\n");
}

#[test]
fn each_mistake_names_its_file_and_line_and_is_never_accepted_as_a_snapshot() {
    let (attesta, mut said) = (with_files(), String::new());
    for (right, wrong) in [
        ("expect: accepted", "expect: STALE_DRAFT"),
        ("expect:", "expects:"),
        ("owner create", "nobody create"),
        ("owner create", "owner craete"),
        ("owner create", "owner approve soa"),
        ("soa v1", "sao v1"),
        ("soa v1", "soa v7"),
        ("kind: person", "kind: system"),
        ("quick.yml", "slow.yml"),
    ] {
        attesta.write("own/story.yml", SCENARIO.replace(right, wrong));
        let output = attesta.run(&["scenario", "own/story.yml", "--update", "--json"]);
        assert_eq!(output.status.code(), Some(1));
        said += json(&output)["scenarios"][0]["problem"].as_str().unwrap().trim_end();
        said += "\n";
    }
    assert!(!attesta.path("own/story.snap").exists());
    insta::assert_snapshot!(said, @"
    own/story.yml:6: `owner approve soa v1` expects STALE_DRAFT, and got accepted
    own/story.yml:6: unknown field `expects`, expected one of `step`, `expect`, `unheard`, `reason`, `text`, `rows`, `input`, `output`
    own/story.yml:5: list `nobody` under `actors`
    own/story.yml:5: `craete` is no step; choose from create, add NAME, select_frameworks NAME…, a stage's command, approve ARTIFACT, reject ARTIFACT, revise ARTIFACT, show CONTROL, admit, defer, retry, cancel and close
    own/story.yml:5: there is no assessment yet; start with `create`
    own/story.yml:6: `sao` is no artifact; choose from documents, coverage, mappings, soa, evidence, gaps, maturity, poam, report
    own/story.yml:6: soa has no such draft by now
    own/story.yml:3: unknown variant `system`, expected one of `person`, `service`, `agent`, `worker`
    own/story.yml:1: cannot read own/slow.yml (check the path): No such file or directory (os error 2)
    ");
}
