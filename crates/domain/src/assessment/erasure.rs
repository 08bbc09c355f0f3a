//! Erasure and expiry. Their events list what went, so that anything else that is missing shows.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{decide::Decided, *};
use crate::{AssessmentId, actor::Person};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Erasure {
    /// The one that was named, and its duplicates if they were to go too.
    pub documents: Vec<DocumentId>,
    pub by: String,
    pub at: DateTime<Utc>,
    pub reason: Hash,
    /// The controls whose evidence or finding cited it, in any version.
    pub findings: Vec<String>,
    /// How many requests to a model provider held some of it.
    pub model_requests: u32,
    /// Other assessments from which releases up to 0.2.0 erased the same bytes with it.
    pub elsewhere: Vec<AssessmentId>,
    /// Each content that was touched, with the digest of what is now gone from it.
    pub content: BTreeMap<Hash, Hash>,
    pub payloads: Vec<Calls>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Expiry {
    /// What was older than this went.
    pub before: DateTime<Utc>,
    pub payloads: Vec<Calls>,
    pub prompts: u32,
}

/// A run's tool calls, up to its event `through`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Calls {
    pub run: RunId,
    pub through: u64,
}

impl Assessment {
    pub fn document(&self, id: DocumentId) -> Option<&Document> {
        self.documents.get((id.0 as usize).wrapping_sub(1))
    }

    pub fn erasable(&self, id: DocumentId) -> Result<&Document, Refusal> {
        match self.document(id) {
            None => Err(Refusal::NotFound("document")),
            Some(Document { standing: Standing::Erased, .. }) => Err(Refusal::AlreadyErased(id)),
            Some(document) => Ok(document),
        }
    }

    /// A run under way may have read the document, so none of them counts any more. An open
    /// assessment does again, without the document, whatever it had done with it.
    pub(super) fn erase(&self, by: Person, erasure: Erasure, at: DateTime<Utc>) -> Decided {
        let mut was_in_use = false;
        for id in &erasure.documents {
            was_in_use |= self.erasable(*id)?.standing == Standing::InUse;
        }
        let erased = Erasure { by: by.name.clone(), at, ..erasure };
        let mut events = vec![Event::DocumentErased(Box::new(erased))];
        let awaited = self.open_runs.iter().filter(|open| open.awaited);
        events.extend(awaited.map(|open| Event::RunAbandoned { run: open.request.run }));
        if was_in_use && self.lifecycle == Lifecycle::Open {
            events.extend(self.order_again());
        }
        Ok(events)
    }
}
