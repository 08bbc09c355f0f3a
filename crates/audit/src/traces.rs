//! Finding a document in other texts, so that erasing it leaves nothing behind.
//!
//! A text holds a trace when it has the document's name, six of its words in a row, the whole of a
//! shorter passage, or one of its longer numbers and codes. Words that other documents or the
//! catalog have too are no trace: they stay there anyway.

use std::{
    collections::{BTreeSet, HashSet},
    hash::{BuildHasher, RandomState},
    ops::Range,
};

use attesta_domain::{
    DocumentId,
    content::{ERASED, each_text},
};
use serde_json::Value;

const SHORTEST_PASSAGE: usize = 3;
const LONGEST_RUN: usize = 6;
const SHORTEST_CODE: usize = 5;
/// The digits of a local telephone number.
const SHORTEST_NUMBER: usize = 7;
const STANDARDS: [&str; 6] = ["ISO", "IEC", "NIST", "SP", "RFC", "FIPS"];
const STREETS: [&str; 14] = [
    "street",
    "st",
    "road",
    "rd",
    "avenue",
    "ave",
    "lane",
    "drive",
    "way",
    "crescent",
    "boulevard",
    "place",
    "square",
    "court",
];

#[derive(Default)]
pub struct Traces {
    documents: BTreeSet<DocumentId>,
    /// In lower case, as are `other_names`.
    names: BTreeSet<String>,
    other_names: HashSet<String>,
    /// Hashes of runs of words.
    phrases: HashSet<u64>,
    lengths: BTreeSet<usize>,
    hasher: RandomState,
}

/// A word's place in its text, and the hash of its lower-case form.
type Word = (Range<usize>, u64);

impl Traces {
    pub fn add_document(&mut self, id: DocumentId, path: &str) {
        self.documents.insert(id);
        let path = path.to_ascii_lowercase();
        let file = path.rsplit('/').next().unwrap_or_default();
        let stem = file.rsplit_once('.').map(|(stem, _)| stem);
        // People name a file without its ending too, but a plain word is no name.
        let stem = stem.filter(|stem| stem.len() >= 8 && stem.contains(['-', '_']));
        self.names.extend([&*path, file].into_iter().chain(stem).map(String::from));
        self.names.remove("");
    }

    pub fn add_passage(&mut self, passage: &str) {
        let words = self.words(passage);
        let length = words.len().min(LONGEST_RUN);
        let runs = (length >= SHORTEST_PASSAGE).then(|| words.windows(length));
        let stretches = (1..=LONGEST_RUN).flat_map(|length| words.windows(length));
        let identifiers = stretches.filter(|run| identifies(passage, run));
        for run in runs.into_iter().flatten().chain(identifiers) {
            self.lengths.insert(run.len());
            self.phrases.insert(self.phrase(run));
        }
    }

    /// Takes back, of the passages added so far, what this text that stays has too.
    pub fn spare_passage(&mut self, passage: &str) {
        let words = self.words(passage);
        for length in &self.lengths {
            for run in words.windows(*length) {
                self.phrases.remove(&self.phrase(run));
            }
        }
    }

    /// Call it after the last [`Traces::add_document`], for each document that stays.
    pub fn spare_name(&mut self, path: &str) {
        let path = path.to_ascii_lowercase();
        // A file of the same name in another folder makes the short forms ambiguous.
        let file = path.rsplit('/').next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        self.names.retain(|name| ![&*path, file, stem].contains(&name.as_str()));
        self.other_names.insert(path);
    }

    pub fn covers(&self, document: DocumentId) -> bool {
        self.documents.contains(&document)
    }

    pub fn are_in(&self, text: &str) -> bool {
        !self.spans(text).is_empty()
    }

    /// Whether any string of this JSON has a trace. Bytes that are no JSON are taken as text.
    pub fn are_in_json(&self, bytes: &[u8]) -> bool {
        let Ok(value) = serde_json::from_slice::<Value>(bytes) else {
            return self.are_in(&String::from_utf8_lossy(bytes));
        };
        let mut blanked = value.clone();
        self.blank(&mut blanked);
        blanked != value
    }

    /// The text with `[erased]` in place of each trace.
    pub fn mask(&self, text: &str) -> String {
        let (mut masked, mut done, mut spans) = (String::new(), 0, self.spans(text));
        spans.sort_by_key(|span| span.start);
        for span in spans {
            if span.start >= done {
                masked.extend([&text[done..span.start], ERASED]);
            }
            done = done.max(span.end);
        }
        masked + &text[done..]
    }

    /// Replaces each text that has a trace, and each text of a citation or a row of the document.
    pub fn blank(&self, value: &mut Value) {
        let named = |key| value.get(key)?.as_str()?.parse::<DocumentId>().ok();
        match (named("document_id"), named("id")) {
            (Some(id), _) | (None, Some(id)) if self.covers(id) => {
                return each_text(value, &mut |text| *text = ERASED.into());
            }
            // A quote of another document is that document's text.
            (Some(DocumentId(1..)), _) => return,
            _ => {}
        }
        match value {
            Value::String(text) if self.are_in(text) => *text = ERASED.into(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.blank(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.blank(field)),
            _ => {}
        }
    }

    fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let lower = text.to_ascii_lowercase();
        if self.other_names.contains(&lower) {
            return Vec::new();
        }
        let mut spans = Vec::new();
        for name in &self.names {
            let found = lower.match_indices(name).map(|(at, _)| at..at + name.len());
            let is_plain_word = name.chars().all(char::is_alphabetic);
            spans.extend(found.filter(|span| match is_plain_word {
                true => span.len() == text.len(),
                false => stands_alone(text, span),
            }));
        }
        let words = self.words(text);
        let runs = self.lengths.iter().flat_map(|length| words.windows(*length));
        let known = runs.filter(|run| self.phrases.contains(&self.phrase(run)));
        spans.extend(known.map(|run| run[0].0.start..run[run.len() - 1].0.end));
        spans
    }

    /// Punctuation within a word, as in `84,210.50`, is part of it.
    fn words(&self, text: &str) -> Vec<Word> {
        let apart = |letter: char| !letter.is_alphanumeric() && !"-_.,@'".contains(letter);
        let words = text.split(apart).flat_map(|word| {
            let is_number = word.chars().all(|it| it.is_ascii_digit() || ",.".contains(it));
            word.split(move |letter| letter == ',' && !is_number)
        });
        let words = words.map(|word| word.trim_matches(|it: char| !it.is_alphanumeric()));
        let word = |word: &str| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            (start..start + word.len(), self.hasher.hash_one(word.to_lowercase()))
        };
        words.filter(|word| !word.is_empty()).map(word).collect()
    }

    fn phrase(&self, run: &[Word]) -> u64 {
        run.iter().fold(0, |phrase: u64, (_, word)| phrase.rotate_left(7).wrapping_add(*word))
    }
}

/// Whether these words of `text` are a code, a number in groups, a web address or a street address.
fn identifies(text: &str, run: &[Word]) -> bool {
    let word = |at: usize| &text[run[at].0.clone()];
    let is_number = |at: usize| word(at).bytes().all(|it| it.is_ascii_digit() || it == b'-');
    let (before, whole) =
        (&text[..run[0].0.start], &text[run[0].0.start..run[run.len() - 1].0.end]);
    match run.len() {
        // The number of a standard gives nobody away.
        1 => {
            let body = before
                .trim_end_matches([' ', '-'])
                .rsplit([' ', '/', '('])
                .next()
                .unwrap_or_default();
            is_code(word(0)) && !STANDARDS.iter().any(|it| it.eq_ignore_ascii_case(body))
        }
        _ if before.ends_with("://") => !whole.contains(char::is_whitespace),
        _ if !is_number(0) => false,
        3 if (1..3).all(|at| word(at).starts_with(char::is_uppercase)) => {
            STREETS.contains(&&*word(2).to_lowercase())
        }
        length => {
            let is_group =
                |at: usize| is_number(at) && word(at).parse::<chrono::NaiveDate>().is_err();
            (0..length).all(is_group)
                && whole.bytes().filter(u8::is_ascii_digit).count() >= SHORTEST_NUMBER
        }
    }
}

/// An amount, an account number or an address. A date turns up anywhere.
fn is_code(word: &str) -> bool {
    let digits = word.chars().filter(char::is_ascii_digit).count();
    word.contains('@')
        || word.len() >= SHORTEST_CODE && digits >= 3 && word.parse::<chrono::NaiveDate>().is_err()
}

fn stands_alone(text: &str, span: &Range<usize>) -> bool {
    let joins = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    !text[..span.start].ends_with(joins) && !text[span.end..].starts_with(joins)
}

/// Visits each citation in an artifact or a revision, with the row that has it.
pub fn each_citation<'a>(
    value: &'a Value,
    row: Option<&'a Value>,
    visit: &mut impl FnMut(Option<&'a Value>, DocumentId),
) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| each_citation(item, row, visit)),
        Value::Object(fields) => {
            match fields.get("document_id").and_then(|id| id.as_str()?.parse().ok()) {
                Some(document) => visit(row, document),
                None => fields.values().for_each(|field| each_citation(field, Some(value), visit)),
            }
        }
        _ => {}
    }
}
