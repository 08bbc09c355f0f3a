//! Assessing in a standard's own terms, and what an assessor concludes and hands over.

mod applicability;
mod catalogs;
mod excerpts;
mod findings;
mod letterhead;
mod plan;
mod reader;
mod remedies;
mod report;
mod required;
mod requirements;
mod signable;
mod soc2;
mod tally;
mod working_papers;
