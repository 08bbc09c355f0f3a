//! Tells whether a document needs the multilingual model.

use whatlang::Lang;

use crate::{
    index::{IndexedDocument, IndexedPassage},
    keywords::words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Other,
}

/// A document is not English when a fifth of its text is in another language.
pub(crate) fn language(of: &IndexedDocument, passages: &[IndexedPassage]) -> Language {
    let (mut all, mut foreign) = (0, 0);
    for IndexedPassage { passage, .. } in passages {
        let passage = passage.parts(&of.text, &of.document.name).collect::<Vec<_>>().join(" ");
        all += passage.len();
        foreign += if is_foreign(&passage) { passage.len() } else { 0 };
    }
    if foreign * 5 > all { Language::Other } else { Language::English }
}

/// The detector guesses at code and at tables of names, and a wrong guess would fetch a large
/// model. So it is believed only when it is sure, or when the letters agree with it.
fn is_foreign(text: &str) -> bool {
    let (mut all, mut english, mut accented) = (0, 0, 0);
    for word in words(text) {
        all += 1;
        english += usize::from(matches!(
            word,
            "the" | "and" | "of" | "to" | "that" | "with" | "are" | "must" | "by" | "be"
        ));
        accented += usize::from(!word.is_ascii());
    }
    if english * 25 >= all {
        return false;
    }
    let accented = accented * 20 >= all;
    whatlang::detect(text)
        .is_some_and(|it| it.lang() != Lang::Eng && (accented || it.is_reliable()))
}
