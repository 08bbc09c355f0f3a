//! The text that was read from a document, which is what its quotes are held against.
//!
//! The first run that reads a document stores its text, and names it in its notes. The draft's hash
//! thus covers it, and later runs quote from that text whatever the reader has become.

use serde::{Deserialize, Serialize};

use crate::{DocumentId, Hash, artifact::ArtifactKind, content::Content};

/// The stages whose agents read the documents themselves.
pub const READING_STAGES: [ArtifactKind; 3] =
    [ArtifactKind::Documents, ArtifactKind::Evidence, ArtifactKind::Gaps];

#[derive(Serialize, Deserialize)]
pub struct Read<T> {
    /// The reader's version. The same one gives the same text from the same bytes.
    pub reader: String,
    pub text: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptText {
    pub id: DocumentId,
    /// Under a structural key, so that it still says what went once the text is erased.
    #[serde(rename = "sources")]
    pub content: Hash,
}

impl KeptText {
    /// Those that a run's notes name.
    pub fn all_in(notes: &Content) -> Vec<Self> {
        #[derive(Deserialize)]
        struct Notes {
            texts: Vec<KeptText>,
        }
        notes.json().map(|Notes { texts }| texts).unwrap_or_default()
    }
}
