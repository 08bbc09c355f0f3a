//! How much is read before a file is refused.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Unreadable;

const MIB: u64 = 1 << 20;

pub const MAX_FILE_BYTES: u64 = 200 * MIB;
pub(crate) const MAX_READING_TIME: Duration = Duration::from_secs(30);
pub(crate) const MAX_READER_MEMORY: u64 = 1024 * MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    FileBytes,
    TextBytes,
    Blocks,
    Pages,
    Cells,
    /// What the XML inside a Word document or a workbook unpacks to.
    OfficeBytes,
    TableNesting,
    ArchiveBytes,
    ArchiveFiles,
    ArchiveNesting,
}

impl Limit {
    pub(crate) const fn most(self) -> u64 {
        match self {
            Self::FileBytes => MAX_FILE_BYTES,
            Self::TextBytes => 32 * MIB,
            Self::Blocks => 500_000,
            Self::Pages => 5_000,
            Self::Cells => 2_000_000,
            Self::OfficeBytes => 256 * MIB,
            Self::TableNesting => 64,
            Self::ArchiveBytes => 4096 * MIB,
            Self::ArchiveFiles => 50_000,
            Self::ArchiveNesting => 4,
        }
    }

    pub(crate) fn check(self, amount: impl TryInto<u64>) -> Result<(), Unreadable> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most() => Ok(()),
            _ => Err(Unreadable::OverLimit(self)),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, mib) = (self.most(), self.most() / MIB);
        match self {
            Self::FileBytes => write!(f, "{mib} MiB for one file"),
            Self::TextBytes => write!(f, "{mib} MiB of text in one file"),
            Self::Blocks => write!(f, "{most} paragraphs and rows in one file"),
            Self::Pages => write!(f, "{most} pages"),
            Self::Cells => write!(f, "{most} filled cells"),
            Self::OfficeBytes => write!(f, "{mib} MiB of unpacked XML in one Office file"),
            Self::TableNesting => write!(f, "{most} tables one inside another"),
            Self::ArchiveBytes => write!(f, "{mib} MiB unpacked from one archive"),
            Self::ArchiveFiles => write!(f, "{most} files in one archive"),
            Self::ArchiveNesting => write!(f, "{most} archives one inside another"),
        }
    }
}
