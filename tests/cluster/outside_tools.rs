use std::process::Command;

use attesta_testkit::{Attesta, Nats, Postgres, Process, free_port, repository};
use futures::StreamExt;
use serde_json::{Value, json};

use super::servers::{connect, guarded_nats, person};

const VALIDATE: &str = "
import json, sys, jsonschema
for name, valid, instance in json.load(open(sys.argv[1])):
    schema = json.load(open(f'{sys.argv[2]}/{name}.json'))
    errors = list(jsonschema.Draft7Validator(schema).iter_errors(instance))
    assert valid != bool(errors), (name, instance, [error.message[:300] for error in errors])
";

/// The topology of docker-compose.yml, as plain processes.
#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres, NATS and Python with tests/cluster/requirements.txt"]
async fn the_python_client_runs_a_whole_assessment_within_the_schemas() {
    let (mut attesta, postgres) = (Attesta::local(), Postgres::start());
    let nats: Nats = guarded_nats(&attesta, free_port());
    let url = |user: &str| format!("nats://{user}:pw-{user}@127.0.0.1:{}", nats.port);
    attesta.set("ATTESTA_DATABASE_URL", postgres.url());
    attesta.set("ATTESTA_NATS_URL", url("attesta"));
    let _server = attesta.serve(&["--no-work"]);
    let _workers = [attesta.spawn(&["worker"]), attesta.spawn(&["worker"])];
    let watcher = connect(&nats.url(), Some("attesta")).await;
    let mut traffic = watcher.subscribe("attesta.>").await.unwrap();

    let mut client = Command::new("python3");
    client.arg(repository().join("examples/nats_client.py"));
    client.arg(repository().join("examples/sample/documents")).arg("sample-baseline");
    client.env("NATS_URL", url("default")).env("ATTESTA_TENANT", "default");
    client.env("ATTESTA_SEED", person(&attesta, "default").seed().unwrap());
    let mut client = Process::start(&mut client);
    assert!(client.wait().success(), "{}", client.log());
    let said = client.log();
    let (gates, id) = said.trim().rsplit_once("\nclosed ").unwrap();
    assert_eq!(gates.replace("approved ", ""), "soa\ngaps\nmaturity\npoam\nreport");
    assert_eq!(attesta.json(&["status", id])["closed"], true);
    let signed = "SELECT count(*) FROM events WHERE event_type = 'approval_given' \
                  AND payload->'by'->>'method' = 'signed' AND payload->'by'->'signature' IS NOT NULL";
    assert_eq!(postgres.sql(signed), "5");

    let command = |mut members: Value| {
        members["id"] = json!(id);
        members["issued_at"] = json!("2026-01-01T00:00:00Z");
        members
    };
    let rows = json!([{ "id": "B.22", "reason": "No offices" }]);
    let mut cases = vec![
        json!([
            "command",
            true,
            command(json!({ "type": "revise", "artifact": "soa", "rows": rows }))
        ]),
        json!([
            "command",
            true,
            command(json!({ "type": "add_document", "name": "a", "text": "b" }))
        ]),
        json!(["command", false, command(json!({ "type": "approve", "draft": "abcd" }))]),
        json!(["command", false, command(json!({ "type": "close", "by": "me" }))]),
        json!([
            "command",
            false,
            command(json!({ "type": "create_assessment", "organization": "a", "by": "me" }))
        ]),
    ];
    watcher.publish("attesta.end", "".into()).await.unwrap();
    while let Some(message) = traffic.next().await {
        let schema = match message.subject.split('.').nth(1).unwrap() {
            "cmd" => "command",
            "result" => "result",
            "events" => "cloud-event",
            "end" => break,
            _ => continue,
        };
        let text = String::from_utf8_lossy(&message.payload);
        assert!(
            schema == "command" || !text.contains("Quillfeather") && !text.contains("policy.md")
        );
        cases.push(json!([schema, true, serde_json::from_str::<Value>(&text).unwrap()]));
    }
    assert!(cases.len() > 60, "only {} messages were seen", cases.len());
    let mut validator = Command::new("python3");
    validator.args(["-c", VALIDATE]).arg(attesta.write("cases.json", json!(cases).to_string()));
    let mut validator = Process::start(validator.arg(repository().join("events/schemas")));
    assert!(validator.wait().success(), "{}", validator.log());
}
