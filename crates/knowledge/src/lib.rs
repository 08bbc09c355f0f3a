//! Finds the passages of a client's documents that bear on a control.
//!
//! A [`Library`] holds one assessment's documents, and a [`Finder`] the models that all libraries
//! share. No document leaves the process. docs/search.md explains the ranking and its figures.

mod cache;
mod citing;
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
mod quotes;
mod ranking;
mod requirements;
mod subject;
#[cfg(test)]
mod tests;
mod texts;
mod wording;

pub use cache::{Cache, MemoryCache};
pub use evidence::Question;
pub use finder::{Finder, Settings};
pub use library::{Document, Library};
