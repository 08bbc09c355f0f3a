//! Directions in a model's space.

use std::{
    array,
    ops::{Add, Mul, Sub},
};

use fearless_simd::{Level, dispatch};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::WIDTH;

/// A direction as it is kept, one byte a dimension. Fresh vectors are rounded too, so that a
/// cached run gives the same result as the first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vector {
    values: [i8; WIDTH],
    /// What makes it of unit length.
    scale: f32,
}

impl Vector {
    pub const BYTES: usize = WIDTH;

    pub fn new(point: &Point) -> Self {
        let most = point.0.iter().fold(f32::EPSILON, |most, it| it.abs().max(most));
        Self::of(point.0.map(|it| (it / most * 127.0).round() as i8))
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        Self::of(bytes.map(u8::cast_signed))
    }

    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        self.values.map(i8::cast_unsigned)
    }

    fn of(values: [i8; WIDTH]) -> Self {
        Self { values, scale: dot(&values, &values).max(1.0).sqrt().recip() }
    }

    pub fn point(&self) -> Point {
        Point(self.values.map(|it| f32::from(it) * self.scale))
    }

    #[cfg(test)]
    pub fn cosine(&self, other: &Self) -> f32 {
        dot(&self.values, &other.values) * self.scale * other.scale
    }
}

fn dot(a: &[i8; WIDTH], b: &[i8; WIDTH]) -> f32 {
    dispatch!(Level::new(), _ => {
        let mut sum = 0_i32;
        for (&a, &b) in a.iter().zip(b) {
            sum = sum.wrapping_add(i32::from(a) * i32::from(b));
        }
        sum as f32
    })
}

#[derive(Clone, Copy)]
pub(crate) struct Point(pub [f32; WIDTH]);

impl Point {
    pub const ORIGIN: Self = Self([0.0; WIDTH]);

    pub fn dot(&self, other: &Self) -> f32 {
        // One running sum could not be kept in a vector.
        let mut sums = [0.0; 16];
        for (a, b) in self.0.as_chunks::<16>().0.iter().zip(other.0.as_chunks::<16>().0) {
            sums = array::from_fn(|at| sums[at] + a[at] * b[at]);
        }
        sums.iter().sum()
    }

    pub fn unit(self) -> Self {
        self * self.dot(&self).max(f32::EPSILON).sqrt().recip()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] + other.0[at]))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] - other.0[at]))
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|it| it * factor))
    }
}

impl From<Point> for [f32; WIDTH] {
    fn from(point: Point) -> Self {
        point.0
    }
}

pub(crate) fn pack<const N: usize>(targets: Vec<impl Into<[f32; N]>>) -> PackedBMatrix<f32> {
    let rows: Vec<_> = targets.into_iter().map(Into::into).collect();
    GemmExecutor::<f32>::new().prepack_b(matrix(&rows).transposed())
}

/// A row for each query, of its dot product with each target.
pub(crate) fn similarities<const N: usize>(
    queries: Vec<impl Into<[f32; N]>>,
    targets: &PackedBMatrix<f32>,
) -> Vec<f32> {
    let rows: Vec<_> = queries.into_iter().map(Into::into).collect();
    let mut products = vec![0.0; rows.len() * targets.cols()];
    let (a, b) = (GemmInputA::Unpacked(matrix(&rows)), GemmInputB::Packed(targets));
    let done = GemmExecutor::<f32>::new().gemm(&mut products, a, b, GemmOptions::default());
    done.expect("queries and targets have one width");
    products
}

fn matrix<const N: usize>(rows: &[[f32; N]]) -> NdTensorView<'_, f32, 2> {
    NdTensorView::from_data([rows.len(), N], rows.as_flattened())
}
