//! The control catalog: built in or imported, as an immutable, hashed value.
//!
//! Nothing here touches a file. Callers bring the bytes and keep the stored form.

mod aliases;
mod built_in;
mod catalog;
mod frameworks;
mod ids;
mod import;
mod not_found;
mod own;
mod packed;
mod requirements;
mod sample;
mod soc2;
mod spellings;
#[cfg(test)]
mod tests;
mod titles;

pub use aliases::{Aliases, AliasesError};
pub use catalog::{Catalog, Summary};
pub use frameworks::Listing;
pub use import::{ImportError, MAX_WORKBOOK_BYTES};
pub use not_found::FrameworkError;
pub use packed::DecodeError;
pub use soc2::{SOC2, Soc2Error, engage_soc2};
