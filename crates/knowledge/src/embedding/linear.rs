//! A dense layer in 8-bit integers, which is where nearly all of a model's time goes.

use fearless_simd::{Level, dispatch};
use safetensors::SafeTensorError;

use super::{
    lanes::{quantize, range},
    product::Matrix,
    weights::Weights,
};

/// The sums of so many tokens stay in the processor's cache beside a layer's weights.
const TOKENS_AT_ONCE: usize = 48;

/// A layer's input. Each token has a scale of its own, so that its result does not depend on what
/// else is in the batch.
#[derive(Default)]
pub(super) struct Rows {
    values: Vec<u8>,
    /// What one step of a byte is worth, and the byte that stands for zero.
    scales: Vec<(f32, u8)>,
}

impl Rows {
    pub fn clear(&mut self) {
        self.values.clear();
        self.scales.clear();
    }

    pub fn push(&mut self, row: &[f32]) {
        let (least, most) = range(row);
        let scale = (most - least).max(f32::EPSILON) / 255.0;
        // Rounded up by a hair, so that the least value never rounds to a byte below zero.
        let zero = (0.501 - least / scale) as u8;
        let start = self.values.len();
        self.values.resize(start + row.len(), 0);
        quantize(row, scale.recip(), zero, &mut self.values[start..]);
        self.scales.push((scale, zero));
    }
}

/// Room for a layer's output, used again by the next.
#[derive(Default)]
pub(super) struct Scratch {
    sums: Vec<i32>,
    row: Vec<f32>,
}

pub(super) struct Linear {
    weights: Matrix,
    inputs: usize,
    /// For each output, the sum of its weights.
    totals: Vec<i32>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Linear {
    /// Several layers that read the same input become one, with their outputs side by side.
    pub fn new(weights: &Weights<'_>, names: &[String]) -> Result<Self, SafeTensorError> {
        let limit = Matrix::greatest_weight();
        let (mut values, mut totals, mut scales, mut bias) = (vec![], vec![], vec![], vec![]);
        let mut bytes = Vec::new();
        for name in names {
            let own = weights.floats(&format!("{name}.bias"))?;
            let matrix = weights.matrix(name, own.len())?;
            for row in matrix.chunks_exact(matrix.len() / own.len()) {
                let (least, most) = range(row);
                let scale = most.max(-least).max(f32::EPSILON) / limit;
                bytes.resize(row.len(), 0);
                quantize(row, scale.recip(), 0, &mut bytes);
                let signed = bytes.iter().map(|byte| byte.cast_signed());
                totals.push(signed.clone().map(i32::from).fold(0, i32::wrapping_add));
                values.extend(signed);
                scales.push(scale);
            }
            bias.extend(own);
        }
        let inputs = bytes.len();
        Ok(Self { weights: Matrix::new(&values, inputs), inputs, totals, scales, bias })
    }

    /// Hands each token's output to `then`, while it is still in the processor's cache.
    pub fn apply(
        &self,
        input: &Rows,
        scratch: &mut Scratch,
        mut then: impl FnMut(usize, &mut [f32]),
    ) {
        let outputs = self.bias.len();
        let row = aligned(&mut scratch.row, outputs);
        let mut scales = input.scales.iter().enumerate();
        for values in input.values.chunks(TOKENS_AT_ONCE * self.inputs) {
            let sums = aligned(&mut scratch.sums, values.len() / self.inputs * outputs);
            self.weights.multiply(values, sums);
            for (sums, (token, &(scale, zero))) in sums.chunks_exact(outputs).zip(&mut scales) {
                self.rescale(sums, scale, zero.into(), row);
                then(token, row);
            }
        }
    }

    fn rescale(&self, sums: &[i32], scale: f32, zero: i32, row: &mut [f32]) {
        let columns = sums.iter().zip(&self.totals).zip(&self.scales).zip(&self.bias);
        dispatch!(Level::new(), _ => {
            for (value, (((sum, total), own), bias)) in row.iter_mut().zip(columns) {
                *value = sum.wrapping_sub(total.wrapping_mul(zero)) as f32 * scale * own + bias;
            }
        });
    }
}

/// Room that starts on a cache line, so that no vector straddles two.
fn aligned<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    const LINE: usize = 64;
    buffer.resize(buffer.len().max(length + LINE), T::default());
    let start = buffer.as_ptr().align_offset(LINE).min(LINE);
    &mut buffer[start..start + length]
}
