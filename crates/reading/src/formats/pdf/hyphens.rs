//! Mends words that were broken at the end of a line.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::clean::collapse;
use crate::{Block, Role};

static BREAK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(-?[\p{L}\p{N}]+)([-‐\u{ad}])\n([\p{L}\p{N}]+)").expect("a valid pattern")
});

/// Also gives each block its final form, with no newlines or tabs.
pub(super) fn mend(blocks: &mut [Block]) {
    let mut vocabulary = HashSet::new();
    for block in blocks.iter() {
        let unbroken = BREAK.replace_all(&block.text, " ").to_lowercase();
        let words = unbroken.split(|c: char| !c.is_alphanumeric() && c != '-');
        vocabulary.extend(words.map(str::to_owned));
    }
    for block in blocks {
        let mended = BREAK.replace_all(&block.text, |parts: &Captures<'_>| {
            let (_, [left, hyphen, right]) = parts.extract();
            let is_kept = hyphen != "\u{ad}" && is_compound(left, right, &vocabulary);
            format!("{left}{}{right}", if is_kept { "-" } else { "" })
        });

        block.text = match block.role {
            Role::TableRow => Block::row(mended.split('\t')).text,
            _ => collapse(&mended),
        };
    }
}

/// The rest of the document shows whether `third-party` or `authenti-cation` was meant.
fn is_compound(left: &str, right: &str, vocabulary: &HashSet<String>) -> bool {
    const FIRST_PARTS: [&str; 10] =
        ["third", "multi", "non", "self", "two", "high", "low", "well", "cross", "будь"];
    let knows = |word: &str| vocabulary.contains(&word.to_lowercase());
    let is_word = |part: &str| part.chars().count() > 2 && knows(part);
    if knows(&format!("{left}{right}")) {
        return false;
    }
    !(left.ends_with(char::is_lowercase) && right.starts_with(char::is_lowercase))
        || left.starts_with('-')
        || knows(&format!("{left}-{right}"))
        || is_word(left) && is_word(right)
        || FIRST_PARTS.contains(&left.to_lowercase().as_str()) && right.chars().count() > 3
}
