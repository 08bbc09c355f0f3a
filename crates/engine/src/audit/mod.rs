//! What auditors ask of the live store: history, replay, why, verification and bundles. Also seals,
//! erasure and retention, which keep those answers provable.
//!
//! | To | Call |
//! |---|---|
//! | tell the story | [`Session::history`](crate::Session::history) |
//! | go back to a [`Point`] | `Session::view_at`, `Session::replay`, `Session::compare` |
//! | trace a finding | [`View::why`](crate::View::why) |
//! | prove it | `Session::verify`, `Session::bundle`, `Session::seals`, `Outcome::receipt` |
//! | erase | `wire::Command::Erase`, and then [`View::erased`](crate::View::erased) |

mod copies;
mod erase;
mod history;
mod key;
mod key_file;
mod live;
mod retention;
mod traces;
mod why;

pub use attesta_audit::{
    ArtifactChanges, CheckedApproval, Comparison, Fault, Moment, Place, Point, Replay, Trust,
    Verification, time_span,
};
pub use attesta_domain::seal::{Occasion, Seal};

pub(crate) use self::key::HeldKey;
pub use self::{
    copies::DocumentCopy,
    erase::{ErasureView, Loss},
    history::{HistoryEntry, HistoryFilter},
    retention::Expired,
    why::{CitedDocument, RowEdit, Why, WhyRequirement, WhyRun},
};
use crate::Error;
pub use crate::view::Rereader;

impl From<attesta_audit::Error> for Error {
    fn from(error: attesta_audit::Error) -> Self {
        match error {
            attesta_audit::Error::Fault(_) => Self::refused("HISTORY_NOT_INTACT", error),
            attesta_audit::Error::Unusable(cause) => Self::invalid(cause),
        }
    }
}
