//! Assessing in a standard's own terms, and what an assessor concludes and hands over.

mod catalogs;
mod soc2;
