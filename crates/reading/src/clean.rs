//! What every format's text goes through.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{Block, Extraction, Limit, Role, Unreadable};

pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(_) => guess_encoding(bytes).decode(bytes).0,
    }
}

/// One space between words, no control characters or invisible marks, and accents composed.
pub(crate) fn collapse(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()) {
        let mut letters = word.chars().filter(|&c| !is_invisible(c)).peekable();
        if letters.peek().is_some() && !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed.extend(letters);
    }
    if collapsed.is_ascii() || is_nfc(&collapsed) { collapsed } else { collapsed.nfc().collect() }
}

/// Soft hyphens, zero-width spaces, direction overrides, tags and non-characters.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        | '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}

impl Block {
    pub(crate) fn new(role: Role, text: &str) -> Self {
        Self { text: collapse(text), role, page: None, cell: None }
    }

    pub(crate) fn level(&self) -> Option<u8> {
        if let Role::Heading(level) = self.role { Some(level) } else { None }
    }

    /// For text that may look like a heading but heads nothing, as in a script or a page's footer.
    pub(crate) fn demoted(self) -> Self {
        if self.level().is_some() { Self { role: Role::Paragraph, ..self } } else { self }
    }
}

impl Extraction {
    pub(crate) fn of(blocks: Vec<Block>) -> Self {
        Self { blocks, ..Self::default() }
    }

    /// Drops blocks with no words, and refuses a document that has none left or too many.
    pub(crate) fn finish(mut self) -> Result<Self, Unreadable> {
        self.blocks.retain(|block| block.text.chars().any(char::is_alphanumeric));
        if self.blocks.is_empty() {
            return Err(Unreadable::Empty);
        }
        Limit::Blocks.check(self.blocks.len())?;
        Limit::TextBytes.check(self.blocks.iter().map(|block| block.text.len()).sum::<usize>())?;
        self.blocks = join_pem(self.blocks);
        let stated = self.title.as_deref().map(collapse).filter(|title| !title.is_empty());
        self.title = stated.or_else(|| self.opening_heading());
        Ok(self)
    }

    /// The outermost heading near the top. A sheet's name makes a poor title, so in a spreadsheet
    /// it is a lone cell above the table.
    fn opening_heading(&self) -> Option<String> {
        let opening = self.blocks.iter().take(5);
        let title = match opening.clone().find(|block| block.cell.is_some()) {
            Some(row) => Some(row).filter(|row| row.cells().count() == 1 && row.text.len() < 200),
            None => opening
                .filter_map(|block| Some((block.level()?, block)))
                .min_by_key(|(level, _)| *level)
                .map(|(_, block)| block),
        };
        title.map(|block| block.text.clone())
    }
}

/// Redaction looks at one block at a time, so a key must not be spread over several.
fn join_pem(blocks: Vec<Block>) -> Vec<Block> {
    const MOST_LINES: usize = 400;
    let mut joined: Vec<Block> = Vec::with_capacity(blocks.len());
    let mut opened_at = None;
    for block in blocks {
        let (begin, end) = (block.text.rfind("-----BEGIN "), block.text.rfind("-----END "));
        joined.push(block);
        if end.is_some()
            && let Some(first) = opened_at.take().filter(|first| joined.len() - first <= MOST_LINES)
        {
            for line in joined.split_off(first + 1) {
                joined[first].text.extend([" ", &line.text]);
            }
            joined[first].role = Role::Paragraph;
        }
        if begin > end {
            opened_at = Some(joined.len() - 1);
        }
    }
    joined
}
