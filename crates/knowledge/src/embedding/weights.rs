//! Reads named tensors from a safetensors file.

use safetensors::{SafeTensorError, SafeTensors};

pub(super) struct Weights<'a> {
    published: SafeTensors<'a>,
    tuning: Option<SafeTensors<'a>>,
}

impl<'a> Weights<'a> {
    pub fn new(published: &'a [u8], tuning: Option<&'a [u8]>) -> Result<Self, SafeTensorError> {
        let tuning = tuning.map(SafeTensors::deserialize).transpose()?;
        Ok(Self { published: SafeTensors::deserialize(published)?, tuning })
    }

    /// A dense layer's weights, a row for each output. A tuning adds the product of two thin
    /// matrices to them.
    pub fn matrix(&self, layer: &str, outputs: usize) -> Result<Vec<f32>, SafeTensorError> {
        let mut matrix = self.floats(&format!("{layer}.weight"))?;
        let thin = |part| {
            let tensor =
                self.tuning.as_ref()?.tensor(&format!("{layer}.lora_{part}.weight")).ok()?;
            Some(floats(tensor.data()).collect::<Vec<_>>())
        };
        let Some((changes, shares)) = thin("A").zip(thin("B")) else { return Ok(matrix) };
        let (inputs, rank) = (matrix.len() / outputs, shares.len() / outputs);
        for (row, shares) in matrix.chunks_exact_mut(inputs).zip(shares.chunks_exact(rank)) {
            for (change, share) in changes.chunks_exact(inputs).zip(shares) {
                row.iter_mut().zip(change).for_each(|(weight, it)| *weight += share * it);
            }
        }
        Ok(matrix)
    }

    pub fn bytes(&self, name: &str) -> Result<&'a [u8], SafeTensorError> {
        Ok(self.published.tensor(name)?.data())
    }

    pub fn floats(&self, name: &str) -> Result<Vec<f32>, SafeTensorError> {
        Ok(floats(self.bytes(name)?).collect())
    }
}

/// The pinned files hold 32-bit floats only.
pub(super) fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)
}
