//! How sure search is that some document answers a requirement.
//!
//! Documents mention many topics, so the best score alone says little. A company that has really
//! dealt with a topic tends to have a heading for it, and some topics score higher than others
//! whatever the documents.

use crate::ranking::{Ranker, Scores};

/// The weight of a document's best heading, against its whole text.
const HEADING: f32 = 0.4;
/// The average document is taken as if there were this many empty ones too. Otherwise a client's
/// only document would cancel itself out.
const EMPTY_DOCUMENTS: f32 = 5.0;

pub(crate) struct Calibration<'a> {
    ranker: &'a Ranker<'a>,
    levelling: &'a [f32],
    /// The documents that are on the subject.
    eligible: Vec<usize>,
    /// What the average control can attain, if a model is at hand.
    usual: Option<f32>,
}

impl<'a> Calibration<'a> {
    pub fn new(ranker: &'a Ranker<'a>, levelling: &'a [f32]) -> Self {
        let documents = &ranker.index.documents;
        let on_subject =
            |&at: &usize| documents[at].passages.clone().any(|it| ranker.on_subject(it));
        let eligible = (0..documents.len()).filter(on_subject).collect();
        let attainable = ranker.meanings.first().map(|it| it.attainable(&ranker.sample()));
        let usual = attainable.map(|all| all.iter().sum::<f32>() / all.len() as f32);
        Self { ranker, levelling, eligible, usual: usual.filter(|usual| usual.is_normal()) }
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
        let ease = self.ranker.meanings.first().zip(self.usual);
        peak / ease.map_or(1.0, |(it, usual)| it.attainable(&[scores.topic])[0] / usual).sqrt()
    }
}

/// The log-odds that some document speaks of a topic with this peak.
pub(crate) fn presence(peak: f32) -> f32 {
    peak - 2.0
}

pub(crate) fn probability(log_odds: f32) -> f64 {
    1.0 / (1.0 + f64::from(-log_odds).exp())
}
