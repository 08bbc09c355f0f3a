//! Cuts a document into sentences, and packs those into passages that never cross a heading.

use std::ops::Range;

use attesta_reading::{Extraction, Role};
use unicode_segmentation::UnicodeSegmentation;

const PASSAGE_WORDS: usize = 110;
/// Text with no full stops, such as a log, is cut after this many words or bytes.
const SENTENCE_WORDS: usize = 80;
const SENTENCE_BYTES: usize = 1200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sentence {
    pub block: usize,
    pub bytes: Range<usize>,
}

impl Sentence {
    pub fn text<'a>(&self, of: &'a Extraction) -> &'a str {
        &of.blocks[self.block].text[self.bytes.clone()]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Passage {
    /// The blocks of the headings above it, outermost first.
    pub headings: Vec<usize>,
    /// Never empty.
    pub sentences: Vec<Sentence>,
}

impl Passage {
    /// What is searched: the heading path, then the sentences.
    pub fn text(&self, of: &Extraction) -> String {
        let headings = self.headings.iter().flat_map(|&block| [heading(of, block), ". "]);
        headings.chain(self.sentences.iter().flat_map(|it| [it.text(of), " "])).collect()
    }
}

/// A heading is repeated with each of its passages, so an endless one is cut short.
pub(crate) fn heading(of: &Extraction, block: usize) -> &str {
    let text = of.blocks[block].text.trim();
    &text[..text.floor_char_boundary(300)]
}

/// The headings that are open at some point of a document.
#[derive(Default)]
pub(crate) struct Outline(Vec<(u8, usize)>);

impl Outline {
    pub fn enter(&mut self, level: u8, block: usize) {
        self.0.retain(|&(open, _)| open < level);
        self.0.push((level, block));
    }

    pub fn blocks(&self) -> Vec<usize> {
        self.0.iter().map(|&(_, block)| block).collect()
    }
}

pub(crate) fn passages(text: &Extraction) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut outline = Outline::default();
    let mut section = Vec::new();
    for (index, block) in text.blocks.iter().enumerate() {
        if let Role::Heading(level) = block.role {
            passages.extend(pack(text, &outline, std::mem::take(&mut section)));
            outline.enter(level, index);
        } else {
            section.extend(sentences(&block.text).map(|bytes| Sentence { block: index, bytes }));
        }
    }
    passages.extend(pack(text, &outline, section));
    passages
}

/// Divides a section evenly, so that no passage is a scrap left over at its end.
fn pack(text: &Extraction, outline: &Outline, section: Vec<Sentence>) -> Vec<Passage> {
    // Scripts without spaces have few words, and long ones.
    let size = |it: &Sentence| it.text(text).split_whitespace().count().max(it.bytes.len() / 20);
    let total: usize = section.iter().map(size).sum();
    let count = total.div_ceil(PASSAGE_WORDS);
    let mut passages: Vec<_> =
        (0..count).map(|_| Passage { headings: outline.blocks(), sentences: Vec::new() }).collect();
    let mut before = 0;
    for sentence in section {
        let words = size(&sentence);
        passages[(before + words / 2) * count / total].sentences.push(sentence);
        before += words;
    }
    passages.retain(|passage| !passage.sentences.is_empty());
    passages
}

fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    // A line break within a block is only wrapping, but Unicode would end a sentence at it.
    let unwrapped = text.replace(['\n', '\r'], " ");
    let mut found = Vec::new();
    for (mut start, mut rest) in unwrapped.split_sentence_bound_indices() {
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(first_piece(rest));
            if piece.chars().any(char::is_alphanumeric) {
                let indent = piece.len() - piece.trim_start().len();
                found.push(start + indent..start + piece.trim_end().len());
            }
            (start, rest) = (start + piece.len(), after);
        }
    }
    found.into_iter()
}

fn first_piece(sentence: &str) -> usize {
    let head = &sentence[..sentence.floor_char_boundary(SENTENCE_BYTES)];
    head.split_inclusive(' ').take(SENTENCE_WORDS).map(str::len).sum()
}
