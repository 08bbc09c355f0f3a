//! Mixes keywords and meaning into one score for each document.
//!
//! Every score says how much better a text fits this topic than it fits the average control, in
//! units of the usual spread. So it hardly depends on which other documents there are.

use rayon::prelude::*;

use crate::{
    index::Index,
    language::Language,
    meaning::{Meaning, Nearness},
    wording::{EMPTY_CONTROLS, Matching},
};

/// Scores exist for this many topics a thread, never for the whole catalog at once.
pub(crate) const TOPICS_AT_ONCE: usize = 24;
const SAMPLED_CONTROLS: usize = 200;
/// The usual spread of keyword scores.
const KEYWORD_SPREAD: f32 = 0.75;
/// A document's score lies between its passages' mean and their maximum. Lower is nearer the latter.
const TEMPERATURE: f32 = 0.7;
/// A passage this similar to the average control is on the subject, whatever its words.
const ON_SUBJECT: f32 = 0.14;

pub(crate) struct Ranker<'a> {
    pub index: &'a Index,
    matching: Matching<'a>,
    pub meanings: &'a [Meaning],
    /// Topics are the catalog's controls, then these.
    titles: &'a [&'a str],
    controls: usize,
    /// For each passage.
    on_subject: Vec<bool>,
    /// For each document.
    signals: Vec<Signals>,
}

/// What a document can be matched by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signals {
    Keywords,
    /// English keywords say nothing of a document in another language.
    Meaning,
    Both,
}

/// How one topic fits the library.
pub(crate) struct Scores {
    pub topic: usize,
    pub documents: Vec<f32>,
    /// Each document's best heading, if a model has embedded any.
    pub headings: Vec<Option<f32>>,
}

impl<'a> Ranker<'a> {
    pub fn new(
        index: &'a Index,
        matching: Matching<'a>,
        meanings: &'a [Meaning],
        controls: usize,
        titles: &'a [&'a str],
    ) -> Self {
        let baseline = |passage| meanings.iter().find_map(|meaning| meaning.baseline(passage));
        let near = |passage| baseline(passage).is_some_and(|it| it > ON_SUBJECT);
        let on_subject =
            index.passages.iter().enumerate().map(|(at, it)| it.on_subject || near(at));
        let signals = index.documents.iter().zip(index.languages()).map(|(it, language)| {
            match (baseline(it.passages.start), language) {
                (None, _) => Signals::Keywords,
                (Some(_), Language::Other) => Signals::Meaning,
                (Some(_), Language::English) => Signals::Both,
            }
        });
        let (on_subject, signals) = (on_subject.collect(), signals.collect());
        Self { index, matching, meanings, titles, controls, on_subject, signals }
    }

    pub fn on_subject(&self, passage: usize) -> bool {
        self.on_subject[passage]
    }

    pub fn signals(&self, document: usize) -> Signals {
        self.signals[document]
    }

    pub fn score(&self, topics: &[usize]) -> impl ParallelIterator<Item = Scores> {
        topics.par_chunks(TOPICS_AT_ONCE).flat_map_iter(|topics| self.score_together(topics))
    }

    fn score_together(&self, topics: &[usize]) -> impl Iterator<Item = Scores> {
        let passages = vec![0.0; self.index.passages.len()];
        let documents = vec![0.0; self.index.documents.len()];
        let headings = vec![None; documents.len()];
        let mut nearness = vec![Nearness { passages, documents, headings }; topics.len()];
        self.meanings.iter().for_each(|meaning| meaning.score(topics, &mut nearness));
        topics.iter().zip(nearness).map(|(&topic, nearness)| self.mix(topic, nearness))
    }

    /// Controls from all over the catalog.
    pub fn sample(&self) -> Vec<usize> {
        (0..self.controls).step_by(self.controls / SAMPLED_CONTROLS + 1).collect()
    }

    /// For each document, what to multiply its scores by when documents are compared. Some stand
    /// out for every other control, and others hardly for any, so this goes half the way to
    /// giving them all one spread.
    pub fn levelling(&self) -> Vec<f32> {
        let sample = self.sample();
        let scored: Vec<_> = self.score(&sample).map(|scores| scores.documents).collect();
        let count = sample.len() as f32 + EMPTY_CONTROLS;
        let level = |document: usize| {
            let scores = scored.iter().map(|scores| scores[document]);
            let mean = scores.clone().sum::<f32>() / count;
            let squares: f32 = scores.map(|score| (score - mean).powi(2)).sum();
            ((squares + EMPTY_CONTROLS) / count).powf(-0.25)
        };
        (0..self.index.documents.len()).map(level).collect()
    }

    fn mix(&self, topic: usize, nearness: Nearness) -> Scores {
        let keywords = match topic.checked_sub(self.controls) {
            None => self.matching.control(topic),
            Some(title) => self.matching.title(self.titles[title]),
        };
        let mut by_keywords = self.matching.scores(&keywords);
        by_keywords.iter_mut().for_each(|score| *score /= KEYWORD_SPREAD);
        let Nearness { passages, mut documents, headings } = nearness;
        for ((indexed, score), signals) in
            self.index.documents.iter().zip(&mut documents).zip(&self.signals)
        {
            let own = indexed.passages.clone();
            let (near, worded) = (&passages[own.clone()], &by_keywords[own]);
            let share = match signals {
                Signals::Keywords => 1.0,
                Signals::Meaning => 0.0,
                Signals::Both => 1.0 / 3.0,
            };
            *score = share * pooled(worded) + (1.0 - share) * (pooled(near) + *score) / 2.0;
        }
        Scores { topic, documents, headings }
    }
}

/// A long document gains nothing from having more passages to be lucky with.
fn pooled(scores: &[f32]) -> f32 {
    if let [only] = scores {
        return *only;
    }
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    let mass: f32 = scores.iter().map(|score| ((score - most) / TEMPERATURE).exp()).sum();
    most + TEMPERATURE * (mass / scores.len() as f32).ln()
}
