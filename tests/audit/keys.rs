//! A deployment has one sealing key at a time, and says so when a process has another.

use std::os::unix::fs::PermissionsExt;

use attesta_testkit::{Attesta, eventually};
use serde_json::Value;

use super::{
    case::{Case, files_in, text},
    history::run_sql,
};

fn refused_approval(case: &Case) -> String {
    case.refused("approve", &["--draft", &case.attesta.draft(&case.id), "--reason", "Yes"])
}

#[test]
fn a_process_with_another_key_or_none_neither_starts_nor_seals() {
    let mut case = Case::at_gaps(Attesta::local());
    let (registered, other) = (case.key(), Attesta::local());
    let own = case.attesta.home().join("sealing.key");
    assert_eq!(own.metadata().expect("the key").permissions().mode() & 0o777, 0o600);

    case.attesta.set("ATTESTA_SEALING_KEY", other.home().join("sealing.key"));
    assert!(refused_approval(&case).contains("ATTESTA_SEALING_KEY"));
    let foreign = other.text(&["key"]);
    for said in [refused_approval(&case), case.attesta.refused(&["worker"])] {
        assert!(said.contains(&registered) && said.contains(foreign.trim()), "{said}");
    }

    case.attesta.variables.remove("ATTESTA_SEALING_KEY");
    std::fs::remove_file(&own).expect("the key goes");
    let said = case.attesta.refused(&["serve", "--listen", "127.0.0.1:0"]);
    assert!(said.contains("attesta key rotate"), "{said}");
    assert!(!own.exists(), "no key is made without a word");
    assert_eq!(case.verify(&[&case.id])["intact"], true, "reading takes no key");
}

#[test]
fn a_lost_key_is_rotated_and_its_receipts_survive() {
    let case = Case::at_gaps(Attesta::local());
    let lost = case.key();
    case.json("receipt", &["--out", "early.json"]);
    std::fs::remove_file(case.attesta.home().join("sealing.key")).expect("the key goes");
    let new = text(&case.attesta.json(&["key", "rotate"])["key"]);
    assert_eq!((case.key() == new, new == lost), (true, false));
    case.approve_to_the_end();

    case.attesta.write("keys.pub", case.attesta.text(&["key", "list"]));
    case.json("bundle", &["--out", "audit.zip"]);
    for subject in [&case.id, "audit.zip"] {
        for receipt in ["early.json", "receipt.json"] {
            let found = case.verify(&[subject, "--key", "keys.pub", "--receipt", receipt]);
            assert_eq!(found["fault"], Value::Null);
        }
        let problem = text(&case.verify(&[subject, "--key", &new])["fault"]["problem"]);
        assert!(problem.contains(&lost), "the register vouches for no key: {problem}");
    }
}

#[test]
fn a_rotation_keeps_the_old_file_and_takes_an_admin_of_the_whole_deployment() {
    let mut attesta = Attesta::local();
    let first = attesta.text(&["key"]);
    attesta.json(&["key", "rotate"]);
    let is_retired = |path: &std::path::PathBuf| path.to_string_lossy().contains(&first[..12]);
    assert!(files_in(&attesta.home()).iter().any(is_retired));

    for (tenant, role) in [("default", "approver"), ("acme", "admin")] {
        attesta.variables.remove("ATTESTA_TOKEN");
        let add =
            ["principal", "add", "ops", "--kind", "person", "--tenant", tenant, "--role", role];
        attesta.set("ATTESTA_TOKEN", text(&attesta.json(&add)["token"]));
        assert!(attesta.refused(&["key", "rotate"]).contains("admin"));
    }
}

#[test]
fn a_store_with_no_register_takes_the_first_key_that_it_meets() {
    let (mut case, other) = (Case::at_gaps(Attesta::local()), Attesta::local());
    run_sql(&case.attesta, "DELETE FROM sealing_keys");
    let met_first = other.text(&["key"]);
    case.attesta.set("ATTESTA_SEALING_KEY", other.home().join("sealing.key"));
    case.attesta.approve(&case.id);
    case.attesta.variables.remove("ATTESTA_SEALING_KEY");
    assert!(refused_approval(&case).contains(met_first.trim()));
}

#[test]
fn a_server_whose_key_is_retired_is_not_ready_until_it_has_the_new_one() {
    let attesta = Attesta::local();
    let server = attesta.serve(&[]);
    let client = reqwest::blocking::Client::builder().no_proxy().build().expect("a client");
    let readiness = |status: u16| {
        let answer = client.get(format!("{}/readyz", server.url)).send().expect("an answer");
        (answer.status() == status).then(|| answer.text().expect("a body"))
    };
    eventually("it to be ready", || readiness(200));
    attesta.json(&["key", "rotate", "--to", "next.key"]);
    let said = eventually("it to notice", || readiness(503));
    assert!(said.contains("seal"), "{said}");
    std::fs::copy(attesta.path("next.key"), attesta.home().join("sealing.key")).expect("a copy");
    eventually("it to be ready again", || readiness(200));
}
