//! People's words, made safe for every format.

use std::{borrow::Cow, fmt};

pub(crate) use attesta_domain::words::{day, label, moment};
use attesta_domain::{artifact::Citation, natural_order, words};

/// XML forbids most control characters, and Word pastes a line break as a vertical tab.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let forbidden = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    // Each forbidden character starts with one of these bytes, and bytes are checked many at a time.
    let is_suspect = |byte: u8| (byte < b' ' && byte != b'\n') | matches!(byte, 0x7f | 0xc2 | 0xef);
    if !text.bytes().fold(false, |any, byte| any | is_suspect(byte)) || !text.contains(forbidden) {
        return text.into();
    }
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{b}', '\u{c}', '\u{85}'], "\n");
    text.replace(forbidden, " ").into()
}

pub(crate) fn one_line(text: &str) -> String {
    words::one_line(&printable(text))
}

/// Displays text as the content or the attribute of an HTML, SVG or XML element.
pub(crate) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(printable(self.0)))
    }
}

/// At most `limit` characters, the last of them an ellipsis when some were dropped.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    if text.chars().count() <= limit {
        return text.into();
    }
    format!("{}…", text.chars().take(limit - 1).collect::<String>().trim_end())
}

pub(crate) fn in_order(ids: &[String]) -> Vec<&str> {
    let mut ids: Vec<&str> = ids.iter().map(String::as_str).collect();
    ids.sort_by(|left, right| natural_order(left, right));
    ids
}

pub(crate) fn id_list(ids: &[String]) -> String {
    in_order(ids).join(", ")
}

/// Where a quote stands, and whether it shows design or operation.
pub(crate) fn source(citation: &Citation) -> String {
    let page = citation.page.map(|page| format!("page {page}"));
    let parts = [
        Some(citation.document.clone()),
        Some(citation.location.clone()).filter(|location| !location.is_empty()),
        page.filter(|page| !citation.location.to_lowercase().contains(page)),
        citation.date.map(day),
        Some(citation.bearing()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
