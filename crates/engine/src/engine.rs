//! What the parts of one process share.

use std::{path::Path, sync::Arc};

use attesta_domain::{CommandId, TraceId, actor::Actor, chain::Stamp};
use attesta_governance::{LivePolicy, config_text};
use attesta_knowledge::Finder;
use attesta_store::{Store, StoreError, Unused};
use attesta_tools::Gateway;
use chrono::{DateTime, SubsecRound, TimeDelta, Utc};

use crate::{
    Result, Search, Settings, bus::Bus, catalogs::Catalogs, cluster::Counters,
    principals::Directories, runs::Shift, view::Memory,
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
        Ok(Self(Arc::new(Parts {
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
            settings,
        })))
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

async fn open_store(settings: &Settings) -> Result<Store> {
    let home = &settings.home;
    let (opened, way_on) = match &settings.database_url {
        Some(url) => (
            Store::postgres(url, settings.database_connections).await,
            "check that Postgres is running, and that ATTESTA_DATABASE_URL is like \
             postgres://USER:PASSWORD@HOST/NAME, for a database that this user owns and \
             nothing else uses"
                .into(),
        ),
        None => (
            async {
                make_private_folder(home)?;
                Store::sqlite(home).await
            }
            .await,
            format!(
                "make {} writable, with room on its disk, or set ATTESTA_HOME to a folder that is",
                home.display()
            ),
        ),
    };
    opened.map_err(|error| match error {
        StoreError::Unavailable(cause) => {
            StoreError::Unavailable(format!("{cause}; {way_on}")).into()
        }
        other => other.into(),
    })
}

/// Whoever can read the data folder reads every client's documents.
pub(crate) fn make_private_folder(folder: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        const SHARED: u32 = 0o1002;
        let mode = folder.metadata()?.permissions().mode();
        // Closing a folder such as /tmp would lock every other program out of its files.
        let is_others_too = mode & SHARED == SHARED
            && folder.read_dir()?.next().is_some()
            && !folder.join("attesta.db").exists();
        if is_others_too {
            return Err(std::io::Error::other("the data needs a folder that others do not share"));
        }
        if mode & 0o077 != 0 {
            std::fs::set_permissions(folder, std::fs::Permissions::from_mode(0o700))?;
        }
    }
    Ok(())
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
