//! Writing a file so that a full disk or Ctrl-C leaves the earlier one as it was.

use std::{fs, io, path::Path};

/// The file appears whole or not at all, and keeps the permissions of the one that it replaces.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it))?;
    if let Ok(earlier) = path.metadata() {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    io::Write::write_all(draft.as_file_mut(), bytes)?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
