//! Writing a file so that a full disk or Ctrl-C leaves the earlier one as it was.

use std::{fs, io, path::Path};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// The file appears whole or not at all, and keeps the permissions of the one that it replaces.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(path), |it| fs::File::create_new(it))?;
    if let Ok(earlier) = path.metadata() {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    io::Write::write_all(draft.as_file_mut(), bytes)?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Where a private file is written until [`keep`] puts it in its place. Making it shows early that
/// the folder can be written to.
pub fn beside(path: &Path) -> Result<NamedTempFile> {
    ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
    let folder = folder_of(path);
    let made = fs::create_dir_all(folder).and_then(|()| NamedTempFile::new_in(folder));
    made.with_context(|| unwritable(path))
}

pub fn keep(file: NamedTempFile, path: &Path) -> Result<()> {
    file.persist(path).map(drop).map_err(|failed| failed.error).with_context(|| unwritable(path))
}

pub fn unwritable(path: &Path) -> String {
    format!("cannot write {} (name another file)", path.display())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
