//! Attesta's command path, feed consumers, workers and bus.
//!
//! Every interface does the same: it turns a credential into a [`Session`], and sends commands or
//! opens a [`View`] through that.

pub mod audit;
mod bus;
mod catalogs;
pub mod cluster;
mod command;
mod engine;
mod error;
mod feed;
pub mod outside;
mod principals;
mod room;
mod runs;
mod session;
mod settings;
mod storage;
mod view;

pub use attesta_store::{
    AssessmentRow, Consumer, Page, Paging, Store, StoreError, Unwritable, sessions,
};

pub use self::{
    command::{Preview, Signed, Submission},
    engine::Engine,
    error::{Error, Result},
    principals::{Issued, NewPrincipal},
    room::{Room, room_for_files},
    runs::{Attempt, Patience, Run, Usage},
    session::{Listed, Session},
    settings::{Search, Settings},
    view::View,
};
