//! What a handler takes from a request, within stated limits.

use std::marker::PhantomData;

use attesta_engine::{Error, Paging, Result};
use axum::{
    body::Body,
    http::{header, request::Parts},
};
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};

use super::openapi::Operation;
use crate::edge::{JsonBody, MIB, Transfer};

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
    async fn take(head: &Parts, body: Body) -> Result<Self> {
        Unparsed::<T, MAX_MIB>::take(head, body).await?.parse().await.map(Self)
    }

    fn describe(operation: &mut Operation) {
        Unparsed::<T, MAX_MIB>::describe(operation);
    }
}

/// For a handler that has more to check before the body is worth parsing.
pub struct Unparsed<T, const MAX_MIB: usize>(pub JsonBody, PhantomData<fn() -> T>);

impl<T: DeserializeOwned + Send + 'static, const MAX_MIB: usize> Unparsed<T, MAX_MIB> {
    pub async fn parse(self) -> Result<T> {
        self.0.parse_with(parse).await?
    }
}

impl<T: JsonSchema + 'static, const MAX_MIB: usize> Input for Unparsed<T, MAX_MIB> {
    async fn take(head: &Parts, body: Body) -> Result<Self> {
        let body = Transfer::of(&head.extensions).receive_json(body, MAX_MIB * MIB).await?;
        Ok(Self(body, PhantomData))
    }

    fn describe(operation: &mut Operation) {
        let schema = operation.schema::<T>();
        operation.body("application/json", schema, MAX_MIB);
    }
}

/// What the query says of a file, and the file as the whole body, which has yet to be received.
pub struct Upload<T>(pub T, pub Body);

pub const MAX_UPLOAD_BYTES: usize = attesta_reading::MAX_FILE_BYTES as usize;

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
        Ok(Self(about, body))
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

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    if has_nul(text) {
        return Err(malformed("the body holds a NUL character; take it out, or send base64"));
    }
    serde_json::from_str(text).map_err(|error| {
        if !error.is_data() {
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
