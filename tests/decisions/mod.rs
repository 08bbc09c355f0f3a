//! People's decisions: what they rest on, whose they replace, and what they void.

mod after_the_close;
mod clashes;
pub mod client;
mod company;
mod counts;
mod entries;
mod figures;
mod files;
mod next_year;
pub mod rows;
mod staleness;
mod upgrade;
mod voiding;
mod walk;
pub mod workbook;
