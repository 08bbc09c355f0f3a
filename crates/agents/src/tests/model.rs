//! A scripted model's server, and a ledger in memory.

use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use attesta_domain::Hash;
use serde_json::{Value, json};

use crate::{
    Exchange, Judge, Ledger, LedgerError, ModelSettings, Reply, SettingsError, Transport,
    TransportError,
};

pub type Response = Result<Reply, TransportError>;
/// Takes the question, and the number of requests before it.
type Script = Box<dyn Fn(&Value, usize) -> Response + Send + Sync>;

#[derive(Clone)]
pub struct Sent {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Value,
}

pub struct Server {
    script: Script,
    sent: Mutex<Vec<Sent>>,
    pub exchanges: Mutex<Vec<Exchange>>,
}

pub fn settings(variables: &[(&str, &str)]) -> Result<Option<ModelSettings>, SettingsError> {
    ModelSettings::from_variables(|name| {
        let suffix = name.strip_prefix("ATTESTA_MODEL")?;
        variables.iter().rfind(|(key, _)| *key == suffix).map(|(_, value)| value.to_string())
    })
}

impl Server {
    pub fn new(script: impl Fn(&Value, usize) -> Response + Send + Sync + 'static) -> Arc<Self> {
        let (sent, exchanges) = Default::default();
        Arc::new(Self { script: Box::new(script), sent, exchanges })
    }

    pub fn judge(self: &Arc<Self>, variables: &[(&str, &str)]) -> Judge {
        let variables = [&[("", "small"), ("_URL", "http://model.test")], variables].concat();
        let settings = settings(&variables).unwrap().unwrap();
        Judge::new(settings, self.clone(), self.clone(), "Judge the control.".into())
    }

    pub fn sent(&self) -> Vec<Sent> {
        self.sent.lock().unwrap().clone()
    }

    pub fn asked(&self) -> Vec<String> {
        let control = |sent: &Sent| question(&sent.body)["control"].as_str().unwrap().to_owned();
        self.sent().iter().map(control).collect()
    }
}

pub fn question(body: &Value) -> Value {
    let message = body["messages"].as_array().unwrap().last().unwrap();
    serde_json::from_str(message["content"].as_str().unwrap()).unwrap()
}

#[async_trait]
impl Transport for Server {
    async fn post_json(
        &self,
        url: &str,
        headers: &[(&'static str, String)],
        body: &Value,
    ) -> Response {
        let earlier = self.sent().len();
        let sent = Sent { url: url.into(), headers: headers.into(), body: body.clone() };
        self.sent.lock().unwrap().push(sent);
        tokio::task::yield_now().await;
        (self.script)(&question(body), earlier)
    }
}

#[async_trait]
impl Ledger for Server {
    async fn answer(&self, hash: Hash) -> Result<Option<String>, LedgerError> {
        let exchanges = self.exchanges.lock().unwrap();
        Ok(exchanges.iter().find(|it| it.request_hash == hash).and_then(|it| it.answer.clone()))
    }

    async fn record(&self, exchange: Exchange) -> Result<(), LedgerError> {
        let mut exchanges = self.exchanges.lock().unwrap();
        exchanges.retain(|it| it.request_hash != exchange.request_hash);
        exchanges.push(exchange);
        Ok(())
    }

    async fn tokens_spent(&self) -> Result<u64, LedgerError> {
        Ok(self.exchanges.lock().unwrap().iter().map(|it| it.input_tokens + it.output_tokens).sum())
    }
}

pub fn reply(status: u16, body: Value) -> Response {
    Ok(Reply { status, headers: vec![("Retry-After".into(), "0".into())], body: body.to_string() })
}

pub fn choice(message: Value, finish_reason: &str) -> Response {
    let usage = json!({ "prompt_tokens": 300, "completion_tokens": 100, "total_tokens": 400 });
    let choice = json!({ "message": message, "finish_reason": finish_reason });
    reply(200, json!({ "choices": [choice], "usage": usage }))
}

pub fn says(proposal: Value) -> Response {
    choice(json!({ "content": proposal.to_string(), "refusal": null }), "stop")
}

/// A sound judgement, which quotes the first passage.
pub fn judgement(question: &Value, status: &str) -> Value {
    let stance = if status == "not_met" { "against" } else { "supports" };
    json!({
        "control": question["control"],
        "quotes": [{ "passage": 1, "points": [], "stance": stance }],
        "rationale": "The passage says so",
        "remediation": "Extend it to contractors",
        "status": status,
    })
}

pub fn met(question: &Value) -> Response {
    says(judgement(question, "met"))
}
