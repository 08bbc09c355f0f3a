//! DOCX, as it would read with every tracked change accepted.

mod styles;
mod xml;

use std::collections::HashSet;

use self::styles::{Meaning, Styles, with_property};
use self::xml::{Attributes, Node};
use super::flow::Flow;
use super::office::Package;
use super::text::is_short_phrase;
use crate::profile::instruction_in;
use crate::{Block, Extraction, Role, Unreadable};

/// The body, and after it the notes, headers and footers, each of their texts once.
pub(super) fn read(package: &mut Package<'_>, body: &str) -> Result<Extraction, Unreadable> {
    let styles = Styles::parse(&package.part("word/styles.xml")?)?;
    let xml = package.part(body)?;
    let mut extraction = read_part(&xml, &styles)?;
    if extraction.blocks.is_empty() && xml.contains(":blip ") {
        return Err(Unreadable::Scan);
    }
    let mut seen = HashSet::new();
    for prefix in ["word/footnotes", "word/endnotes", "word/header", "word/footer"] {
        for name in package.names_like(prefix) {
            let blocks = read_part(&package.part(&name)?, &styles)?.blocks.into_iter();
            let new = blocks.filter(|block| seen.insert(block.text.clone()));
            extraction.blocks.extend(new.map(Block::demoted));
        }
    }
    Ok(extraction)
}

fn read_part(xml: &str, styles: &Styles) -> Result<Extraction, Unreadable> {
    let mut part = Part::default();
    xml::walk(xml, |node| {
        match node {
            Node::Open("tbl", _) => part.flow.open_table()?,
            Node::Open("tc", _) => part.flow.open_cell(),
            Node::Close("tc" | "body") => {
                part.end_block(&Paragraph { has_light_text: true, ..Paragraph::default() })
            }
            Node::Close("tr") => part.flow.close_row(),
            Node::Close("tbl") => part.flow.close_table(),
            Node::Open("p", _) => part.open.push(Paragraph::default()),
            Node::Close("p") => part.close_paragraph(),
            node => part.open.last_mut().into_iter().for_each(|open| open.take(&node, styles)),
        }
        Ok(())
    })?;
    Ok(Extraction { title: part.title, ..Extraction::of(part.flow.into_blocks()) })
}

#[derive(Default)]
struct Part {
    flow: Flow,
    title: Option<String>,
    /// A text box puts paragraphs inside a paragraph.
    open: Vec<Paragraph>,
    /// The start of the next paragraph, left by one whose end was deleted.
    carried: String,
}

#[derive(Default)]
struct Paragraph {
    text: String,
    hidden_text: String,
    meaning: Option<Meaning>,
    has_light_text: bool,
    is_in_properties: bool,
    is_end_deleted: bool,
    run: Run,
}

#[derive(Default)]
struct Run {
    is_bold: bool,
    is_hidden: bool,
    is_in_text: bool,
}

impl Part {
    fn close_paragraph(&mut self) {
        let Some(paragraph) = self.open.pop() else { return };
        self.carried.push_str(&paragraph.text);
        if !paragraph.is_end_deleted {
            self.end_block(&paragraph);
        }
        if let Some(instruction) = instruction_in(&paragraph.hidden_text) {
            self.flow.push(Block::new(Role::Paragraph, &instruction));
        }
    }

    fn end_block(&mut self, paragraph: &Paragraph) {
        let block = Block::new(Role::Paragraph, &std::mem::take(&mut self.carried));
        let looks_like_heading = !paragraph.has_light_text
            && !self.flow.is_in_table()
            && is_short_phrase(&block.text)
            && !block.text.contains(": ");
        let role = match paragraph.meaning {
            Some(Meaning::Contents) => return,
            Some(Meaning::Title) => {
                self.title =
                    self.title.take().or(Some(block.text.clone()).filter(|t| !t.is_empty()));
                Role::Heading(1)
            }
            // Numbered clauses often borrow a heading's style.
            Some(Meaning::Plain(Role::Heading(_)))
                if !is_short_phrase(block.text.trim_end_matches('.')) =>
            {
                Role::Paragraph
            }
            Some(Meaning::Plain(role)) => role,
            None if looks_like_heading => Role::Heading(BOLD_HEADING_LEVEL),
            None => Role::Paragraph,
        };
        self.flow.push(Block { role, ..block });
    }
}

/// A short line all in bold is a heading that was set by hand, under any that have a style.
const BOLD_HEADING_LEVEL: u8 = 4;

impl Paragraph {
    fn take(&mut self, node: &Node<'_>, styles: &Styles) {
        match node {
            Node::Open(name, attributes) => self.open(name, attributes, styles),
            Node::Close("pPr") => self.is_in_properties = false,
            Node::Close("t") => self.run.is_in_text = false,
            Node::Text(text) if self.run.is_in_text => self.write(text),
            _ => {}
        }
    }

    fn open(&mut self, name: &str, attributes: &Attributes<'_>, styles: &Styles) {
        match name {
            "pStyle" => self.meaning = attributes.get("val").and_then(|id| styles.meaning(&id)),
            "pPr" => self.is_in_properties = true,
            "del" => self.is_end_deleted |= self.is_in_properties,
            "r" => self.run = Run::default(),
            "b" => self.run.is_bold = attributes.is_on(),
            "vanish" => self.run.is_hidden = attributes.is_on(),
            "t" => self.run.is_in_text = true,
            "tab" | "ptab" | "br" | "cr" => self.write(" "),
            "noBreakHyphen" => self.write("-"),
            _ => self.meaning = with_property(self.meaning, name, attributes),
        }
    }

    fn write(&mut self, text: &str) {
        if self.run.is_hidden {
            self.hidden_text.push_str(text);
        } else {
            self.has_light_text |= !self.run.is_bold && !text.trim().is_empty();
            self.text.push_str(text);
        }
    }
}
