//! Errors as RFC 9457 problems.

use attesta_domain::{Refusal, TraceId, effect::Effect};
use attesta_engine::Error;
use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use schemars::JsonSchema;
use serde::Serialize;

pub const MEDIA_TYPE: &str = "application/problem+json";
/// Enough to name each faulty row of a batch.
const LONGEST_DETAIL: usize = 8000;

#[derive(Serialize, JsonSchema)]
pub struct Problem {
    /// Always `about:blank`: tell problems apart by `code`.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause, and the way on.
    detail: String,
    /// Stable, such as `TOOL_NOT_ALLOWED`.
    code: String,
    trace_id: TraceId,
    /// For a command: the rows or approvals that stood in its way.
    #[serde(flatten)]
    effect: Box<Effect>,
}

pub fn not_found(what: &'static str) -> Error {
    Refusal::NotFound(what).into()
}

impl Problem {
    pub fn new(error: &Error, trace_id: TraceId) -> Self {
        let (code, status) = (error.code(), status_of(error.code()));
        let detail = if let Error::Refused { message, .. } = error {
            message.chars().take(LONGEST_DETAIL).collect()
        } else {
            // The cause may name hosts and paths, which are for the operator alone.
            tracing::error!(%trace_id, %error, "a request failed");
            let way_on = if error.is_transient() { "try again" } else { "tell the operator" };
            format!("the server's log has the cause under this trace id; {way_on}")
        };
        let title = status.canonical_reason().unwrap_or_default();
        let (status, code) = (status.as_u16(), code.into());
        let effect = match error {
            Error::Refused { effect, .. } => effect.clone(),
            _ => Box::default(),
        };
        Self { r#type: "about:blank", title, status, detail, code, trace_id, effect }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = status_of(&self.code);
        let mut response =
            (status, [(header::CONTENT_TYPE, MEDIA_TYPE)], axum::Json(self)).into_response();
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some((header::RETRY_AFTER, "1"))
            }
            _ => None,
        };
        let advice = advice.map(|(name, value)| (name, HeaderValue::from_static(value)));
        response.headers_mut().extend(advice);
        response
    }
}

fn status_of(code: &str) -> StatusCode {
    match code {
        "MALFORMED_REQUEST" | "TOOL_INPUT_INVALID" => StatusCode::BAD_REQUEST,
        "UNAUTHENTICATED" => StatusCode::UNAUTHORIZED,
        "ROLE_REQUIRED"
        | "PERSON_REQUIRED"
        | "SIGNATURE_REQUIRED"
        | "EDITOR_MAY_NOT_APPROVE"
        | "APPROVAL_REQUIRED"
        | "TOOL_NOT_ALLOWED"
        | "TENANT_CONTEXT_MISMATCH"
        | "URL_NOT_ALLOWED" => StatusCode::FORBIDDEN,
        "NOT_FOUND" | "NO_DRAFT" => StatusCode::NOT_FOUND,
        "METHOD_NOT_ALLOWED" => StatusCode::METHOD_NOT_ALLOWED,
        "REQUEST_TIMEOUT" => StatusCode::REQUEST_TIMEOUT,
        "BODY_TOO_LARGE" | "INPUT_TOO_LARGE" => StatusCode::PAYLOAD_TOO_LARGE,
        "GUARDRAIL_VIOLATION" | "OUTPUT_TOO_LARGE" | "FETCH_FAILED" => {
            StatusCode::UNPROCESSABLE_ENTITY
        }
        "RATE_LIMIT_EXCEEDED" | "CONCURRENCY_LIMIT_EXCEEDED" => StatusCode::TOO_MANY_REQUESTS,
        "INTERNAL" => StatusCode::INTERNAL_SERVER_ERROR,
        "TOOL_FAILED" => StatusCode::BAD_GATEWAY,
        "UNAVAILABLE" => StatusCode::SERVICE_UNAVAILABLE,
        "TOOL_TIMEOUT" => StatusCode::GATEWAY_TIMEOUT,
        _ if code.starts_with("INVALID_") || code.starts_with("UNKNOWN_") => {
            StatusCode::UNPROCESSABLE_ENTITY
        }
        // Every other refusal says that the assessment or the run is in the wrong state for this.
        _ => StatusCode::CONFLICT,
    }
}
