//! Finds every file in folders and zip archives, one at a time.

mod archive;
mod folder;
mod names;

use std::io;
use std::path::PathBuf;

use archive::Unpacked;
use folder::Walk;
use names::Names;
pub use names::natural_order;

use crate::Unreadable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// The path within the folder, such as `bundle.zip/policies/a.pdf`.
    pub name: String,
    pub contents: Result<Vec<u8>, Unreadable>,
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
    let mut names = Names::default();
    let files = walks.into_iter().flatten().flat_map(Unpacked::from_disk);
    Ok(files.map(move |file| names.make_unique(file)))
}

/// The files in an uploaded zip archive, or else the file itself.
pub fn unpack(file: File) -> impl Iterator<Item = File> + Send {
    let mut names = Names::default();
    let file = File { name: names::printable(&file.name), ..file };
    Unpacked::from_memory(file).map(move |file| names.make_unique(file))
}
