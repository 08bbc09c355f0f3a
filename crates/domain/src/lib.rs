//! Attesta's rules: both aggregates, workflows, artifacts and scoring.
//!
//! Nothing here reads a clock, a file or a random number, so a history replays the same anywhere.

#[macro_use]
mod vocabulary;

pub mod actor;
pub mod artifact;
pub mod assessment;
pub mod catalog;
pub mod chain;
pub mod changes;
pub mod content;
pub mod directory;
pub mod earlier;
pub mod effect;
mod hash;
mod ids;
pub mod markup;
mod pieces;
mod refusal;
pub mod reporting;
pub mod revision;
pub mod row;
pub mod run;
pub mod scope;
pub mod scoring;
pub mod seal;
pub mod texts;
pub mod tools;
pub mod trail;
pub mod views;
pub mod wire;
pub mod words;
pub mod workflow;

pub use hash::*;
pub use ids::*;
pub use refusal::Refusal;
pub use words::count;
