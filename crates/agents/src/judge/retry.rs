//! Sends one request, and waits out what is worth waiting for.

use std::time::Duration;

use attesta_domain::Hash;
use chrono::{DateTime, Utc};
use serde_json::Value;

use super::{Judge, ModelError, Reply, TransportError, Unanswered, dialect::Parameter, wire};

const ATTEMPTS: u32 = 6;
/// Past this the run fails as transient, so that it does not hold a worker.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// How OpenAI and vLLM, llama.cpp and Anthropic say so. No status code tells it apart.
const TOO_LONG: &[&str] = &[
    "context_length",
    "context length",
    "context size",
    "maximum model length",
    "prompt is too long",
];
/// These share their status with a rate limit or a bad request, and waiting does not end them.
const OUT_OF_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit balance",
    "credit_balance",
    "spend_limit",
    "usage_limit",
    "api usage limits",
];
const FILTERED: &[&str] = &["content_filter", "invalid_prompt"];

/// The body of a successful reply, or why this one question will get none.
pub async fn send(
    judge: &Judge,
    body: &Value,
    hash: Hash,
) -> Result<Result<String, Unanswered>, ModelError> {
    let (url, headers) = (judge.settings.endpoint(), wire::headers(&judge.settings));
    let mut attempt = 1;
    loop {
        let (error, asked) = match judge.transport.post_json(url.as_str(), &headers, body).await {
            Ok(reply) if reply.status == 200 => return Ok(Ok(reply.body)),
            Ok(reply) => match failure(&reply, body) {
                Ok(unanswered) => return Ok(Err(unanswered)),
                Err(error) => (error, retry_after(&reply)),
            },
            Err(TransportError::NotAllowed) => (ModelError::NotAllowed, None),
            Err(TransportError::Unreachable) => (ModelError::Unreachable, None),
        };
        // The hash spreads parallel requests apart, as random jitter would.
        let jitter = Duration::from_millis(hash.0[0].into());
        let wait = asked.unwrap_or(Duration::from_millis(500 << attempt));
        if !error.is_transient() || attempt == ATTEMPTS || wait > LONGEST_WAIT {
            return Err(error);
        }
        tokio::time::sleep(wait + jitter).await;
        attempt += 1;
    }
}

fn failure(reply: &Reply, request: &Value) -> Result<Unanswered, ModelError> {
    let body = reply.body.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| body.contains(phrase));
    match reply.status {
        413 => Ok(Unanswered::TooLong),
        400 | 500 if says(TOO_LONG) => Ok(Unanswered::TooLong),
        400 if says(FILTERED) => Ok(Unanswered::Refused),
        402 => Err(ModelError::OutOfCredit),
        400 | 429 if says(OUT_OF_CREDIT) => Err(ModelError::OutOfCredit),
        status @ (401 | 403) => Err(ModelError::Unauthorized(status)),
        status @ (408 | 409 | 429 | 500..) => Err(ModelError::Busy(status)),
        407 => Err(ModelError::ProxyRefused),
        status => Err(Parameter::refused_in(&reply.body, request)
            .map_or(ModelError::Rejected(status), ModelError::RefusedParameter)),
    }
}

/// `Retry-After` holds seconds or a date.
pub fn retry_after(reply: &Reply) -> Option<Duration> {
    let (_, value) =
        reply.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case("retry-after"))?;
    match value.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => (DateTime::parse_from_rfc2822(value).ok()?.to_utc() - Utc::now()).to_std().ok(),
    }
}
