//! What an auditor can read and prove, and what an erasure leaves.

mod backup;
mod case;
mod erasure;
mod forger;
mod frozen;
mod history;
mod reach;
mod reading;
mod retention;
mod scale;
mod tampering;
mod vectors;
