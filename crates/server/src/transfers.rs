//! Files are held in memory on their way in and out, so they take turns within one budget.

use std::{convert::Infallible, sync::Arc, time::Duration};

use attesta_engine::Error;
use attesta_reading::MAX_FILE_BYTES;
use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{MatchedPath, Request, State},
    http::{Method, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures::StreamExt;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc},
    time::timeout,
};

use crate::{
    api::{self, LONGEST_SILENCE, MIB, Problem, trace_id},
    pages::Failure,
};

const BUDGET_MIB: usize = 512;
const LARGEST_FILE_MIB: u32 = (MAX_FILE_BYTES >> 20) as u32;
/// Its size is known only once it has been made.
const DOWNLOAD_MIB: u32 = 128;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const PIECE_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Budget(Arc<Semaphore>);

impl Default for Budget {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(BUDGET_MIB)))
    }
}

pub async fn take_turn(State(budget): State<Budget>, request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().map_or("", MatchedPath::as_str);
    let (mib, is_api) = (share(route, &request), route.starts_with(api::PREFIX));
    if mib == 0 {
        return next.run(request).await;
    }
    let Ok(Ok(turn)) = timeout(LONGEST_WAIT, budget.0.acquire_many_owned(mib)).await else {
        let message = "the server is busy with other uploads and downloads; try again shortly";
        let busy = Error::refused("CONCURRENCY_LIMIT_EXCEEDED", message);
        return match is_api {
            true => Problem::new(&busy, trace_id(request.headers())).into_response(),
            false => Failure::from(busy).into_response(),
        };
    };
    hand_over(next.run(request).await, turn)
}

/// In MiB. Only routes that check the credential before they read the body have a share, so that
/// a stranger cannot hold one.
fn share(route: &str, request: &Request) -> u32 {
    let is_any = |ends: &[&str]| ends.iter().any(|end| route.ends_with(end));
    let declared = request.body().size_hint().exact();
    let declared = declared.map(|bytes| (bytes.min(MAX_FILE_BYTES) / MIB as u64) as u32);
    match *request.method() {
        Method::GET | Method::HEAD if is_any(&["/bundle", "/original", "/{format}"]) => {
            DOWNLOAD_MIB
        }
        Method::POST if is_any(&["/uploads"]) && names_a_zip(request) => LARGEST_FILE_MIB,
        Method::POST if is_any(&["/uploads", "/edits", "/catalogs"]) => {
            declared.unwrap_or(LARGEST_FILE_MIB).max(1)
        }
        Method::POST if route.starts_with(api::PREFIX) => declared.unwrap_or(0),
        _ => 0,
    }
}

/// However small an archive is, a file in it may be of the largest size.
fn names_a_zip(request: &Request) -> bool {
    let query = request.uri().query().map(str::as_bytes);
    let name = request.headers().get("attesta-name").map(|name| name.as_bytes());
    let mut pairs = query.into_iter().chain(name).flat_map(url::form_urlencoded::parse);
    pairs.any(|(key, value)| (key + value).trim_end().to_lowercase().ends_with(".zip"))
}

/// Keeps the turn until the client has the answer, or has stopped taking it.
fn hand_over(response: Response, turn: OwnedSemaphorePermit) -> Response {
    let Some(length) = response.body().size_hint().exact().filter(|it| *it > PIECE_BYTES as u64)
    else {
        return response;
    };
    let ((mut head, body), (sender, mut pieces)) = (response.into_parts(), mpsc::channel(1));
    // With its length stated, an answer that breaks off cannot pass for a whole one.
    head.headers.insert(header::CONTENT_LENGTH, length.into());
    tokio::spawn(async move {
        let (mut chunks, _turn) = (body.into_data_stream(), turn);
        while let Some(Ok(chunk)) = chunks.next().await {
            // Copies, since a slice would keep the whole file in memory for a stalled client.
            for piece in chunk.chunks(PIECE_BYTES).map(Bytes::copy_from_slice) {
                if sender.send_timeout(Ok::<_, Infallible>(piece), LONGEST_SILENCE).await.is_err() {
                    return;
                }
            }
        }
    });
    let pieces = futures::stream::poll_fn(move |task| pieces.poll_recv(task));
    Response::from_parts(head, Body::from_stream(pieces))
}
