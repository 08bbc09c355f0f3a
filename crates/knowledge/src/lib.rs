//! Finds the passages of a client's documents that bear on a control.

mod cache;
mod evidence;
mod finder;
mod index;
mod keywords;
mod library;
mod passages;
mod quotes;

pub use cache::Cache;
pub use evidence::Question;
pub use finder::{Finder, Settings};
pub use library::{Document, Library};
