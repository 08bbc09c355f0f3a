//! A row's best statements so far.

use std::collections::HashSet;

use super::SENTENCE_FEATURES;
use crate::ranking::Signals;

#[derive(Clone)]
pub(crate) struct Candidate {
    /// Positions in the index, and among that document's statements.
    pub document: usize,
    pub statement: usize,
    pub block: usize,
    pub signals: Signals,
    pub features: [f32; SENTENCE_FEATURES.len()],
    /// The log-odds that an assessor would cite it.
    pub score: f32,
    /// How much better it fits the row than any topic of the phrasebook. Mostly less than nothing.
    pub lead: f32,
    /// How well it fits each of the row's points.
    pub points: Vec<f32>,
}

#[derive(Clone)]
pub(crate) struct Shortlist {
    length: usize,
    /// Once settled: best first, and one for each paragraph, item or row.
    pub best: Vec<Candidate>,
    /// The score that is needed to get on it.
    floor: f32,
    /// The best from a record, which a long policy would crowd out.
    pub record: Option<Candidate>,
}

impl Shortlist {
    pub fn new(length: usize) -> Self {
        Self { length, best: Vec::new(), floor: f32::NEG_INFINITY, record: None }
    }

    pub fn offer(&mut self, score: f32, is_record: bool, candidate: impl Fn() -> Candidate) {
        if is_record && self.record.as_ref().is_none_or(|it| score > it.score) {
            self.record = Some(candidate());
        }
        if score >= self.floor {
            self.best.push(candidate());
            if self.best.len() >= 2 * self.length {
                self.settle();
            }
        }
    }

    /// `later` is from documents that come after this one's.
    pub fn join(&mut self, later: Self) {
        self.best.extend(later.best);
        let is_better =
            |it: &Candidate| self.record.as_ref().is_none_or(|ours| it.score > ours.score);
        self.record = later.record.filter(is_better).or(self.record.take());
        self.settle();
    }

    /// The earlier wins a tie.
    pub fn settle(&mut self) {
        let place = |it: &Candidate| (it.document, it.statement);
        self.best
            .sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(place(a).cmp(&place(b))));
        let mut blocks = HashSet::with_hasher(foldhash::fast::RandomState::default());
        self.best.retain(|it| blocks.len() < self.length && blocks.insert((it.document, it.block)));
        self.floor = self.best.get(self.length - 1).map_or(f32::NEG_INFINITY, |it| it.score);
    }
}
