use std::{path::PathBuf, sync::Arc, time::Duration};

use attesta_agents::ModelSettings;
use attesta_reading::Reader;

use crate::cluster::NatsAccess;

pub struct Settings {
    /// The data folder.
    pub home: PathBuf,
    /// Postgres, in place of SQLite in the data folder.
    pub database_url: Option<String>,
    pub database_connections: u32,
    /// JetStream, in place of a queue within the process.
    pub nats_url: Option<String>,
    pub nats: NatsAccess,
    /// The operator's files, which replace the shipped ones file by file.
    pub config: Option<PathBuf>,
    /// Whether policy files that do not load keep the engine from opening. Otherwise it opens under
    /// a policy that grants nothing.
    pub needs_policy: bool,
    pub search: Search,
    pub reader: Arc<Reader>,
    /// With none, no text goes to any language model.
    pub model: Option<ModelSettings>,
    /// How long a worker may be silent before its runs are taken over.
    pub lease: Duration,
    /// Hears what long work is doing, in a line for a person.
    pub announce: Arc<dyn Fn(&str) + Send + Sync>,
}

#[derive(Clone, Debug)]
pub enum Search {
    Keywords,
    /// Keywords and an embedding model from this folder, downloaded into it if `download` allows.
    Hybrid {
        models: PathBuf,
        download: bool,
    },
}

impl Settings {
    /// The local profile, needing nothing outside `home`.
    pub fn local(home: impl Into<PathBuf>) -> Self {
        Self {
            home: home.into(),
            database_url: None,
            database_connections: 10,
            nats_url: None,
            nats: NatsAccess::default(),
            config: None,
            needs_policy: true,
            search: Search::Keywords,
            reader: Reader::in_process().into(),
            model: None,
            lease: Duration::from_secs(5),
            announce: Arc::new(|line| tracing::info!("{line}")),
        }
    }
}
