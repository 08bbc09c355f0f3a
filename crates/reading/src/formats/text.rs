//! Plain text: paragraphs rejoined from wrapped lines, lists and headings.

use std::sync::LazyLock;

use regex::Regex;

use crate::{Block, Extraction, Role};

static LIST_MARKER: LazyLock<Regex> = LazyLock::new(|| {
    let bullet = r"(?:[•◦▪■□●○‣∙·➢►✓☐☑☒\u{e000}-\u{f8ff}]\s*)+|[-*+–]\s+";
    let number = r"\(?(?:[0-9]{1,3}|[a-zа-я]|[ivx]{1,4})[.)]\s+|[0-9]{1,2}(?:\.[0-9]{1,2})+\.\s+";
    Regex::new(&format!("^(?:{bullet}|{number})")).expect("a valid pattern")
});

/// A line that stands alone in a form or a log: `Owner: …`, or one that opens with a timestamp.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:\p{Lu}[\p{L} ]+:\s|\[?[0-9]{4}-[0-9]{2}-|[A-Z][a-z]{2} +[0-9]+ [0-9]+:|[{|])")
        .expect("a valid pattern")
});

impl Extraction {
    /// The text of an image or a scan that a person described.
    pub fn described(description: &str) -> Self {
        let warning = "The text is a person's description, and was not read from the file.";
        Self { warning: Some(warning.to_owned()), ..Self::of(blocks(description)) }
    }
}

/// The line without its bullet or number, if it opens with one.
pub(super) fn list_item(line: &str) -> Option<&str> {
    LIST_MARKER.find(line).map(|marker| &line[marker.end()..])
}

pub(super) fn is_entry(line: &str) -> bool {
    ENTRY.is_match(line)
}

pub(super) fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '”', '»', ')', ' ']).ends_with(['.', '!', '?', ':', ';'])
}

pub(super) fn blocks(source: &str) -> Vec<Block> {
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let mut blocks = Vec::new();
    for run in lines.chunk_by(|above, below| continues(above, below)) {
        match (underline_level(run[0]), blocks.last_mut()) {
            (Some(level), Some(above @ Block { role: Role::Paragraph, .. })) => {
                if is_short_phrase(&above.text) {
                    above.role = Role::Heading(level);
                }
            }
            _ => blocks.push(block(run)),
        }
    }
    blocks.retain(|block| !block.text.is_empty());
    blocks
}

fn block(lines: &[&str]) -> Block {
    let text = lines.join(" ");
    if let [line] = lines
        && let Some(level) = heading_level(line)
    {
        return Block::new(Role::Heading(level), line.trim_start_matches('#'));
    }
    match list_item(&text) {
        Some(item) => Block::new(Role::ListItem, item),
        None => Block::new(Role::Paragraph, &text),
    }
}

fn continues(above: &str, below: &str) -> bool {
    /// Nobody wraps prose narrower than this many letters.
    const NARROWEST_WRAP: usize = 50;
    let is_break = |line: &str| line.is_empty() || underline_level(line).is_some();
    if is_break(above) || is_break(below) || list_item(below).is_some() || is_entry(below) {
        return false;
    }
    below.starts_with(char::is_lowercase)
        || above.chars().count() >= NARROWEST_WRAP && heading_level(above).is_none()
}

fn underline_level(line: &str) -> Option<u8> {
    let is_all = |mark| line.len() >= 3 && line.bytes().all(|byte| byte == mark);
    [(b'=', 1), (b'-', 2)].into_iter().find(|&(mark, _)| is_all(mark)).map(|(_, level)| level)
}

fn heading_level(line: &str) -> Option<u8> {
    if !is_short_phrase(line) {
        return None;
    }
    let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_plain_word = |c: char| c.is_uppercase() || " .,&/()-'".contains(c) || c.is_numeric();
    if mark.bytes().all(|byte| byte == b'#') {
        u8::try_from(mark.len()).ok().filter(|level| (1..=6).contains(level))
    } else if line.chars().all(is_plain_word) && !line.starts_with('-') {
        let words = line.split(' ').filter(|word| word.chars().all(char::is_alphabetic));
        words.into_iter().any(|word| word.chars().count() >= 5).then_some(1)
    } else {
        let parts: Vec<_> = mark.trim_end_matches('.').split('.').collect();
        let is_section = parts.iter().all(|part| part.len() <= 2 && part.parse::<u8>().is_ok());
        let is_name = rest.starts_with(char::is_uppercase) && rest.split(' ').count() <= 4;
        (is_section && is_name).then(|| parts.len().min(5) as u8 + 1)
    }
}

/// Whether a text could be a heading by its form alone.
pub(super) fn is_short_phrase(text: &str) -> bool {
    text.chars().count() <= 100 && !text.ends_with(['.', ',', ';']) && !text.contains("-----")
}
