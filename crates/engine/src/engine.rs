//! What the parts of one process share.

use std::{path::Path, sync::Arc};

use attesta_domain::{CommandId, TraceId, actor::Actor, chain::Stamp};
use attesta_governance::{LivePolicy, config_text};
use attesta_knowledge::Finder;
use attesta_store::{Store, Unused};
use attesta_tools::Gateway;
use chrono::{DateTime, SubsecRound, TimeDelta, Utc};

use crate::{
    Result, Search, Settings, bus::Bus, catalogs::Catalogs, cluster::Counters, feed::Pulses,
    principals::Directories, runs::Shift, storage::open_store, view::Memory,
};

/// Cheap to clone.
#[derive(Clone)]
pub struct Engine(Arc<Parts>);

pub struct Parts {
    pub settings: Settings,
    pub store: Store,
    pub policy: Arc<LivePolicy>,
    pub gateway: Gateway,
    pub(crate) bus: Bus,
    pub finder: Arc<Finder>,
    pub(crate) catalogs: Catalogs,
    pub(crate) memory: Memory,
    pub(crate) shift: Shift,
    pub(crate) counters: Counters,
    pub(crate) directories: Directories,
    pub(crate) pulses: Pulses,
}

impl Parts {
    /// Drops all that is remembered of a database that may have lost it.
    fn forget(&self) {
        self.memory.forget();
        self.catalogs.forget();
        if let Some(nats) = self.bus.nats() {
            nats.target().generation = None;
        }
    }
}

impl std::ops::Deref for Engine {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Engine {
    pub async fn open(settings: Settings) -> Result<Self> {
        let policy = match settings.config.as_deref() {
            config if settings.needs_policy => LivePolicy::new(config)?,
            config => LivePolicy::or_closed(config),
        };
        let store = open_store(&settings).await?;
        // A command that was interrupted leaves its files behind, and here no server may ever tidy.
        if settings.database_url.is_none()
            && let Err(error) =
                store.discard_uploads(Unused::Before(now() - TimeDelta::days(1))).await
        {
            tracing::warn!(%error, "cannot delete the uploads that nothing added");
        }
        let finder = match settings.search.clone() {
            Search::Keywords => Finder::keywords(),
            Search::Hybrid { models, download } => {
                let announce = settings.announce.clone();
                Finder::new(attesta_knowledge::Settings { models, download, announce })
            }
        };
        let parts = Arc::new(Parts {
            store,
            gateway: Gateway::new(policy.clone()),
            policy,
            bus: Bus::new(&settings),
            finder: Arc::new(finder),
            catalogs: Catalogs::default(),
            memory: Memory::default(),
            shift: Shift::default(),
            counters: Counters::default(),
            directories: Directories::default(),
            pulses: Pulses::default(),
            settings,
        });
        let shared = Arc::downgrade(&parts);
        parts.store.between_eras(move || shared.upgrade().iter().for_each(|it| it.forget()));
        Ok(Self(parts))
    }

    pub async fn close(&self) {
        if let Some(nats) = self.bus.nats() {
            nats.flush().await;
        }
        self.store.close().await;
    }

    /// The text of one of the operator's files, if they have that one.
    pub(crate) fn config_file(&self, name: impl AsRef<Path>) -> Result<Option<String>> {
        let Some(config) = &self.settings.config else { return Ok(None) };
        Ok(config_text(config, name.as_ref())?)
    }
}

/// The server's time, to the millisecond that events keep.
pub(crate) fn now() -> DateTime<Utc> {
    Utc::now().trunc_subsecs(3)
}

/// The stamp of a command that has no id from a client.
pub(crate) fn stamp(actor: Actor, trace_id: TraceId) -> Stamp {
    Stamp { actor, at: now(), command_id: CommandId(uuid::Uuid::new_v4()), trace_id }
}

/// Runs work that would hold up other tasks on a thread of its own.
pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(value) => value,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        // The runtime is shutting down, and drops this task next.
        Err(_) => std::future::pending().await,
    }
}
