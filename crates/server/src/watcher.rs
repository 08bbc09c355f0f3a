//! One look at the database for all of a process's event streams, which wakes those concerned.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use attesta_domain::{AssessmentId, Hash, Tenant, chain::stream_id, directory::Directory};
use attesta_engine::{Consumer, Result, Store};
use chrono::Utc;
use futures::{FutureExt, future::select_all};
use tokio::{
    sync::{Notify, watch},
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

/// Other processes' commits, and the end of a session, give no hint.
const POLL: Duration = Duration::from_millis(400);
/// A busy process appends all the time.
const REST: Duration = Duration::from_millis(50);

#[derive(PartialEq, Eq, Hash)]
enum Topic {
    Stream(String),
    Pass(Hash),
}

#[derive(Default)]
pub(crate) struct Watcher {
    topics: Mutex<HashMap<Topic, watch::Sender<()>>>,
    wanted: Notify,
}

/// Hears of whatever happens after it was made, and now and then of nothing.
pub(crate) struct Subscription(Vec<watch::Receiver<()>>);

impl Subscription {
    pub async fn changed(&mut self) {
        // A topic stays for as long as anybody listens, so none can be closed.
        let _ = select_all(self.0.iter_mut().map(|topic| topic.changed().boxed())).await;
        self.0.iter_mut().for_each(watch::Receiver::mark_unchanged);
    }
}

impl Watcher {
    pub fn start(store: Store, stop: CancellationToken) -> Arc<Self> {
        let watcher = Arc::<Self>::default();
        let watching = watcher.clone();
        tokio::spawn(async move { stop.run_until_cancelled(watching.watch(store)).await });
        watcher
    }

    /// To the assessment's events, to changes of the tenant's principals, and to the end of `pass`.
    pub fn subscribe(&self, tenant: &Tenant, id: AssessmentId, pass: Option<Hash>) -> Subscription {
        let streams = [stream_id(tenant, id), stream_id(tenant, Directory::ID)].map(Topic::Stream);
        let mut topics = self.topics();
        let wanted = streams.into_iter().chain(pass.map(Topic::Pass));
        let receivers = wanted.map(|it| topics.entry(it).or_default().subscribe()).collect();
        self.wanted.notify_one();
        Subscription(receivers)
    }

    async fn watch(&self, store: Store) {
        let (mut appended, mut position) = (store.appended(), None);
        loop {
            self.topics().retain(|_, topic| !topic.is_closed());
            if self.topics().is_empty() {
                position = None;
                self.wanted.notified().await;
                continue;
            }
            appended.mark_unchanged();
            position = self.look(&store, position).await.ok();
            if position.is_none() {
                // No stream may outlive its credential unseen, so each must now look for itself.
                self.wake(|_| true);
            }
            sleep(REST).await;
            // Whether it was woken or its time ran out, it looks again.
            let _ = timeout(POLL, appended.changed()).await;
        }
    }

    /// Gives the position up to which everybody has been told.
    async fn look(&self, store: &Store, told: Option<u64>) -> Result<u64> {
        self.wake_the_signed_out(store).await?;
        let (last, _) = store.sequence(Consumer::Projections).await?;
        // At the start, and when the database has gone back, anything may have happened.
        let Some(mut told) = told.filter(|told| *told <= last) else {
            self.wake(|_| true);
            return Ok(last);
        };
        while told < last {
            let (spans, reached) = store.spans_after(told).await?;
            let topics = self.topics();
            let concerned =
                spans.into_iter().filter_map(|it| topics.get(&Topic::Stream(it.stream)));
            concerned.for_each(|topic| topic.send_replace(()));
            if reached == std::mem::replace(&mut told, reached) {
                break;
            }
        }
        Ok(told)
    }

    async fn wake_the_signed_out(&self, store: &Store) -> Result<()> {
        let pass = |topic: &Topic| if let Topic::Pass(pass) = topic { Some(*pass) } else { None };
        let passes: Vec<_> = self.topics().keys().filter_map(pass).collect();
        if !passes.is_empty() {
            let live = HashSet::<_>::from_iter(store.live_passes(&passes, Utc::now()).await?);
            let ended: HashSet<_> = passes.into_iter().filter(|it| !live.contains(it)).collect();
            self.wake(|topic| pass(topic).is_some_and(|it| ended.contains(&it)));
        }
        Ok(())
    }

    fn wake(&self, is_concerned: impl Fn(&Topic) -> bool) {
        let topics = self.topics();
        topics.iter().filter(|(it, _)| is_concerned(it)).for_each(|(_, it)| it.send_replace(()));
    }

    fn topics(&self) -> MutexGuard<'_, HashMap<Topic, watch::Sender<()>>> {
        self.topics.lock().expect("nothing panics under this lock")
    }
}
