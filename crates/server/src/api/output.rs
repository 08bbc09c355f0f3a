//! What a handler answers with.

use attesta_engine::Page;
use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{input::Json, openapi::Operation};

pub trait Output: Send + 'static {
    fn respond(self) -> Response;

    fn describe(operation: &mut Operation);
}

impl<T: Serialize + JsonSchema + Send + 'static> Output for Json<T> {
    fn respond(self) -> Response {
        axum::Json(self.0).into_response()
    }

    fn describe(operation: &mut Operation) {
        let schema = operation.schema::<T>();
        operation.answer(StatusCode::OK, "application/json", schema);
    }
}

pub struct Created<T>(pub T);

impl<T: Serialize + JsonSchema + Send + 'static> Output for Created<T> {
    fn respond(self) -> Response {
        (StatusCode::CREATED, axum::Json(self.0)).into_response()
    }

    fn describe(operation: &mut Operation) {
        let schema = operation.schema::<T>();
        operation.answer(StatusCode::CREATED, "application/json", schema);
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}Page")]
pub struct Paged<T> {
    items: Vec<T>,
    /// Send it as `after` for the next page. Null on the last.
    next: Option<u64>,
}

pub fn paged<T>(Page { items, next }: Page<T>) -> Json<Paged<T>> {
    Json(Paged { items, next })
}

/// A download. `name` is ours, never a user's.
pub struct Attachment {
    pub name: String,
    pub contents: Response,
}

impl Output for Attachment {
    fn respond(self) -> Response {
        let media_type = match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("json") => "application/json",
            Some("zip") => "application/zip",
            Some("xlsx") => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Some("docx") => {
                "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
            }
            _ => "application/octet-stream",
        };
        let disposition = format!("attachment; filename=\"{}\"", self.name);
        let headers =
            [(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &disposition)];
        (headers, self.contents).into_response()
    }

    fn describe(operation: &mut Operation) {
        operation.answer(StatusCode::OK, "*/*", serde_json::json!({}));
    }
}
