//! The product of bytes with AVX-512, which multiplies and adds 64 pairs in one instruction.
//!
//! rten has such a kernel too, but it rearranges its input for each product.

use std::{
    arch::x86_64::{__m512i, _mm512_dpbusd_epi32, _mm512_set1_epi32, _mm512_setzero_si512},
    array,
};

use fearless_simd::{Avx512, Level, i32x16, kernel, prelude::*};

/// A tile of sums fills 24 of the 32 registers.
const ROWS: usize = 6;
const VECTORS: usize = 4;
const LANES: usize = 16;
const COLUMNS: usize = VECTORS * LANES;

/// The weights of four inputs for each of a tile's columns.
type Step = [i32x16<Avx512>; VECTORS];

pub(super) struct Panels {
    simd: Avx512,
    /// For each tile's columns in turn, the steps through all inputs.
    steps: Vec<Step>,
    inputs: usize,
}

impl Panels {
    /// `weights` has a row for each output. None if the processor lacks the instructions.
    pub fn new(weights: &[i8], inputs: usize) -> Option<Self> {
        let simd = Level::new().as_avx512()?;
        let mut steps = Vec::with_capacity(weights.len() / (4 * COLUMNS));
        for panel in weights.chunks_exact(COLUMNS * inputs) {
            let (fours, depth) = (panel.as_chunks::<4>().0, inputs / 4);
            steps.extend((0..depth).map(|step| -> Step {
                let four = |column: usize| fours[column * depth + step].map(i8::cast_unsigned);
                array::from_fn(|vector| {
                    i32x16::from_fn(simd, |lane| i32::from_le_bytes(four(vector * LANES + lane)))
                })
            }));
        }
        Some(Self { simd, steps, inputs })
    }

    pub fn multiply(&self, input: &[u8], sums: &mut [i32]) {
        let depth = self.inputs / 4;
        let outputs = self.steps.len() / depth * COLUMNS;
        for (panel, steps) in self.steps.chunks_exact(depth).enumerate() {
            let tiles = input.as_chunks().0.chunks(ROWS * depth);
            for (input, sums) in tiles.zip(sums.chunks_mut(ROWS * outputs)) {
                tile(self.simd, input, steps, &mut sums[panel * COLUMNS..], outputs);
            }
        }
    }
}

kernel!(
    fn tile(simd: Avx512, input: &[[u8; 4]], steps: &[Step], sums: &mut [i32], outputs: usize) {
        // A last tile with too few rows works out its last row again.
        let depth = steps.len();
        let mut rows = [&input[..depth]; ROWS];
        for (number, row) in rows.iter_mut().enumerate() {
            *row = &input[(number * depth).min(input.len() - depth)..][..depth];
        }
        let mut tile = [[_mm512_setzero_si512(); VECTORS]; ROWS];
        for (at, step) in steps.iter().enumerate() {
            for (sums, row) in tile.iter_mut().zip(rows) {
                let four = _mm512_set1_epi32(i32::from_le_bytes(row[at]));
                for (sum, &weights) in sums.iter_mut().zip(step) {
                    *sum = _mm512_dpbusd_epi32(*sum, four, __m512i::from(weights));
                }
            }
        }
        for (number, vectors) in tile.into_iter().enumerate() {
            let Some(row) = sums.get_mut(number * outputs..number * outputs + COLUMNS) else {
                return;
            };
            for (cells, vector) in row.chunks_exact_mut(LANES).zip(vectors) {
                i32x16::simd_from(simd, vector).store_slice(cells);
            }
        }
    }
);
