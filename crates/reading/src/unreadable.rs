//! Why a file gave no text, and what to do about it.

use serde::{Deserialize, Serialize};

use crate::limits::{Limit, MAX_READER_MEMORY, MAX_READING_TIME};

/// No message repeats a file's name or a parser's words, which may hold the client's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Unreadable {
    #[error("a scan with no text layer: run OCR on it, or attach it with a description")]
    Scan,
    #[error("an image with no description: attach it with a description of what it shows")]
    Image,
    #[error("protected by a password: save a copy without the password and add that")]
    Password,
    #[error("damaged, or not really {0}: export it again from the program that made it")]
    Damaged(String),
    #[error("its fonts do not say which letters they draw: run OCR on it, or export it again")]
    UnmappedFonts,
    #[error("unknown type of file: save it as PDF, DOCX, XLSX, CSV, HTML, Markdown or UTF-8 text")]
    UnknownType,
    #[error("packed by a method other than Deflate: unzip the archive, and add its folder")]
    Compression,
    #[error("empty, with no text in it: check that the right file was sent")]
    Empty,
    #[error("over the limit of {0}: split it, or send only the part that matters")]
    OverLimit(Limit),
    #[error(
        "the parser crashed on it or needed over {} MiB, so it may be damaged: export it again",
        MAX_READER_MEMORY >> 20
    )]
    Crashed,
    #[error(
        "reading it took over {} seconds: split it, or export it again",
        MAX_READING_TIME.as_secs()
    )]
    TimedOut,
    #[error("a link to something other than a file in this folder: copy the files in instead")]
    Link,
    #[error("a pipe, socket or device, not a file: save its contents to a file")]
    NotAFile,
    #[error("could not be opened ({0}): check that you may read it, and add it again")]
    Inaccessible(String),
    #[error("the reading process could not start ({0}): check the installation, and try again")]
    NoReader(String),
}

impl Unreadable {
    /// Whether the same bytes might be read on another try, so that this must not be cached.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Crashed | Self::TimedOut | Self::Inaccessible(_) | Self::NoReader(_))
    }

    pub(crate) fn damaged(format: &str) -> Self {
        Self::Damaged(format.to_owned())
    }

    pub(crate) fn inaccessible(error: std::io::Error) -> Self {
        Self::Inaccessible(error.kind().to_string())
    }
}
