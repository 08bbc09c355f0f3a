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
pub use gather::{File, GatherError, Names, gather, natural_order, split_ending, unpack};
pub use limits::{Limit, MAX_FILE_BYTES};
pub use profile::{Profile, profile};
pub use reader::{Reader, serve};
pub use unreadable::Unreadable;

/// The cache key of an [`Extraction`]. Changing it has stored documents read again, which may
/// move the text from under their quotes.
pub const RECIPE: &str = "text/2";
