//! How sure search is that some document answers a requirement.
//!
//! Documents mention many topics, so the best score alone says little. A company that has really
//! dealt with a topic tends to have a heading for it, and some topics score higher than others
//! whatever the documents.

use std::collections::{BTreeSet, HashMap};

use crate::ranking::{Ranker, Scores};

/// The weight of a document's best heading, against its whole text.
const HEADING: f32 = 0.4;
/// The average document is taken as if there were this many empty ones too. Otherwise a client's
/// only document would cancel itself out.
const EMPTY_DOCUMENTS: f32 = 5.0;

pub(crate) struct Calibration<'a> {
    levelling: &'a [f32],
    /// The documents that are on the subject.
    eligible: Vec<usize>,
    /// How high each topic can score against the average control, if a model is at hand.
    ease: HashMap<usize, f32>,
}

impl<'a> Calibration<'a> {
    pub fn new(ranker: &Ranker<'_>, levelling: &'a [f32], topics: &BTreeSet<usize>) -> Self {
        let documents = &ranker.index.documents;
        let on_subject =
            |&at: &usize| documents[at].passages.clone().any(|it| ranker.on_subject(it));
        let eligible = (0..documents.len()).filter(on_subject).collect();
        Self { levelling, eligible, ease: ease(ranker, topics).unwrap_or_default() }
    }

    /// How far the topic's best document stands out from the others, on a scale that goes half
    /// the way to being the same for all topics.
    pub fn peak(&self, scores: &Scores) -> f32 {
        let levelled = |at: usize| scores.documents[at] * self.levelling[at];
        let total: f32 = self.eligible.iter().map(|&at| levelled(at)).sum();
        let average = total / (self.eligible.len() as f32 + EMPTY_DOCUMENTS);
        let fit = |&at: &usize| {
            let text = levelled(at) - average;
            scores.headings[at].map_or(text, |heading| text + HEADING * (heading - text))
        };
        let peak = self.eligible.iter().map(fit).fold(f32::NEG_INFINITY, f32::max);
        peak / self.ease.get(&scores.topic).map_or(1.0, |ease| ease.sqrt())
    }
}

fn ease(ranker: &Ranker<'_>, topics: &BTreeSet<usize>) -> Option<HashMap<usize, f32>> {
    let meaning = ranker.meanings.first().filter(|_| !topics.is_empty())?;
    let sample = ranker.sample();
    let attainable = meaning.attainable(&sample.iter().chain(topics).copied().collect::<Vec<_>>());
    let (sampled, own) = attainable.split_at_checked(sample.len())?;
    let usual = sampled.iter().sum::<f32>() / sampled.len() as f32;
    usual
        .is_normal()
        .then(|| topics.iter().zip(own).map(|(&topic, it)| (topic, it / usual)).collect())
}

/// The log-odds that some document speaks of a topic with this peak.
pub(crate) fn presence(peak: f32) -> f32 {
    peak - 2.0
}

pub(crate) fn probability(log_odds: f32) -> f64 {
    1.0 / (1.0 + f64::from(-log_odds).exp())
}
