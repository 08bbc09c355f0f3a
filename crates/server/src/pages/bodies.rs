//! What the pages are sent, with its faults put as a reviewer would put them.

use attesta_reading::Contents;
use axum::{
    Form,
    body::Body,
    extract::{FromRequest, Request},
};
use serde::de::DeserializeOwned;

use super::{
    failure::{Answer, Failure},
    wording::UNREADABLE,
};
use crate::edge::{JsonBody, MIB, SMALL_BYTES, Shape, Transfer, no_disk};

pub(super) async fn parse<T: DeserializeOwned + Send + 'static>(body: JsonBody) -> Answer<T> {
    let parsed = body.parse_with(|text| serde_json::from_str(text).ok()).await?;
    parsed.ok_or_else(|| Failure::invalid(UNREADABLE))
}

pub(super) async fn file(transfer: &Transfer, body: Body, max_bytes: usize) -> Answer<Contents> {
    transfer.receive(body, max_bytes).await.map_err(|error| match error.code() {
        "BODY_TOO_LARGE" => too_large(&format!("is over {} MiB", max_bytes / MIB)),
        _ => error.into(),
    })
}

pub(super) async fn workbook(transfer: &Transfer, body: Body, max_bytes: usize) -> Answer<Vec<u8>> {
    Ok(transfer.load_workbook(file(transfer, body, max_bytes).await?).await?)
}

/// A file that would be parsed as JSON is held to the limits of any JSON body. It may block.
pub(super) fn require_modest_json(bytes: &[u8]) -> Answer<()> {
    let ((text, ..), mut shape) = (encoding_rs::UTF_8.decode(bytes), Shape::default());
    if text.trim_start().starts_with(['[', '{']) {
        shape.measure(&text);
    }
    shape.excess().map_or(Ok(()), |excess| Err(too_large(&format!("has {excess}"))))
}

fn too_large(fault: &str) -> Failure {
    Failure::refused("TOO_LARGE", format!("the file {fault}; split it or leave it out"))
}

/// A form that anybody may send, and that therefore never reaches the disk.
pub(super) struct SmallForm<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for SmallForm<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Answer<Self> {
        let (head, body) = request.into_parts();
        let contents = Transfer::of(&head.extensions).receive(body, SMALL_BYTES).await?;
        let body = contents.bytes().map_err(no_disk)?.into_owned().into();
        let form = Form::from_request(Request::from_parts(head, body), state).await;
        form.map(|Form(form)| Self(form)).map_err(|_| Failure::invalid(UNREADABLE))
    }
}
