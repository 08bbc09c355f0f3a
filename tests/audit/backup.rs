//! Backup and restore as `docs/backup.md` has them, and stores from newer releases.

use attesta_testkit::Attesta;
use reqwest::blocking::Client;
use serde_json::json;

use super::{case::Case, history::run_sql};

/// The restored installation carries on under the same key.
fn goes_on_in(mut restored: Attesta, mut case: Case) {
    let key = case.key();
    restored
        .variables
        .insert("ATTESTA_TOKEN".into(), case.attesta.variables["ATTESTA_TOKEN"].clone());
    case.attesta = restored;
    case.approve_to_the_end();
    assert_eq!(case.key(), key);
    case.assert_intact();
}

#[test]
fn a_copy_of_the_data_folder_is_a_backup() {
    let (case, restored) = (Case::at_gaps(Attesta::local()), Attesta::local());
    for name in ["attesta.db", "sealing.key"] {
        restored.write(
            &format!("home/{name}"),
            std::fs::read(case.attesta.home().join(name)).expect("a file"),
        );
    }
    goes_on_in(restored, case);
}

#[test]
fn a_store_from_a_newer_release_is_refused_untouched() {
    let case = Case::start(Attesta::local());
    run_sql(&case.attesta, "UPDATE attesta_format SET version = version + 1");
    let read = |name| std::fs::read(case.attesta.home().join(name)).unwrap_or_default();
    let before = read("attesta.db");
    assert!(case.refused("status", &[]).contains("upgrade Attesta"));
    assert!(
        !before.is_empty() && read("attesta.db") == before && read("attesta.db-wal").is_empty()
    );
}

mod servers {
    use attesta_testkit::Postgres;

    use super::{super::case::on_postgres, *};

    #[test]
    #[ignore = "needs Postgres"]
    fn a_dump_and_the_key_are_a_backup() {
        let (case, mut restored) = (Case::at_gaps(on_postgres()), on_postgres());
        let [from, to] =
            [&case.attesta, &restored].map(|it| it.postgres.as_ref().expect("Postgres").url());
        let dump = restored.path("attesta.dump");
        let dumped = Postgres::program("pg_dump")
            .args([&from, "--format=custom", "--file"])
            .arg(&dump)
            .status();
        assert!(dumped.expect("pg_dump").success());
        let mut restore = Postgres::program("pg_restore");
        let loaded = restore
            .args(["--single-transaction", "--no-owner", "--dbname", &to])
            .arg(&dump)
            .status();
        assert!(loaded.expect("pg_restore").success());
        let key = restored.write(
            "sealing.key",
            std::fs::read(case.attesta.home().join("sealing.key")).expect("the key"),
        );
        restored.set("ATTESTA_SEALING_KEY", key);
        goes_on_in(restored, case);
    }

    #[test]
    #[ignore = "needs Postgres"]
    fn a_newer_database_is_refused_untouched() {
        let case = Case::start(on_postgres());
        let postgres = case.attesta.postgres.as_ref().expect("Postgres");
        postgres.sql("UPDATE attesta_format SET version = version + 1");
        let next_write = || postgres.sql("SELECT pg_snapshot_xmax(pg_current_snapshot())");
        let before = next_write();
        assert!(case.refused("status", &[]).contains("upgrade Attesta"));
        assert_eq!(next_write(), before);
    }
}

/// As on a full disk, SQLite itself ends the transaction.
#[test]
fn a_server_writes_again_once_a_failed_write_can_succeed() {
    let attesta = Attesta::local();
    let token = attesta.json(&["principal", "add", "assessor", "--kind", "person"])["token"].take();
    let (server, http) = (attesta.serve(&[]), Client::builder().no_proxy().build().unwrap());
    let create = || {
        let request = http.post(format!("{}/api/v1/assessments", server.url));
        let request = request.bearer_auth(token.as_str().unwrap());
        request.json(&json!({ "organization": "Ours" })).send().unwrap().status()
    };
    let fail =
        "CREATE TRIGGER fail BEFORE INSERT ON commands BEGIN SELECT RAISE(ROLLBACK, 'no'); END";
    run_sql(&attesta, fail);
    assert_eq!(create(), 503);
    run_sql(&attesta, "DROP TRIGGER fail");
    assert_eq!(create(), 201);
    assert_eq!(attesta.json(&["status"]).as_array().unwrap().len(), 1);
}
