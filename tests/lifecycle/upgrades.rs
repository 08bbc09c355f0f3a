//! A store of format 6, which kept a row for each tool call, with what that release listed from it.

use std::{fs::File, io::Read};

use attesta_testkit::{Attesta, repository};
use serde_json::{Value, json};
use sqlx::{Connection, Executor, PgConnection};
use tokio::runtime::Runtime;

use super::support::{list, text};

on_both_profiles!(runs_and_their_calls_read_as_they_did);

fn frozen(name: &str) -> Vec<u8> {
    let file = File::open(repository().join("tests/lifecycle/upgrades/format-6.zip")).unwrap();
    let mut bytes = Vec::new();
    zip::ZipArchive::new(file).unwrap().by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

/// Gives what the release that wrote the store listed.
fn restore(attesta: &Attesta) -> Value {
    let listed = match &attesta.postgres {
        Some(postgres) => Runtime::new().unwrap().block_on(async {
            let dump = String::from_utf8(frozen("postgres.sql")).unwrap();
            PgConnection::connect(&postgres.url()).await.unwrap().execute(&*dump).await.unwrap();
            "postgres.json"
        }),
        None => {
            attesta.write("home/attesta.db", frozen("attesta.db"));
            "sqlite.json"
        }
    };
    serde_json::from_slice(&frozen(listed)).unwrap()
}

fn runs_and_their_calls_read_as_they_did(attesta: &Attesta) {
    let expected = restore(attesta);
    let id = text(&expected["id"]);
    let listed = || {
        let runs = attesta.json(&["runs", id]);
        let calls = |run: &Value| attesta.json(&["tool-calls", text(&run["agent_run_id"])]);
        json!({ "id": id, "calls": list(&runs).iter().map(calls).collect::<Vec<_>>(), "runs": runs })
    };
    assert_eq!(listed(), expected);
    let calls: Vec<_> = list(&expected["calls"]).iter().flat_map(list).collect();
    assert_eq!(calls.iter().filter(|call| call["code"] == "AGENT_RUN_NOT_RUNNING").count(), 2);
    assert_eq!(attesta.json(&["rebuild"])["identical"], true);
    assert_eq!(listed(), expected);

    if let Some(postgres) = &attesta.postgres {
        let rows = postgres.sql("SELECT json_agg(agent_tool_calls) FROM agent_tool_calls");
        let rows: Value = serde_json::from_str(&rows).unwrap();
        assert_eq!(list(&rows).len(), calls.len());
        for call in calls {
            let row = list(&rows).iter().find(|row| row["tool_call_id"] == call["tool_call_id"]);
            for (field, value) in call.as_object().unwrap() {
                let column = &row.unwrap()[field];
                let is_same_number = value.is_number() && column.as_f64() == value.as_f64();
                assert!(column == value || is_same_number, "{field}: {column} and {value}");
            }
        }
    }
    assert_eq!(attesta.approve(id)["gate"]["name"], "gaps");
}
