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
use tokio::time::sleep;

use super::{sign_in, visitor::Opened};
use crate::{Site, watcher::Subscription};

/// A run's start and its tool calls are not the assessment's events, so while one is open the page
/// is told to look again this often.
const RUN_TICK: Duration = Duration::from_secs(1);
/// Each look costs queries, and a busy assessment moves all the time.
const REST: Duration = Duration::from_millis(150);

pub(super) async fn changes(State(site): State<Site>, opened: Opened) -> impl IntoResponse {
    let (pass, id, stop) = (opened.visitor.pass, opened.view.id, site.stop.clone());
    let news = site.watcher.subscribe(opened.visitor.session.tenant(), id, Some(pass));
    let listener = Listener { site, pass, id, news, told: None, has_open_runs: false };
    let heads = stream::unfold(listener, async |mut listener| {
        let event = Event::default().data(listener.next_head().await?.to_string());
        Some((Ok::<_, Infallible>(event), listener))
    });
    let events = Sse::new(heads.take_until(stop.cancelled_owned())).keep_alive(KeepAlive::new());
    ([("x-accel-buffering", "no")], events)
}

struct Listener {
    site: Site,
    pass: Hash,
    id: AssessmentId,
    news: Subscription,
    told: Option<u64>,
    has_open_runs: bool,
}

impl Listener {
    /// Nothing once the session has ended or the store has failed. The browser then asks again.
    async fn next_head(&mut self) -> Option<u64> {
        loop {
            if self.told.is_some() {
                tokio::select! {
                    () = self.news.changed() => sleep(REST).await,
                    () = sleep(RUN_TICK), if self.has_open_runs => return self.told,
                }
            }
            let redeemed = sign_in::redeem(&self.site.engine, PassKind::Session, self.pass).await;
            let view = redeemed.ok()??.1.view(self.id).await.ok()?;
            self.has_open_runs = !view.open_runs.is_empty();
            if self.told.replace(view.head().sequence) != self.told {
                return self.told;
            }
        }
    }
}
