//! What a document's paragraph styles mean. Their ids are translated, but their names are not.

use std::collections::HashMap;
use std::iter::successors;

use super::xml::{Attributes, Node, walk};
use crate::{Role, Unreadable};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Title,
    /// An entry in the table of contents, which only repeats a heading.
    Contents,
    Plain(Role),
}

#[derive(Default)]
struct Style {
    meaning: Option<Meaning>,
    based_on: Option<String>,
}

pub(super) struct Styles(HashMap<String, Style>);

impl Styles {
    pub(super) fn parse(xml: &str) -> Result<Self, Unreadable> {
        let mut styles: Vec<(String, Style)> = Vec::new();
        walk(xml, |node| {
            match (node, styles.last_mut()) {
                (Node::Open("style", attributes), _) => {
                    styles.push((attributes.get("styleId").unwrap_or_default(), Style::default()));
                }
                (Node::Open("basedOn", parent), Some((_, style))) => {
                    style.based_on = parent.get("val")
                }
                (Node::Open("name", name), Some((_, style))) => {
                    style.meaning = name.get("val").as_deref().and_then(by_name);
                }
                (Node::Open(name, attributes), Some((_, style))) => {
                    style.meaning = with_property(style.meaning, name, &attributes);
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(Self(styles.into_iter().collect()))
    }

    pub(super) fn meaning(&self, id: &str) -> Option<Meaning> {
        /// Ends a chain of styles that are based on each other.
        const LONGEST_CHAIN: usize = 16;
        let chain = successors(self.0.get(id), |style| self.0.get(style.based_on.as_ref()?));
        chain.take(LONGEST_CHAIN).find_map(|style| style.meaning).or_else(|| by_name(id))
    }
}

/// An outline level makes a heading, and numbering makes a list item of anything else.
pub(super) fn with_property(
    meaning: Option<Meaning>,
    property: &str,
    attributes: &Attributes<'_>,
) -> Option<Meaning> {
    match property {
        "outlineLvl" if meaning != Some(Meaning::Title) => {
            let level = attributes.get("val").and_then(|level| level.parse::<u8>().ok());
            let heading = level.filter(|&level| level < 9).map(|level| Role::Heading(level + 1));
            heading.map(Meaning::Plain).or(meaning)
        }
        "numId" if attributes.is_on() => meaning.or(Some(Meaning::Plain(Role::ListItem))),
        _ => meaning,
    }
}

fn by_name(name: &str) -> Option<Meaning> {
    let name = name.to_lowercase();
    let level = |prefix| name.strip_prefix(prefix)?.trim().parse::<u8>().ok();
    match name.as_str() {
        "title" => Some(Meaning::Title),
        _ if level("toc").is_some() => Some(Meaning::Contents),
        _ => level("heading").map(|level| Meaning::Plain(Role::Heading(level))),
    }
}
