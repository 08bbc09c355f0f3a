//! Reads named tensors from a safetensors file.

use safetensors::{SafeTensorError, SafeTensors};

pub(super) struct Weights<'a>(pub SafeTensors<'a>);

impl<'a> Weights<'a> {
    pub fn bytes(&self, name: &str) -> Result<&'a [u8], SafeTensorError> {
        Ok(self.0.tensor(name)?.data())
    }

    pub fn floats(&self, name: &str) -> Result<Vec<f32>, SafeTensorError> {
        Ok(floats(self.bytes(name)?).collect())
    }
}

/// The pinned files hold 32-bit floats only.
pub(super) fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)
}
