//! An operator's HTTP tool acts only on the record.

use std::{
    future::IntoFuture,
    sync::{Arc, Mutex},
    thread,
};

use attesta_testkit::{Attesta, eventually, repository};
use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::{runtime::Runtime, sync::watch};

use super::{
    client::{Answer, Run, Served, text},
    mcp,
};

/// A served installation with the tool `tickets`, its endpoint, and a run that may call it.
struct Desk {
    served: Served,
    run: Run,
    /// The `Idempotency-Key` of each request that reached the endpoint.
    keys: Arc<Mutex<Vec<String>>>,
    /// What the endpoint answers. While this is nothing, it keeps its callers waiting.
    answer: watch::Sender<Option<StatusCode>>,
    _endpoint: Runtime,
}

impl Desk {
    fn on(attesta: Attesta) -> Self {
        let (keys, answer) = (Arc::<Mutex<Vec<_>>>::default(), watch::Sender::new(None));
        let (seen, told) = (keys.clone(), answer.subscribe());
        let create = move |headers: HeaderMap| {
            seen.lock().unwrap().push(headers["idempotency-key"].to_str().unwrap().to_owned());
            let mut told = told.clone();
            async move {
                let status: Option<StatusCode> = *told.wait_for(Option::is_some).await.unwrap();
                (status.unwrap(), Json(json!({ "ticket": 17 })))
            }
        };
        let endpoint = Runtime::new().unwrap();
        let listener = endpoint.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        endpoint.spawn(axum::serve(listener, Router::new().route("/", post(create))).into_future());

        let amend = |file: &str, from: &str, to: &str| {
            let shipped = std::fs::read_to_string(repository().join(file)).unwrap();
            attesta.write(file, shipped.replacen(from, to, 1));
        };
        let granted = "specialized_tools: {gap_analyst: [tickets]}";
        amend("config/tools_rollout.yml", "specialized_tools: {}", granted);
        let listed = "\ntools:\n  tickets: {actions: {create: {entitlements: []}}}\n";
        amend("config/rbac_tools_matrix.yml", "\ntools:\n", listed);
        let actions = format!("{{create: {{url: 'http://{address}/', schema: {{}}}}}}");
        let tools =
            format!("tools: {{tickets: {{description: D, risk: high, actions: {actions}}}}}");
        attesta.write("config/http_tools.yml", tools);
        let mut served = Served::on(attesta);
        let allowed = format!("tickets: {{hosts: ['{address}']}}");
        served.attesta.write("config/network_allowlist.yml", allowed);
        served.server = served.attesta.serve(&[]);
        let run = served.start(&served.gap_agent(), "gap_analyst");
        Self { served, run, keys, answer, _endpoint: endpoint }
    }

    fn answers(&self, status: u16) {
        self.answer.send_replace(StatusCode::from_u16(status).ok());
    }

    fn call(&self, title: &str) -> Answer {
        self.served.call(&self.run, "tickets", json!({ "title": title }))
    }

    /// Returns once the endpoint has the call.
    fn call_meanwhile(&self, title: &str) -> thread::JoinHandle<Option<Value>> {
        let (path, before) = (self.run.path("/tool-calls"), self.keys().len());
        let request = self.served.request(Method::POST, &path, &self.run.token);
        let request = request.json(&self.run.call("tickets", json!({ "title": title })));
        let calling = thread::spawn(|| request.send().ok()?.json().ok());
        eventually("the endpoint to be called", || (self.keys().len() > before).then_some(()));
        calling
    }

    fn keys(&self) -> Vec<String> {
        self.keys.lock().unwrap().clone()
    }

    /// One field of each recorded call.
    fn recorded(&self, field: &str) -> Vec<String> {
        let calls = self.served.attesta.json(&["tool-calls", &self.run.id]);
        calls.as_array().unwrap().iter().map(|call| text(&call[field])).collect()
    }

    fn history(&self) -> String {
        self.served.attesta.text(&["history", &self.served.id, "--run", &self.run.id])
    }

    fn story(&self) -> String {
        self.served.attesta.text(&["history", &self.served.id])
    }

    fn page(&self, path: &str, token: &str) -> String {
        let http = reqwest::blocking::Client::builder().no_proxy();
        let http = http.redirect(reqwest::redirect::Policy::none()).build().unwrap();
        let Served { server, id, .. } = &self.served;
        let sign_in = http.post(format!("{}/sign-in", server.url)).header("origin", &server.url);
        let signed_in = sign_in.form(&[("token", token)]).send().unwrap();
        let cookie = signed_in.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        let page = http.get(format!("{}/assessments/{id}/{path}", server.url));
        page.header("cookie", cookie).send().unwrap().text().unwrap()
    }

    /// Ends the run, and holds the record to every check.
    fn verify(&self) {
        let Served { attesta, id, .. } = &self.served;
        self.served.post(&self.run.path("/fail"), &self.run.token, Value::Null);
        attesta.text(&["bundle", id, "--out", "bundle.zip"]);
        for source in [id, "bundle.zip"] {
            assert_eq!(attesta.json(&["verify", source])["intact"], true);
        }
        assert_eq!(
            attesta.json(&["replay", "bundle.zip"])["stage"],
            attesta.json(&["replay", id])["stage"]
        );
        assert_eq!(attesta.json(&["rebuild"])["identical"], true);
        let runs = attesta.json(&["runs", id]);
        let run = runs.as_array().unwrap().iter().find(|it| it["agent_run_id"] == self.run.id);
        assert_eq!(run.unwrap()["tool_calls"], self.keys().len());
    }
}

fn crash_and_repeat(attesta: Attesta) -> Desk {
    let mut desk = Desk::on(attesta);
    let calling = desk.call_meanwhile("Rotate the keys");
    desk.served.server.process.kill();
    assert_eq!(calling.join().unwrap(), None);
    desk.served.server = desk.served.attesta.serve(&[]);

    let (key, reader) = (desk.keys().remove(0), desk.served.assessor());
    assert_eq!(desk.recorded("status"), ["unknown"]);
    assert_eq!(desk.recorded("tool_call_id"), [&*key]);
    let listed = desk.served.get(&desk.run.path("/tool-calls"), &reader).is(200);
    assert_eq!(listed["items"][0]["status"], "unknown");
    assert!(desk.history().contains("Outcome: unknown"));
    for story in [desk.story(), desk.page("history", &reader)] {
        assert!(story.contains("The outcome of 1 tool call is unknown"), "{story}");
    }
    let page = desk.page(&format!("runs/{}", desk.run.id), &reader);
    assert!(page.contains("badge unknown") && page.contains(&key), "{page}");

    // Only a success settles it, and the same words then mean a new call.
    desk.answers(502);
    assert_eq!(desk.call("Rotate the keys").json["code"], "TOOL_FAILED");
    desk.answers(201);
    assert_eq!(desk.call("Another matter").is(201)["output"]["ticket"], 17);
    assert_eq!(desk.call("Rotate the keys").is(201)["idempotency_key"], key);
    desk.call("Rotate the keys").is(201);
    let repeats: Vec<_> = desk.keys().iter().map(|it| *it == key).collect();
    assert_eq!(repeats, [true, true, false, true, false]);
    assert_eq!(desk.recorded("idempotency_key"), desk.keys());
    let statuses = ["unknown", "failed", "succeeded", "succeeded", "succeeded"];
    assert_eq!(desk.recorded("status"), statuses);
    let (mut paged, mut after) = (Vec::new(), Some(0));
    while let Some(cursor) = after {
        let path = desk.run.path(&format!("/tool-calls?limit=1&after={cursor}"));
        let page = desk.served.get(&path, &reader).is(200);
        paged.push(text(&page["items"][0]["status"]));
        after = page["next"].as_u64();
    }
    assert_eq!(paged, statuses);
    assert_eq!(desk.history().matches("Outcome: unknown").count(), 1);
    desk.verify();
    desk
}

#[test]
fn after_a_crash_the_outcome_is_unknown_and_a_repeat_has_the_same_key() {
    crash_and_repeat(Attesta::local());
}

#[test]
fn a_call_that_outlasts_its_run_keeps_its_true_outcome() {
    let desk = Desk::on(Attesta::local());
    let calling = desk.call_meanwhile("In time");
    desk.served.post(&desk.run.path("/fail"), &desk.run.token, Value::Null).is(200);
    desk.answers(201);
    assert_eq!(calling.join().unwrap().unwrap()["code"], "AGENT_RUN_NOT_RUNNING");
    desk.call("Too late").refused_as(409, "AGENT_RUN_NOT_RUNNING");
    assert_eq!(desk.keys().len(), 1);
    assert_eq!(desk.recorded("status"), ["succeeded", "refused"]);
    assert!(desk.history().contains("Outcome: succeeded") && !desk.story().contains("unknown"));
    desk.verify();
}

mod servers {
    use super::*;

    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn a_crash_leaves_the_same_record_on_postgres() {
        crash_and_repeat(Attesta::deployed());
    }

    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn another_server_knows_a_repeat_and_none_calls_what_it_cannot_record() {
        let mut desk = Desk::on(Attesta::deployed());
        let first = desk.call_meanwhile("Once");
        let other = desk.served.attesta.serve(&[]);
        let _earlier = std::mem::replace(&mut desk.served.server, other);
        let second = desk.call_meanwhile("Once");
        desk.answers(201);
        let [first, second] = [first, second].map(|it| it.join().unwrap().unwrap());
        assert_eq!(desk.keys(), [text(&first["tool_call_id"]), text(&second["idempotency_key"])]);
        assert_eq!(desk.keys()[0], desk.keys()[1]);

        let postgres = desk.served.attesta.postgres.as_ref().unwrap();
        postgres.sql("ALTER SYSTEM SET default_transaction_read_only = on");
        postgres.sql("SELECT pg_reload_conf()");
        let is_on = || postgres.sql("SHOW default_transaction_read_only") == "on";
        eventually("the setting to hold", || is_on().then_some(()));
        desk.call("Off the record").refused_as(503, "UNAVAILABLE");
        assert_eq!(desk.keys().len(), 2);
    }
}

mod outside_tools {
    use super::*;

    #[test]
    #[ignore = "needs Python with cryptography"]
    fn the_python_verifier_accepts_a_call_without_an_end() {
        let desk = crash_and_repeat(Attesta::local());
        let Served { attesta, id, .. } = &desk.served;
        let receipt =
            attesta.json(&["erase", id, "engineering-standard.md", "--reason", "For a receipt"]);
        attesta.text(&["bundle", id, "--out", "again.zip"]);
        let key = attesta.text(&["key"]).trim().to_owned();
        let mut python = std::process::Command::new("python3");
        python.arg(repository().join("examples/verify_bundle.py")).arg(attesta.path("again.zip"));
        python.arg(key).arg(attesta.write("receipt.json", receipt.to_string()));
        let output = python.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn a_page_of_its_answer_comes_from_the_record_while_the_grant_lasts() {
    let desk = Desk::on(Attesta::local());
    desk.answers(200);
    let (served, person) = (&desk.served, desk.served.assessor());
    let run = served.start(&person, "gap_analyst").id;
    let first = mcp::call(&served.server.url, &person, "tickets", json!({ "agent_run_id": run }));
    let hash = text(&served.attesta.json(&["tool-calls", &run])[0]["output_hash"]);
    let cursor = json!({ "agent_run_id": run, "cursor": format!("{}-1", &hash[..12]) });
    let page = |url| mcp::call(url, &person, "next_page", cursor.clone());
    assert!(first["output"].to_string().contains("17"));
    assert_eq!((&page(&served.server.url)["output"], desk.keys().len()), (&first["output"], 1));

    std::fs::remove_file(served.attesta.path("config/tools_rollout.yml")).unwrap();
    let stricter = served.attesta.serve(&[]);
    assert_eq!(page(&stricter.url)["code"], "TOOL_NOT_ALLOWED");
    assert_eq!(served.recorded(&run), ["tickets OK", "next_page OK", "next_page TOOL_NOT_ALLOWED"]);
}
