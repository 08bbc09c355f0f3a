//! Assessing in a standard's own terms, and what an assessor concludes and hands over.

mod applicability;
mod catalogs;
mod findings;
mod letterhead;
mod plan;
mod report;
mod required;
mod requirements;
mod soc2;
mod working_papers;
