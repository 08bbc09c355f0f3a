//! Attesta's command path, feed consumers, workers and bus.
//!
//! Every interface does the same: it turns a credential into a [`Session`], and sends commands or
//! opens a [`View`] through that.

mod bus;
mod catalogs;
mod command;
mod engine;
mod error;
mod feed;
mod principals;
mod runs;
mod session;
mod settings;
mod view;

pub use attesta_store::{AssessmentRow, Consumer, Page, Paging, Store};

pub use self::{
    command::{Signed, Submission},
    engine::Engine,
    error::{Error, Result},
    principals::{Issued, NewPrincipal},
    runs::{Attempt, Patience, Run, Usage},
    session::{Listed, Session},
    settings::{Search, Settings},
    view::View,
};
