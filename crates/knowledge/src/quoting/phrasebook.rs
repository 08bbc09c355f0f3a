//! What evidence sounds like: example sentences for each built-in point, and for finer practices.

use std::{collections::HashMap, sync::LazyLock};

use attesta_domain::Hash;

use crate::keywords::{Query, Term, Vocabulary, tally, unit};

const FILES: [&str; 4] = [
    include_str!("../../phrasebook/iso-27001.txt"),
    include_str!("../../phrasebook/soc2.txt"),
    include_str!("../../phrasebook/nist-csf.txt"),
    include_str!("../../phrasebook/practices.txt"),
];
const FILLER: &str = include_str!("../../phrasebook/filler.txt");

pub static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(Phrasebook::read);

#[derive(Default)]
pub struct Topic {
    /// What it asks for. A built-in point's first wording is the catalog's, to the letter.
    pub wordings: Vec<&'static str>,
    pub examples: Vec<&'static str>,
}

pub struct Phrasebook {
    pub topics: Vec<Topic>,
    by_wording: HashMap<&'static str, usize>,
    pub(crate) vocabulary: Vocabulary,
    /// Of each term, by how many topics have it.
    rarity: Vec<f32>,
    /// For each topic, the terms that tell it from the others.
    pub(crate) words: Vec<Query>,
}

impl Phrasebook {
    fn read() -> Self {
        let mut topics = Vec::<Topic>::new();
        for (mark, text) in
            FILES.iter().flat_map(|it| it.lines()).filter_map(|it| it.split_once(' '))
        {
            match (mark, topics.last_mut()) {
                ("##", _) => topics.push(Topic { wordings: vec![text], ..Topic::default() }),
                ("=", Some(topic)) => topic.wordings.push(text),
                ("-", Some(topic)) => topic.examples.push(text),
                _ => {}
            }
        }
        let mut vocabulary = Vocabulary::default();
        let mut read = |topic: &Topic| -> Vec<_> {
            topic
                .wordings
                .iter()
                .chain(&topic.examples)
                .map(|it| distinct(vocabulary.read(it)))
                .collect()
        };
        let texts: Vec<_> = topics.iter().map(&mut read).collect();
        let mut having = vec![0.0_f32; vocabulary.stems().len()];
        for term in texts.iter().flat_map(|texts| distinct(texts.concat())) {
            having[term as usize] += 1.0;
        }
        let rarity = having.iter().map(|it| (topics.len() as f32 / it).ln_1p()).collect();
        let by_wording = topics.iter().zip(0..).map(|(it, at)| (it.wordings[0], at)).collect();
        let mut book = Self { topics, by_wording, vocabulary, rarity, words: Vec::new() };
        book.words = texts.iter().map(|texts| book.telling_terms(texts)).collect();
        book
    }

    /// The root keeps the one word that every example has from drowning the rest.
    fn telling_terms(&self, texts: &[Vec<Term>]) -> Query {
        let all = tally(texts.iter().flat_map(|terms| self.weighed(terms)).collect());
        unit(all.into_iter().map(|(term, sum)| (term, (sum * self.rarity(term)).sqrt())).collect())
    }

    /// A text's distinct terms by their rarity, at unit length.
    pub(crate) fn weighed(&self, terms: &[Term]) -> Query {
        unit(terms.iter().map(|&term| (term, self.rarity(term))).collect())
    }

    /// A term that only a catalog has counts as if one topic had it.
    pub(crate) fn rarity(&self, term: Term) -> f32 {
        self.rarity
            .get(term as usize)
            .copied()
            .unwrap_or_else(|| (self.topics.len() as f32).ln_1p())
    }

    pub(crate) fn has(&self, term: Term) -> bool {
        (term as usize) < self.rarity.len()
    }

    pub fn topic_of(&self, point: &str) -> Option<usize> {
        self.by_wording.get(point).copied()
    }

    /// Sentences that stand in policies and evidence nothing.
    pub fn filler() -> impl Iterator<Item = &'static str> {
        FILLER.lines().filter_map(|it| it.strip_prefix("- "))
    }

    /// The same whatever its files' line endings.
    pub(super) fn digest() -> Hash {
        Hash::of(
            FILES.iter().chain([&FILLER]).flat_map(|it| it.lines()).collect::<String>().as_bytes(),
        )
    }
}

pub(super) fn distinct(mut terms: Vec<Term>) -> Vec<Term> {
    terms.sort_unstable();
    terms.dedup();
    terms
}
