//! Config that is broken or saved another way, and folders that are not what they should be.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use attesta_domain::{AssessmentId, Tenant, actor::Actor, views::Method};
use attesta_engine::{Engine, Settings};
use attesta_testkit::Attesta;

use super::support::{Job, list, text};

const SOA_ONLY: &str = "name: ours\nstages:\n  - { kind: mappings, agent: framework_mapper }\n  \
    - { kind: soa, agent: scope_soa_architect, needs: [mappings], gate: { roles: [Approver] } }\n";

#[track_caller]
fn says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} in {message}");
}

#[test]
fn a_broken_policy_stops_the_agents_and_nothing_else() {
    let mut attesta = Attesta::local();
    let id = attesta.assess_sample(&[]);
    attesta.json(&["principal", "add", "leaver", "--kind", "person"]);
    attesta.write("config/tool_limits.yml", "defaults:\n  timeout: 1");
    attesta.set("ATTESTA_CONFIG", attesta.path("config"));
    let job = Job { attesta: &attesta, id };

    assert_eq!(attesta.json(&["principal", "revoke", "leaver"])["revoked"], true);
    let approval =
        job.refused("approve", &["--draft", &attesta.draft(&job.id), "--reason", "Fine"]);
    says(&approval, &["is recorded", "tool_limits.yml:2"]);
    assert_eq!(job.status()["state"], "running");
    assert_eq!(job.json("verify", &[])["intact"], true);
    assert_eq!(list(&job.json("runs", &[])).last().unwrap()["status"], "queued");
    for command in [&["assess", "config"][..], &["worker"], &["mcp"], &["demo"]] {
        says(&attesta.refused(command), &["tool_limits.yml:2"]);
    }

    attesta.write("config/tool_limits.yml", "");
    assert_eq!(job.status()["gate"]["name"], "gaps");
    assert!(list(&job.json("runs", &[])).iter().all(|run| run["status"] == "completed"));
}

#[test]
fn a_rejection_under_a_broken_policy_says_that_its_run_waits() {
    let mut attesta = Attesta::local();
    let id = attesta.assess_sample(&[]);
    attesta.write("config/tool_limits.yml", "defaults:\n  timeout: 1");
    attesta.set("ATTESTA_CONFIG", attesta.path("config"));
    let reject = ["reject", &id, "--draft", &attesta.draft(&id), "--reason", "Too wide"];
    says(&attesta.refused(&reject), &["is recorded", "tool_limits.yml:2"]);
}

#[test]
fn a_variable_that_is_set_to_nothing_is_not_set() {
    let mut attesta = Attesta::local();
    for name in ["ATTESTA_CONFIG", "ATTESTA_TENANT", "NATS_CREDS", "ATTESTA_PUBLIC_URL"] {
        attesta.set(name, "");
    }
    assert!(list(&attesta.json(&["status"])).is_empty());
    says(&attesta.refused(&["sign-in"]), &["no server has run yet"]);
}

#[test]
fn a_public_url_is_a_whole_web_address() {
    let attesta = Attesta::local();
    for (command, url) in [("serve", "example.org"), ("sign-in", "example.org:443")] {
        says(&attesta.refused(&[command, "--public-url", url]), &["the whole address"]);
    }
    let link = attesta.text(&["sign-in", "--public-url", "HTTPS://Example.org/"]);
    assert!(link.starts_with("https://example.org/sign-in"), "{link}");
}

#[test]
fn a_folder_named_sample_does_not_hide_the_sample_catalog() {
    let attesta = Attesta::local();
    attesta.json(&["init", "."]);
    assert_eq!(Job::sample(&attesta).status()["gate"]["name"], "soa");
}

#[test]
fn mcp_with_no_client_says_what_it_is_for() {
    says(&Attesta::local().refused(&["mcp"]), &["no MCP client spoke"]);
}

/// Runs the command where no file may grow past `kib`, which fails a write as a full disk does.
fn with_room_for(kib: u32, attesta: &Attesta, arguments: &[&str]) -> String {
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {kib}; exec \"$@\""), "bash"]);
    shell.arg(Attesta::binary()).args(arguments).envs(&attesta.variables);
    String::from_utf8(shell.current_dir(attesta.path("")).output().unwrap().stderr).unwrap()
}

#[test]
fn a_full_disk_leaves_no_half_file_for_init_to_keep() {
    let attesta = Attesta::local();
    says(&with_room_for(0, &attesta, &["init", "ours"]), &["cannot write to ours"]);
    let written = |folder| list(&attesta.json(&["init", folder])["files"]).len();
    assert_eq!(written("ours"), written("fresh"));
}

#[test]
fn a_full_disk_leaves_the_earlier_export_whole() {
    let attesta = Attesta::local();
    let job = Job::sample(&attesta).closed();
    let files = job.json("export", &["--out", "out"])["files"].take();
    let paths: Vec<_> = list(&files).iter().map(|it| attesta.path(text(it))).collect();
    let sizes = || paths.iter().map(|it| it.metadata().unwrap().len()).collect::<Vec<_>>();
    let largest = sizes().into_iter().max().unwrap();
    let export = ["export", &job.id, "--out", "out"];
    says(&with_room_for(largest as u32 / 1024 - 1, &attesta, &export), &["cannot write out/"]);
    assert_eq!(sizes().into_iter().max().unwrap(), largest);
}

#[test]
fn a_model_that_is_half_set_up_stops_the_agents_and_nothing_else() {
    let mut attesta = Attesta::local();
    let id = attesta.assess_sample(&[]);
    attesta.set("ATTESTA_MODEL", "with-no-address");
    let job = Job { attesta: &attesta, id };
    let approval =
        job.refused("approve", &["--draft", &attesta.draft(&job.id), "--reason", "Fine"]);
    says(&approval, &["is recorded", "ATTESTA_MODEL_URL"]);
    assert_eq!(job.status()["state"], "running");
    says(&attesta.refused(&["worker"]), &["ATTESTA_MODEL_URL"]);
}

#[test]
fn a_workflow_counts_whatever_its_ending_and_the_case_of_its_roles() {
    let mut attesta = Attesta::local();
    attesta.write("config/workflows/SCF-Assessment.yaml", SOA_ONLY);
    attesta.set("ATTESTA_CONFIG", attesta.path("config"));
    let job = Job::sample(&attesta);
    let add = ["principal", "add", "lead", "--kind", "person", "--role", "Approver"];
    let (id, token) = (job.id, attesta.json(&add)["token"].take());
    attesta.set("ATTESTA_TOKEN", token.as_str().unwrap());
    assert_eq!(attesta.approve(&id)["closed"], true);
}

#[test]
fn an_empty_file_and_a_short_year_are_named() {
    let attesta = Attesta::local();
    attesta.write("docs/policy.md", "Keys rotate.");
    for text in ["", "# To do\n"] {
        attesta.write("a.yml", text);
        says(&attesta.refused(&["assess", "docs", "--workflow", "a.yml"]), &["a.yml", "is empty"]);
        says(&String::from_utf8_lossy(&attesta.run(&["scenario", "a.yml"]).stdout), &["is empty"]);
    }
    let item = attesta.run(&["item", "0", "FIX", "--reason", "Later", "--due", "01-03-27"]);
    says(&String::from_utf8_lossy(&item.stderr), &["`01-03-27`", "year in full"]);
}

#[test]
fn a_folder_that_everybody_shares_is_not_taken_over() {
    let mut attesta = Attesta::local();
    attesta.write("tmp/theirs", "");
    let shared = attesta.path("tmp");
    fs::set_permissions(&shared, fs::Permissions::from_mode(0o1777)).unwrap();
    attesta.set("ATTESTA_HOME", &shared);
    says(&attesta.refused(&["status"]), &["others do not share", "ATTESTA_HOME"]);
    assert_eq!(shared.metadata().unwrap().permissions().mode() & 0o777, 0o777);
}

#[tokio::test]
async fn what_an_interrupted_command_stored_goes_after_a_day_with_no_server() {
    let attesta = Attesta::local();
    let (tenant, id) = (Tenant::default(), AssessmentId(uuid::Uuid::new_v4()));
    let open = async || Engine::open(Settings::local(attesta.home())).await.unwrap();
    let files = attesta_reading::gather(&[attesta.write("a.md", "Keys rotate.")]).unwrap();
    let session = open().await.session(tenant.clone(), Actor::operator("a", Method::Script));
    session.upload(id, files, None).await.unwrap();
    let left = async || open().await.store.uploads(&tenant, id).await.unwrap().len();
    assert_eq!(left().await, 1);

    let url = format!("sqlite:{}", attesta.home().join("attesta.db").display());
    let database = sqlx::SqlitePool::connect(&url).await.unwrap();
    let age = "UPDATE uploads SET created_ms = created_ms - 25 * 3600 * 1000";
    sqlx::query(age).execute(&database).await.unwrap();
    assert_eq!(left().await, 0);
}
