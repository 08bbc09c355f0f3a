use attesta_testkit::eventually;

use super::*;

const ROWS: &str = "SELECT (SELECT count(*) FROM events) + (SELECT count(*) FROM commands) \
                    + (SELECT count(*) FROM content) + (SELECT count(*) FROM parked)";

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn a_message_that_is_turned_away_is_answered_and_writes_nothing() {
    let attesta = Attesta::deployed();
    let (postgres, _server) = (attesta.postgres.as_ref().unwrap(), attesta.serve(&[]));
    let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
    let (key, outsider) = (person(&attesta, "default"), person(&attesta, "other"));
    let revoked = principal(&attesta, "default", "leaver", "person");
    let (id, command) = (new_assessment(), dated(creation()));
    assert!(
        ask(&client, &sign(&revoked, "default", new_assessment(), dated(creation())))
            .await
            .recorded
    );
    attesta.json(&["principal", "revoke", "leaver"]);
    let rows = postgres.sql(ROWS);

    let genuine = sign(&key, "default", id, &command);
    let with = |member: &str, value: Value| {
        let mut command = command.clone();
        command[member] = value;
        sign(&key, "default", id, command)
    };
    let text = command.to_string();
    let (open, nest) = (text.strip_suffix('}').unwrap(), "[".repeat(5000) + &"]".repeat(5000));
    let (subject, altered) = (genuine.subject(), with("organization", json!("Another")));
    let elsewhere = format!("attesta.cmd.default.{}", new_assessment());
    let mut replies = vec![
        ("unsigned", ask_raw(&client, subject, HeaderMap::new(), genuine.body()).await),
        ("altered", ask_raw(&client, subject, genuine.headers(), altered.body()).await),
        ("redirected", ask_raw(&client, &elsewhere, genuine.headers(), genuine.body()).await),
    ];
    for (name, message) in [
        ("revoked", sign(&revoked, "default", id, &command)),
        ("other tenant", sign(&outsider, "default", id, &command)),
        ("no such tenant", sign(&key, "nobody", id, &command)),
        ("old", with("issued_at", json!("2020-01-01T00:00:00Z"))),
        ("early", with("issued_at", json!("2999-01-01T00:00:00Z"))),
        ("cut short", sign(&key, "default", id, open)),
        ("unknown member", with("actor", json!("admin"))),
        ("NUL", with("documents", json!([{ "name": "a", "text": "a\0b" }]))),
        ("deep", sign(&key, "default", id, format!(r#"{open},"scope":{nest}}}"#))),
    ] {
        replies.push((name, ask(&client, &message).await));
    }
    let mut story = String::new();
    for (name, reply) in replies {
        assert_eq!(json!(reply.id), command["id"], "{name}");
        assert!(!reply.recorded && reply.digest != genuine.digest(), "{name}");
        let cause = reply.message.unwrap();
        let cause: String = cause.split(" 20").next().unwrap().chars().take(48).collect();
        story += &format!("{name:15} {:16} {}\n", reply.code, cause.trim());
    }
    insta::assert_snapshot!(story, @"
    unsigned        UNSIGNED         a command needs the headers Attesta-Key and Atte
    altered         BAD_SIGNATURE    the signature is not this key's, in unpadded bas
    redirected      BAD_SIGNATURE    the signature is not this key's, in unpadded bas
    revoked         UNAUTHENTICATED  this tenant has no such key, or it was revoked o
    other tenant    UNAUTHENTICATED  this tenant has no such key, or it was revoked o
    no such tenant  UNAUTHENTICATED  this tenant has no such key, or it was revoked o
    old             STALE_COMMAND    `issued_at` is more than 5 minutes from
    early           STALE_COMMAND    `issued_at` is more than 5 minutes from
    cut short       INVALID_COMMAND  the body is not JSON: EOF while parsing an objec
    unknown member  INVALID_COMMAND  the body is not a command: unknown field `actor`
    NUL             INVALID_COMMAND  `/documents/0/text` holds a NUL character; remov
    deep            INVALID_COMMAND  the body is nested more than 127 levels deep, wh
    ");
    assert_eq!(ask(&client, &sign(&key, "default", id, "[]")).await.id, None);

    let task = json!({ "tenant": "default", "run": Uuid::new_v4(), "claims": 0 });
    let jetstream = async_nats::jetstream::new(client.clone());
    for (subject, body) in [
        ("attesta.task.default".into(), task.to_string()),
        ("attesta.task.default".into(), "?".into()),
        (format!("attesta.events.default.{id}.gate_passed"), text),
    ] {
        jetstream.publish::<String>(subject, body.into()).await.unwrap().await.unwrap();
    }
    let mut tasks = jetstream.get_stream("ATTESTA_TASKS").await.unwrap();
    let taken = async { while tasks.info().await.unwrap().state.messages > 0 {} };
    tokio::time::timeout(PATIENCE, taken).await.unwrap();
    assert_eq!(postgres.sql(ROWS), rows);

    let first = ask(&client, &genuine).await;
    assert_eq!((&*first.code, first.recorded, first.digest), ("OK", true, genuine.digest()));
    let rows = postgres.sql(ROWS);
    assert_eq!(ask(&client, &genuine).await, first);
    assert_eq!(ask(&client, &with("issued_at", json!("2020-01-01T00:00:00Z"))).await.code, "OK");
    assert_eq!(ask(&client, &altered).await.code, "COMMAND_ID_REUSED");
    assert_eq!(postgres.sql(ROWS), rows);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn only_a_persons_key_passes_a_gate_and_one_trace_covers_the_work() {
    let mut attesta = Attesta::deployed();
    let _server = attesta.serve(&[]);
    let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
    let mut proposals = client.subscribe("attesta.events.default.*.draft_proposed").await.unwrap();
    attesta.write("person.seed", person(&attesta, "default").seed().unwrap() + "\r\n");
    attesta.set("ATTESTA_SEED", principal(&attesta, "default", "ci", "service").seed().unwrap());
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    attesta.write("create.json", automatic().to_string());
    let created = attesta.json(&[
        "send",
        "create.json",
        "--traceparent",
        &format!("00-{trace}-00f067aa0ba902b7-01"),
    ]);
    let draft = loop {
        let event = next_json(&mut proposals).await;
        assert!(event["traceparent"].as_str().unwrap().contains(trace));
        if event["data"]["artifact"] == "soa" {
            break event["data"]["draft"].clone();
        }
    };
    let postgres = attesta.postgres.as_ref().unwrap();
    let traces = "SELECT DISTINCT trace_id FROM agent_tool_calls";
    assert_eq!(
        eventually("tool calls", || Some(postgres.sql(traces)).filter(|it| !it.is_empty())),
        trace
    );

    let large = json!({ "type": "add_document", "name": "a.txt", "text": "a".repeat(1 << 20) });
    attesta.write("large.json", large.to_string());
    let id = created["assessment_id"].as_str().unwrap();
    attesta.write("odd.json", "{\n  \"type\": \"cancel\"\n}");
    let said = attesta.refused(&["send", "odd.json", "--assessment", id]);
    assert!(said.ends_with("missing field `reason`\n"), "{said}");
    assert!(attesta.refused(&["send", "large.json", "--assessment", id]).contains("`upload`"));

    let approval = json!({
        "type": "approve", "draft": draft, "reason": "Read", "assessment_id": created["assessment_id"],
    });
    attesta.write("approve.json", approval.to_string());
    assert!(attesta.refused(&["send", "approve.json"]).contains("only a person can approve"));
    assert_eq!(
        attesta.json(&["send", "approve.json", "--key", "person.seed"])["status"],
        "accepted"
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn an_assessments_commands_keep_their_order_when_their_server_dies() {
    const EACH: u64 = 40;
    let attesta = Attesta::deployed();
    let (key, mut first) = (person(&attesta, "default"), attesta.serve(&[]));
    let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
    let mut results = client.subscribe("attesta.result.default.*").await.unwrap();
    let (assessments, mut sent) = ([(); 8].map(|()| new_assessment()), Vec::new());
    for (nth, id) in (1..=EACH).flat_map(|nth| assessments.map(|id| (nth, id))) {
        let add = json!({ "type": "add_document", "name": format!("{nth}.txt"), "text": "Text" });
        let command = dated(if nth == 1 { creation() } else { add });
        publish(&client, &sign(&key, "default", id, &command)).await;
        sent.push(format!("{} {nth}", command["id"].as_str().unwrap()));
    }
    for _ in 0..20 {
        next_json(&mut results).await;
    }
    first.process.kill();
    let (postgres, _others) =
        (attesta.postgres.as_ref().unwrap(), [(); 2].map(|()| attesta.serve(&[])));
    let all = sent.len().to_string();
    eventually("every result", || {
        (postgres.sql("SELECT count(*) FROM commands") == all).then_some(())
    });
    sent.sort();
    let sequences = "SELECT id || ' ' || (outcome::json->>'sequence') FROM commands ORDER BY id";
    assert_eq!(postgres.sql(sequences), sent.join("\n"));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn a_flood_is_refused_and_holds_up_no_other_tenant() {
    let attesta = Attesta::deployed();
    let (noisy, quiet) = (person(&attesta, "noisy"), person(&attesta, "quiet"));
    drop(attesta.serve(&[]));
    let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
    let flood = sign(&noisy, "noisy", new_assessment(), dated(creation()));
    for _ in 0..17_000 {
        publish(&client, &flood).await;
    }
    let jetstream = async_nats::jetstream::new(client.clone());
    let mut queue = jetstream.get_stream("ATTESTA_COMMANDS").await.unwrap();
    let stored = async { while queue.info().await.unwrap().state.messages < 17_000 {} };
    tokio::time::timeout(PATIENCE, stored).await.unwrap();
    let mut results = client.subscribe("attesta.result.noisy.*").await.unwrap();
    let _server = attesta.serve(&[]);
    assert_eq!(next_json(&mut results).await["code"], "OVERLOADED");
    assert_eq!(
        ask(&client, &sign(&quiet, "quiet", new_assessment(), dated(creation()))).await.code,
        "OK"
    );
    assert!(queue.info().await.unwrap().state.messages > 1000, "it waited for the flood");
    while next_json(&mut results).await["code"] != "OK" {}
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn a_tenants_runs_do_not_wait_behind_anothers() {
    let attesta = Attesta::deployed();
    let (postgres, _server) = (attesta.postgres.as_ref().unwrap(), attesta.serve(&["--no-work"]));
    let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
    for (tenant, count) in [("noisy", 60), ("quiet", 1)] {
        let key = person(&attesta, tenant);
        for _ in 0..count {
            ask(&client, &sign(&key, tenant, new_assessment(), dated(automatic()))).await;
        }
    }
    let count = |filter: &str| postgres.sql(&format!("SELECT count(*) FROM events WHERE {filter}"));
    let quiet = |kind: &str| format!("event_type = '{kind}' AND aggregate_id LIKE 'quiet/%'");
    eventually("the run to be queued", || (count(&quiet("run_queued")) != "0").then_some(()));
    let _worker = attesta.spawn(&["worker", "--runs", "1"]);
    eventually("the run to start", || (count(&quiet("run_claimed")) != "0").then_some(()));
    let started = format!("SELECT min(metadata->>'at') FROM events WHERE {}", quiet("run_claimed"));
    let earlier = count(&format!("event_type = 'run_claimed' AND metadata->>'at' < ({started})"));
    assert!(earlier.parse::<u32>().unwrap() < 30, "{earlier} runs went first");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn a_poison_command_is_parked_and_can_be_retried() {
    let attesta = Attesta::deployed();
    let (postgres, _server) = (attesta.postgres.as_ref().unwrap(), attesta.serve(&[]));
    let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
    let key = person(&attesta, "default");
    let commands = [(); 2].map(|()| dated(creation()));
    let ids = [0, 1].map(|nth| commands[nth]["id"].as_str().unwrap());
    postgres.sql(&format!(
        "ALTER TABLE commands ADD CONSTRAINT poison CHECK (id NOT IN ('{}'))",
        ids.join("', '")
    ));
    let mut results = client.subscribe("attesta.result.default.*").await.unwrap();
    for command in &commands {
        publish(&client, &sign(&key, "default", new_assessment(), command)).await;
    }
    for _ in &commands {
        assert_eq!(next_json(&mut results).await["code"], "PARKED");
    }
    assert_eq!(attesta.json(&["parked", "list"]).as_array().unwrap().len(), 2);
    assert!(attesta.text(&["parked", "list"]).contains("poison"));
    assert_eq!(attesta.json(&["parked", "list", "--tenant", "other"]), json!([]));
    assert!(attesta.refused(&["parked", "retry", ids[0]]).contains("poison"));

    postgres.sql("ALTER TABLE commands DROP CONSTRAINT poison");
    assert_eq!(attesta.json(&["parked", "retry", &ids[0][..8]])["status"], "accepted");
    assert_eq!(next_json(&mut results).await["code"], "OK");
    attesta.json(&["parked", "discard", ids[1]]);
    assert_eq!(attesta.json(&["parked", "list"]), json!([]));
    assert_eq!(postgres.sql("SELECT id FROM commands"), ids[0]);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn an_erasure_takes_the_assessments_parked_commands_with_it() {
    let attesta = Attesta::deployed();
    let (postgres, _server) = (attesta.postgres.as_ref().unwrap(), attesta.serve(&[]));
    let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
    let (key, id) = (person(&attesta, "default"), new_assessment());
    let add = json!({ "type": "add_document", "name": "salaries.txt", "text": "Confidential" });
    for command in [creation(), add.clone()] {
        assert_eq!(ask(&client, &sign(&key, "default", id, dated(command))).await.code, "OK");
    }
    postgres.sql("ALTER TABLE commands ADD CONSTRAINT poison CHECK (false) NOT VALID");
    assert_eq!(ask(&client, &sign(&key, "default", id, dated(add))).await.code, "PARKED");
    postgres.sql("ALTER TABLE commands DROP CONSTRAINT poison");
    attesta.json(&["erase", &id.to_string(), "salaries.txt", "--reason", "Sent in error"]);
    eventually("it to go", || (postgres.sql("SELECT count(*) FROM parked") == "0").then_some(()));
}
