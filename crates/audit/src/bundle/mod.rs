//! One zip that holds a history and all that it takes to verify it. `docs/bundle-format.md` is the
//! contract.

mod first_format;
mod read;
mod write;

use std::collections::BTreeMap;

use attesta_domain::{AssessmentId, Hash, Tenant, artifact::ArtifactKind};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

pub use self::{read::Bundle, write::write_bundle};
use crate::verify::StreamHead;

const FORMAT: u32 = 3;
const EVENTS: &str = "events.jsonl";
const SEALS: &str = "seals.jsonl";
const MANIFEST: &str = "manifest.json";
const MANIFEST_SEAL: &str = "manifest.seal.json";
/// Starts what the manifest's seal signs, so that no other signature can pass for it.
const MANIFEST_CONTEXT: &[u8] = b"attesta-manifest-1\n";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    tenant_id: Tenant,
    assessment_id: AssessmentId,
    created_at: DateTime<Utc>,
    streams: Vec<StreamHead>,
    /// The SHA-256 of every other file but the manifest's seal.
    files: BTreeMap<String, Hash>,
}

#[derive(Serialize, Deserialize)]
struct ManifestSeal {
    key: String,
    signature: String,
}

fn artifact_path(kind: ArtifactKind) -> String {
    format!("artifacts/{kind}.json")
}

/// Whole content is its salt and then its bytes, so its name is the SHA-256 of the file.
fn content_path(hash: Hash, in_pieces: bool) -> String {
    format!("content/{hash}{}", if in_pieces { ".json" } else { "" })
}
