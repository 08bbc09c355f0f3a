//! The sealing key, which lives outside the database, and the seals that it makes.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use attesta_audit::SealingKey;
use attesta_domain::{
    AssessmentId, Tenant,
    chain::stream_id,
    directory::Directory,
    seal::{Occasion, Seal},
    views::Head,
};
use attesta_store::{Commit, Folded, StoreError};

use crate::{Engine, Error, Result, Session, View, engine::now, storage::make_private_folder};

const KEY_VARIABLE: &str = "ATTESTA_SEALING_KEY";

/// The key in the file that `ATTESTA_SEALING_KEY` names, or else the data folder's own, which is
/// made on first need. A named file is never made, as servers that were to share it would not.
pub fn sealing_key(home: &Path) -> Result<SealingKey> {
    let named = std::env::var_os(KEY_VARIABLE).filter(|name| !name.is_empty()).map(PathBuf::from);
    let path = named.clone().unwrap_or(home.join("sealing.key"));
    // What the variable holds may be the secret itself by mistake, so it is never printed.
    let file = match named {
        Some(_) => format!("the file that {KEY_VARIABLE} names"),
        None => path.display().to_string(),
    };
    let read = match std::fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && named.is_none() => {
            make(home, &path).and_then(|()| std::fs::read_to_string(&path))
        }
        read => read,
    };
    let key = read
        .map_err(|error| error.to_string())
        .and_then(|seed| SealingKey::from_seed(&seed).ok_or("it holds no NKey seed".into()));
    key.map_err(|cause| {
        Error::Setup(format!(
            "cannot read the sealing key from {file}: {cause}; put a copy of sealing.key there"
        ))
    })
}

/// The file is private, and appears whole or not at all. Of two processes, the first one's stays.
fn make(home: &Path, path: &Path) -> io::Result<()> {
    make_private_folder(home)?;
    let draft = home.join(format!("sealing.key.{}", uuid::Uuid::new_v4()));
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(&draft)?;
    writeln!(file, "{}", SealingKey::new_seed())?;
    file.sync_all()?;
    let linked = std::fs::hard_link(&draft, path);
    std::fs::remove_file(draft)?;
    #[cfg(unix)]
    std::fs::File::open(home)?.sync_all()?;
    linked.or_else(|error| path.exists().then_some(()).ok_or(error))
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
    pub fn sealing_key(&self) -> Result<Arc<SealingKey>> {
        let known = &self.memory.sealing_key;
        let key = known
            .get()
            .cloned()
            .map_or_else(|| sealing_key(&self.settings.home).map(Arc::new), Ok)?;
        Ok(known.get_or_init(|| key).clone())
    }

    pub(crate) async fn sealer(&self, tenant: &Tenant, id: AssessmentId) -> Result<Sealer> {
        let directory = self.store.load(tenant, Directory::ID).await?;
        Ok(Sealer { key: self.sealing_key()?, stream: stream_id(tenant, id), directory })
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
