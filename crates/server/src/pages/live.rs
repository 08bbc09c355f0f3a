//! Tells an open page whenever its assessment has moved on.

use std::{convert::Infallible, time::Duration};

use attesta_domain::{AssessmentId, Hash};
use attesta_engine::sessions::PassKind;
use axum::{
    extract::State,
    response::{
        IntoResponse, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures::{StreamExt, stream};
use tokio::time::{sleep, timeout};

use super::{sign_in, visitor::Opened};
use crate::Site;

/// Other processes' events wake nobody here.
const POLL: Duration = Duration::from_secs(1);
/// A busy server appends all the time, and each look costs queries.
const REST: Duration = Duration::from_millis(150);

pub(super) async fn changes(State(site): State<Site>, opened: Opened) -> impl IntoResponse {
    let (pass, id, stop) = (opened.visitor.pass, opened.view.id, site.stop.clone());
    let heads = stream::unfold((site, None), move |(site, told)| async move {
        let sequence = next_head(&site, pass, id, told).await?;
        let event = Event::default().data(sequence.to_string());
        Some((Ok::<_, Infallible>(event), (site, Some(sequence))))
    });
    let events = Sse::new(heads.take_until(stop.cancelled_owned())).keep_alive(KeepAlive::new());
    ([("x-accel-buffering", "no")], events)
}

/// Nothing once the session has ended or the store has failed. The browser then asks again.
async fn next_head(site: &Site, pass: Hash, id: AssessmentId, told: Option<u64>) -> Option<u64> {
    let mut appended = site.engine.store.appended();
    loop {
        sleep(REST).await;
        appended.mark_unchanged();
        let (_, session) = sign_in::redeem(&site.engine, PassKind::Session, pass).await.ok()??;
        let view = session.view(id).await.ok()?;
        if told != Some(view.head().sequence) {
            return Some(view.head().sequence);
        }
        let woken = timeout(POLL, appended.changed()).await;
        // A run's start and its tool calls are not the assessment's events.
        if woken.is_err() && !view.open_runs.is_empty() {
            return told;
        }
    }
}
