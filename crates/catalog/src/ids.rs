//! Ids and names as text: their order, their spellings, and what spreadsheets do to them.

use std::{cmp::Ordering, collections::BTreeSet};

pub use attesta_domain::words::one_line;

/// `5.2` comes before `5.10`.
pub fn natural(a: &str, b: &str) -> Ordering {
    natord::compare(a, b).then_with(|| a.cmp(b))
}

/// In natural order, once each.
pub fn sorted(ids: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut ids: Vec<_> = ids.into_iter().collect();
    ids.sort_by(|a, b| natural(a, b));
    ids.dedup();
    ids
}

/// Equal for two spellings of one id, such as `IA-02(01)` and `ia-2 (1)`. Only leading zeros go,
/// so `5.10` and `5.1` stay apart.
pub fn key(id: &str) -> String {
    let mut key = String::with_capacity(id.len());
    let mut chars = id.chars().filter(|c| !c.is_whitespace()).peekable();
    while let Some(c) = chars.next() {
        let in_number = key.ends_with(|last: char| last.is_ascii_digit());
        if c != '0' || in_number || !chars.peek().is_some_and(char::is_ascii_digit) {
            key.extend(c.to_lowercase());
        }
    }
    key
}

/// The numbers and words of an id, whatever stands between them.
pub fn segments(id: &str) -> Vec<String> {
    let chars: Vec<char> = key(id).chars().collect();
    let kind = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
    let runs = chars.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// A framework's name without case, spaces or punctuation. `Low+` is not `Low`.
pub fn name_key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for letter in name.chars().filter(|&c| c.is_alphanumeric() || c == '+') {
        if letter.is_ascii() {
            key.push(letter.to_ascii_lowercase())
        } else {
            key.extend(letter.to_lowercase())
        }
    }
    key
}

/// Pairs such as `5.1` and `5.10` that became one when ids were stored as numbers. The sign is
/// that no `mapped` id kept such a zero, and that `5.10` is `listed` or lies between two ids.
pub fn collapsed_pairs<'a>(
    mapped: &BTreeSet<&'a str>,
    listed: impl Fn(&str) -> bool,
) -> Vec<(&'a str, String)> {
    let decimals = mapped.iter().filter_map(|&id| {
        let (whole, fraction) = id.split_once('.')?;
        Some((id, whole.parse::<u16>().ok()?, u32::from(fraction.parse::<u16>().ok()?)))
    });
    let decimals: Vec<_> = decimals.filter(|&(.., fraction)| fraction > 0).collect();
    if decimals.iter().any(|(.., fraction)| fraction % 10 == 0) {
        return Vec::new();
    }
    let pairs = decimals.into_iter().filter_map(|(kept, whole, fraction)| {
        let lost = format!("{kept}0");
        let is_mapped = |fraction: u32| mapped.contains(format!("{whole}.{fraction}").as_str());
        let exists = listed(&lost) || is_mapped(fraction * 10 - 1) && is_mapped(fraction * 10 + 1);
        exists.then_some((kept, lost))
    });
    pairs.collect()
}

/// The first few of many names, for a message.
pub fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 12;
    let shown = names[..names.len().min(SHOWN)].join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
