//! The deployment's one sealing key, its rotation, and the seals that it makes.

use std::{
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use attesta_audit::SealingKey;
use attesta_domain::{
    AssessmentId, Tenant,
    actor::role,
    chain::stream_id,
    directory::Directory,
    seal::{Occasion, Seal},
    views::Head,
};
use attesta_store::{Commit, Folded, RegisteredKey, StoreError, Tagger};

use super::key_file::KeyFile;
use crate::{Engine, Error, Result, Session, View, engine::now};

/// The key that this process last found to be the registered one.
#[derive(Default)]
pub(crate) struct HeldKey(Mutex<Option<Arc<SealingKey>>>);

impl HeldKey {
    fn lock(&self) -> MutexGuard<'_, Option<Arc<SealingKey>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All that it takes to seal one assessment.
pub(crate) struct Sealer {
    key: Arc<SealingKey>,
    stream: String,
    pub directory: Folded<Directory>,
}

impl Sealer {
    pub fn seal(&self, commit: &mut Commit, head: Head, occasion: Occasion) -> Seal {
        let seal = self.key.seal(&self.stream, head, self.directory.head, occasion, now());
        commit.seal(&seal);
        seal
    }
}

impl Engine {
    /// The registered key. The register is asked each time, so no process seals with a retired one.
    pub async fn sealing_key(&self) -> Result<Arc<SealingKey>> {
        let registered = self.store.sealing_keys().await?.pop().map(|it| it.key);
        let held = self.memory.sealing_key.lock().clone();
        if let Some(held) = held.filter(|it| Some(it.public()) == registered) {
            return Ok(held);
        }
        let file = KeyFile::of(&self.settings.home);
        let key = match file.read()? {
            Some(key) => key,
            // A named file is never made unasked, as servers that were to share it would not.
            None if registered.is_none() && !file.is_named => file.make()?,
            None => return Err(file.unreadable("there is no such file")),
        };
        if registered.is_none() {
            self.store.register_key(&key.public(), 0).await?;
        }
        self.hold_key(key, &file).await
    }

    async fn hold_key(&self, key: SealingKey, file: &KeyFile) -> Result<Arc<SealingKey>> {
        let (found, registered) = (key.public(), self.store.sealing_keys().await?.pop());
        match registered.map(|it| it.key).unwrap_or_default() {
            same if same == found => Ok(self.memory.sealing_key.lock().insert(key.into()).clone()),
            other => Err(Error::Key(format!(
                "this deployment seals with the key {other}, but {file} holds {found}; put a copy \
                 of the deployment's sealing.key there, or run `attesta key rotate` to change keys"
            ))),
        }
    }

    /// For the rows that no history commits to. After a rotation it may lag until the next seal.
    pub async fn tagger(&self) -> Result<Tagger> {
        let held = self.memory.sealing_key.lock().clone();
        let key = match held {
            Some(key) => key,
            None => self.sealing_key().await?,
        };
        Ok(Tagger::new(key.secret_for("attesta-tags-1")))
    }

    pub(crate) async fn sealer(&self, tenant: &Tenant, id: AssessmentId) -> Result<Sealer> {
        let directory = self.store.load(tenant, Directory::ID).await?;
        Ok(Sealer { key: self.sealing_key().await?, stream: stream_id(tenant, id), directory })
    }
}

impl View {
    /// A report prints the head, and this seal vouches for it.
    pub(crate) async fn seal_export(&self) -> Result<()> {
        let (sealer, mut commit) =
            (self.engine.sealer(&self.tenant, self.id).await?, Commit::default());
        sealer.seal(&mut commit, self.head(), Occasion::Export);
        Ok(self.engine.store.commit(commit).await?)
    }
}

impl Session {
    /// Makes another key the one in use: that in the file if it is new, and otherwise a fresh one.
    /// The old key is not needed. Gives the register.
    pub async fn rotate_key(&self, to: Option<&Path>) -> Result<Vec<RegisteredKey>> {
        self.actor.require_role(&[role::ADMIN])?;
        if self.tenant != Tenant::default() {
            let message = "all tenants share the key, so it takes an admin of the tenant `default`";
            return Err(Error::refused("ROLE_REQUIRED", message));
        }
        let store = &self.engine.store;
        let file = to.map_or_else(|| KeyFile::of(&self.engine.settings.home), KeyFile::at);
        let known = store.sealing_keys().await?;
        let key = match file.read()? {
            Some(key) if known.iter().all(|it| it.key != key.public()) => key,
            Some(used) => file.set_aside(&used).and_then(|()| file.make())?,
            None => file.make()?,
        };
        store.register_key(&key.public(), known.len()).await?;
        self.engine.hold_key(key, &file).await?;
        Ok(store.sealing_keys().await?)
    }

    /// Every seal of the assessment, oldest first. Each can serve as a receipt.
    pub async fn seals(&self, id: AssessmentId) -> Result<Vec<Seal>> {
        self.view(id).await?;
        let stored = self.engine.store.seals(&self.tenant, id).await?.into_iter();
        Ok(stored
            .map(|seal| seal.map_err(|bad| StoreError::from(bad.cause)))
            .collect::<Result<_, _>>()?)
    }

    /// The latest seal. The sender of a command gets that command's own in its `Outcome`.
    pub async fn receipt(&self, id: AssessmentId) -> Result<Option<Seal>> {
        Ok(self.seals(id).await?.pop())
    }
}
