//! What a judge needs from the engine: a way out, and a memory.

use async_trait::async_trait;
use attesta_domain::{DocumentId, Hash};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The guarded HTTP client. It redacts the body, and sets the timeout.
#[async_trait]
pub trait Transport: Send + Sync {
    /// Any HTTP status is a reply. `headers` hold the API key, so they are never logged.
    async fn post_json(
        &self,
        url: &str,
        headers: &[(&'static str, String)],
        body: &Value,
    ) -> Result<Reply, TransportError>;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransportError {
    /// Policy forbids the address.
    NotAllowed,
    /// No connection, or no answer in time.
    Unreachable,
}

/// One assessment's durable record of what was asked and paid for.
#[async_trait]
pub trait Ledger: Send + Sync {
    /// The [`Exchange::answer`] recorded under this hash, unless it has been erased.
    async fn answer(&self, request_hash: Hash) -> Result<Option<String>, LedgerError>;

    /// Called before a request leaves, with no answer, so that it is on record whatever happens
    /// next; and again with the answer, which replaces that.
    async fn record(&self, exchange: Exchange) -> Result<(), LedgerError>;

    /// Input and output tokens, over every run of the assessment.
    async fn tokens_spent(&self) -> Result<u64, LedgerError>;
}

/// It holds document text and an unsalted hash of it, so it belongs in erasable content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub request_hash: Hash,
    /// The body that was sent.
    pub request: String,
    /// The body that came back.
    pub answer: Option<String>,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// Erasing any of these must erase both bodies.
    pub documents: Vec<DocumentId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the record of the model's answers is unavailable: check the database, then retry")]
pub struct LedgerError;
