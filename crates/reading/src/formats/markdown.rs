//! Markdown. A block is a stretch of the source, inline markup and all, so that a quote can be
//! found in the original file.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{html, text};
use crate::clean::collapse;
use crate::{Block, Extraction, Role};

pub(super) fn read(source: &str) -> Extraction {
    let (fields, source) = front_matter(source).unwrap_or((Vec::new(), source));
    let title = fields.iter().find_map(|field| {
        let (key, value) = field.split_once([':', '='])?;
        let is_title = ["title", "name"].contains(&key.trim_end().to_lowercase().as_str());
        is_title.then(|| value.trim().trim_matches(['"', '\'']).to_owned())
    });
    let mut blocks: Vec<_> =
        fields.iter().map(|field| Block::new(Role::Paragraph, field)).collect();
    blocks.extend(body(source));
    Extraction { title, ..Extraction::of(blocks) }
}

/// The lines of the front matter that give a value, and the rest of the source.
fn front_matter(source: &str) -> Option<(Vec<&str>, &str)> {
    let mut lines = source.trim_start().split_inclusive('\n');
    let fence = lines.next().filter(|line| matches!(line.trim(), "---" | "+++"))?;
    let mut rest = &source.trim_start()[fence.len()..];
    let mut fields = Vec::new();
    for line in lines {
        rest = &rest[line.len()..];
        let field = line.trim_end();
        if field == fence.trim() || field == "..." {
            return Some((fields, rest));
        }
        // Prose between two rules is not front matter.
        if !(field.is_empty()
            || field.starts_with([' ', '-', '#', '['])
            || field.contains([':', '=']))
        {
            return None;
        }
        if !field.ends_with(':') {
            fields.push(field);
        }
    }
    None
}

fn body(source: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut role = Role::Paragraph;
    let mut stretch: Option<Range<usize>> = None;
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
    let mut events = Parser::new_ext(source, options).into_offset_iter();
    while let Some((event, range)) = events.next() {
        if is_inline(&event) {
            // The parser leaves the backslash of an escape out of the range.
            let start = range.start - usize::from(source[..range.start].ends_with('\\'));
            let known = stretch.get_or_insert(start..range.end);
            known.end = known.end.max(range.end);
            continue;
        }
        if let Some(stretch) = stretch.take() {
            push_lines(&mut blocks, std::mem::take(&mut role), &source[stretch]);
        }
        let Event::Start(tag) = event else {
            if matches!(event, Event::End(_)) {
                role = Role::Paragraph;
            }
            continue;
        };
        let whole = &source[range];
        match tag {
            Tag::Heading { level, .. } => role = Role::Heading(level as u8),
            Tag::Item => role = Role::ListItem,
            Tag::TableHead | Tag::TableRow => {
                blocks.push(Block::new(Role::TableRow, whole.trim().trim_matches('|')));
            }
            Tag::CodeBlock(_) => {
                blocks.extend(text::blocks(unfenced(whole)).into_iter().map(Block::demoted))
            }
            Tag::HtmlBlock => blocks.extend(html_blocks(whole)),
            _ => {}
        }
        if matches!(tag, Tag::TableHead | Tag::TableRow | Tag::CodeBlock(_) | Tag::HtmlBlock) {
            events.find(|(event, _)| *event == Event::End(tag.to_end()));
        }
    }
    blocks
}

/// Lines such as `**Owner:** …` and `**Reviewed:** …` share a paragraph but not a sentence.
fn push_lines(blocks: &mut Vec<Block>, role: Role, stretch: &str) {
    let is_field = |line: &str| text::is_entry(&line.trim_start().replace(['*', '_'], ""));
    let lines: Vec<_> = stretch.lines().collect();
    let has_fields =
        role == Role::Paragraph && lines.iter().filter(|line| is_field(line)).count() > 1;
    let runs = lines.chunk_by(|_, below| !(has_fields && is_field(below)));
    blocks.extend(runs.map(|run| Block::new(role, &run.join(" "))));
}

fn is_inline(event: &Event<'_>) -> bool {
    let is_span =
        |end| matches!(end, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image);
    match event {
        Event::Start(tag) => is_span(tag.to_end()),
        Event::End(end) => is_span(*end),
        Event::Rule | Event::TaskListMarker(_) => false,
        _ => true,
    }
}

fn unfenced(code: &str) -> &str {
    match code.split_once('\n') {
        Some((first, rest)) if first.starts_with("```") || first.starts_with("~~~") => {
            rest.trim_end().trim_end_matches(['`', '~'])
        }
        _ => code,
    }
}

/// Without the tags, unless that would leave text that the source does not hold.
fn html_blocks(markup: &str) -> Vec<Block> {
    let source = collapse(markup);
    let mut rest = source.as_str();
    let is_verbatim = |block: &Block| rest.find(&block.text).map(|at| rest = &rest[at..]).is_some();
    let page = html::read(markup).ok().filter(|page| page.blocks.iter().all(is_verbatim));
    page.map_or_else(|| text::blocks(markup), |page| page.blocks)
}
