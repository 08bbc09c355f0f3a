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
    /// It is an admission or from a record, and about this row, whatever its score.
    pub stands_out: bool,
    /// How well it fits each of the row's points.
    pub points: Vec<f32>,
}

impl Candidate {
    /// Its paragraph, item or row, and the point that it fits best. The sentences of one paragraph
    /// often answer several points.
    pub fn claim(&self) -> (usize, usize, Option<usize>) {
        let points =
            (0..self.points.len()).max_by(|&a, &b| self.points[a].total_cmp(&self.points[b]));
        (self.document, self.block, points)
    }
}

#[derive(Clone)]
pub(crate) struct Shortlist {
    length: usize,
    /// Once settled: best first, and one for each claim.
    pub best: Vec<Candidate>,
    /// The score that is needed to get on it.
    floor: f32,
}

impl Shortlist {
    pub fn new(length: usize) -> Self {
        Self { length, best: Vec::new(), floor: f32::NEG_INFINITY }
    }

    pub fn offer(&mut self, score: f32, candidate: impl Fn() -> Candidate) {
        if score >= self.floor {
            self.best.push(candidate());
            if self.best.len() >= 2 * self.length {
                self.settle();
            }
        }
    }

    pub fn join(&mut self, other: Self) {
        self.best.extend(other.best);
        self.settle();
    }

    /// The earlier wins a tie.
    pub fn settle(&mut self) {
        let place = |it: &Candidate| (it.document, it.statement);
        self.best
            .sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(place(a).cmp(&place(b))));
        let mut blocks = HashSet::with_hasher(foldhash::fast::RandomState::default());
        self.best.retain(|it| blocks.len() < self.length && blocks.insert(it.claim()));
        self.floor = self.best.get(self.length - 1).map_or(f32::NEG_INFINITY, |it| it.score);
    }
}

/// Records and admissions do not sound like the rules that scores were fitted to, and a long policy
/// would crowd them out. So those that are about the row have lists of their own.
#[derive(Clone)]
pub(crate) struct Shortlists {
    pub all: Shortlist,
    pub records: Shortlist,
    pub admissions: Shortlist,
}

impl Shortlists {
    pub fn new(length: usize) -> Self {
        Self {
            all: Shortlist::new(length),
            records: Shortlist::new(1),
            admissions: Shortlist::new(2),
        }
    }

    pub fn join(&mut self, other: Self) {
        self.all.join(other.all);
        self.records.join(other.records);
        self.admissions.join(other.admissions);
    }
}
