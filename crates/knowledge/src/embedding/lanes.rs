//! Arithmetic on one token's row, in the widest vectors that the processor has.
//!
//! Every row's length is a multiple of 32. What takes a `Simd` is inlined, since only then is it
//! compiled for the instructions that were detected.

use fearless_simd::{Level, dispatch, prelude::*};

/// The normal distribution is `0.5 + x * p(x²)`: a minimax fit that reaches 0 and 1 at the edges,
/// and gives GELU within 0.0001. The highest power is first.
const NORMAL: [f32; 8] = [
    -9.017651e-10,
    7.9414185e-8,
    -3.0379529e-6,
    6.6890985e-5,
    -9.506597e-4,
    9.298238e-3,
    -6.5528214e-2,
    0.39846587,
];
const NORMAL_EDGE: f32 = 4.2;
/// `2^x` from -0.5 to 0.5, within three millionths.
const POWER_OF_TWO: [f32; 5] = [0.00956055, 0.05591737, 0.24024983, 0.6931219, 0.99999917];
/// Adding this rounds a small number to a whole one, which then stands in the sum's lowest bits.
const ROUNDER: f32 = 12_582_912.0;

pub(super) fn gelu(row: &mut [f32]) {
    dispatch!(Level::new(), simd => gelu_in(simd, row));
}

/// Layer normalization of `row + change`.
pub(super) fn add_and_normalize(row: &mut [f32], change: &[f32], scale: &[f32], bias: &[f32]) {
    dispatch!(Level::new(), simd => {
        row.iter_mut().zip(change).for_each(|(value, change)| *value += change);
        let (mean, variance) = moments(simd, row);
        let factor = (variance + 1e-12).sqrt().recip();
        for ((value, scale), bias) in row.iter_mut().zip(scale).zip(bias) {
            *value = (*value - mean) * factor * scale + bias;
        }
    });
}

/// The least and the greatest value, with zero among them.
pub(super) fn range(row: &[f32]) -> (f32, f32) {
    dispatch!(Level::new(), simd => range_in(simd, row))
}

/// The low byte of each `value * factor + zero`, rounded, and at most 255.
pub(super) fn quantize(row: &[f32], factor: f32, zero: u8, bytes: &mut [u8]) {
    let offset = ROUNDER + f32::from(zero);
    dispatch!(Level::new(), _ => {
        for (byte, value) in bytes.iter_mut().zip(row) {
            *byte = (value * factor + offset).to_bits().min(ROUNDER.to_bits() + 255) as u8;
        }
    });
}

/// Replaces each row's first `length` values with two to their power, relative to the row's
/// greatest, and returns their sums. Rows go in step, so that none waits for its own last result.
#[inline(always)]
pub(super) fn exponentiate<S: Simd, const ROWS: usize>(
    simd: S,
    rows: &mut [f32],
    length: usize,
) -> [f32; ROWS] {
    let (lanes, width) = (S::f32s::LEN, rows.len() / ROWS);
    let (lowest, numbers) =
        (S::f32s::splat(simd, f32::MIN), S::f32s::from_fn(simd, |it| it as f32));
    let (mut most, mut sums) = ([lowest; ROWS], [S::f32s::splat(simd, 0.0); ROWS]);
    for column in (0..length).step_by(lanes) {
        let within = numbers.simd_lt((length - column) as f32);
        for (row, most) in most.iter_mut().enumerate() {
            let cells = &mut rows[row * width + column..][..lanes];
            let values = within.select(S::f32s::from_slice(simd, cells), lowest);
            values.store_slice(cells);
            *most = most.max(values);
        }
    }
    for most in &mut most {
        *most = S::f32s::splat(simd, most.reduce_max());
    }
    for column in (0..length).step_by(lanes) {
        for (row, sum) in sums.iter_mut().enumerate() {
            let cells = &mut rows[row * width + column..][..lanes];
            let exponent = (S::f32s::from_slice(simd, cells) - most[row]).max(-60.0);
            let whole = exponent + ROUNDER;
            let fraction = polynomial(simd, POWER_OF_TWO, exponent - (whole - ROUNDER));
            let power = S::f32s::from_bits(fraction.to_bits() + (whole.to_bits() << 23));
            power.store_slice(cells);
            *sum += power;
        }
    }
    let mut totals = [0.0; ROWS];
    for (total, sum) in totals.iter_mut().zip(sums) {
        *total = sum.reduce_sum();
    }
    totals
}

#[inline(always)]
fn gelu_in<S: Simd>(simd: S, row: &mut [f32]) {
    for values in row.chunks_exact_mut(S::f32s::LEN) {
        let value = S::f32s::from_slice(simd, values);
        let near = value.max(-NORMAL_EDGE).min(NORMAL_EDGE);
        (value * polynomial(simd, NORMAL, near * near).mul_add(near, 0.5)).store_slice(values);
    }
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, coefficients: [f32; N], x: S::f32s) -> S::f32s {
    let mut sum = S::f32s::splat(simd, coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// The mean and the variance.
#[inline(always)]
fn moments<S: Simd>(simd: S, row: &[f32]) -> (f32, f32) {
    let [mut sum, mut squares] = [S::f32s::splat(simd, 0.0); 2];
    for values in row.chunks_exact(S::f32s::LEN) {
        let value = S::f32s::from_slice(simd, values);
        (sum, squares) = (sum + value, value.mul_add(value, squares));
    }
    let mean = sum.reduce_sum() / row.len() as f32;
    (mean, (squares.reduce_sum() / row.len() as f32 - mean * mean).max(0.0))
}

#[inline(always)]
fn range_in<S: Simd>(simd: S, row: &[f32]) -> (f32, f32) {
    let [mut least, mut most] = [S::f32s::splat(simd, 0.0); 2];
    for values in row.chunks_exact(2 * S::f32s::LEN) {
        let (left, right) = values.split_at(S::f32s::LEN);
        let (left, right) = (S::f32s::from_slice(simd, left), S::f32s::from_slice(simd, right));
        (least, most) = (least.min(left.min(right)), most.max(left.max(right)));
    }
    (least.reduce_min(), most.reduce_max())
}
