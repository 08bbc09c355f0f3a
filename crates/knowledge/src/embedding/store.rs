//! Embeds what neither this library nor the cache has seen.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use attesta_domain::Hash;
use sha2::{Digest, Sha256};

use super::{Halt, Model, Unavailable, Vector, encoder::Text};
use crate::{Cache, Finder};

/// Changes whenever the same text would get other vectors from the same model.
const RECIPE: &str = "vectors/2";
/// Work is saved, progress told and a stop heeded after about this many texts.
const TEXTS_AT_ONCE: usize = 512;

pub(crate) struct Job {
    pub owner: Hash,
    pub texts: Vec<Text>,
}

impl Job {
    /// Heads the cached entry, since one file can have several texts: a scan that a person
    /// describes anew, or a file read by a newer release.
    fn digest(&self, model: &Model) -> Hash {
        let mut digest = Sha256::new().chain_update(model.identity().0);
        for text in &self.texts {
            digest.update((text.len() as u64).to_le_bytes());
            for part in text {
                digest.update((part.len() as u64).to_le_bytes());
                digest.update(part);
            }
        }
        Hash(digest.finalize().into())
    }

    fn decode(&self, digest: Hash, entry: &[u8]) -> Option<Arc<[Vector]>> {
        let bytes = entry.strip_prefix(&digest.0)?;
        let whole = bytes.len() == self.texts.iter().map(Vec::len).sum::<usize>() * Vector::BYTES;
        whole.then(|| bytes.as_chunks().0.iter().map(Vector::from_bytes).collect())
    }
}

pub(crate) struct Store {
    finder: Arc<Finder>,
    cache: Arc<dyn Cache>,
    /// By digest. Locked throughout, so that two searches at once embed once.
    known: Mutex<HashMap<Hash, Arc<[Vector]>>>,
}

impl Store {
    pub fn new(finder: Arc<Finder>, cache: Arc<dyn Cache>) -> Self {
        Self { finder, cache, known: Mutex::default() }
    }

    /// One vector for each text.
    pub fn of_catalog(
        &self,
        model: &'static Model,
        catalog: Hash,
        texts: Vec<String>,
        stop: &AtomicBool,
    ) -> Result<Arc<[Vector]>, Halt> {
        if texts.is_empty() {
            return Ok(Arc::default());
        }
        let job = Job { owner: catalog, texts: texts.into_iter().map(|text| vec![text]).collect() };
        let kind = format!("{RECIPE}/{}/{}", model.name, job.digest(model).short());
        Ok(self.vectors(model, &kind, "texts of the catalog", &[job], stop)?.remove(0))
    }

    /// For each job, the vectors of all its texts in a row.
    pub fn of_documents(
        &self,
        model: &'static Model,
        jobs: Vec<Job>,
        stop: &AtomicBool,
    ) -> Result<Vec<Arc<[Vector]>>, Halt> {
        self.vectors(
            model,
            &format!("{RECIPE}/{}", model.name),
            "passages and sentences",
            &jobs,
            stop,
        )
    }

    fn vectors(
        &self,
        model: &'static Model,
        kind: &str,
        what: &str,
        jobs: &[Job],
        stop: &AtomicBool,
    ) -> Result<Vec<Arc<[Vector]>>, Halt> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let jobs: Vec<_> = jobs.iter().map(|job| (job.digest(model), job)).collect();
        let mut missing: Vec<_> = jobs.iter().filter(|(it, _)| !known.contains_key(it)).collect();
        for some in missing.chunks(TEXTS_AT_ONCE) {
            let owners: Vec<_> = some.iter().map(|(_, job)| job.owner).collect();
            let cached = self.cache.load(kind, &owners);
            known.extend(some.iter().filter_map(|&&(digest, job)| {
                Some((digest, job.decode(digest, cached.get(&job.owner)?)?))
            }));
        }
        missing.retain(|(digest, _)| !known.contains_key(digest));

        let texts: Vec<_> = missing.iter().flat_map(|(_, job)| &job.texts).collect();
        let (mut waiting, mut embedded) = (missing.into_iter().peekable(), Vec::new());
        for (round, some) in texts.chunks(TEXTS_AT_ONCE).enumerate() {
            if stop.load(Ordering::Relaxed) {
                return Err(Halt::Stopped);
            }
            let encoder = self.finder.encoder(model)?;
            if texts.len() > TEXTS_AT_ONCE / 4 {
                let (done, all) = (round * TEXTS_AT_ONCE, texts.len());
                self.finder.announce(&format!("Embedding {all} {what}: {}%", done * 100 / all));
            }
            let failed = |cause: super::LoadError| Unavailable {
                model: model.name,
                cause: cause.to_string(),
            };
            embedded.extend(encoder.embed(some).map_err(failed)?);
            let mut entries = Vec::new();
            while let Some((digest, job)) =
                waiting.next_if(|(_, it)| it.texts.len() <= embedded.len())
            {
                let vectors: Arc<[_]> = embedded.drain(..job.texts.len()).flatten().collect();
                let bytes = vectors.iter().flat_map(Vector::to_bytes);
                entries.push((job.owner, digest.0.into_iter().chain(bytes).collect()));
                known.insert(*digest, vectors);
            }
            if !entries.is_empty() {
                self.cache.save(kind, entries);
            }
        }
        Ok(jobs.iter().map(|(digest, _)| known[digest].clone()).collect())
    }
}
