//! Phrases that every interface and deliverable words alike.

use std::fmt::Display;

/// "1 control" or "2 controls", for a noun whose plural is regular.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let ending = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
