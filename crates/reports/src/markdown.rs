//! A passage of Markdown for reading. Every character of the source keeps its place, since a
//! reviewer cites by selecting, and a quote must be in the stored text.

use attesta_domain::markup::{is_markdown, is_markup};
use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag, TagEnd};

/// Behind a word, a leading number or `#` stays text.
const LEAD: &str = "x ";

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Plain,
    Strong,
    Emphasis,
    Code,
    /// Markup, in whose place these words are shown. Most have none.
    Instead(String),
}

/// The end of each stretch of the passage, and how it looks. Together they cover all of it.
pub fn stretches(passage: &str, document: &str, is_table_row: bool) -> Vec<(usize, Look)> {
    if !is_markdown(document) {
        return vec![(passage.len(), Look::Plain)];
    }
    let source = format!("{LEAD}{passage}");
    // A reference's target lies outside the passage.
    let anywhere =
        |link: BrokenLink| (link.link_type == LinkType::Reference).then(|| ("".into(), "".into()));
    let events = Parser::new_with_broken_link_callback(&source, Options::empty(), Some(anywhere));
    let (mut all, mut open) = (Stretches::default(), Vec::new());
    for (event, range) in events.into_offset_iter() {
        let (start, end) =
            (range.start.saturating_sub(LEAD.len()), range.end.saturating_sub(LEAD.len()));
        let look = open.last().cloned().unwrap_or(Look::Plain);
        match event {
            Event::Start(Tag::Strong) => open.push(Look::Strong),
            Event::Start(Tag::Emphasis) => open.push(Look::Emphasis),
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => drop(open.pop()),
            Event::Text(words) if *words != source[range] => {
                all.show(start, end, Look::Instead(words.into_string()));
            }
            Event::Text(_) if is_table_row => {
                let mut from = start;
                for (at, _) in passage[start..end].match_indices('|') {
                    all.show(from, start + at, look.clone());
                    all.show(start + at, start + at + 1, Look::Instead("·".into()));
                    from = start + at + 1;
                }
                all.show(from, end, look);
            }
            Event::Code(_) => {
                let ticks = passage[start..end].bytes().take_while(|it| *it == b'`').count();
                all.show(start + ticks, end - ticks, Look::Code);
            }
            Event::InlineHtml(tag) | Event::Html(tag) if is_markup(&tag) => {
                let parts = ["<br", "<li", "<p", "<td"].iter().any(|it| tag.starts_with(it));
                all.show(start, end, Look::Instead(if parts { " " } else { "" }.into()));
            }
            Event::Text(_)
            | Event::InlineHtml(_)
            | Event::Html(_)
            | Event::SoftBreak
            | Event::HardBreak => {
                all.show(start, end, look);
            }
            _ => {}
        }
    }
    all.show(passage.len(), passage.len(), Look::Plain);
    all.0
}

#[derive(Default)]
struct Stretches(Vec<(usize, Look)>);

impl Stretches {
    /// Whatever the parser passed over since the last stretch is markup.
    fn show(&mut self, start: usize, end: usize, look: Look) {
        for (end, look) in [(start, Look::Instead(String::new())), (end, look)] {
            let reached = self.0.last().map_or(0, |(end, _)| *end);
            let is_shown_once = matches!(&look, Look::Instead(words) if !words.is_empty());
            match self.0.last_mut() {
                _ if end <= reached => {}
                Some(last) if last.1 == look && !is_shown_once => last.0 = end,
                _ => self.0.push((end, look)),
            }
        }
    }
}
