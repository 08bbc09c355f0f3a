//! Working on runs: claiming one, serving its tool calls, and recording how it ended.

mod claimed;
mod earlier;
mod host;
mod judge;
mod recording;
mod shift;
mod worker;

pub(crate) use self::shift::Shift;
pub use self::{
    claimed::{Run, Usage},
    worker::{Attempt, Patience},
};
