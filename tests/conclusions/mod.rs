//! Assessing in a standard's own terms, and what an assessor concludes and hands over.

mod catalogs;
mod findings;
mod plan;
mod report;
mod required;
mod requirements;
mod soc2;
