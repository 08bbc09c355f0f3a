//! How passages are ranked.

use std::{path::PathBuf, sync::Arc};

/// Where the embedding models are, and whether they may be fetched.
#[derive(Clone)]
pub struct Settings {
    /// The folder that holds or receives the models.
    pub models: PathBuf,
    pub download: bool,
    /// Hears of downloads, the progress of long embedding, and falling back to keywords.
    pub announce: Arc<dyn Fn(&str) + Send + Sync>,
}

/// Shared by every library of a process.
pub struct Finder {
    settings: Option<Settings>,
}

impl Finder {
    /// Ranks by keywords alone, and needs no model.
    pub fn keywords() -> Self {
        Self { settings: None }
    }

    pub fn new(settings: Settings) -> Self {
        Self { settings: Some(settings) }
    }

    pub(crate) fn limitations(&self) -> Vec<String> {
        let note = |_| "No embedding model is available, so only keywords were searched.".into();
        self.settings.iter().map(note).collect()
    }
}
