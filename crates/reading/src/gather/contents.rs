//! A file's bytes, which need not be in memory.

use std::borrow::Cow;
use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

pub trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

#[derive(Debug)]
pub enum Contents {
    Memory(Vec<u8>),
    /// With its length.
    Disk(fs::File, u64),
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(bytes)
    }
}

impl Contents {
    pub fn size(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk(_, size) => *size,
        }
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Memory(bytes) => Ok(bytes.into()),
            Self::Disk(file, size) => {
                let (mut file, mut bytes) = (file, vec![0; *size as usize]);
                file.rewind()?;
                file.read_exact(&mut bytes)?;
                Ok(bytes.into())
            }
        }
    }

    pub fn into_reader(self) -> io::Result<Box<dyn Source>> {
        match self {
            Self::Memory(bytes) => Ok(Box::new(Cursor::new(bytes))),
            Self::Disk(mut file, _) => file.rewind().map(|()| Box::new(BufReader::new(file)) as _),
        }
    }
}

/// A file with no name, which goes when it is closed or the process dies. The system's folder is
/// the second choice, since in a container it is often memory.
pub fn scratch_file(folder: &Path) -> io::Result<fs::File> {
    tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile())
}
