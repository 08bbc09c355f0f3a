//! On real Postgres and NATS.

mod access;
mod accounts;
mod commands;
mod database;
mod faults;
mod operations;
mod overload;

use std::{process::Command, time::Duration};

use async_nats::{Client, ConnectOptions, HeaderMap};
use attesta_domain::AssessmentId;
use attesta_engine::cluster::{Reply, SignedMessage};
use attesta_testkit::{Attesta, Nats, repository};
use futures::StreamExt;
use nkeys::KeyPair;
use serde_json::{Value, json};
use uuid::Uuid;

/// Only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn principal(attesta: &Attesta, tenant: &str, name: &str, kind: &str) -> KeyPair {
    let add = ["principal", "add", name, "--kind", kind, "--role", "assessor,approver"];
    let issued = attesta.json(&[&add[..], &["--tenant", tenant]].concat());
    KeyPair::from_seed(issued["seed"].as_str().unwrap()).unwrap()
}

pub fn person(attesta: &Attesta, tenant: &str) -> KeyPair {
    principal(attesta, tenant, "reviewer", "person")
}

pub async fn connect(url: &str, user: Option<&str>) -> Client {
    let options = ConnectOptions::new().reconnect_delay_callback(|_| Duration::from_millis(50));
    let options = match user {
        Some(user) => options.user_and_password(user.into(), format!("pw-{user}")),
        None => options,
    };
    options.connect(url).await.unwrap()
}

/// The shipped configuration, with a second tenant added as its comment says.
pub fn guarded_nats(attesta: &Attesta, port: u16) -> Nats {
    let shipped = std::fs::read_to_string(repository().join("config/nats.conf")).unwrap();
    let copy = |block: &str| {
        format!("{block}\n{}", block.replace("default", "other").replace("DEFAULT", "OTHER"))
    };
    let (head, account) = shipped.split_at(shipped.find("  DEFAULT: {").unwrap());
    let exports = head.lines().map(|line| match line.contains("[DEFAULT]") {
        true => copy(line),
        false => line.into(),
    });
    let passwords = ["attesta", "default", "other"]
        .map(|user| format!("NATS_{}_PASSWORD: pw-{user}\n", user.to_uppercase()));
    let config = format!(
        "{}{}\n{}}}\n",
        passwords.concat(),
        exports.collect::<Vec<_>>().join("\n"),
        copy(account.trim_end().strip_suffix('}').unwrap()),
    );
    Nats::start_with(port, &["--config", attesta.write("nats.conf", config).to_str().unwrap()])
}

fn new_assessment() -> AssessmentId {
    AssessmentId(Uuid::new_v4())
}

/// The command with a new id and the present time.
fn dated(mut command: Value) -> Value {
    command["id"] = json!(Uuid::new_v4());
    command["issued_at"] = json!(chrono::Utc::now());
    command
}

fn creation() -> Value {
    json!({ "type": "create_assessment", "organization": "Example (fictional)" })
}

/// An assessment that runs to its first gate by itself.
fn automatic() -> Value {
    let text =
        "# Access control\n\nAccess rights are reviewed every quarter, and removed on leaving.";
    let mut creation = creation();
    creation["automatic"] = json!(true);
    creation["frameworks"] = json!(["sample-baseline"]);
    creation["documents"] = json!([{ "name": "access.md", "text": text }]);
    creation
}

fn sign(key: &KeyPair, tenant: &str, to: AssessmentId, body: impl ToString) -> SignedMessage {
    SignedMessage::new(key, &tenant.parse().unwrap(), to, body.to_string().as_bytes()).unwrap()
}

async fn publish(client: &Client, message: &SignedMessage) {
    let (subject, body) = (message.subject().to_owned(), message.body().to_vec());
    client.publish_with_headers(subject, message.headers(), body.into()).await.unwrap();
}

async fn ask(client: &Client, message: &SignedMessage) -> Reply {
    ask_raw(client, message.subject(), message.headers(), message.body()).await
}

/// Publishes once, and takes the next result of the subject's tenant.
async fn ask_raw(client: &Client, subject: &str, headers: HeaderMap, body: &[u8]) -> Reply {
    let tenant = subject.split('.').nth(2).unwrap();
    let mut results = client.subscribe(format!("attesta.result.{tenant}.*")).await.unwrap();
    let jetstream = async_nats::jetstream::new(client.clone());
    let sent = jetstream.publish_with_headers(subject.to_owned(), headers, body.to_vec().into());
    sent.await.unwrap().await.unwrap();
    serde_json::from_value(next_json(&mut results).await).unwrap()
}

async fn next_json(messages: &mut async_nats::Subscriber) -> Value {
    let message = tokio::time::timeout(PATIENCE, messages.next()).await.expect("a message");
    serde_json::from_slice(&message.unwrap().payload).unwrap()
}

#[track_caller]
fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}
