//! Reads a model's files from the folder, fetching those that are not there.

use std::{
    fs::{self, File, TryLockError},
    io::{ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::Duration,
};

use attesta_domain::Hash;
use sha2::{Digest, Sha256};

use super::{Encoder, LoadError, Model, models::Pinned};
use crate::Settings;

const CONNECT_WITHIN: Duration = Duration::from_secs(5);
/// The longest wait for the next bytes, not for the whole file.
const SILENCE: Duration = Duration::from_secs(20);
const READ_BYTES: usize = 1 << 20;
const ANNOUNCE_EVERY_BYTES: u64 = 50_000_000;

pub(crate) struct Hub {
    pub settings: Settings,
    pub endpoint: String,
}

impl Hub {
    pub fn load(&self, model: &Model) -> Result<Encoder, LoadError> {
        let weights = self.file(model, &model.weights)?;
        Encoder::new(model, weights, &self.file(model, &model.tokenizer)?)
    }

    pub fn advice(&self, model: &Model) -> String {
        format!(
            "To use it, put {} and {} from huggingface.co/{} in {}, or download from a mirror named by HF_ENDPOINT.",
            model.weights.file,
            model.tokenizer.file,
            model.repository(),
            self.folder(model).display()
        )
    }

    /// The bytes that are returned are the bytes that were checked.
    pub fn file(&self, model: &Model, pinned: &Pinned) -> Result<Vec<u8>, LoadError> {
        let folder = self.folder(model);
        let path = folder.join(pinned.file);
        match read(&path, pinned) {
            Err(LoadError::Missing(_) | LoadError::Altered(_)) if self.settings.download => {}
            settled => return settled,
        }
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join(".lock"))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            (self.settings.announce)(&format!("Waiting for another download of {}", model.name));
        }
        lock.lock()?;
        if let Ok(fetched_meanwhile) = read(&path, pinned) {
            return Ok(fetched_meanwhile);
        }
        let bytes = self.download(model, pinned)?;
        check(Hash::of(&bytes), pinned)?;
        // Under the lock one name will do, and the next download replaces what a crash left.
        let partial = path.with_extension("partial");
        File::create(&partial)?.write_all(&bytes)?;
        fs::rename(partial, path)?;
        Ok(bytes)
    }

    fn folder(&self, model: &Model) -> PathBuf {
        self.settings.models.join(model.name)
    }

    fn download(&self, model: &Model, pinned: &Pinned) -> Result<Vec<u8>, LoadError> {
        let (name, file, size) = (model.name, pinned.file, pinned.bytes.div_ceil(1_000_000));
        let announce = &self.settings.announce;
        announce(&format!(
            "Downloading {file} of the embedding model {name} ({size} MB) to {}. No document is sent.",
            self.folder(model).display()
        ));
        let endpoint = self.endpoint.trim().trim_end_matches('/');
        let url = format!("{endpoint}/{}/resolve/{}/{file}", model.repository(), model.revision);
        let client = reqwest::blocking::Client::builder().connect_timeout(CONNECT_WITHIN);
        let response = client.timeout(SILENCE).build()?.get(url).send()?;
        if !response.status().is_success() {
            return Err(LoadError::Refused(response.status()));
        }
        let mut body = response.take(pinned.bytes);
        let mut bytes = Vec::with_capacity(pinned.bytes as usize);
        loop {
            let next = (&mut body).take(ANNOUNCE_EVERY_BYTES).read_to_end(&mut bytes);
            if (next.map_err(LoadError::Interrupted)? as u64) < ANNOUNCE_EVERY_BYTES {
                return Ok(bytes);
            }
            announce(&format!("Downloaded {} of {size} MB", bytes.len() / 1_000_000));
        }
    }
}

/// One thread hashes what the other has read, since the two take about as long.
fn read(path: &Path, pinned: &Pinned) -> Result<Vec<u8>, LoadError> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(LoadError::Missing(pinned.file));
        }
        file => file?,
    };
    if file.metadata()?.len() != pinned.bytes {
        return Err(LoadError::Altered(pinned.file));
    }
    let (mut bytes, mut digest) = (vec![0; pinned.bytes as usize], Sha256::new());
    thread::scope(|scope| {
        let (sender, pieces) = mpsc::channel::<&[u8]>();
        scope.spawn(|| pieces.into_iter().for_each(|piece| digest.update(piece)));
        bytes.chunks_mut(READ_BYTES).try_for_each(|piece| {
            file.read_exact(piece)?;
            sender.send(piece).map_err(|_| std::io::Error::from(ErrorKind::BrokenPipe))
        })
    })?;
    check(Hash(digest.finalize().into()), pinned).map(|()| bytes)
}

fn check(hash: Hash, pinned: &Pinned) -> Result<(), LoadError> {
    (hash.to_string() == pinned.sha256).then_some(()).ok_or(LoadError::Altered(pinned.file))
}
