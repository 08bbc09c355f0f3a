//! Cuts a document into sentences, and packs those into passages that never cross a heading.

use std::{borrow::Cow, iter, ops::Range};

use attesta_domain::markup::{is_markdown, plain_text};
use attesta_reading::{Extraction, Role};
use unicode_segmentation::UnicodeSegmentation;

const PASSAGE_WORDS: usize = 110;
/// Text with no full stops, such as a log, is cut after this many words or bytes.
const SENTENCE_WORDS: usize = 80;
const SENTENCE_BYTES: usize = 1200;
/// Anything shorter, such as `a.` or `Report.`, is a label of the sentence that follows.
const LABEL_WORDS: usize = 4;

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
    /// The block that names the columns, when the passage has rows of a table.
    columns: Option<usize>,
    /// Empty only in a document that has nothing but headings.
    pub sentences: Vec<Sentence>,
}

impl Passage {
    /// What is searched: the heading path and the columns, then each sentence.
    pub fn parts<'a>(
        &'a self,
        of: &'a Extraction,
        name: &'a str,
    ) -> impl Iterator<Item = Cow<'a, str>> {
        let above = self.headings.iter().chain(&self.columns);
        let path: String =
            above.flat_map(|&it| [readable(heading(of, it), name), ". ".into()]).collect();
        iter::once(path.into()).chain(self.sentences.iter().map(|it| readable(it.text(of), name)))
    }
}

/// Without the numbering of its list, or the markup that a document of this name may have.
pub(crate) fn readable<'a>(text: &'a str, name: &str) -> Cow<'a, str> {
    let text = unnumbered(text).unwrap_or(text);
    let has_markup = is_markdown(name) && text.contains(['[', ']', '*', '_', '`', '<', '\\', '&']);
    if has_markup { plain_text(text, name).into() } else { text.into() }
}

/// What follows `a.`, `(iv)` or `7.2.`, if the text starts so.
pub(crate) fn unnumbered(text: &str) -> Option<&str> {
    let (first, rest) = text.split_once(' ')?;
    let label = first.trim_start_matches('(').trim_end_matches(['.', ')']);
    let is_counter = label.len() == 1 && label.is_ascii()
        || label.bytes().all(|it| b"ivx".contains(&it))
        || label.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    (is_counter && !label.is_empty() && first.ends_with(['.', ')'])).then(|| rest.trim_start())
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
    let mut columns = None;
    for (index, block) in text.blocks.iter().enumerate() {
        columns = columns.filter(|_| block.role == Role::TableRow);
        if let Role::Heading(level) = block.role {
            passages.extend(pack(text, &outline, std::mem::take(&mut section)));
            outline.enter(level, index);
        } else if names_columns(text, index) {
            columns = Some(index);
        } else {
            let placed = |bytes| (Sentence { block: index, bytes }, columns);
            section.extend(sentences(&block.text).map(placed));
        }
    }
    passages.extend(pack(text, &outline, section));
    if passages.is_empty() && !outline.0.is_empty() {
        passages.push(Passage { headings: outline.blocks(), ..Passage::default() });
    }
    passages
}

/// A table's first row is a heading in all but name when it has several short labels and no
/// figures. Two cells are as often a field and its value.
pub(crate) fn names_columns(text: &Extraction, block: usize) -> bool {
    let is_row = |at: usize| text.blocks.get(at).is_some_and(|it| it.role == Role::TableRow);
    let is_label =
        |cell: &str| cell.split_whitespace().count() <= 4 && !cell.contains(char::is_numeric);
    let cells = || text.blocks[block].text.split(" | ");
    let first = is_row(block) && is_row(block + 1) && !block.checked_sub(1).is_some_and(is_row);
    first && cells().count() > 2 && cells().all(is_label)
}

/// Divides a section evenly, so that no passage is a scrap left over at its end.
fn pack(
    text: &Extraction,
    outline: &Outline,
    section: Vec<(Sentence, Option<usize>)>,
) -> Vec<Passage> {
    // Scripts without spaces have few words, and long ones.
    let size = |it: &Sentence| count_words(it.text(text)).max(it.bytes.len() / 20);
    let sizes: Vec<_> = section.iter().map(|(sentence, _)| size(sentence)).collect();
    let total: usize = sizes.iter().sum();
    let count = total.div_ceil(PASSAGE_WORDS);
    let mut passages: Vec<_> =
        (0..count).map(|_| Passage { headings: outline.blocks(), ..Passage::default() }).collect();
    let mut before = 0;
    for ((sentence, columns), words) in section.into_iter().zip(sizes) {
        let passage = &mut passages[(before + words / 2) * count / total];
        passage.sentences.push(sentence);
        passage.columns = passage.columns.or(columns);
        before += words;
    }
    passages.retain(|passage| !passage.sentences.is_empty());
    passages
}

pub(crate) fn count_words(text: &str) -> usize {
    if !text.is_ascii() {
        return text.split_whitespace().count();
    }
    let (bytes, is_space) = (text.as_bytes(), |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r'));
    let ends = bytes.iter().zip(bytes.iter().skip(1)).filter(|(a, b)| !is_space(a) & is_space(b));
    ends.count() + usize::from(bytes.last().is_some_and(|last| !is_space(last)))
}

/// Unicode's sentences of one line, each with its start. The rules are slow, so they are spared
/// the plain text before the first sign that could end a sentence.
pub(crate) fn sentence_bounds(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    iter::from_fn(move || {
        let rest = &line[start..];
        let could_end = |byte: u8| matches!(byte, b'.' | b'?' | b'!') || !byte.is_ascii();
        let plain = rest.bytes().position(could_end).unwrap_or(rest.len()).saturating_sub(1);
        let length = plain + rest[plain..].split_sentence_bounds().next()?.len();
        start += length;
        Some((start - length, &rest[..length]))
    })
}

fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    // A line break within a block is only wrapping, but Unicode would end a sentence at it.
    let unwrapped = if text.contains('\n') || text.contains('\r') {
        Cow::Owned(text.replace(['\n', '\r'], " "))
    } else {
        Cow::Borrowed(text)
    };
    let mut found: Vec<Range<usize>> = Vec::new();
    let is_label = |it: &str| it.len() < 40 && it.split_whitespace().count() < LABEL_WORDS;
    for (mut start, mut rest) in whole_sentences(&unwrapped) {
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(first_piece(rest));
            if piece.chars().any(char::is_alphanumeric) {
                let indent = piece.len() - piece.trim_start().len();
                let label = found.pop_if(|last| is_label(&text[last.clone()]));
                let from = label.map_or(start + indent, |label| label.start);
                found.push(from..start + piece.trim_end().len());
            }
            (start, rest) = (start + piece.len(), after);
        }
    }
    found.into_iter()
}

/// Unicode also ends a sentence within a link such as `[Plan](./Plan.md)`, and between a question
/// and its answer.
fn whole_sentences(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut bounds = sentence_bounds(line);
    let goes_on = |it: &str| {
        it.ends_with(|last: char| last.is_ascii_graphic()) || it.trim_end().ends_with('?')
    };
    iter::from_fn(move || {
        let (start, mut last) = bounds.next()?;
        let mut end = start + last.len();
        while goes_on(last)
            && let Some((_, next)) = bounds.next()
        {
            (last, end) = (next, end + next.len());
        }
        Some((start, &line[start..end]))
    })
}

fn first_piece(sentence: &str) -> usize {
    let head = &sentence[..sentence.floor_char_boundary(SENTENCE_BYTES)];
    if head.bytes().filter(|&byte| byte == b' ').count() < SENTENCE_WORDS {
        return head.len();
    }
    head.split_inclusive(' ').take(SENTENCE_WORDS).map(str::len).sum()
}
