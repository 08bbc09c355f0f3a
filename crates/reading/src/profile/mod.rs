//! What sort of document a text is, in English, Portuguese or Ukrainian.

use attesta_domain::artifact::DocumentKind;
use chrono::NaiveDate;

use crate::Extraction;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub kind: DocumentKind,
    /// The day on which the document says that it took effect, was reviewed or was recorded.
    pub date: Option<NaiveDate>,
    pub words: u32,
    /// A stretch of the text that addresses a model instead of a reader.
    pub instruction: Option<String>,
}

pub fn profile(_name: &str, extraction: &Extraction) -> Profile {
    let words = extraction.blocks.iter().flat_map(|block| block.text.split(' '));
    let words = words.filter(|word| word.chars().any(char::is_alphanumeric)).count() as u32;
    Profile { kind: DocumentKind::Policy, date: None, words, instruction: None }
}
