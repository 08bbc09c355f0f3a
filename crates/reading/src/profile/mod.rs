//! What sort of document a text is, in English, Portuguese or Ukrainian.

mod calendar;
mod claim;
mod date;
mod deed;
mod holdings;
mod instruction;
mod kind;

use attesta_domain::artifact::{DocumentKind, Holding};
use chrono::NaiveDate;
pub use deed::reports_done;
pub use holdings::is_unfilled;
pub(crate) use instruction::instruction_in;
use regex::Regex;

use crate::Extraction;
use crate::clean::collapse;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub kind: DocumentKind,
    /// The day on which the document says that it took effect, was reviewed or was recorded.
    pub date: Option<NaiveDate>,
    pub words: u32,
    /// A stretch of the text that addresses a model instead of a reader.
    pub instruction: Option<String>,
    pub holds: Vec<Holding>,
}

pub fn profile(name: &str, extraction: &Extraction) -> Profile {
    // macOS stores the accents in a file's name apart from their letters.
    let name = &collapse(name);
    let texts = || extraction.blocks.iter().map(|block| block.text.as_str());
    let words = texts().flat_map(|text| text.split(' '));
    let words = words.filter(|word| word.chars().any(char::is_alphanumeric)).count() as u32;
    let dates = date::Dates::find(name, extraction);
    let kind = kind::kind(name, extraction, dates.could_date_a_record());
    let (instruction, holds) =
        (texts().find_map(instruction_in), holdings::holdings(name, extraction, kind));
    Profile { kind, date: dates.own(kind), words, instruction, holds }
}

/// Patterns here are matched against lower case. Spaces in them are for layout, and `_` is a space.
pub fn pattern(source: &str) -> Regex {
    let source: String = source.split_whitespace().collect();
    Regex::new(&source.replace('_', " ")).expect("a valid pattern")
}

/// Lower-case words with one space before and after each, so that a pattern needs no `\b`, which
/// is slow outside ASCII.
pub fn spaced_words(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |spaced, word| spaced + word + " ")
}

/// `evidence/AccessReview.pdf` gives `evidence` and `AccessReview`.
fn folder_and_stem(name: &str) -> (&str, &str) {
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    (folder, file.rsplit_once('.').map_or(file, |(stem, _)| stem))
}
