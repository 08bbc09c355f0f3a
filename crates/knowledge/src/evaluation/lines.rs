//! Whether a quote lies in the lines that somebody has labelled. A quote is plain text and a line
//! has its markup, so the two are compared by their words.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use attesta_domain::artifact::Citation;
use regex::Regex;
use serde::Deserialize;

use super::LabelError;

/// Links' targets, addresses and HTML tags.
static UNREAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\]\([^)\s]*\)?|https?://\S+|</?[a-z][^>\n]*>").expect("a valid pattern")
});

#[derive(Clone, Deserialize)]
pub struct Place {
    pub document: String,
    /// The first and the last, from 1.
    lines: [usize; 2],
}

type Words = Vec<String>;

/// By their words, so that a line which stands in two documents counts in both.
pub type Labelled<'a> = HashSet<&'a Words>;

/// The lines of each text file, by its path within the folder.
pub struct Lines(HashMap<String, Vec<Words>>);

impl Lines {
    /// From each file's path and text.
    pub fn new(files: impl Iterator<Item = (String, String)>) -> Self {
        Self(files.map(|(name, text)| (name, text.lines().map(words).collect())).collect())
    }

    pub fn labelled(&self, places: &[Place]) -> Result<Labelled<'_>, LabelError> {
        let mut labelled = Labelled::new();
        for Place { document, lines: [first, last] } in places {
            let lines = self.0.get(document).ok_or_else(|| LabelError::NoText(document.clone()))?;
            let range = first.checked_sub(1).filter(|_| first <= last);
            let lines = range.and_then(|from| lines.get(from..*last));
            let lines = lines.ok_or_else(|| LabelError::NoLines {
                document: document.clone(),
                lines: [*first, *last],
            })?;
            labelled.extend(lines.iter().filter(|line| !line.is_empty()));
        }
        Ok(labelled)
    }

    /// Whether at least a third of the quote's words are in the labelled lines.
    pub fn is_right(&self, citation: &Citation, labelled: &Labelled) -> bool {
        let (quote, Some(lines)) = (words(&citation.quote), self.0.get(&citation.document)) else {
            return false;
        };
        if quote.is_empty() || !lines.iter().any(|line| labelled.contains(line)) {
            return false;
        }
        let is_a_third = |words: usize| 3 * words >= quote.len();
        let marked = lines.iter().flat_map(|line| {
            let is_labelled = labelled.contains(line);
            line.iter().map(move |word| (word, is_labelled))
        });
        let marked: Vec<_> = marked.collect();
        let places = marked.windows(quote.len()).filter(|it| it.iter().map(|it| it.0).eq(&quote));
        match places.map(|place| place.iter().filter(|it| it.1).count()).max() {
            Some(within) => is_a_third(within),
            // A table's row is quoted with its columns' names, and so is found nowhere word for word.
            None => lines.iter().filter(|line| labelled.contains(line)).any(|line| {
                let quoted = line.iter().filter(|word| quote.contains(word)).count();
                is_a_third(line.len()) && 10 * quoted >= 9 * line.len()
            }),
        }
    }
}

fn words(text: &str) -> Words {
    let text = UNREAD.replace_all(text, " ").to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
