//! Opens zip archives, and those inside them, within one budget.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::CompressionMethod::{Deflated, Stored};
use zip::ZipArchive;
use zip::result::ZipError;

use super::folder::Found;
use super::listing::{self, MAX_LISTING_BYTES, Rationed};
use super::names::{is_litter, natural_order, printable};
use super::{Contents, File, Source, scratch_file};
use crate::clean::guess_encoding;
use crate::{Limit, MAX_FILE_BYTES, Unreadable};

const LARGEST_IN_MEMORY: u64 = 2 << 20;

/// One file, or all the files in it if it is an archive.
#[derive(Default)]
pub(super) struct Unpacked {
    ready: Option<File>,
    /// The outermost first.
    open: Vec<Archive>,
    /// Summed over nested archives too, so that nesting cannot multiply the limits.
    bytes: u128,
    files: usize,
    name_bytes: u64,
    /// Where large entries go. Without it nothing is written to disk.
    scratch: Option<PathBuf>,
}

struct Archive {
    zip: ZipArchive<Rationed>,
    /// Names and indices still to read, the next one last.
    pending: Vec<(String, usize)>,
}

impl Unpacked {
    pub(super) fn from_disk(Found { name, path }: Found) -> Self {
        let mut unpacked = Self::default();
        if is_archive(&name) {
            let file = path.and_then(|path| fs::File::open(path).map_err(Unreadable::inaccessible));
            unpacked.enter(name, file.map(|file| Box::new(BufReader::new(file)) as _));
        } else {
            unpacked.accept(File { name, contents: path.and_then(read_file).map(Into::into) });
        }
        unpacked
    }

    pub(super) fn from_upload(file: File, scratch: PathBuf) -> Self {
        let mut unpacked = Self { scratch: Some(scratch), ..Self::default() };
        unpacked.accept(file);
        unpacked
    }

    fn accept(&mut self, file: File) {
        if is_archive(&file.name) {
            let open = |it: Contents| it.into_reader().map_err(Unreadable::inaccessible);
            self.enter(file.name, file.contents.and_then(open));
        } else {
            self.ready = Some(file);
        }
    }

    fn enter(&mut self, name: String, source: Result<Box<dyn Source>, Unreadable>) {
        match source.and_then(|source| self.admit(&name, source)) {
            Ok(archive) => self.open.push(archive),
            Err(cause) => self.ready = Some(File { name, contents: Err(cause) }),
        }
    }

    /// Judges by the sizes that the archive declares, to which reading then holds it.
    fn admit(&mut self, name: &str, source: Box<dyn Source>) -> Result<Archive, Unreadable> {
        Limit::ArchiveNesting.check(self.open.len() + 1)?;
        let zip = listing::open(source).ok_or(Unreadable::OverLimit(Limit::ArchiveFiles))?;
        let zip = zip.map_err(cause)?;
        let files = self.files + zip.len();
        Limit::ArchiveFiles.check(files)?;
        let listing = zip.metadata();
        let sizes = (0..zip.len()).filter_map(|index| Some(listing.entry(index).ok()?.size()));
        let bytes = self.bytes + sizes.map(u128::from).sum::<u128>();
        Limit::ArchiveBytes.check(bytes)?;
        // Each file's name starts with its archive's, however long that is.
        let names = zip.file_names_raw().map(|own| (name.len() + own.len()) as u64);
        let name_bytes = self.name_bytes + names.sum::<u64>();
        if name_bytes > MAX_LISTING_BYTES {
            return Err(Unreadable::OverLimit(Limit::ArchiveFiles));
        }
        (self.files, self.bytes, self.name_bytes) = (files, bytes, name_bytes);

        let mut pending: Vec<_> = entry_names(&zip)
            .filter(|(path, _)| !path.ends_with('/') && !path.split('/').any(is_litter))
            .map(|(path, index)| (format!("{name}/{}", within_archive(&path)), index))
            .collect();
        pending.sort_by(|a, b| natural_order(&b.0, &a.0).then(b.1.cmp(&a.1)));
        if pending.is_empty() { Err(Unreadable::Empty) } else { Ok(Archive { zip, pending }) }
    }
}

impl Iterator for Unpacked {
    type Item = File;

    fn next(&mut self) -> Option<File> {
        while self.ready.is_none() {
            let archive = self.open.last_mut()?;
            if let Some((name, index)) = archive.pending.pop() {
                let contents = archive.read(index, self.scratch.as_deref());
                self.accept(File { name, contents });
            } else {
                self.open.pop();
            }
        }
        self.ready.take()
    }
}

impl Archive {
    fn read(&mut self, index: usize, scratch: Option<&Path>) -> Result<Contents, Unreadable> {
        let listing = self.zip.metadata();
        let listed = listing.entry(index).map_err(cause)?;
        if !listed.encrypted() && !matches!(listed.compression(), Stored | Deflated) {
            return Err(Unreadable::Compression);
        }
        let entry = self.zip.by_index(index).map_err(cause)?;
        if entry.is_symlink() {
            return Err(Unreadable::Link);
        }
        let size = entry.size();
        Limit::FileBytes.check(size)?;
        let mut entry = entry.take(size + 1);
        let read = match scratch.filter(|_| size > LARGEST_IN_MEMORY) {
            Some(folder) => {
                let mut file = scratch_file(folder).map_err(Unreadable::inaccessible)?;
                io::copy(&mut entry, &mut file).map(|size| Contents::Disk(file, size))
            }
            None => {
                let mut bytes = Vec::new();
                entry.read_to_end(&mut bytes).map(|_| bytes.into())
            }
        };
        match read {
            Ok(contents) if contents.size() == size => Ok(contents),
            Err(error) if error.raw_os_error().is_some() => Err(Unreadable::inaccessible(error)),
            _ => Err(Unreadable::damaged("a zip archive")),
        }
    }
}

pub fn is_archive(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("zip"))
}

fn read_file(path: PathBuf) -> Result<Vec<u8>, Unreadable> {
    Limit::FileBytes.check(path.metadata().map_err(Unreadable::inaccessible)?.len())?;
    let mut bytes = Vec::new();
    let read =
        |file: fs::File| -> io::Result<_> { file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes) };
    Limit::FileBytes
        .check(fs::File::open(path).and_then(read).map_err(Unreadable::inaccessible)?)?;
    Ok(bytes)
}

/// The format knows only UTF-8 and code page 437, but Windows in Cyrillic locales writes 866.
fn entry_names(zip: &ZipArchive<impl Source>) -> impl Iterator<Item = (String, usize)> {
    let legacy = zip.file_names_raw().filter(|raw| str::from_utf8(raw).is_err());
    let encoding = guess_encoding(&legacy.collect::<Vec<_>>().join(&b' '));
    let names = zip.file_names_raw().zip(zip.file_names()).map(move |(raw, standard)| {
        match (str::from_utf8(raw), standard) {
            (Ok(name), _) => name.into(),
            (_, Ok(name)) if encoding != encoding_rs::IBM866 => name,
            _ => encoding.decode(raw).0,
        }
    });
    names.map(|name| printable(&name.replace('\\', "/"))).zip(0..)
}

/// An entry called `../../a.pdf` must not seem to come from outside its archive.
fn within_archive(path: &str) -> String {
    path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect::<Vec<_>>().join("/")
}

fn cause(error: ZipError) -> Unreadable {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Unreadable::Password,

        _ => Unreadable::damaged("a zip archive"),
    }
}
