//! Finds the sentences that an assessor would cite for each row.
//!
//! The phrasebook says what evidence sounds like, each row aims at the topics in it that are its own
//! or near it, and every statement is scored against every aim. A statement's score depends on its
//! own document alone, so a late document changes only the rows that it speaks of.

mod adapter;
mod admissions;
mod aims;
mod choosing;
mod phrasebook;
mod scoring;
mod shortlist;
mod statements;
mod targets;
mod trained;

pub use adapter::{Adapter, DIMENSIONS, Direction, dot, unit};
pub(crate) use admissions::admits_gap;
pub(crate) use aims::Sought;
pub(crate) use choosing::{Quoted, choose, row_features};
pub use phrasebook::{PHRASEBOOK, Phrasebook, Topic};
pub(crate) use scoring::shortlists;
pub(crate) use shortlist::Shortlists;
pub(crate) use statements::{Statement, statements};
pub use trained::{Linear, ROW_FEATURES, SENTENCE_FEATURES, Scorer, Scorers, Trained, Weights};
