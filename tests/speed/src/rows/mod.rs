//! One function for each group of ratios.

pub mod documents;
pub mod gateway;
pub mod history;
mod passages;
pub mod soak;
pub mod steps;
pub mod wide;
