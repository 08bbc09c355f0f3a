//! Chooses the sentences to quote, and finds a quote again in the stored text.

use std::ops::Range;

use attesta_domain::words::one_line;
use attesta_reading::{Extraction, Role};

use crate::passages::{Outline, Sentence, heading, names_columns, unnumbered};

const MOST_SENTENCES: usize = 3;
const LONGEST_LIST: usize = 40;
const LONGEST_LEAD_IN: usize = 400;
/// A neighbour joins the quote when it has this share of the best sentence's relevance.
const NEARLY_AS_RELEVANT: f32 = 0.85;

/// The most relevant sentence, with its neighbours in the block that are nearly as relevant.
pub(crate) fn choose(
    sentences: &[Sentence],
    wholeness: &[f32],
    relevance: &[f32],
) -> Option<Sentence> {
    let worth = |at: usize| (relevance[at].max(0.0) + 0.01) * wholeness[at];
    let worth: Vec<_> = (0..sentences.len()).map(worth).collect();
    let best = (0..worth.len()).rev().max_by(|&a, &b| worth[a].total_cmp(&worth[b]))?;
    let block = sentences[best].block;
    let joins = |at: usize| {
        sentences.get(at).is_some_and(|it| it.block == block)
            && worth[at] >= NEARLY_AS_RELEVANT * worth[best]
    };
    let (mut first, mut last) = (best, best);
    while last - first + 1 < MOST_SENTENCES && joins(last + 1) {
        last += 1;
    }
    while last - first + 1 < MOST_SENTENCES && first > 0 && joins(first - 1) {
        first -= 1;
    }
    Some(Sentence { block, bytes: sentences[first].bytes.start..sentences[last].bytes.end })
}

/// A label, or the lead-in to a list, says less than a statement does.
pub(crate) fn wholeness(sentence: &str) -> f32 {
    let words = sentence.split_whitespace().take(7).count() as f32;
    (0.3 + 0.1 * words) * if sentence.ends_with(':') { 0.8 } else { 1.0 }
}

/// The block that introduces this one's list, or that names its table's columns.
pub(crate) fn lead_in(text: &Extraction, block: usize) -> Option<usize> {
    let blocks = &text.blocks;
    if blocks[block].role == Role::TableRow {
        let first =
            blocks[..block].iter().rposition(|it| it.role != Role::TableRow).map_or(0, |at| at + 1);
        return (first < block && names_columns(text, first)).then_some(first);
    }
    let is_item = |at: usize| {
        blocks[at].role == Role::ListItem
            || blocks[at].role == Role::Paragraph && unnumbered(&blocks[at].text).is_some()
    };
    let introduces = |at: usize| {
        matches!(blocks[at].role, Role::Paragraph | Role::ListItem)
            && blocks[at].text.trim_end_matches(['*', '_', ' ']).ends_with(':')
    };
    (block.saturating_sub(LONGEST_LIST)..block)
        .rev()
        .take_while(|&at| is_item(at + 1))
        .find(|&at| introduces(at))
}

/// The last sentence of the lead-in. Lists do not say how they nest, so one item is taken to
/// introduce another only if that is no sentence by itself.
pub(crate) fn shown_lead_in(text: &Extraction, block: usize) -> Option<&str> {
    let (lead, own) = (&text.blocks[lead_in(text, block)?], &text.blocks[block].text);
    let own = unnumbered(own).unwrap_or(own);
    let is_whole =
        own.starts_with(char::is_uppercase) && own.ends_with('.') && own.split(' ').count() > 7;
    let is_item = lead.role == Role::ListItem || unnumbered(&lead.text).is_some();
    let last = lead.text.rsplit(". ").next().filter(|it| it.len() <= LONGEST_LEAD_IN);
    last.filter(|_| !(is_item && is_whole))
}

/// Every block that holds `quote`, whatever whitespace stands between its words, with the headings
/// above it.
pub(crate) fn occurrences(
    text: &Extraction,
    quote: &str,
) -> impl Iterator<Item = (Vec<usize>, Sentence)> {
    let quote = one_line(quote);
    let longest = quote.split(' ').max_by_key(|word| word.len()).unwrap_or_default().to_owned();
    let mut outline = Outline::default();
    text.blocks.iter().enumerate().filter_map(move |(block, stored)| {
        if let Role::Heading(level) = stored.role {
            outline.enter(level, block);
        }
        let possible = !quote.is_empty() && stored.text.contains(&longest);
        let bytes = possible.then(|| stretch(&stored.text, &quote))??;
        Some((outline.blocks(), Sentence { block, bytes }))
    })
}

/// Whether it is plain to see that only single spaces part the words. False of no text.
pub(crate) fn is_collapsed(text: &str) -> bool {
    text.is_ascii() && text.bytes().min() >= Some(b' ') && !text.contains("  ")
}

fn stretch(stored: &str, quote: &str) -> Option<Range<usize>> {
    if is_collapsed(stored) {
        return stored.find(quote).map(|start| start..start + quote.len());
    }
    let mut collapsed = String::new();
    let mut origins = Vec::new();
    for (at, letter) in stored.char_indices() {
        if !letter.is_whitespace() {
            collapsed.push(letter);
            origins.extend(at..at + letter.len_utf8());
        } else if !collapsed.ends_with(' ') {
            collapsed.push(' ');
            origins.push(at);
        }
    }
    let start = collapsed.find(quote)?;
    Some(origins[start]..origins[start + quote.len() - 1] + 1)
}

/// Where a reader would look: the cell, or else the page and the heading path.
pub(crate) fn location(text: &Extraction, headings: &[usize], at: &Sentence) -> String {
    let block = at.block;
    if let Some(row) = &text.blocks[block].cell {
        return text.blocks[block].cell_of(at.text(text)).unwrap_or_else(|| row.clone());
    }
    let path = headings.iter().map(|&block| heading(text, block)).collect::<Vec<_>>().join(" › ");
    match (text.blocks[block].page, path.is_empty()) {
        (Some(page), true) => format!("page {page}"),
        (Some(page), false) => format!("page {page}, {path}"),
        (None, true) => format!("paragraph {}", block + 1),
        (None, false) => path,
    }
}
