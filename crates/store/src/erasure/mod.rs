//! What auditors need of the store: the record exactly as it is, its seals, and the means to erase.

mod expiry;
mod find;
mod record;
mod remove;

pub use self::{expiry::Due, find::StoredExchange, record::Unreadable};
