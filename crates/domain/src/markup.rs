//! Quotes as plain text. One from Markdown is a stretch of its source, markup and all.

use pulldown_cmark::{BrokenLink, Event, Options, Parser};

use crate::words::one_line;

/// Any other word in angle brackets is likely a blank that nobody has filled in.
const TAGS: [&str; 18] = [
    "a", "b", "br", "code", "div", "em", "i", "img", "li", "ol", "p", "span", "strong", "sub",
    "sup", "td", "u", "ul",
];

/// How a stretch of this document reads.
pub fn plain_text(quote: &str, document: &str) -> String {
    if !is_markdown(document) {
        return one_line(quote);
    }
    let lines: Vec<_> = quote.lines().map(without_block_markup).collect();
    // Behind a word, a leading number stays text and starts no list.
    let source = format!("x {}", one_line(&lines.join(" ")));
    // A reference's target lies outside the quote.
    let anywhere = |link: BrokenLink| {
        let is_reference = link.link_type == pulldown_cmark::LinkType::Reference;
        is_reference.then(|| ("".into(), "".into()))
    };
    let events = Parser::new_with_broken_link_callback(&source, Options::empty(), Some(anywhere));
    let mut text = String::new();
    for event in events {
        match event {
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::InlineHtml(tag) if !is_markup(&tag) => text += &tag,
            Event::InlineHtml(tag) if tag.starts_with("<br") => text.push(' '),
            _ => {}
        }
    }
    one_line(&without_cut_markup(&text[1..]))
}

pub fn is_markdown(document: &str) -> bool {
    let name = document.to_ascii_lowercase();
    [".md", ".markdown", ".mdx"].iter().any(|ending| name.ends_with(ending))
}

fn without_block_markup(line: &str) -> String {
    let line = line.trim().trim_start_matches(['>', ' ']);
    let line = line.trim_start_matches('#').strip_prefix(' ').unwrap_or(line);
    if let Some(item) = ["- ", "* ", "+ "].iter().find_map(|it| line.strip_prefix(it)) {
        return format!("• {item}");
    }
    match line.starts_with('|') || line.ends_with('|') {
        _ if line.chars().all(|it| "|-:=` ".contains(it)) => String::new(),
        true => {
            line.trim_matches(['|', ' ']).split('|').map(str::trim).collect::<Vec<_>>().join(" · ")
        }
        false => line.into(),
    }
}

pub fn is_markup(tag: &str) -> bool {
    let name = tag.trim_start_matches(['<', '/']).split([' ', '/', '>']).next().unwrap_or_default();
    name.starts_with("!--") || TAGS.contains(&&*name.to_ascii_lowercase())
}

/// A quote may start or end in the middle of a link or of bold text.
fn without_cut_markup(text: &str) -> String {
    let mut text = text.replace("**", "");
    while let Some(at) = text.find("](") {
        let end = text[at..].find(')').map_or(text.len(), |close| at + close + 1);
        text.replace_range(at..end, "");
        if let Some(open) = text[..at].rfind('[').filter(|open| !text[*open..at].contains(']')) {
            text.remove(open);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::plain_text;

    #[test]
    fn markdown_reads_as_its_words() {
        for (source, plain) in [
            (
                "1. **Owners** see [the list](/a) of `root` users",
                "1. Owners see the list of root users",
            ),
            ("## Keys\n\n- one\n  * _two_", "Keys • one • two"),
            ("| Level | Days |\n|---|--:|\n| High | 7<br>or 9 |", "Level · Days High · 7 or 9"),
            ("policy](/policy) and [the form][form] by **the", "policy and the form by the"),
            ("See [the plan](https://example.com/pl", "See the plan"),
            (
                "Signed by <Name> of [Company], user_id #4",
                "Signed by <Name> of [Company], user_id #4",
            ),
        ] {
            assert_eq!(plain_text(source, "Policy.MD"), plain);
        }
        assert_eq!(plain_text("2 **3** [a](b)", "scan.pdf"), "2 **3** [a](b)");
    }
}
