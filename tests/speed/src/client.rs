//! A NATS client of Attesta, as docs/nats.md describes one.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use async_nats::{HeaderMap, Message};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use futures::StreamExt;
use nkeys::KeyPair;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use uuid::Uuid;

type Waiting = Arc<Mutex<HashMap<String, oneshot::Sender<Message>>>>;

pub struct Client {
    nats: async_nats::Client,
    key: KeyPair,
    waiting: Waiting,
}

/// A command that is ready to publish.
pub struct Signed {
    id: Uuid,
    subject: String,
    headers: HeaderMap,
    body: String,
}

impl Client {
    pub async fn connect(url: &str, seed: &str) -> Result<Self> {
        let (nats, waiting) = (async_nats::connect(url).await?, Waiting::default());
        for subject in ["attesta.result.default.*", "attesta.events.default.*.draft_proposed"] {
            let (mut messages, waiting) = (nats.subscribe(subject).await?, waiting.clone());
            tokio::spawn(async move {
                while let Some(message) = messages.next().await {
                    let waiter = waiting.lock().expect("a lock").remove(message.subject.as_str());
                    if let Some(waiter) = waiter {
                        drop(waiter.send(message));
                    }
                }
            });
        }
        nats.flush().await?;
        Ok(Self { nats, key: KeyPair::from_seed(seed)?, waiting })
    }

    pub fn sign(&self, assessment: Uuid, mut command: Value) -> Result<Signed> {
        let id = Uuid::new_v4();
        (command["id"], command["issued_at"]) = (json!(id), json!(chrono::Utc::now()));
        let (subject, body) = (format!("attesta.cmd.default.{assessment}"), command.to_string());
        let signature = self.key.sign(format!("{subject}\n{body}").as_bytes())?;
        let mut headers = HeaderMap::new();
        headers.insert("Attesta-Key", self.key.public_key());
        headers.insert("Attesta-Signature", URL_SAFE_NO_PAD.encode(signature));
        Ok(Signed { id, subject, headers, body })
    }

    /// Publishes the command, and waits until it is accepted.
    pub async fn send(&self, Signed { id, subject, headers, body }: Signed) -> Result<()> {
        let result = self.expect(format!("attesta.result.default.{id}"));
        self.nats.publish_with_headers(subject, headers, body.into()).await?;
        let result: Value = serde_json::from_slice(&result.await?.payload)?;
        ensure!(result["status"] == "accepted", "{result}");
        Ok(())
    }

    /// The assessment's next draft, as its event arrives through the relay.
    pub fn next_draft(&self, assessment: Uuid) -> impl Future<Output = Result<Message>> + use<> {
        self.expect(format!("attesta.events.default.{assessment}.draft_proposed"))
    }

    fn expect(&self, subject: String) -> impl Future<Output = Result<Message>> + use<> {
        let (sender, message) = oneshot::channel();
        self.waiting.lock().expect("a lock").insert(subject.clone(), sender);
        async move {
            let message = tokio::time::timeout(Duration::from_secs(120), message).await;
            Ok(message.with_context(|| format!("nothing came on {subject}"))??)
        }
    }
}
