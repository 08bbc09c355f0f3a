//! Finds every file in folders and zip archives, one at a time.

mod archive;
mod contents;
mod folder;
mod listing;
mod names;

use std::io;
use std::path::PathBuf;

use archive::Unpacked;
pub use archive::is_archive;
use contents::Source;
pub use contents::{Contents, scratch_file};
use folder::Walk;
pub use names::{Names, natural_order, split_ending};

use crate::Unreadable;

#[derive(Debug)]
pub struct File {
    /// The path within the folder, such as `bundle.zip/policies/a.pdf`.
    pub name: String,
    pub contents: Result<Contents, Unreadable>,
}

#[derive(Debug, thiserror::Error)]
pub enum GatherError {
    #[error("no documents were named: give a folder, a file or a zip archive")]
    NothingNamed,
    #[error("{} does not exist: check the path to the documents", .0.display())]
    Missing(PathBuf),
    #[error("{} is empty: put the documents in it, or name another folder", .0.display())]
    Empty(PathBuf),
    #[error("{} cannot be opened ({cause}): check that you may read it", path.display())]
    Inaccessible { path: PathBuf, cause: io::Error },
}

/// Every file in `paths`, in natural order, each under a name of its own. All the paths are
/// checked first, and a file is read only when the iterator reaches it.
pub fn gather(paths: &[PathBuf]) -> Result<impl Iterator<Item = File> + Send + use<>, GatherError> {
    if paths.is_empty() {
        return Err(GatherError::NothingNamed);
    }
    let walks = paths.iter().map(|path| Walk::new(path)).collect::<Result<Vec<_>, _>>()?;
    Ok(named_apart(walks.into_iter().flatten().flat_map(Unpacked::from_disk)))
}

/// The files in an uploaded zip archive, or else the file itself. Only iterating opens the archive.
/// Its large entries are unpacked to scratch files in `folder`.
pub fn unpack(file: File, folder: PathBuf) -> impl Iterator<Item = File> + Send {
    let file = File { name: names::printable(&file.name), ..file };
    named_apart(
        [file].into_iter().flat_map(move |file| Unpacked::from_upload(file, folder.clone())),
    )
}

fn named_apart(files: impl Iterator<Item = File>) -> impl Iterator<Item = File> {
    let mut names = Names::default();
    files.map(move |file| File { name: names.unique(&file.name), ..file })
}
