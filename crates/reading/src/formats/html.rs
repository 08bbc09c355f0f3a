//! HTML, as a browser would show it. Tags need not be closed.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::flow::Flow;
use crate::profile::instruction_in;
use crate::{Block, Extraction, Role, Unreadable};

const BLOCKS: &str = "address article aside blockquote body caption center dd details div dl dt \
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre \
    section summary table td th tr ul";
const UNSEEN: &str = "script style template noscript svg nav select iframe title";
/// Their end tags may be left out, or they have none, so where their hiding ends is not known.
const OPEN_ENDED: &str = "area base br col dd dt embed hr img input li link meta option source \
    td th tr track wbr";

pub(super) fn is_page(source: &str) -> bool {
    let opening: String = source.trim_start().chars().take(14).collect();
    ["<!doctype html", "<html", "<table"].iter().any(|tag| opening.to_lowercase().starts_with(tag))
}

pub(super) fn read(source: &str) -> Result<Extraction, Unreadable> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
        match token {
            Token::StartTag(tag) => page.open(&tag)?,
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            Token::Comment(text) => page.keep_if_instruction(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    // An element that was never closed has taken in the rest of the page.
    if let Some(unseen) = page.unseen.take().filter(|open| !is_in("script style", &open.tag)) {
        page.write(&unseen.text);
    }
    page.end_block();
    Ok(Extraction { title: page.title, ..Extraction::of(page.flow.into_blocks()) })
}

#[derive(Default)]
struct Page {
    flow: Flow,
    title: Option<String>,
    text: String,
    role: Role,
    unseen: Option<Unseen>,
}

/// An element that a reader of the page does not see.
struct Unseen {
    tag: String,
    depth: usize,
    text: String,
}

impl Page {
    fn open(&mut self, tag: &StartTag<()>) -> Result<(), Unreadable> {
        let name = String::from_utf8_lossy(&tag.name);
        if let Some(unseen) = &mut self.unseen {
            unseen.depth += usize::from(unseen.tag == name && !tag.self_closing);
            if is_in(BLOCKS, &name) {
                unseen.text.push(' ');
            }
            return Ok(());
        }
        if !tag.self_closing && (is_in(UNSEEN, &name) || is_hidden(tag, &name)) {
            self.unseen = Some(Unseen { tag: name.into(), depth: 1, text: String::new() });
            return Ok(());
        }
        if is_in(BLOCKS, &name) {
            self.end_block();
        }
        match name.as_bytes() {
            [b'h', level @ b'1'..=b'6'] => self.role = Role::Heading(level - b'0'),
            b"li" => self.role = Role::ListItem,
            b"br" => self.text.push('\n'),
            b"table" => self.flow.open_table()?,
            b"tr" => self.flow.close_row(),
            b"td" | b"th" => self.flow.open_cell(),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        if let Some(unseen) = &mut self.unseen {
            unseen.depth -= usize::from(unseen.tag == name);
            match self.unseen.take_if(|unseen| unseen.depth == 0) {
                Some(title) if title.tag == "title" => self.title = Some(title.text),
                Some(unseen) => self.keep_if_instruction(&unseen.text),
                None => {}
            }
        } else if is_in(BLOCKS, name) {
            self.end_block();
            self.role = Role::Paragraph;
            match name {
                "table" => self.flow.close_table(),
                "tr" => self.flow.close_row(),
                _ => {}
            }
        }
    }

    fn write(&mut self, text: &str) {
        self.unseen.as_mut().map_or(&mut self.text, |unseen| &mut unseen.text).push_str(text);
    }

    fn keep_if_instruction(&mut self, unseen: &str) {
        if let Some(instruction) = instruction_in(unseen) {
            self.flow.push(Block::new(Role::Paragraph, &instruction));
        }
    }

    /// The role waits for text, since an item's text may stand in a paragraph of its own.
    fn end_block(&mut self) {
        if !self.text.trim().is_empty() {
            self.flow.push(Block::new(std::mem::take(&mut self.role), &self.text));
        }
        self.text.clear();
    }
}

fn is_in(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

fn is_hidden(tag: &StartTag<()>, name: &str) -> bool {
    let attribute = |name: &str| tag.attributes.get(name.as_bytes());
    let style = attribute("style").map(|style| String::from_utf8_lossy(style).replace(' ', ""));
    let hides = attribute("hidden").is_some() || style.is_some_and(|s| s.contains("display:none"));
    hides && !is_in(OPEN_ENDED, name) && !matches!(name, "html" | "body")
}
