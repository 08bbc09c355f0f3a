//! Verifies and replays an assessment's history, with no database.

mod bundle;
mod error;
pub mod frozen;
mod key;
mod replay;
mod retention;
mod source;
pub mod story;
#[cfg(test)]
mod tests;
mod traces;
mod verify;

pub use self::{
    bundle::{Bundle, write_bundle},
    error::{Error, Fault, Place, Result},
    key::{SealingKey, Trust},
    replay::{ArtifactChanges, Comparison, Moment, Point, Replay, Rewind, time_span},
    retention::{Keeping, Retention},
    source::{Entry, Kept, Reread, Source},
    traces::{Traces, each_citation},
    verify::{CheckedApproval, Verification, reason_in, verify},
};
