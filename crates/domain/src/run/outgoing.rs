//! A run's calls that act outside Attesta, as far as they are still in doubt.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Intent, ToolCall};
use crate::{Hash, ToolCallId, tools::CallStatus};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outgoing {
    /// Those that began and have not ended, by their numbers.
    awaited: BTreeMap<u32, Intent>,
    /// The keys under which no call has succeeded, each with the latest event that used it.
    unconfirmed: BTreeMap<ToolCallId, (u64, Intent)>,
}

impl Outgoing {
    pub(super) fn begin(&mut self, sequence: u64, intent: Intent) {
        self.unconfirmed.insert(intent.idempotency_key, (sequence, intent.clone()));
        self.awaited.insert(intent.call, intent);
    }

    /// Only a success frees a key. An error may come from a proxy, after the endpoint has acted.
    pub(super) fn end(&mut self, outcome: &ToolCall) {
        if let Some(intent) = self.awaited.remove(&outcome.call)
            && outcome.status == CallStatus::Succeeded
        {
            self.unconfirmed.remove(&intent.idempotency_key);
        }
    }

    pub(super) fn awaits(&self, outcome: &ToolCall) -> bool {
        self.awaited.get(&outcome.call).is_some_and(|intent| {
            (&intent.tool, &intent.action, intent.input_hash)
                == (&outcome.tool, &outcome.action, outcome.input_hash)
        })
    }

    /// The hash is salted, so it names one call.
    pub fn awaited_with(&self, input_hash: Hash) -> Option<&Intent> {
        self.awaited.values().find(|intent| intent.input_hash == input_hash)
    }

    /// The keys that a call of this action may repeat, by the events that hold their inputs.
    pub fn unconfirmed(&self, tool: &str, action: &str) -> BTreeMap<u64, ToolCallId> {
        let alike =
            self.unconfirmed.values().filter(|(_, it)| it.tool == tool && it.action == action);
        alike.map(|(sequence, intent)| (*sequence, intent.idempotency_key)).collect()
    }
}
