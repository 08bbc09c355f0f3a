//! The passages of every distinct readable document, and their keywords.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use attesta_domain::artifact::Citation;
use attesta_reading::Extraction;
use rayon::prelude::*;

use crate::{
    Document,
    keywords::{Postings, Term, Vocabulary, Weights, rarity, stem, tally, words},
    language::{Language, language},
    passages::{Passage, passages},
    quotes,
    quoting::{Statement, statements},
    subject::Subject,
};

pub(crate) struct IndexedDocument {
    pub document: Document,
    pub text: Arc<Extraction>,
    /// Never empty.
    pub passages: Range<usize>,
    /// The terms of its title, or else of its file's name.
    pub title: Vec<Term>,
}

pub(crate) struct IndexedPassage {
    pub document: usize,
    pub passage: Passage,
    /// Of each sentence.
    pub wholeness: Vec<f32>,
    /// The sorted, distinct terms of the heading path, then of each sentence.
    parts: Vec<Vec<Term>>,
    /// Whether its words, or its document's, are those of the trade.
    pub on_subject: bool,
}

impl IndexedPassage {
    pub fn sentence_terms(&self) -> &[Vec<Term>] {
        &self.parts[1..]
    }

    pub fn heading_terms(&self) -> &[Term] {
        &self.parts[0]
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.parts.iter().flatten()
    }
}

pub(crate) struct Index {
    pub documents: Vec<IndexedDocument>,
    pub passages: Vec<IndexedPassage>,
    pub vocabulary: Vocabulary,
    pub postings: Postings,
    pub languages: OnceLock<Vec<Language>>,
    statements: OnceLock<Vec<Vec<Statement>>>,
}

impl Index {
    pub fn new(distinct: Vec<&Document>) -> Self {
        let divide = |document: &&Document| {
            let text = document.text.clone().ok()?;
            let with_wholeness = |passage: Passage| {
                let sentences = passage.sentences.iter();
                (sentences.map(|it| quotes::wholeness(it.text(&text))).collect(), passage)
            };
            let own: Vec<_> = passages(&text).into_iter().map(with_wholeness).collect();
            (!own.is_empty()).then(|| (Document::clone(document), text, own))
        };
        let mut vocabulary = Vocabulary::default();
        let (mut documents, mut all) = (Vec::new(), Vec::new());
        for (document, text, own) in distinct.par_iter().filter_map(divide).collect::<Vec<_>>() {
            let passages = all.len()..all.len() + own.len();
            for (wholeness, passage) in own {
                let parts =
                    passage.parts(&text, &document.name).map(|it| vocabulary.read(&it)).collect();
                let document = documents.len();
                all.push(IndexedPassage { document, passage, wholeness, parts, on_subject: false });
            }
            let stem = document.name.rsplit_once('.').map_or(&*document.name, |it| it.0);
            let title = vocabulary.read(text.title.as_deref().unwrap_or(stem));
            documents.push(IndexedDocument { document, text, passages, title });
        }
        let subject = Subject::new(&vocabulary);
        for document in &documents {
            let own = &mut all[document.passages.clone()];
            let whole = subject.covers(own.iter().flat_map(IndexedPassage::terms));
            own.iter_mut().for_each(|it| it.on_subject = whole || subject.covers(it.terms()));
        }
        let postings = Postings::new(&vocabulary, all.iter().map(IndexedPassage::terms));
        all.par_iter_mut().flat_map_iter(|it| &mut it.parts).for_each(|terms: &mut Vec<_>| {
            terms.sort_unstable();
            terms.dedup();
        });
        let (languages, statements) = Default::default();
        Self { documents, passages: all, vocabulary, postings, languages, statements }
    }

    /// Of each document, the sentences that could be evidence of anything.
    pub fn statements(&self) -> &[Vec<Statement>] {
        let of = |document| statements(self, document);
        // Not in parallel, since a thread that waited here could be handed a job that waits here too.
        self.statements.get_or_init(|| self.documents.iter().map(of).collect())
    }

    /// Of each document. A search for words never asks.
    pub fn languages(&self) -> &[Language] {
        let of = |it: &IndexedDocument| language(it, &self.passages[it.passages.clone()]);
        self.languages.get_or_init(|| self.documents.iter().map(of).collect())
    }

    pub fn search(&self, text: &str, limit: usize) -> Vec<Citation> {
        let terms = words(text).filter_map(|word| self.vocabulary.term(&stem(word)?));
        let weigh = |term| (term, rarity(self.postings.frequency(term), self.passages.len()));
        let query = tally(terms.map(weigh).collect());
        let scores = self.postings.scores(&query);
        let matching = (0..scores.len()).filter(|&passage| scores[passage] > 0.0);
        let weights = Weights::new(&query, &self.vocabulary);
        let cite = |passage: usize| {
            let sentences = self.passages[passage].sentence_terms().iter();
            self.cite(passage, &sentences.map(|terms| weights.of(terms)).collect::<Vec<_>>())
        };
        best(matching, &scores, limit).into_iter().filter_map(cite).collect()
    }

    /// Quotes a passage, given the relevance of each of its sentences. A heading is no quote.
    fn cite(&self, passage: usize, relevance: &[f32]) -> Option<Citation> {
        let IndexedPassage { document, passage, wholeness, .. } = &self.passages[passage];
        let IndexedDocument { document, text, .. } = &self.documents[*document];
        let quote = quotes::choose(&passage.sentences, wholeness, relevance)?;
        Some(document.citation(text, &passage.headings, &quote))
    }
}

/// The positions with the highest scores, best first. The earlier wins a tie.
pub(crate) fn best(among: impl Iterator<Item = usize>, scores: &[f32], limit: usize) -> Vec<usize> {
    let order = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let (mut positions, mut beaten) = (Vec::new(), None);
    for position in among {
        if beaten.is_none_or(|beaten| order(&position, &beaten).is_lt()) {
            positions.push(position);
            if positions.len() / 2 > limit {
                beaten = Some(*positions.select_nth_unstable_by(limit, order).1);
                positions.truncate(limit);
            }
        }
    }
    positions.sort_unstable_by(order);
    positions.truncate(limit);
    positions
}
