//! Chooses the sentences to quote, and finds a quote again in the stored text.

use std::ops::Range;

use attesta_reading::{Extraction, Role};

use crate::{
    keywords::{Query, terms},
    passages::{Outline, Passage, Sentence, heading},
};

const MOST_SENTENCES: usize = 3;

/// The run of sentences within one block that has the most of the query's weight. A longer run
/// must earn its length.
pub(crate) fn choose(text: &Extraction, passage: &Passage, query: &Query) -> Sentence {
    let sentences = &passage.sentences;
    let matched: Vec<Vec<String>> = sentences
        .iter()
        .map(|it| terms(it.text(text)).filter(|term| query.contains_key(term)).collect())
        .collect();
    let mut best = (f32::MIN, sentences[0].clone());
    for (first, start) in sentences.iter().enumerate() {
        let run = sentences[first..].iter().take_while(|it| it.block == start.block);
        for (more, end) in run.take(MOST_SENTENCES).enumerate() {
            let mut words: Vec<_> = matched[first..=first + more].iter().flatten().collect();
            words.sort();
            words.dedup();
            let weight: f32 = words.into_iter().map(|term| query[term]).sum();
            let quote = Sentence { block: start.block, bytes: start.bytes.start..end.bytes.end };
            // A label or a fragment says too little to stand as a quote.
            let whole = (quote.text(text).split_whitespace().count() as f32 / 10.0).min(1.0);
            let score = (weight + 0.01) * whole / (1.0 + 0.25 * more as f32);
            if score > best.0 {
                best = (score, quote);
            }
        }
    }
    best.1
}

/// Every block that holds `quote`, whatever whitespace stands between its words.
pub(crate) fn occurrences(text: &Extraction, quote: &str) -> impl Iterator<Item = Sentence> {
    let quote = quote.split_whitespace().collect::<Vec<_>>().join(" ");
    let longest = quote.split(' ').max_by_key(|word| word.len()).unwrap_or_default().to_owned();
    text.blocks.iter().enumerate().filter_map(move |(block, stored)| {
        let possible = !quote.is_empty() && stored.text.contains(&longest);
        let bytes = possible.then(|| stretch(&stored.text, &quote))??;
        Some(Sentence { block, bytes })
    })
}

fn stretch(stored: &str, quote: &str) -> Option<Range<usize>> {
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
pub(crate) fn location(text: &Extraction, headings: &[usize], block: usize) -> String {
    if let Some(cell) = &text.blocks[block].cell {
        return cell.clone();
    }
    let path = headings.iter().map(|&block| heading(text, block)).collect::<Vec<_>>().join(" › ");
    match (text.blocks[block].page, path.is_empty()) {
        (Some(page), true) => format!("page {page}"),
        (Some(page), false) => format!("page {page}, {path}"),
        (None, true) => format!("paragraph {}", block + 1),
        (None, false) => path,
    }
}

pub(crate) fn headings_at(text: &Extraction, block: usize) -> Vec<usize> {
    let mut outline = Outline::default();
    for (index, block) in text.blocks[..=block].iter().enumerate() {
        if let Role::Heading(level) = block.role {
            outline.enter(level, index);
        }
    }
    outline.blocks()
}
