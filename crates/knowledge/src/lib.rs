//! Finds the passages of a client's documents that bear on a control.
//!
//! A [`Library`] holds one assessment's documents, and a [`Finder`] the models that all libraries
//! share. No document leaves the process. docs/search.md explains the ranking and its figures.

mod cache;
mod confidence;
mod embedding;
pub mod evaluation;
mod evidence;
mod finder;
mod index;
mod keywords;
mod language;
mod library;
mod meaning;
mod passages;
mod question;
mod quotes;
mod quoting;
mod ranking;
mod requirements;
mod subject;
#[cfg(test)]
mod tests;
mod texts;
pub mod training;
mod wording;

pub use attesta_reading::reports_done;
pub use cache::{Cache, MemoryCache};
pub use finder::{Finder, Settings};
pub use library::{Document, Library};
pub use question::Question;
