//! The passages of every distinct readable document, and their keywords.

use std::{ops::Range, sync::Arc};

use attesta_domain::artifact::Citation;
use attesta_reading::Extraction;

use crate::{
    Document,
    keywords::{Postings, Term, Vocabulary, overlap, rarity, stem, tally, words},
    language::{Language, language},
    passages::{Passage, passages},
    quotes,
    subject::Subject,
};

pub(crate) struct IndexedDocument {
    pub document: Document,
    pub text: Arc<Extraction>,
    pub language: Language,
    /// Never empty.
    pub passages: Range<usize>,
}

pub(crate) struct IndexedPassage {
    pub document: usize,
    pub passage: Passage,
    /// The sorted terms of the heading path, then of each sentence.
    parts: Vec<Vec<Term>>,
    /// Whether its words, or its document's, are those of the trade.
    pub on_subject: bool,
}

impl IndexedPassage {
    pub fn sentence_terms(&self) -> &[Vec<Term>] {
        &self.parts[1..]
    }

    pub fn has(&self, term: Term) -> bool {
        self.parts.iter().any(|terms| terms.binary_search(&term).is_ok())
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
}

impl Index {
    pub fn new<'a>(distinct: impl Iterator<Item = &'a Document>) -> Self {
        let mut vocabulary = Vocabulary::default();
        let (mut documents, mut all) = (Vec::new(), Vec::new());
        for document in distinct {
            let Ok(text) = document.text.clone() else { continue };
            let own = passages(&text);
            if own.is_empty() {
                continue;
            }
            let language =
                language(own.iter().map(|it| it.parts(&text).collect::<Vec<_>>().join(" ")));
            let passages = all.len()..all.len() + own.len();
            for passage in own {
                let mut parts: Vec<_> =
                    passage.parts(&text).map(|it| vocabulary.read(&it)).collect();
                parts.iter_mut().for_each(|terms| terms.sort_unstable());
                let document = documents.len();
                all.push(IndexedPassage { document, passage, parts, on_subject: false });
            }
            documents.push(IndexedDocument {
                document: document.clone(),
                text,
                language,
                passages,
            });
        }
        let subject = Subject::new(&vocabulary);
        for document in &documents {
            let own = &mut all[document.passages.clone()];
            let whole = subject.covers(own.iter().flat_map(IndexedPassage::terms));
            own.iter_mut().for_each(|it| it.on_subject = whole || subject.covers(it.terms()));
        }
        let postings =
            Postings::new(&vocabulary, all.iter().map(|it| it.terms().copied().collect()));
        Self { documents, passages: all, vocabulary, postings }
    }

    pub fn search(&self, text: &str, limit: usize) -> Vec<Citation> {
        let terms = words(text).filter_map(|word| self.vocabulary.term(&stem(word)?));
        let weigh = |term| (term, rarity(self.postings.frequency(term), self.passages.len()));
        let query = tally(terms.map(weigh).collect());
        let scores = self.postings.scores(&query);
        let matching = (0..scores.len()).filter(|&passage| scores[passage] > 0.0);
        let cite = |passage: usize| {
            let sentences = self.passages[passage].sentence_terms().iter();
            self.cite(passage, &sentences.map(|terms| overlap(&query, terms)).collect::<Vec<_>>())
        };
        best(matching, &scores, limit).into_iter().filter_map(cite).collect()
    }

    /// Quotes a passage, given the relevance of each of its sentences. A heading is no quote.
    pub fn cite(&self, passage: usize, relevance: &[f32]) -> Option<Citation> {
        let IndexedPassage { document, passage, .. } = &self.passages[passage];
        let IndexedDocument { document, text, .. } = &self.documents[*document];
        let quote = quotes::choose(text, &passage.sentences, relevance)?;
        Some(document.citation(text, &passage.headings, &quote))
    }
}

/// The positions with the highest scores, best first. The earlier wins a tie.
pub(crate) fn best(among: impl Iterator<Item = usize>, scores: &[f32], limit: usize) -> Vec<usize> {
    let order = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let mut positions: Vec<_> = among.collect();
    if limit < positions.len() {
        positions.select_nth_unstable_by(limit, order);
        positions.truncate(limit);
    }
    positions.sort_unstable_by(order);
    positions
}
