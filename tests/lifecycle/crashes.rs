//! After `kill -9` at any moment, the next command carries on where it stopped.

use std::time::Duration;

use attesta_testkit::{Attesta, repository};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

use super::support::{Job, column, list, text};

on_both_profiles!(killed_commands_lose_nothing_and_repeat_nothing);

/// Kills the command at a seeded moment: counted from its start, or from when an agent is at work.
fn kill(attesta: &Attesta, arguments: &[&str], random: &mut StdRng) {
    let (mut process, mid_run) = (attesta.spawn(arguments), random.random_bool(0.6));
    while mid_run && !process.log().contains("at work") && process.exited().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    std::thread::sleep(Duration::from_millis(
        random.random_range(0..if mid_run { 25 } else { 150 }),
    ));
    process.kill();
}

fn killed_commands_lose_nothing_and_repeat_nothing(attesta: &Attesta) {
    let documents = repository().join("examples/sample/documents");
    let assess = ["assess", documents.to_str().unwrap(), "--framework", "sample-baseline"];
    let undisturbed = Job::assess(attesta, &assess[1..]).up_to("gaps").show("gaps");
    let (mut random, mut interrupted) = (StdRng::seed_from_u64(9), 0);
    for round in 1..=2 {
        let id = loop {
            kill(attesta, &assess, &mut random);
            let all = attesta.json(&["status", "--no-work"]);
            if list(&all).len() > round {
                break text(&all[0]["id"]).to_owned();
            }
        };
        let job = Job { attesta, id };
        loop {
            interrupted += u32::from(job.json("status", &["--no-work"])["state"] == "running");
            kill(attesta, &["status", &job.id], &mut random);
            // A killed process's connection may outlive it for an instant, and its claim with it.
            let settled = || Some(job.status()).filter(|status| status["state"] != "running");
            let status = attesta_testkit::eventually("the run to be taken over", settled);
            let Some(draft) = status["gate"]["draft"].as_str() else { break };
            kill(attesta, &["approve", &job.id, "--draft", draft, "--reason", "Fine"], &mut random);
        }
        assert_eq!(job.status()["closed"], true);
        assert_eq!(column(&job.json("runs", &[]), "status"), ["completed"; 9]);
        assert_eq!(job.show("gaps")["controls"], undisturbed["controls"]);
        let dossier: Value = serde_json::from_str(&job.export().read("assessment.json")).unwrap();
        assert_eq!(
            column(&dossier["approvals"], "gate"),
            ["soa", "gaps", "maturity", "poam", "report"]
        );
        attesta.text(&["verify", &job.id]);
    }
    assert!(interrupted > 0, "no kill landed in a run");
}
