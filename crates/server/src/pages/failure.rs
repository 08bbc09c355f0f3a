//! Why a request failed, as plain text with its stable code in a header. The script shows the text
//! beside what was typed, and the guard makes a page of it for a browser that is navigating.

use attesta_domain::Refusal;
use attesta_engine::{Error, StoreError};
use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};

use super::wording;

pub(super) const CODE: &str = "attesta-code";

pub(super) type Answer<T = Response> = Result<T, Failure>;

pub(super) struct Failure(Error);

impl Failure {
    pub fn refused(code: &str, message: impl ToString) -> Self {
        Self(Error::refused(code, message))
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self(Error::invalid(message))
    }

    pub fn not_found(what: &'static str) -> Self {
        Refusal::NotFound(what).into()
    }

    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self(Error::Setup(format!("{cause:#}")))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.into())
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(error) = self;
        let status = match error.code() {
            "UNAUTHENTICATED" | "OTHER_PERSON" => StatusCode::UNAUTHORIZED,
            "ROLE_REQUIRED" | "CROSS_ORIGIN" => StatusCode::FORBIDDEN,
            "NOT_FOUND" => StatusCode::NOT_FOUND,
            "UNKNOWN_HOST" => StatusCode::MISDIRECTED_REQUEST,
            "REQUEST_TIMEOUT" => StatusCode::REQUEST_TIMEOUT,
            "TOO_LARGE" | "BODY_TOO_LARGE" => StatusCode::PAYLOAD_TOO_LARGE,
            "CONCURRENCY_LIMIT_EXCEEDED" => StatusCode::TOO_MANY_REQUESTS,
            "UNAVAILABLE" => StatusCode::SERVICE_UNAVAILABLE,
            "INTERNAL" => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        // A fault's cause may name the operator's files or servers, so only the log has it.
        let is_damage = matches!(error, Error::Store(StoreError::Corrupt(_)));
        let message = if status.is_server_error() && !is_damage {
            tracing::error!(%error, "a page failed");
            "the server could not do this; try again, or ask its operator to look at the log".into()
        } else if is_damage {
            error.to_string()
        } else {
            wording::of(error.code(), &error.to_string())
        };
        (status, [(CODE, error.code())], message).into_response()
    }
}
