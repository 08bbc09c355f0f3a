//! A damaged row in the local store, which unlike Postgres takes any bytes.

use attesta_testkit::{Attesta, eventually};

use crate::audit::run_sql;

#[test]
fn a_run_that_is_not_even_text_keeps_no_other_tenants_run_waiting() {
    let attesta = Attesta::local();
    attesta.write("doors.md", "Doors lock at night.");
    let queue = |tenant| {
        let assess = ["assess", "doors.md", "--framework", "sample-privacy", "--detach"];
        attesta.json(&[&assess[..], &["--tenant", tenant]].concat());
        attesta.json(&["status", "--detach", "--tenant", tenant]);
    };
    queue("harmed");
    queue("other");
    let harmed_runs = "aggregate_type = 'agent_run' AND aggregate_id LIKE 'harmed/%'";
    run_sql(&attesta, &format!("UPDATE events SET payload = x'ff' WHERE {harmed_runs}"));

    // Only the sweeper finds a run that was queued before the worker started.
    let _worker = attesta.spawn(&["worker"]);
    let gate = || attesta.json(&["status", "--detach", "--tenant", "other"])[0]["gate"].take();
    eventually("the other tenant's gate", || (!gate().is_null()).then_some(()));
    assert!(attesta.refused(&["rebuild"]).contains("agent_run harmed/"));
}
