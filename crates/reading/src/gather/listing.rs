//! Opens a zip archive without believing how many files it lists. The library holds the whole list
//! in memory, at several times its size, before anybody can count it.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use zip::ZipArchive;
use zip::result::ZipResult;

use super::Source;

/// Room for the most files that an archive may have, each with a path of 400 bytes.
pub(super) const MAX_LISTING_BYTES: u64 = 24 << 20;

pub(super) struct Rationed {
    source: Box<dyn Source>,
    left: Arc<AtomicU64>,
}

/// Nothing, if the list is too long.
pub(super) fn open(source: Box<dyn Source>) -> Option<ZipResult<ZipArchive<Rationed>>> {
    let left = Arc::new(AtomicU64::new(MAX_LISTING_BYTES));
    let opened = ZipArchive::new(Rationed { source, left: left.clone() });
    (left.swap(u64::MAX, Relaxed) > 0).then_some(opened)
}

impl Read for Rationed {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let left = self.left.load(Relaxed);
        let read = self.source.by_ref().take(left).read(into)?;
        self.left.store(left - read as u64, Relaxed);
        Ok(read)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.source.stream_position()
    }
}
