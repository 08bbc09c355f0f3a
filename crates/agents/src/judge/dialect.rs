//! Which of the chat protocol's parameters a server takes. A gateway or a deployment's name can
//! hide any model, so the first guess gives way to what the server says that it refuses.

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `max_tokens`, a temperature, and a schema with bounds.
    Local,
    /// `max_completion_tokens` alone, which is all that OpenAI's reasoning models take.
    Reasoning,
    /// That, with a mark where the prefix to be cached ends.
    Marked,
    /// `max_tokens` alone.
    Plain,
}

/// A part of the request that the server would not take. It is one of our own words, since the
/// server's may echo the prompt or the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    /// As opposed to having a value that is too large, say.
    is_unsupported: bool,
}

/// A refusal of these comes under the name of `response_format`.
const BOUNDS: [&str; 2] = ["maxLength", "maxItems"];
const SENT: [&str; 9] = [
    "prompt_cache_options",
    "prompt_cache_breakpoint",
    "max_tokens",
    "max_completion_tokens",
    "temperature",
    "reasoning_effort",
    "effort",
    "response_format",
    "output_config",
];
/// Too common in prose to mean a parameter, except where the server's `param` says so.
const COMMON: [&str; 3] = ["model", "messages", "system"];
const UNSUPPORTED: [&str; 7] = [
    "unsupported",
    "not support",
    "n't support",
    "unrecognized",
    "unknown",
    "not permitted",
    "not allowed",
];

impl Parameter {
    /// Gateways fold the provider's error into a message of their own, so that is searched too.
    pub fn refused_in(reply: &str, request: &Value) -> Option<Self> {
        let parsed: Value = serde_json::from_str(reply).unwrap_or_default();
        let message = parsed["error"]["message"].as_str().unwrap_or(reply);
        let (lower, request) = (message.to_lowercase(), request.to_string());
        let was_sent = |name: &&str| request.contains(&format!("\"{name}\":"));
        let bound = BOUNDS.into_iter().filter(was_sent).find(|name| message.contains(name));
        let named = || SENT.into_iter().chain(COMMON).find(|it| parsed["error"]["param"] == *it);
        let mentioned = || {
            let places =
                SENT.into_iter().filter(was_sent).filter_map(|it| Some((lower.find(it)?, it)));
            places.min().map(|(_, name)| name)
        };
        let version = || lower.replace(' ', "-").contains("api-version").then_some("api-version");
        let name = bound.or_else(named).or_else(mentioned).or_else(version)?;
        let is_unsupported = UNSUPPORTED.iter().any(|words| reply.to_lowercase().contains(words));
        Some(Self { name, is_unsupported })
    }

    pub fn way_on(self) -> &'static str {
        match self.name {
            "reasoning_effort" | "effort" => "change or unset ATTESTA_MODEL_REASONING_EFFORT",
            "max_tokens" | "max_completion_tokens" if !self.is_unsupported => {
                "lower ATTESTA_MODEL_CONTEXT_WINDOW"
            }
            "response_format" | "output_config" => "choose a model that supports structured output",
            "api-version" => "correct it in ATTESTA_MODEL_URL",
            _ => "check ATTESTA_MODEL and ATTESTA_MODEL_PROVIDER",
        }
    }
}

impl Dialect {
    /// What to try once the server has refused this of a request in this dialect.
    pub fn without(self, refused: Parameter) -> Option<Self> {
        match (self, refused.name) {
            (Self::Marked, name) if name.starts_with("prompt_cache") => Some(Self::Reasoning),
            (Self::Local, "temperature") => Some(Self::Reasoning),
            (Self::Local, name) if BOUNDS.contains(&name) => Some(Self::Plain),
            _ if !refused.is_unsupported => None,
            (_, "max_tokens") => Some(Self::Reasoning),
            (_, "max_completion_tokens") => Some(Self::Plain),
            _ => None,
        }
    }
}
