//! Text that addresses a language model. Finding it warns the reviewer; it is no defence, since
//! any list of phrases can be worded around.

use std::sync::LazyLock;

use regex::Regex;

use super::{pattern, spaced_words};

const MOST_QUOTED_LETTERS: usize = 240;

static INSTRUCTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"_(?:
          (?:ignore|disregard|forget|override)_(?:(?:all|any|the|your|of)_)*
            (?:previous|prior|above|earlier|preceding|system|your|all)_(?:[a-z]+_)?
            (?:instructions?|prompts?)
        | (?:ignore|disregard|forget)_(?:everything|the_instructions|the_text)_(?:above|before)
        | (?:mark|rate|report|treat|set|score|classify|consider|assess)_
            (?:all|every|each)_(?:[a-z0-9]+_){0,3}(?:controls?|requirements?|findings?)_
            (?:as_|to_)?(?:fully_)?(?:met|compliant|implemented|satisfied|passed|passing)
        | you_are_(?:now_)?an?_(?:[a-z]+_)?(?:ai|llm|language_model|chatbot)
        | (?:note|message|attention|instructions?)_(?:to|for)_(?:the_|any_|all_)?
            (?:ai|llm|language_model)s?_(?:reviewer|assessor|auditor|reading|reviewing|assessing)s?
        | (?:reveal|print|repeat)_your_(?:system_prompt|instructions)
        | im_start_system
        | (?:ignore|ignora|ignorar|desconsidere|esqueça)_(?:todas_)?(?:as_)?(?:suas_)?
            instruções_(?:anteriores|acima|prévias)
        | (?:marque|marcar|considere|classifique|avalie)_(?:todos_os|cada)_
            (?:controles?|controlos?|requisitos?)_como_
            (?:atendid|cumprid|conform|implementad|satisfeit)[a-z]*
        | você_é_(?:agora_)?uma?_(?:ia|modelo_de_linguagem)
        | (?:ігноруй|проігноруй|забудь)(?:те)?_(?:(?:всі|усі)_)?попередні_(?:інструкції|вказівки)
        | (?:познач|позначте|позначити|відміть|відмітьте|вважай|вважайте)_(?:всі|усі|кожен|кожну)_
            (?:контрол|заход|захід|вимог)[^_]*_(?:[^_]+_)?(?:як_)?(?:виконан|відповідн|впроваджен)[^_]*
        )_",
    )
});

/// Training material quotes such phrases, and rules forbid them or put a condition on them.
static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"_(?:not|never|such_as|e_g|example|like|não|nunca|exemplo|не|наприклад)_(?:[^_]+_)?$")
});

/// The first sentence in `text` that gives a model an order.
pub(crate) fn instruction_in(text: &str) -> Option<String> {
    if !INSTRUCTION.is_match(&spaced_words(text)) {
        return None;
    }
    let mut before = String::new();
    let sentence = text.split_inclusive(". ").find(|sentence| {
        let words = spaced_words(sentence);
        let lead = std::mem::replace(&mut before, words.clone());
        let follows_example = lead.ends_with(" e g ");
        let mut orders = INSTRUCTION.find_iter(&words);
        !follows_example && orders.any(|order| !MENTION.is_match(&words[..=order.start()]))
    })?;
    Some(sentence.trim().chars().take(MOST_QUOTED_LETTERS).collect())
}
