//! Seals: a chain's head, signed with a key that is kept outside the database. Whoever can write to
//! the database can recompute a chain, but cannot seal it again.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::views::Head;

/// A seal that is handed to somebody is their receipt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seal {
    /// The assessment's stream: its tenant, a slash and its id.
    pub stream: String,
    pub head: Head,
    /// The head of the tenant's principals, which fixes whose key was whose.
    pub principals: Head,
    pub occasion: Occasion,
    pub at: DateTime<Utc>,
    /// The public NKey of the sealing key.
    pub key: String,
    /// Unpadded base64url.
    pub signature: String,
}

vocabulary! {
    pub enum Occasion {
        Approval,
        Erasure,
        Close,
        Export,
    }
}

impl Occasion {
    /// Why a command that gave events of these types must be sealed, if it must.
    pub fn of<'a>(event_types: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let occasion = |event_type| match event_type {
            "approval_given" => Some(Self::Approval),
            "document_erased" | "payloads_expired" => Some(Self::Erasure),
            "assessment_closed" | "assessment_cancelled" => Some(Self::Close),
            _ => None,
        };
        event_types.into_iter().filter_map(occasion).min()
    }
}
