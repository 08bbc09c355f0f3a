//! Answers of a size that a language model can take in, whatever the tool and its answer's shape.

pub(crate) mod filter;
pub(crate) mod handles;
mod split;

use std::collections::BTreeSet;

use attesta_domain::{Source, tools::Answer, views::ToolCallView};
use serde::Serialize;
use serde_json::Value;

pub use self::filter::Filter;

/// Leaves room under 20,000 for a page's sources and for what is said about it.
const PAGE_TOKENS: usize = 17_000;
/// Only a page of bare ids names more.
const MOST_SOURCES: usize = 400;

#[derive(Debug)]
pub struct Page {
    pub record: ToolCallView,
    /// This page's part of the output, and its sources.
    pub answer: Answer,
    pub position: Position,
}

#[derive(Debug, Serialize)]
pub struct Position {
    /// From 1.
    pub number: usize,
    pub of: usize,
    /// The cursor of the page after this one.
    pub next: Option<String>,
}

/// Names a recorded answer by its hash, so a page never shifts and any process can give it.
pub(crate) struct Cursor<'a> {
    pub answer: &'a str,
    pub number: usize,
}

impl<'a> Cursor<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (answer, number) = text.split_once('-')?;
        Some(Self { answer, number: number.parse().ok()? })
    }

    /// Nothing, if the answer has no such page.
    pub fn cut(&self, Answer { output, mut sources }: Answer) -> Option<(Answer, Position)> {
        let Self { answer, number } = *self;
        let pages = split::pages(output, PAGE_TOKENS);
        let of = pages.len();
        let output = pages.into_iter().nth(number.checked_sub(1)?)?;
        keep_shown(&mut sources, &output);
        sources.truncate(MOST_SOURCES);
        let next = (number < of).then(|| format!("{answer}-{}", number + 1));
        Some((Answer { output, sources }, Position { number, of, next }))
    }
}

/// Drops the documents that the output does not name.
pub(crate) fn keep_shown(sources: &mut Vec<Source>, output: &Value) {
    let mut shown = BTreeSet::new();
    documents_in(output, &mut shown);
    sources.retain(|source| !matches!(source, Source::Document(_)) || shown.contains(source));
}

pub(crate) fn documents_in(value: &Value, found: &mut BTreeSet<Source>) {
    match value {
        Value::String(text) => found.extend(text.parse().ok().map(Source::Document)),
        Value::Array(items) => items.iter().for_each(|item| documents_in(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| documents_in(field, found)),
        _ => {}
    }
}
