//! Attesta's tool policy: roles, limits, redaction and the network allowlist.
//!
//! What is not granted is refused. The one rule that no file can change is that agents never
//! approve.

mod address;
mod agents;
mod bundle;
mod client;
mod denial;
mod http_tools;
mod limits;
mod live;
mod matrix;
mod network;
mod policy;
mod prompts;
mod redaction;
mod rollout;
#[cfg(test)]
mod tests;
mod yaml;

pub use agents::AgentContract;
pub use bundle::{PolicyError, config_text};
pub use client::{Fetched, GuardedClient, HttpError};
pub use denial::Denial;
pub use http_tools::{HttpAction, HttpRequest, HttpTool};
pub use limits::Limits;
pub use live::LivePolicy;
pub use policy::{Explanation, Policy};
pub use prompts::Prompt;
pub use redaction::{MASK, TableRow, redact, redact_json, redact_table};

/// The name under which the policy governs adding a document by its URL.
pub const DOCUMENT_FETCH: &str = "document_fetch";

/// Whether `text` is short and plain enough to be an id, which events keep for ever.
pub fn is_plain_id(text: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.:".contains(&byte);
    (1..=64).contains(&text.len()) && text.bytes().all(plain)
}
