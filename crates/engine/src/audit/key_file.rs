//! The file of the sealing key, which lives outside the database.

use std::{
    fmt,
    io::{self, Write},
    path::{Path, PathBuf},
};

use attesta_audit::SealingKey;

use crate::{Error, Result, storage::make_private_folder};

const KEY_VARIABLE: &str = "ATTESTA_SEALING_KEY";

pub(super) struct KeyFile {
    path: PathBuf,
    /// By `ATTESTA_SEALING_KEY`.
    pub is_named: bool,
}

impl KeyFile {
    pub fn of(home: &Path) -> Self {
        let named = std::env::var_os(KEY_VARIABLE).filter(|name| !name.is_empty());
        let is_named = named.is_some();
        Self { path: named.map_or_else(|| home.join("sealing.key"), PathBuf::from), is_named }
    }

    pub fn at(path: &Path) -> Self {
        Self { path: path.into(), is_named: false }
    }

    /// Nothing, when there is no such file.
    pub fn read(&self) -> Result<Option<SealingKey>> {
        match std::fs::read_to_string(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(self.unreadable(error)),
            Ok(seed) => SealingKey::from_seed(&seed)
                .map(Some)
                .ok_or_else(|| self.unreadable("it holds no NKey seed")),
        }
    }

    pub fn unreadable(&self, cause: impl fmt::Display) -> Error {
        Error::Key(format!(
            "cannot read the sealing key from {self}: {cause}; put a copy of sealing.key there, \
             or run `attesta key rotate` if it is lost"
        ))
    }

    /// Of two processes that make it at once, both get the first one's key.
    pub fn make(&self) -> Result<SealingKey> {
        self.write_new().map_err(|cause| self.unwritable(cause))?;
        self.read()?.ok_or_else(|| self.unreadable("it is gone"))
    }

    /// A backup from before a rotation may need the key that was in use then, so none is deleted.
    pub fn set_aside(&self, key: &SealingKey) -> Result<()> {
        let aside = self.path.with_added_extension(format!("retired-{}", &key.public()[..12]));
        std::fs::rename(&self.path, aside).map_err(|cause| self.unwritable(cause))
    }

    fn unwritable(&self, cause: io::Error) -> Error {
        Error::Key(format!(
            "cannot write a sealing key to {self}: {cause}; `attesta key rotate --to FILE` makes \
             one elsewhere"
        ))
    }

    /// The file is private, and appears whole or not at all.
    fn write_new(&self) -> io::Result<()> {
        let path = std::path::absolute(&self.path)?;
        let folder = path.parent().unwrap_or(&path);
        if !folder.exists() {
            make_private_folder(folder)?;
        }
        let draft = path.with_added_extension(uuid::Uuid::new_v4().to_string());
        let mut options = std::fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create_new(true).open(&draft)?;
        writeln!(file, "{}", SealingKey::new_seed())?;
        file.sync_all()?;
        let linked = std::fs::hard_link(&draft, &path);
        std::fs::remove_file(draft)?;
        #[cfg(unix)]
        std::fs::File::open(folder)?.sync_all()?;
        linked.or_else(|error| path.exists().then_some(()).ok_or(error))
    }
}

/// What the variable holds may be the secret itself by mistake, so it is never printed.
impl fmt::Display for KeyFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_named {
            true => write!(f, "the file that {KEY_VARIABLE} names"),
            false => self.path.display().fmt(f),
        }
    }
}
