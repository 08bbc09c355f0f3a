//! Numbers, lists and dates as a person would write them.

use std::fmt::Display;

pub use attesta_domain::count;
use attesta_domain::{scope::Period, words::one_line};
use chrono::NaiveDate;

/// The singular or the plural form, to agree with `number`.
pub fn agree<'a, N: PartialEq + From<u8>>(number: N, one: &'a str, many: &'a str) -> &'a str {
    if number == N::from(1) { one } else { many }
}

/// "the control" or "the 2 controls".
pub fn the<N: Display + Copy + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    if number == N::from(1) {
        format!("the {noun}")
    } else {
        format!("the {}", count(number, noun))
    }
}

/// "a, b and c". Semicolons separate items that hold commas of their own.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let has_commas = items.iter().any(|item| item.contains(", "));
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) if has_commas => format!("{}; and {last}", rest.join("; ")),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// "a, b and 7 more". It never says "1 more", which is no shorter than the item.
pub fn list_first(shown: usize, items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > shown + 1 {
        let hidden = items.len() - shown;
        items.truncate(shown);
        items.push(format!("{hidden} more"));
    }
    list(items)
}

/// People's own words, ended so that another sentence can follow.
pub fn sentence(text: &str) -> String {
    let text = one_line(text);
    if text.is_empty() || text.trim_end_matches([')', '"', '”']).ends_with(['.', '!', '?']) {
        text
    } else {
        text + "."
    }
}

/// A title as it stands within a sentence. One with further capitals may be a name, and stays.
pub fn lowered(title: &str) -> String {
    let mut letters = title.chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    let is_name = letters.clone().any(char::is_uppercase);
    if is_name { title.into() } else { first.chain(letters).collect() }
}

/// "Asset Inventories (AST-02)".
pub fn titled(title: &str, id: &str) -> String {
    if title == id || title.is_empty() { id.into() } else { format!("{title} ({id})") }
}

pub fn day(date: NaiveDate) -> String {
    date.format("%-d %B %Y").to_string()
}

pub fn span(period: Period) -> String {
    format!("{} to {}", day(period.start), day(period.end))
}
