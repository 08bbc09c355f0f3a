//! The control catalog: an SCF workbook, or the built-in sample, as an immutable, hashed value.
//!
//! Nothing here touches a file. Callers bring the bytes and keep the stored form.

mod aliases;
mod catalog;
mod frameworks;
mod ids;
mod import;
mod packed;
mod requirements;
mod sample;
#[cfg(test)]
mod tests;
mod titles;

pub use aliases::{Aliases, AliasesError};
pub use catalog::{Catalog, Summary};
pub use frameworks::{FrameworkError, Listing};
pub use import::{ImportError, MAX_WORKBOOK_BYTES};
pub use packed::DecodeError;
