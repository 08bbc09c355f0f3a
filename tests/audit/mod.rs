//! What an auditor can read and prove, and what an erasure leaves.

mod backup;
mod case;
mod erasure;
mod forger;
mod frozen;
mod history;
mod keys;
mod quotes;
mod reach;
mod reading;
mod retention;
mod scale;
mod tables;
mod tampering;
mod vectors;

pub use self::history::run_sql;
