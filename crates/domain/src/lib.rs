//! Attesta's rules: both aggregates, workflows, artifacts and scoring.
//!
//! Nothing here reads a clock, a file or a random number, so a history replays the same anywhere.

pub mod artifact;
pub mod catalog;
mod hash;
mod ids;
pub mod revision;
pub mod scope;
pub mod scoring;
pub mod tools;
pub mod views;

pub use hash::*;
pub use ids::*;
