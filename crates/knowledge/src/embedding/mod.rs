//! Sentence embeddings, computed in process.

mod attention;
mod bert;
mod encoder;
mod hub;
#[cfg(test)]
mod kernel_tests;
mod lanes;
mod linear;
mod models;
mod product;
mod store;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
mod vnni;
mod weights;

pub(crate) use encoder::Encoder;
pub(crate) use hub::Hub;
pub(crate) use models::Model;
pub(crate) use store::{Job, Store};
pub(crate) use vector::{Point, Vector, pack, similarities};

/// The length of every model's vectors.
pub const WIDTH: usize = 384;

/// Reports carry this text, so it names no folder or address.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "The embedding model {model} is not available ({cause}), so keywords were used in its place."
)]
pub(crate) struct Unavailable {
    pub model: &'static str,
    pub cause: String,
}

/// Why there are no vectors.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Halt {
    #[error(transparent)]
    Unavailable(#[from] Unavailable),
    #[error("the search was stopped")]
    Stopped,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("{0} is not in the models folder, and downloads are off")]
    Missing(&'static str),
    #[error("{0} does not have the pinned SHA-256")]
    Altered(&'static str),
    #[error("the model hub answered {0}")]
    Refused(reqwest::StatusCode),
    #[error("the model hub could not be reached")]
    Unreachable(#[from] reqwest::Error),
    #[error("the download broke off")]
    Interrupted(#[source] std::io::Error),
    #[error("the models folder cannot be used: {0}")]
    Folder(#[from] std::io::Error),
    #[error("its weights cannot be read: {0}")]
    Weights(#[from] safetensors::SafeTensorError),
    #[error("its tokenizer cannot be read: {0}")]
    Tokenizer(#[from] tokenizers::Error),
}
