//! What a handler takes from a request, within stated limits.

use std::time::Duration;

use attesta_engine::{Error, Paging, Result};
use axum::{
    body::{Body, HttpBody},
    http::{header, request::Parts},
};
use futures::StreamExt;
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::timeout;

use super::openapi::Operation;

pub const MIB: usize = 1 << 20;
pub const LONGEST_SILENCE: Duration = Duration::from_secs(30);
/// Many clients read no answer before they have sent everything.
const DISCARDING_TIME: Duration = Duration::from_secs(1);

pub trait Input: Sized + Send + 'static {
    fn take(head: &Parts, body: Body) -> impl Future<Output = Result<Self>> + Send;

    fn describe(operation: &mut Operation);
}

impl Input for () {
    async fn take(_: &Parts, _: Body) -> Result<()> {
        Ok(())
    }

    fn describe(_: &mut Operation) {}
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Input for Query<T> {
    async fn take(head: &Parts, _: Body) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&head.uri);
        query.map(|query| Self(query.0)).map_err(|rejection| misfit(rejection.body_text()))
    }

    fn describe(operation: &mut Operation) {
        operation.query::<T>();
    }
}

pub struct Json<T, const MAX_MIB: usize = 1>(pub T);

impl<T, const MAX_MIB: usize> Input for Json<T, MAX_MIB>
where
    T: DeserializeOwned + JsonSchema + Send + 'static,
{
    async fn take(_: &Parts, body: Body) -> Result<Self> {
        parse(&read(body, MAX_MIB * MIB).await?).map(Self)
    }

    fn describe(operation: &mut Operation) {
        let schema = operation.schema::<T>();
        operation.body("application/json", schema, MAX_MIB);
    }
}

/// A file as the whole body, and what the query says of it.
pub struct Upload<T>(pub T, pub Vec<u8>);

const MAX_UPLOAD_BYTES: usize = attesta_reading::MAX_FILE_BYTES as usize;

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Input for Upload<T> {
    async fn take(head: &Parts, body: Body) -> Result<Self> {
        let Query(about) = Query::take(head, Body::empty()).await?;
        // The form's own lines would be stored as part of the document.
        let media_type = head.headers.get(header::CONTENT_TYPE);
        if media_type.is_some_and(|it| it.as_bytes().starts_with(b"multipart/form-data")) {
            return Err(misfit(
                "send the file itself as the body, not a form: `--data-binary @FILE`",
            ));
        }
        Ok(Self(about, read(body, MAX_UPLOAD_BYTES).await?))
    }

    fn describe(operation: &mut Operation) {
        operation.query::<T>();
        let bytes = serde_json::json!({ "type": "string", "format": "binary" });
        operation.body("application/octet-stream", bytes, MAX_UPLOAD_BYTES / MIB);
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageQuery {
    /// The `next` of the page before.
    pub after: Option<u64>,
    #[serde(default)]
    pub limit: Limit,
}

impl PageQuery {
    pub fn paging(&self) -> Paging {
        self.limit.after(self.after)
    }
}

/// How many to give: 100 when left out.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
#[schemars(inline, extend("minimum" = 1, "maximum" = MAX_LIMIT))]
pub struct Limit(u32);

const MAX_LIMIT: u32 = 1000;

impl Limit {
    pub fn get(self) -> u32 {
        self.0
    }

    pub fn after(self, after: Option<u64>) -> Paging {
        Paging { after, limit: self.0 }
    }
}

impl Default for Limit {
    fn default() -> Self {
        Self(100)
    }
}

impl TryFrom<u32> for Limit {
    type Error = String;

    fn try_from(limit: u32) -> Result<Self, String> {
        let fits = (1..=MAX_LIMIT).contains(&limit);
        fits.then_some(Self(limit)).ok_or_else(|| format!("a limit runs from 1 to {MAX_LIMIT}"))
    }
}

pub fn malformed(cause: impl ToString) -> Error {
    Error::refused("MALFORMED_REQUEST", cause)
}

pub fn misfit(cause: impl ToString) -> Error {
    Error::refused("INVALID_REQUEST", cause)
}

pub async fn read(body: Body, limit: usize) -> Result<Vec<u8>> {
    let mut fits = body.size_hint().lower() <= limit as u64;
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    let silent = |_| Error::refused("REQUEST_TIMEOUT", "the body stopped coming; send it again");
    while fits {
        let Some(chunk) = timeout(LONGEST_SILENCE, chunks.next()).await.map_err(silent)? else {
            return Ok(bytes);
        };
        let chunk = chunk.map_err(|_| malformed("the body broke off; send it again"))?;
        fits = bytes.len() + chunk.len() <= limit;
        bytes.extend_from_slice(&chunk);
    }
    drop(bytes);
    // Whether or not the rest comes in time, the answer is the same.
    let _ =
        timeout(DISCARDING_TIME, async { while let Some(Ok(_)) = chunks.next().await {} }).await;
    let message = format!("the body is over this route's limit of {} MiB; split it", limit / MIB);
    Err(Error::refused("BODY_TOO_LARGE", message))
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
    if garbled {
        return Err(malformed("the body is not UTF-8 text; send it as UTF-8"));
    }
    let text = &*text;
    if has_nul(text) {
        return Err(malformed("the body holds a NUL character; take it out, or send base64"));
    }
    serde_json::from_str(text).map_err(|error| {
        if error.to_string().starts_with("recursion limit") {
            return malformed("the body is nested more than 127 deep; flatten it");
        } else if !error.is_data() {
            return malformed(format!("the body is not JSON: {error}"));
        }
        // Tracking the path is slow, so it is done only to explain a failure.
        let again = &mut serde_json::Deserializer::from_str(text);
        let explained = serde_path_to_error::deserialize::<_, T>(again).err();
        misfit(explained.map_or(error.to_string(), |error| error.to_string()))
    })
}

/// JSON can spell NUL only as `\u0000`, with a backslash that is not itself escaped.
fn has_nul(json: &str) -> bool {
    let backslashes = |at: usize| json[..at].bytes().rev().take_while(|it| *it == b'\\').count();
    json.contains("\\u0000")
        && json.match_indices("\\u0000").any(|(at, _)| backslashes(at).is_multiple_of(2))
}
