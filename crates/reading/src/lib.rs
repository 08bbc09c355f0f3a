//! Turns a client's files into text.
//!
//! [`gather`] finds the files, a [`Reader`] turns each into an [`Extraction`] or says why it is
//! [`Unreadable`], and [`profile`] tells what sort of document it is.

mod cells;
mod clean;
mod extraction;
mod formats;
mod gather;
mod limits;
mod profile;
mod reader;
#[cfg(test)]
mod tests;
mod unreadable;

pub use extraction::{Block, Extraction, Role};
pub use formats::extract;
pub use gather::{
    Contents, File, GatherError, Names, gather, is_archive, natural_order, scratch_file,
    split_ending, unpack,
};
pub use limits::{Limit, MAX_FILE_BYTES};
pub use profile::{Profile, is_unfilled, pattern, profile, reports_done, spaced_words};
pub use reader::{Reader, serve};
pub use unreadable::Unreadable;

/// The reader's version. Raise it with any change, to a parser, a library or the masking of secrets,
/// after which some file gives other blocks: `verify` takes another text from the same version as
/// tampering.
pub const RECIPE: &str = "text/2";
