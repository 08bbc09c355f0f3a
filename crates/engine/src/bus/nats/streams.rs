//! The three streams. One that exists is left as it is, so an operator may change its limits.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::MutexGuard,
    time::{Duration, Instant},
};

use async_nats::jetstream::{
    consumer::pull,
    stream::{Config, DiscardPolicy, RetentionPolicy},
};
use attesta_domain::Tenant;
use futures::TryStreamExt;

use super::{Nats, unavailable};
use crate::Result;

pub const COMMANDS: &str = "ATTESTA_COMMANDS";
pub const TASKS: &str = "ATTESTA_TASKS";
pub const EVENTS: &str = "ATTESTA_EVENTS";
pub const COMMANDS_BYTES: u64 = 1 << 30;
pub const EVENTS_BYTES: u64 = 1 << 30;

/// The event stream that this process knows of.
#[derive(Default)]
pub struct Target {
    /// Differs each time that the stream is made.
    pub generation: Option<String>,
    /// The tenants that have their consumer on it.
    pub served: HashSet<Tenant>,
    /// When each stream was last refused a third replica.
    pub(super) not_grown: HashMap<String, Instant>,
}

fn commands() -> Config {
    Config {
        name: COMMANDS.into(),
        subjects: vec!["attesta.cmd.*.*".into()],
        retention: RetentionPolicy::WorkQueue,
        max_bytes: COMMANDS_BYTES as i64,
        discard: DiscardPolicy::New,
        // The least there is. A command sent again must get through, to be answered again.
        duplicate_window: Duration::from_millis(100),
        ..Default::default()
    }
}

/// The sweeper offers a run again for as long as it waits, so old tasks can go.
fn tasks() -> Config {
    Config {
        name: TASKS.into(),
        subjects: vec!["attesta.task.*".into()],
        retention: RetentionPolicy::WorkQueue,
        max_age: Duration::from_secs(86_400),
        max_messages_per_subject: 50_000,
        max_message_size: 1024,
        duplicate_window: Duration::from_secs(5),
        ..Default::default()
    }
}

fn events() -> Config {
    Config {
        name: EVENTS.into(),
        description: Some(format!("Generation {}", uuid::Uuid::new_v4().simple())),
        subjects: vec!["attesta.events.*.*.*".into()],
        max_age: Duration::from_secs(30 * 86_400),
        max_bytes: EVENTS_BYTES as i64,
        duplicate_window: Duration::from_secs(60),
        ..Default::default()
    }
}

impl Nats {
    pub fn target(&self) -> MutexGuard<'_, Target> {
        self.target.lock().expect("nothing panics under this lock")
    }

    pub async fn make_queues(&self) -> Result<()> {
        tokio::try_join!(self.make(commands()), self.make(tasks())).map(drop)
    }

    /// Makes the stream if it is missing, and gives its generation.
    pub async fn make_event_stream(&self) -> Result<String> {
        Ok(self.make(events()).await?.description.unwrap_or_default())
    }

    /// Makes the durable consumer through which a tenant reads its own events and no others.
    pub async fn serve_events_to(&self, tenant: &Tenant) -> Result<()> {
        let config = pull::Config {
            durable_name: Some(tenant.to_string()),
            filter_subject: format!("attesta.events.{tenant}.*.*"),
            ..Default::default()
        };
        let stream = self.jetstream().await?.get_stream_no_info(EVENTS).await;
        let stream = stream.map_err(unavailable)?;
        stream.get_or_create_consumer(tenant.as_str(), config).await.map_err(unavailable)?;
        self.target().served.insert(tenant.clone());
        Ok(())
    }

    /// The tenants, as their subjects spell them, that have messages in a work queue.
    pub async fn tenants_in(&self, stream: &str) -> Result<BTreeSet<String>> {
        let stream = self.jetstream().await?.get_stream_no_info(stream).await;
        let subjects = stream.map_err(unavailable)?.info_with_subjects(">").await;
        let tenant_of = |(subject, _): (String, _)| {
            std::future::ready(Ok(subject.split('.').nth(2).map(String::from)))
        };
        let tenants = subjects.map_err(unavailable)?.try_filter_map(tenant_of);
        tenants.try_collect().await.map_err(unavailable)
    }

    pub async fn depth(&self, stream: &str) -> Result<u64> {
        let stream = self.jetstream().await?.get_stream(stream).await.map_err(unavailable)?;
        Ok(stream.cached_info().state.messages)
    }
}
