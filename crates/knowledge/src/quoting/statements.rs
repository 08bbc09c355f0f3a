//! The sentences that could be evidence of anything, and what their form says of that.

use std::sync::LazyLock;

use attesta_domain::markup::is_markdown;
use attesta_reading::{Role, is_unfilled};
use regex::Regex;

use super::admissions::{admits_gap, lists_gaps};
use crate::{
    index::{Index, IndexedDocument},
    passages::{Sentence, count_words, heading, readable},
    quotes::shown_lead_in,
};

/// A longer row of a table is read by the sentence.
const LONGEST_ROW: usize = 400;

fn pattern(source: &str) -> Regex {
    // ASCII word boundaries keep the search in the fast engine. Only English words use them.
    let source =
        source.split_whitespace().collect::<String>().replace('~', " ").replace(r"\b", r"(?-u:\b)");
    Regex::new(&format!("(?i){source}")).expect("a valid pattern")
}

/// Headings over nothing but pointers to other texts.
static POINTERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^[^a-zа-я]*(?:(?:table~of~)?contents|references?|see~also|further~reading|(?:useful~|external~)?links
        |(?:related|referenced?|associated)(?:~(?:documents?|documentation|policies|pages|links|articles))?
        |applicable~standards.*|índice|sumário|referências|зміст|посилання)[^a-z]*$",
    )
});
/// A line of a table of contents, of a drawn table or a diagram's source, or with a blank that nobody has filled in.
static NO_STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\.{4,}~*[0-9]+$|[+|][-=]{4}|--+>|==+>|->>|-\.->|@startuml|^(?:graph|flowchart)~(?:td|tb|lr|rl|bt)\b
        |^(?:subgraph|classdef|sequencediagram)\b|\{\{[^{}]+\}\}|_{4,}|\blorem~ipsum\b|\btodo:?~(?:customi[sz]e|specify|expand|replace|fill|insert)\b|\bx{2,3}~(?:days|months|hours)\b
        |[\[<](?:insert|enter|specify|describe|your|name|date|role|frequency|number|company|organi[sz]ation|x+)\b[^\]>]{0,60}[\]>]",
    )
});
static FRONT_MATTER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[a-z][a-zA-Z_-]*\s?[:=] ").expect("a valid pattern"));
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"!?\[(?:[^\[\]]|\[[^\]]*\])*\](?:\([^)]*\)|\[[^\]]*\])|https?://[^~]+")
});

/// Headings over what most policies open with, whatever they go on to require.
static STOCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "purpose|scope|background|overview|introduction|definition|glossary|reference
        |objetivo|escopo|introdução|definições|мета$|сфера~|вступ|визначення",
    )
});
static BINDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:must|shall|will|required|should|dev(?:e|em|erá|erão))\b|повин|зобов.язан|мають~")
});
static IS_DONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:is|are|was|were|é|são|foi|foram)~(?:[a-z]+ly~)?[a-z]+(?:ed|[ai]d[ao]s?)\b|ться")
});
static SAYS_WHEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:annual|quarter|month|week|daily|night|days?\b|years?\b|hours?\b|anual|trimestr|mensal|dias?\b|anos?\b|horas?\b)
        |щорі|щокв|щомі|щодн|днів|годин",
    )
});

pub(crate) struct Statement {
    /// Positions in the index, and in that passage.
    pub passage: usize,
    pub sentence: usize,
    /// Its place among the document's statements that are also embedded by themselves. A table's
    /// row is not, since it means little without its columns.
    pub alone: Option<usize>,
    /// Its length, and whether it binds, says what is done, says when, and is under a stock heading.
    pub form: [f32; 5],
    pub is_against: bool,
    /// It is a cell of a row that admits a gap, so the quote is the whole row.
    pub takes_its_row: bool,
}

impl Statement {
    pub fn sentence<'a>(&self, index: &'a Index) -> &'a Sentence {
        &index.passages[self.passage].passage.sentences[self.sentence]
    }
}

pub(crate) fn statements(index: &Index, document: &IndexedDocument) -> Vec<Statement> {
    let (text, name) = (&*document.text, &document.document.name);
    let (mut all, mut alone) = (Vec::new(), 0..);
    if is_unfilled(&text.blocks) {
        return all;
    }
    for at in document.passages.clone() {
        let passage = &index.passages[at].passage;
        let above = passage.headings.last().map_or("", |&it| heading(text, it));
        let (has_pointers, is_stock) = (POINTERS.is_match(above), STOCK.is_match(above));
        let is_gap_list = lists_gaps(above);
        for (number, sentence) in passage.sentences.iter().enumerate() {
            let (raw, role) = (sentence.text(text), text.blocks[sentence.block].role);
            let is_field = above.is_empty() && is_markdown(name) && FRONT_MATTER.is_match(raw);
            let plain = readable(raw, name);
            if has_pointers && !BINDS.is_match(&plain)
                || is_field
                || !says_something(raw, &plain, role)
            {
                continue;
            }
            let has = |pattern: &Regex| f32::from(pattern.is_match(&plain));
            let length = (count_words(&plain).max(plain.len() / 20).min(40) as f32).ln();
            let block = &text.blocks[sentence.block];
            // One cell may say "Not started" of all that its row describes.
            let is_short_row = role == Role::TableRow && block.text.len() <= LONGEST_ROW;
            let is_against = is_gap_list
                || role != Role::TableRow
                    && shown_lead_in(text, sentence.block).is_some_and(lists_gaps)
                || admits_gap(&if is_short_row {
                    readable(&block.text, name)
                } else {
                    plain.clone()
                });
            all.push(Statement {
                is_against,
                takes_its_row: is_against && is_short_row,
                passage: at,
                sentence: number,
                alone: if role == Role::TableRow { None } else { alone.next() },
                form: [length, has(&BINDS), has(&IS_DONE), has(&SAYS_WHEN), f32::from(is_stock)],
            });
        }
    }
    all
}

fn says_something(raw: &str, plain: &str, role: Role) -> bool {
    let unlinked = LINK.replace_all(raw, " ");
    let words = unlinked.split([' ', '|']).filter(|it| it.contains(char::is_alphabetic));
    // Scripts without spaces have few words, and long ones.
    let words: usize = words.map(|it| if it.is_ascii() { 1 } else { it.len().div_ceil(30) }).sum();
    let fewest = match role {
        _ if unlinked != raw => 4,
        Role::TableRow => 2,
        _ => 3,
    };
    words >= fewest && !plain.ends_with('?') && !NO_STATEMENT.is_match(plain)
}
