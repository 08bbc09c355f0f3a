//! Tells whether a document needs the multilingual model.

use whatlang::Lang;

use crate::keywords::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Other,
}

/// A document is not English when a fifth of its text is in another language.
pub(crate) fn language(passages: impl Iterator<Item = String>) -> Language {
    let (mut all, mut foreign) = (0, 0);
    for passage in passages {
        all += passage.len();
        foreign += if is_foreign(&passage) { passage.len() } else { 0 };
    }
    if foreign * 5 > all { Language::Other } else { Language::English }
}

/// The detector guesses at code and at tables of names, and a wrong guess would fetch a large
/// model. So it is believed only when it is sure, or when the letters agree with it.
fn is_foreign(text: &str) -> bool {
    const ENGLISH: [&str; 10] =
        ["the", "and", "of", "to", "that", "with", "are", "must", "by", "be"];
    let count = |test: fn(&str) -> bool| words(text).filter(|word| test(word)).count();
    let all = count(|_| true);
    if count(|word| ENGLISH.contains(&word)) * 25 >= all {
        return false;
    }
    let accented = count(|word| !word.is_ascii()) * 20 >= all;
    whatlang::detect(text)
        .is_some_and(|it| it.lang() != Lang::Eng && (accented || it.is_reliable()))
}
