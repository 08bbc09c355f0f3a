//! Phrases that every interface and deliverable words alike.

use std::fmt::Display;

use chrono::{DateTime, NaiveDate, Utc};

/// "1 control" or "2 controls", for a noun whose plural is regular.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let ending = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `risk_accepted` reads "risk accepted".
pub fn spaced(name: impl Display) -> String {
    name.to_string().replace('_', " ")
}

/// The same at the start of a sentence.
pub fn label(name: impl Display) -> String {
    capitalized(&spaced(name))
}

/// The part of an id that people see and type.
pub fn short(id: impl Display) -> String {
    id.to_string().chars().take(8).collect()
}

pub fn day(date: NaiveDate) -> String {
    date.format("%-d %b %Y").to_string()
}

pub fn moment(at: DateTime<Utc>) -> String {
    at.format("%-d %b %Y, %H:%M UTC").to_string()
}

/// A catalog's point as part of a sentence: "that backups are tested". One that is no sentence,
/// as in somebody's own checklist, is quoted.
pub fn that_clause(point: &str) -> String {
    let point = one_line(point);
    let Some(said) = point.strip_suffix(['.', ';']) else {
        return format!("that “{point}” is satisfied");
    };
    let mut letters = said.chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    let is_name = letters.clone().take_while(|it| *it != ' ').any(char::is_uppercase);
    format!("that {}", if is_name { said.into() } else { first.chain(letters).collect::<String>() })
}
