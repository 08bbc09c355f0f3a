//! What the libraries of a process share: the models, and the catalog's keywords.

use std::{
    collections::HashMap,
    env,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use crate::{
    Question,
    embedding::{Encoder, Hub, Model, Unavailable},
    wording::Wording,
};

/// After a failure, searches go straight to keywords for this long.
const RETRY_AFTER: Duration = Duration::from_secs(300);

/// Where the embedding models are, and whether they may be fetched.
#[derive(Clone)]
pub struct Settings {
    /// The folder that holds or receives the models.
    pub models: PathBuf,
    pub download: bool,
    /// Hears of downloads, the progress of long embedding, and falling back to keywords.
    pub announce: Arc<dyn Fn(&str) + Send + Sync>,
}

type Attempt = Result<Arc<Encoder>, (Instant, Unavailable)>;

/// Cheap to make: a model is loaded when something must first be embedded.
pub struct Finder {
    hub: Option<Hub>,
    encoders: Mutex<HashMap<&'static str, Attempt>>,
    wording: Mutex<Option<Arc<Wording>>>,
}

impl Finder {
    /// Ranks by keywords alone, and needs no model.
    pub fn keywords() -> Self {
        Self { hub: None, encoders: Mutex::default(), wording: Mutex::default() }
    }

    /// Downloads come from Hugging Face, or from the mirror that `HF_ENDPOINT` names.
    pub fn new(settings: Settings) -> Self {
        let mirror = env::var("HF_ENDPOINT").ok().filter(|url| !url.trim().is_empty());
        Self::with_hub(Hub {
            settings,
            endpoint: mirror.unwrap_or("https://huggingface.co".into()),
        })
    }

    pub(crate) fn with_hub(hub: Hub) -> Self {
        Self { hub: Some(hub), ..Self::keywords() }
    }

    pub(crate) fn embeds(&self) -> bool {
        self.hub.is_some()
    }

    pub(crate) fn announce(&self, news: &str) {
        self.hub.iter().for_each(|hub| (hub.settings.announce)(news));
    }

    pub(crate) fn encoder(&self, model: &'static Model) -> Result<Arc<Encoder>, Unavailable> {
        let mut encoders = self.encoders.lock().unwrap_or_else(PoisonError::into_inner);
        encoders.retain(|_, it| !it.as_ref().is_err_and(|(when, _)| when.elapsed() > RETRY_AFTER));
        let attempt = encoders.entry(model.name).or_insert_with(|| {
            let hub = self.hub.as_ref().expect("only a finder that embeds is asked for a model");
            hub.load(model).map(Arc::new).map_err(|cause| {
                let unavailable = Unavailable { model: model.name, cause: cause.to_string() };
                self.announce(&format!("{unavailable} {}", hub.advice(model)));
                (Instant::now(), unavailable)
            })
        });
        attempt.clone().map_err(|(_, unavailable)| unavailable)
    }

    /// Keeps the last catalog's, since most processes see only one.
    pub(crate) fn wording(&self, question: &Question<'_>) -> Arc<Wording> {
        let mut last = self.wording.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|it| {
            it.catalog != question.catalog || it.controls() != question.controls.len()
        });
        last.get_or_insert_with(|| Arc::new(Wording::new(question))).clone()
    }
}
