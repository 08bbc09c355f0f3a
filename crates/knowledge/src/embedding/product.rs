//! Multiplies rows of bytes by a matrix of weights. Every kernel gives the exact sums.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::NdTensorView;

type Gemm = GemmExecutor<u8, i8, i32>;

pub(super) enum Matrix {
    #[cfg(target_arch = "x86_64")]
    Vnni(super::vnni::Panels),
    Portable(PackedBMatrix<i8>),
}

impl Matrix {
    /// Processors without VNNI add pairs of products in 16 bits, which full bytes overflow.
    pub fn greatest_weight() -> f32 {
        if Gemm::new().may_saturate() { 63.0 } else { 127.0 }
    }

    /// `weights` has a row for each output. Inputs and outputs come in multiples of 64.
    pub fn new(weights: &[i8], inputs: usize) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(panels) = super::vnni::Panels::new(weights, inputs) {
            return Self::Vnni(panels);
        }
        Self::portable(weights, inputs)
    }

    pub fn portable(weights: &[i8], inputs: usize) -> Self {
        let matrix = NdTensorView::from_data([weights.len() / inputs, inputs], weights);
        Self::Portable(Gemm::new().prepack_b(matrix.transposed()))
    }

    /// Writes a row of sums for each row of the input.
    pub fn multiply(&self, input: &[u8], sums: &mut [i32]) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Vnni(panels) => panels.multiply(input, sums),
            Self::Portable(weights) => {
                let shape = [input.len() / weights.rows(), weights.rows()];
                let input = GemmInputA::Unpacked(NdTensorView::from_data(shape, input));
                let weights = GemmInputB::Packed(weights);
                let done = Gemm::new().gemm(sums, input, weights, GemmOptions::default());
                done.expect("a layer's input has the layer's width");
            }
        }
    }
}
