//! Self-attention within one text.

use std::{array, f32::consts::LOG2_E};

use fearless_simd::{Level, dispatch, prelude::*};

use super::{WIDTH, bert::State, lanes::exponentiate};

const HEAD: usize = 32;
/// So many queries share each load of a key or value.
const QUERIES: usize = 4;

/// A token's query, key and value.
pub(super) type Projected = [State; 3];

/// Buffers that are used again for each text.
#[derive(Default)]
pub(super) struct Attention {
    /// One head's, with a row for each dimension.
    keys: Vec<f32>,
    /// One head's, with a row for each token.
    values: Vec<[f32; HEAD]>,
    scores: Vec<f32>,
    attended: Vec<State>,
}

impl Attention {
    pub fn run(&mut self, tokens: &[Projected]) -> &[State] {
        dispatch!(Level::new(), simd => self.run_in(simd, tokens));
        &self.attended
    }

    #[inline(always)]
    fn run_in<S: Simd>(&mut self, simd: S, tokens: &[Projected]) {
        let padded = tokens.len().next_multiple_of(2 * S::f32s::LEN);
        self.keys.resize(HEAD * padded, 0.0);
        self.values.resize(tokens.len(), [0.0; HEAD]);
        self.scores.resize(QUERIES * padded, 0.0);
        self.attended.resize(tokens.len(), [0.0; WIDTH]);
        for head in 0..WIDTH / HEAD {
            self.gather(tokens, head, padded);
            for (some, attended) in tokens.chunks(QUERIES).zip(self.attended.chunks_mut(QUERIES)) {
                let query = |at: usize| &of_head(&some[at.min(some.len() - 1)][0], head)[..];
                multiply(simd, array::from_fn(query), &self.keys, &mut self.scores);
                let sums = exponentiate::<S, QUERIES>(simd, &mut self.scores, tokens.len());
                let weights = array::from_fn(|at| &self.scores[at * padded..][..tokens.len()]);
                let mut mixed = [[0.0; HEAD]; QUERIES];
                multiply(simd, weights, self.values.as_flattened(), mixed.as_flattened_mut());
                for ((state, mixed), sum) in attended.iter_mut().zip(&mixed).zip(sums) {
                    let cells = state[head * HEAD..][..HEAD].chunks_exact_mut(S::f32s::LEN);
                    for (cells, mixed) in cells.zip(mixed.chunks_exact(S::f32s::LEN)) {
                        (S::f32s::from_slice(simd, mixed) * sum.recip()).store_slice(cells);
                    }
                }
            }
        }
    }

    /// The keys are scaled so that the scores are powers of two.
    #[inline(always)]
    fn gather(&mut self, tokens: &[Projected], head: usize, padded: usize) {
        let scale = LOG2_E / (HEAD as f32).sqrt();
        for (copy, [_, key, _]) in self.values.iter_mut().zip(tokens) {
            *copy = *of_head(key, head);
            copy.iter_mut().for_each(|it| *it *= scale);
        }
        for (row, dimension) in self.keys.chunks_exact_mut(padded).zip(0..HEAD) {
            row.iter_mut().zip(&self.values).for_each(|(cell, key)| *cell = key[dimension]);
        }
        for (copy, [.., value]) in self.values.iter_mut().zip(tokens) {
            *copy = *of_head(value, head);
        }
    }
}

#[inline(always)]
fn of_head(state: &State, head: usize) -> &[f32; HEAD] {
    &state.as_chunks().0[head]
}

/// `right` has a row for each of `left`'s columns, and is a whole number of vector pairs wide.
#[inline(always)]
fn multiply<S: Simd>(simd: S, left: [&[f32]; QUERIES], right: &[f32], product: &mut [f32]) {
    let (lanes, width) = (S::f32s::LEN, product.len() / QUERIES);
    let depth = left[0].len();
    let [a, b, c, d] = left;
    let (b, c, d) = (&b[..depth], &c[..depth], &d[..depth]);
    for column in (0..width).step_by(2 * lanes) {
        let mut sums = [[S::f32s::splat(simd, 0.0); 2]; QUERIES];
        for at in 0..depth {
            let (low, high) = right[at * width + column..][..2 * lanes].split_at(lanes);
            let (low, high) = (S::f32s::from_slice(simd, low), S::f32s::from_slice(simd, high));
            for (sums, factor) in sums.iter_mut().zip([a[at], b[at], c[at], d[at]]) {
                *sums = [low.mul_add(factor, sums[0]), high.mul_add(factor, sums[1])];
            }
        }
        for (row, [low, high]) in sums.into_iter().enumerate() {
            let cells = &mut product[row * width + column..][..2 * lanes];
            low.store_slice(&mut cells[..lanes]);
            high.store_slice(&mut cells[lanes..]);
        }
    }
}
