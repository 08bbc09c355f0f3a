//! A server whose database is put back, goes silent, refuses writes or holds a damaged stream.

use attesta_testkit::{Postgres, Proxy, Server, eventually, free_port};
use reqwest::blocking::RequestBuilder;

use super::*;

/// A principal at a server's HTTP API.
struct Caller {
    url: String,
    token: String,
}

fn http() -> reqwest::blocking::Client {
    reqwest::blocking::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap()
}

impl Caller {
    fn new(attesta: &Attesta, server: &Server, tenant: &str, name: &str) -> Self {
        let add = ["principal", "add", name, "--kind", "person", "--role", "assessor,approver"];
        let issued = attesta.json(&[&add[..], &["--tenant", tenant]].concat());
        let url = format!("{}/api/v1/assessments", server.url);
        Self { url, token: issued["token"].as_str().unwrap().into() }
    }

    /// Asks again while the server says that it is unavailable, as a client should.
    fn ask(&self, request: RequestBuilder) -> (u16, Value) {
        let request = request.bearer_auth(&self.token);
        let answer = || request.try_clone().unwrap().send().ok().filter(|it| it.status() != 503);
        let answer = eventually("an answer", answer);
        (answer.status().as_u16(), answer.json().unwrap())
    }

    fn get(&self, path: &str) -> (u16, Value) {
        self.ask(http().get(format!("{}{path}", self.url)))
    }

    fn create(&self) -> String {
        let mut creation = automatic();
        creation.as_object_mut().unwrap().remove("type");
        let (status, created) = self.ask(http().post(&self.url).json(&creation));
        assert_eq!(status, 201, "{created}");
        created["id"].as_str().unwrap().into()
    }

    fn draft_at(&self, id: &str, gate: &str) -> Value {
        let open = || Some(self.get(&format!("/{id}")).1["gate"].take());
        eventually(gate, || open().filter(|it| it["name"] == gate))["draft"].take()
    }

    fn approve(&self, id: &str, draft: &Value) -> u16 {
        let approval = json!({ "type": "approve", "draft": draft, "reason": "Read" });
        self.ask(http().post(format!("{}/{id}/commands", self.url)).json(&approval)).0
    }
}

/// Why the process is not ready, which is nothing when it is.
pub fn unreadiness(server: &Server) -> String {
    let answer = http().get(format!("{}/readyz", server.url)).send().unwrap();
    let (status, body) = (answer.status(), answer.json::<Value>().unwrap());
    let causes: Vec<String> = serde_json::from_value(body["causes"].clone()).unwrap();
    assert_eq!(status, if causes.is_empty() { 200 } else { 503 });
    causes.join("; ")
}

#[track_caller]
fn await_unreadiness(server: &Server, causes: &str) {
    eventually(&format!("the causes {causes:?}"), || (unreadiness(server) == causes).then_some(()));
}

/// Until the projections, the reactor and the relay have all come to the feed's end.
fn await_consumers(postgres: &Postgres) {
    let behind = "SELECT 'commits' FROM outbox UNION \
                  SELECT consumer FROM cursors WHERE position < (SELECT max(position) FROM feed)";
    eventually("the consumers", || postgres.sql(behind).is_empty().then_some(()));
}

/// What the event stream holds of one assessment's own events.
fn published(attesta: &Attesta, tenant: &str, id: &str) -> Vec<Value> {
    let events = tokio::runtime::Runtime::new().unwrap().block_on(async {
        let client = connect(&attesta.nats.as_ref().unwrap().url(), None).await;
        faults::events_on(&async_nats::jetstream::new(client), tenant).await.unwrap()
    });
    let source = format!("/{tenant}/assessment/{id}");
    events.into_iter().filter(|event| event["source"] == source).collect()
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_server_goes_on_from_a_database_that_was_put_back() {
    let mut attesta = Attesta::deployed();
    let (server, mut postgres) = (attesta.serve(&[]), attesta.postgres.take().unwrap());
    let leaver = Caller::new(&attesta, &server, "default", "leaver");
    let id = leaver.create();
    let soa = leaver.draft_at(&id, "soa");
    let mut backup = postgres.base_backup();

    let newcomer = Caller::new(&attesta, &server, "default", "newcomer");
    assert_eq!(newcomer.approve(&id, &soa), 200);
    let gaps = newcomer.draft_at(&id, "gaps");
    await_consumers(&postgres);
    postgres.crash();
    backup.resume();

    attesta.text(&["principal", "revoke", "leaver"]);
    assert_eq!([leaver.approve(&id, &soa), newcomer.approve(&id, &soa)], [401, 401]);
    let reviewer = Caller::new(&attesta, &server, "default", "reviewer");
    assert_eq!(reviewer.approve(&id, &gaps), 409, "the gate before has no approval");
    assert_eq!(reviewer.approve(&id, &soa), 200);
    assert_eq!(reviewer.approve(&id, &reviewer.draft_at(&id, "gaps")), 200);
    reviewer.draft_at(&id, "maturity");
    assert_eq!(attesta.json(&["verify", &id])["intact"], true);
    assert_eq!(server.process.log().matches("revocations, rotations and erasures").count(), 1);

    await_consumers(&backup);
    assert_eq!(attesta.json(&["rebuild"])["identical"], true);
    let events = published(&attesta, "default", &id);
    let distinct = |field: &str| {
        events.iter().map(|it| it[field].as_str()).collect::<std::collections::HashSet<_>>().len()
    };
    assert!(distinct("sequence") < distinct("hash"), "no lost event's place was taken");
    assert_eq!(distinct("id"), distinct("hash"));
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_restart_raises_no_alarm_and_events_of_0_2_0_keep_their_ids() {
    let mut attesta = Attesta::deployed();
    let (server, mut postgres) = (attesta.serve(&[]), attesta.postgres.take().unwrap());
    let caller = Caller::new(&attesta, &server, "default", "reviewer");
    let id = caller.create();
    caller.draft_at(&id, "soa");
    await_consumers(&postgres);
    postgres.crash();
    postgres.resume();

    postgres.sql(r#"UPDATE feed SET spans = replace(spans, ',"h":true', '')"#);
    attesta.text(&["republish"]);
    await_consumers(&postgres);
    let first =
        published(&attesta, "default", &id).into_iter().filter(|it| it["sequence"] == "0000000001");
    let first: Vec<_> = first.collect();
    let (plain, hash) = (format!("default.{id}.1"), first[0]["hash"].as_str().unwrap());
    let ids: Vec<_> = first.iter().map(|it| it["id"].as_str().unwrap()).collect();
    assert_eq!(ids, [&format!("{plain}.{}", &hash[..16]), &plain]);
    let log = server.process.log();
    assert!(log.contains("restarted or failed over") && !log.contains("behind this process"));
}

#[test]
#[ignore = "needs Postgres"]
fn of_several_hosts_the_one_that_takes_writes_is_used() {
    let (mut attesta, mut primary) = (Attesta::local(), Postgres::start());
    let standby = primary.replica(free_port());
    let mute = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let ports = [free_port(), mute.local_addr().unwrap().port(), standby.port, primary.port];
    let hosts = ports.map(|port| format!("127.0.0.1:{port}")).join(",");
    let url = format!("postgres://attesta@{hosts}/postgres?target_session_attrs=read-write");
    attesta.set("ATTESTA_DATABASE_URL", url);
    person(&attesta, "default");

    drop(mute);
    standby.catch_up_with(&primary);
    primary.crash();
    let refusal = attesta.refused(&["principal", "list"]);
    assert!(refusal.contains(&format!("127.0.0.1:{} is a standby", standby.port)), "{refusal}");
    standby.promote();
    attesta.text(&["principal", "revoke", "reviewer"]);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn connections_that_go_silent_are_replaced_and_slow_statements_are_not() {
    let mut attesta = Attesta::deployed();
    let postgres = attesta.postgres.take().unwrap();
    let proxy = Proxy::to(postgres.port);
    attesta.set(
        "ATTESTA_DATABASE_URL",
        format!("postgres://attesta@127.0.0.1:{}/postgres", proxy.port),
    );
    let server = attesta.serve(&[]);
    let caller = Caller::new(&attesta, &server, "default", "reviewer");
    let replacements = || server.process.log().matches("replaced the connections").count();

    // Every consumer's query waits for as long as this does.
    postgres.sql("LOCK TABLE cursors; SELECT pg_sleep(6)");
    assert_eq!(replacements(), 0);

    let id = caller.create();
    proxy.silence();
    caller.draft_at(&id, "soa");
    await_consumers(&postgres);
    assert_eq!(postgres.sql("SELECT gate FROM assessments"), "soa");
    assert!(replacements() > 0);
    await_unreadiness(&server, "");
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn readiness_names_what_keeps_a_server_from_working() {
    let attesta = Attesta::deployed();
    let (server, postgres) = (attesta.serve(&[]), attesta.postgres.as_ref().unwrap());
    let caller = Caller::new(&attesta, &server, "default", "reviewer");
    await_consumers(postgres);
    await_unreadiness(&server, "");

    postgres.set("default_transaction_read_only", "on");
    await_unreadiness(&server, "the database is read-only");
    assert_eq!(caller.get("").0, 200);
    postgres.set("default_transaction_read_only", "off");
    await_unreadiness(&server, "");

    // As on a full disk, rows can still be changed where they are, and no file can be made.
    postgres.sql(
        "CREATE FUNCTION no_space() RETURNS event_trigger LANGUAGE plpgsql AS \
         'BEGIN RAISE disk_full; END'; CREATE EVENT TRIGGER no_space ON ddl_command_start \
         WHEN TAG IN ('CREATE TABLE AS') EXECUTE FUNCTION no_space()",
    );
    await_unreadiness(&server, "the database's disk is full");
    postgres.sql("DROP EVENT TRIGGER no_space");

    postgres.sql("ALTER TABLE assessments ADD CONSTRAINT stuck CHECK (false)");
    caller.create();
    await_unreadiness(&server, "the feed does not move: projections");
    postgres.sql("ALTER TABLE assessments DROP CONSTRAINT stuck");
    await_unreadiness(&server, "");
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn damaged_streams_cost_no_other_tenant_and_rebuild_names_them() {
    let attesta = Attesta::deployed();
    let postgres = attesta.postgres.as_ref().unwrap();
    let ids = [(); 3].map(|()| attesta.assess_sample(&["--tenant", "harmed"]));
    let run = attesta.json(&["runs", &ids[2], "--tenant", "harmed"])[0]["agent_run_id"].take();
    person(&attesta, "harmed");
    postgres.sql("CREATE TABLE sound AS SELECT * FROM events");
    let damage = [
        (&*ids[0], "payload = '{\"type\": \"unheard_of\"}'"),
        (&*ids[1], "metadata = '[]'"),
        (&*ids[2], "event_type = 'no subject'"),
        (run.as_str().unwrap(), "payload = '7'"),
        (attesta_domain::directory::Directory::ID, "payload = '{}'"),
    ];
    for (id, change) in damage {
        postgres.sql(&format!(
            "UPDATE events SET {change} WHERE aggregate_id = 'harmed/{id}' AND sequence = 1"
        ));
    }
    postgres.sql("UPDATE cursors SET position = 0; TRUNCATE assessments, agent_runs");

    let server = attesta.serve(&[]);
    let other = Caller::new(&attesta, &server, "other", "reviewer");
    let id = other.create();
    other.draft_at(&id, "soa");
    let (status, list) = other.get("");
    assert!(status == 200 && list.to_string().contains(&id), "{list}");
    await_consumers(postgres);
    assert!(!published(&attesta, "other", &id).is_empty());
    assert_eq!(unreadiness(&server), "");

    let (refusal, log) = (attesta.refused(&["rebuild"]), server.process.log());
    for (id, _) in damage {
        let stream = format!("harmed/{id}");
        // No read model depends on that column, so only the relay meets it.
        assert!(
            if id == ids[2] { &log } else { &refusal }.contains(&stream),
            "{stream}: {refusal}"
        );
    }
    postgres.sql(
        "DELETE FROM events WHERE aggregate_id LIKE 'harmed/%'; INSERT INTO events TABLE sound",
    );
    attesta.text(&["rebuild"]);
    assert_eq!(attesta.json(&["status", "--tenant", "harmed"]).as_array().unwrap().len(), 3);
}
