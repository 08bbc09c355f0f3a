//! Many aims, laid out so that a text is held against all of them at once.

use rten_gemm::PackedBMatrix;

use super::Direction;
use crate::{
    embedding::{pack, similarities},
    keywords::Query,
};

/// What a text would be like if it were evidence. Without a model it has no direction.
#[derive(Clone)]
pub(super) struct Aim {
    pub direction: Option<Direction>,
    pub words: Query,
}

pub(super) struct Targets {
    count: usize,
    directions: Option<PackedBMatrix<f32>>,
    /// For each term, the aims that have it and its weight in each.
    postings: Vec<Vec<(u32, f32)>>,
}

impl Targets {
    pub fn new(aims: &[Aim]) -> Self {
        let mut postings = Vec::<Vec<_>>::new();
        for (aim, at) in aims.iter().zip(0..) {
            for &(term, weight) in &aim.words {
                postings.resize_with(postings.len().max(term as usize + 1), Vec::new);
                postings[term as usize].push((at, weight));
            }
        }
        let directions: Vec<_> = aims.iter().filter_map(|it| it.direction).collect();
        Self {
            count: aims.len(),
            directions: (!directions.is_empty()).then(|| pack(directions)),
            postings,
        }
    }

    /// A row for each text, of its nearness to each aim. All are zero without a model.
    pub fn by_meaning(&self, texts: usize, directions: &[Direction]) -> Vec<f32> {
        match &self.directions {
            Some(targets) if texts > 0 => similarities(directions.to_vec(), targets),
            _ => vec![0.0; texts * self.count],
        }
    }

    /// Adds to one such row how far a text shares each aim's words.
    pub fn add_by_words(&self, words: &Query, share: f32, row: &mut [f32]) {
        for &(term, weight) in words {
            for &(aim, theirs) in self.postings.get(term as usize).into_iter().flatten() {
                row[aim as usize] += share * weight * theirs;
            }
        }
    }
}
