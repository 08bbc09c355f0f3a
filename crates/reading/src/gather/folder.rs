//! Walks a folder without reading its files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::GatherError;
use super::names::{is_litter, natural_order, printable};
use crate::Unreadable;
use crate::clean::decode;

pub(super) struct Found {
    pub name: String,
    /// A regular file, which is safe to open.
    pub path: Result<PathBuf, Unreadable>,
}

#[derive(Clone)]
pub(super) struct Walk {
    root: PathBuf,
    /// Names and paths still to visit, the next one last.
    pending: Vec<(String, PathBuf)>,
}

impl Walk {
    pub(super) fn new(path: &Path) -> Result<Self, GatherError> {
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::NotFound => GatherError::Missing(path.to_owned()),
            _ => GatherError::Inaccessible { path: path.to_owned(), cause },
        };
        let root = path.canonicalize().map_err(failed)?;
        let pending = if root.is_dir() {
            list(&root, "").map_err(failed)?
        } else {
            vec![(name_of(path.file_name().unwrap_or_default()), root.clone())]
        };
        let walk = Self { root, pending };
        walk.clone().next().map(|_| walk).ok_or_else(|| GatherError::Empty(path.to_owned()))
    }

    /// A link to a folder is never entered: one inside the root is walked under its own name.
    fn follow(&self, link: &Path) -> Result<PathBuf, Unreadable> {
        let target = link.canonicalize().ok().filter(|target| target.is_file());
        let is_document = |target: &PathBuf| {
            let within = target.strip_prefix(&self.root);
            within.is_ok_and(|within| !within.iter().any(|part| is_litter(&name_of(part))))
        };
        target.filter(is_document).ok_or(Unreadable::Link)
    }
}

impl Iterator for Walk {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            let (name, path) = self.pending.pop()?;
            let path = match path.symlink_metadata() {
                Ok(metadata) if metadata.is_dir() => match list(&path, &format!("{name}/")) {
                    Ok(entries) => {
                        self.pending.extend(entries);
                        continue;
                    }
                    Err(error) => Err(Unreadable::inaccessible(error)),
                },
                Ok(metadata) if metadata.is_file() => Ok(path),
                Ok(metadata) if metadata.is_symlink() => self.follow(&path),
                Ok(_) => Err(Unreadable::NotAFile),
                Err(error) => Err(Unreadable::inaccessible(error)),
            };
            return Some(Found { name, path });
        }
    }
}

fn list(folder: &Path, prefix: &str) -> io::Result<Vec<(String, PathBuf)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = name_of(&entry.file_name());
        if !is_litter(&name) {
            entries.push((format!("{prefix}{name}"), entry.path()));
        }
    }
    entries.sort_by(|a, b| natural_order(&b.0, &a.0).then_with(|| b.1.cmp(&a.1)));
    Ok(entries)
}

fn name_of(name: &OsStr) -> String {
    printable(&decode(name.as_encoded_bytes()))
}
