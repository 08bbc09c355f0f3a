//! An assessment's events as server-sent events, each under its sequence.

use attesta_domain::{assessment::Assessment, chain::Record};
use attesta_engine::Result;
use axum::{
    body::Body,
    http::{StatusCode, request::Parts},
    response::{
        IntoResponse, Response,
        sse::{Event, KeepAlive, Sse},
    },
};
use futures::{StreamExt, stream, stream::BoxStream};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{
    access::session_of,
    input::{Input, Query, misfit},
    openapi::Operation,
    output::Output,
    route::Call,
};
use crate::watcher::Subscription;

const LAST_EVENT_ID: &str = "Last-Event-ID";
const BATCH: u64 = 500;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resume {
    /// The sequence of the last event that you have. `Last-Event-ID` overrides it.
    #[serde(default)]
    after: u64,
}

impl Input for Resume {
    async fn take(head: &Parts, body: Body) -> Result<Self> {
        let Some(id) = head.headers.get(LAST_EVENT_ID) else {
            return Ok(Query::take(head, body).await?.0);
        };
        let after = id.to_str().ok().and_then(|id| id.parse().ok());
        Ok(Self { after: after.ok_or(misfit("`Last-Event-ID` is an event's sequence"))? })
    }

    fn describe(operation: &mut Operation) {
        operation.query::<Self>();
        operation.header(LAST_EVENT_ID, json!({ "type": "integer", "minimum": 0 }));
    }
}

pub struct Events(BoxStream<'static, Result<Event, axum::Error>>);

impl Output for Events {
    fn respond(self) -> Response {
        let unbuffered = [("x-accel-buffering", "no")];
        (unbuffered, Sse::new(self.0).keep_alive(KeepAlive::default())).into_response()
    }

    fn describe(operation: &mut Operation) {
        operation.answer(StatusCode::OK, "text/event-stream", json!({ "type": "string" }));
    }
}

pub async fn events(call: Call, Resume { after }: Resume) -> Result<Events> {
    let id = call.view().await?.id;
    let stopped = call.api.site.stop.clone().cancelled_owned();
    let news = call.api.site.watcher.subscribe(call.caller.tenant(), id, None);
    let listener = Listener { call, news, after };
    // After an error the client connects again, and is either told why or carries on.
    let batches = stream::unfold(listener, async |mut listener| {
        Some((stream::iter(listener.next().await.ok()?), listener))
    });
    let events = batches.flatten().map(|record| {
        Event::default().id(record.sequence.to_string()).event(&record.event_type).json_data(record)
    });
    Ok(Events(events.take_until(stopped).boxed()))
}

struct Listener {
    call: Call,
    news: Subscription,
    after: u64,
}

impl Listener {
    async fn next(&mut self) -> Result<Vec<Record>> {
        let Self { call, news, after } = self;
        loop {
            call.caller = session_of(call.engine(), &call.head.headers).await?;
            let view = call.view().await?;
            if view.head().sequence > *after {
                let (store, tenant) = (&call.engine().store, call.caller.tenant());
                let records = store.records::<Assessment>(tenant, view.id, *after, BATCH).await?;
                if let Some(last) = records.last() {
                    *after = last.sequence;
                    return Ok(records);
                }
            }
            news.changed().await;
        }
    }
}
