//! The passages of every distinct readable document, and their keywords.

use std::{ops::Range, sync::Arc};

use attesta_domain::artifact::Citation;
use attesta_reading::Extraction;

use crate::{
    Document,
    keywords::{Keywords, Query},
    passages::{Passage, passages},
    quotes,
};

pub(crate) struct Indexed {
    pub document: Document,
    pub text: Arc<Extraction>,
    pub passages: Range<usize>,
}

pub(crate) struct Index {
    /// Each has at least one passage.
    pub documents: Vec<Indexed>,
    pub passages: Vec<Passage>,
    pub keywords: Keywords,
}

impl Index {
    pub fn new<'a>(distinct: impl Iterator<Item = &'a Document>) -> Self {
        let (mut documents, mut all) = (Vec::new(), Vec::new());
        for document in distinct {
            let Ok(text) = document.text.clone() else { continue };
            let start = all.len();
            all.extend(passages(&text));
            if all.len() > start {
                let passages = start..all.len();
                documents.push(Indexed { document: document.clone(), text, passages });
            }
        }
        let texts = documents.iter().flat_map(|it| {
            all[it.passages.clone()].iter().map(|passage: &Passage| passage.text(&it.text))
        });
        let keywords = Keywords::new(texts);
        Self { documents, passages: all, keywords }
    }

    pub fn document_of(&self, passage: usize) -> usize {
        self.documents.partition_point(|document| document.passages.end <= passage)
    }

    /// Quotes the sentences of a passage that bear on the query.
    pub fn cite(&self, passage: usize, query: &Query) -> Citation {
        let Indexed { document, text, .. } = &self.documents[self.document_of(passage)];
        let passage = &self.passages[passage];
        let weigh =
            |(term, weight): (&String, _)| (term.clone(), weight * self.keywords.rarity(term));
        let quote = quotes::choose(text, passage, &query.iter().map(weigh).collect());
        document.citation(text, &passage.headings, &quote)
    }
}

/// The positions of the highest scores, best first; the earlier wins a tie.
pub(crate) fn best(scores: &[f32], limit: usize) -> Vec<usize> {
    let order = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let mut positions: Vec<_> = (0..scores.len()).collect();
    if limit < positions.len() {
        positions.select_nth_unstable_by(limit, order);
        positions.truncate(limit);
    }
    positions.sort_unstable_by(order);
    positions
}
