//! A dense layer in 8-bit integers, which is where nearly all of a model's time goes.

use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix, QuantParams,
};
use rten_simd::SimdOp;
use rten_tensor::NdTensorView;
use rten_vecmath::{ExtendInit, MinMax, Quantize};
use safetensors::SafeTensorError;

use super::weights::Weights;

type Gemm = GemmExecutor<u8, i8, i32>;

/// A layer's input. Each token has a scale of its own, so that its result does not depend on what
/// else is in the batch.
#[derive(Default)]
pub(super) struct Rows {
    values: Vec<u8>,
    scales: Vec<f32>,
    zeros: Vec<u8>,
}

impl Rows {
    pub fn clear(&mut self) {
        self.values.clear();
        self.scales.clear();
        self.zeros.clear();
    }

    pub fn push(&mut self, row: &[f32]) {
        let (least, most) = MinMax::new(row).dispatch();
        let scale = (most.max(0.0) - least.min(0.0)).max(f32::EPSILON) / 255.0;
        let zero = (0.5 - least / scale) as u8;
        self.values.reserve(row.len());
        self.values.extend_init(|free| {
            Quantize::new(row, &mut free[..row.len()], scale.recip(), zero).dispatch()
        });
        self.scales.push(scale);
        self.zeros.push(zero);
    }
}

/// Room for a layer's output, used again by the next.
#[derive(Default)]
pub(super) struct Scratch {
    sums: Vec<i32>,
    row: Vec<f32>,
}

pub(super) struct Linear {
    weights: PackedBMatrix<i8>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Linear {
    /// Several layers that read the same input become one, with their outputs side by side.
    pub fn new(weights: &Weights<'_>, names: &[String]) -> Result<Self, SafeTensorError> {
        let (mut floats, mut bias) = (Vec::new(), Vec::new());
        for name in names {
            floats.extend(weights.floats(&format!("{name}.weight"))?);
            bias.extend(weights.floats(&format!("{name}.bias"))?);
        }
        let gemm = Gemm::new();
        // Processors without VNNI add pairs of products in 16 bits, which full bytes overflow.
        let limit = if gemm.may_saturate() { 63.0 } else { 127.0 };
        let inputs = floats.len() / bias.len();
        let (mut values, mut scales) = (Vec::with_capacity(floats.len()), Vec::new());
        for row in floats.chunks_exact(inputs) {
            let (least, most) = MinMax::new(row).dispatch();
            let scale = most.max(-least).max(f32::EPSILON) / limit;
            values.extend(row.iter().map(|it| (it / scale + 0.5f32.copysign(*it)) as i8));
            scales.push(scale);
        }
        let matrix = NdTensorView::from_data([bias.len(), inputs], values.as_slice());
        Ok(Self { weights: gemm.prepack_b(matrix.transposed()), scales, bias })
    }

    /// Hands each token's output to `then`, while it is still in the processor's cache.
    pub fn apply(
        &self,
        input: &Rows,
        scratch: &mut Scratch,
        mut then: impl FnMut(usize, &mut [f32]),
    ) {
        let (tokens, outputs) = (input.scales.len(), self.bias.len());
        let matrix =
            NdTensorView::from_data([tokens, self.weights.rows()], input.values.as_slice());
        scratch.sums.reserve(tokens * outputs);
        let sums = Gemm::new().gemm_uninit(
            &mut scratch.sums.spare_capacity_mut()[..tokens * outputs],
            GemmInputA::Unpacked(matrix),
            GemmInputB::Packed(&self.weights),
            GemmUninitOptions {
                a_quant: Some(QuantParams { zero_point: &input.zeros }),
                ..Default::default()
            },
        );
        let sums = sums.expect("a layer's input has the layer's width");
        for (token, (sums, scale)) in sums.chunks_exact(outputs).zip(&input.scales).enumerate() {
            let columns = sums.iter().zip(&self.scales).zip(&self.bias);
            scratch.row.clear();
            scratch.row.extend(columns.map(|((&sum, own), bias)| sum as f32 * scale * own + bias));
            then(token, &mut scratch.row);
        }
    }
}
