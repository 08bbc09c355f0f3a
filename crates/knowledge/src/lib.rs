//! Turns a client's files into text, and finds the passages that bear on a control.

mod cache;
mod extraction;

pub use cache::Cache;
pub use extraction::{Block, Extraction, Role};
