//! Events as they are stored, each hashed together with the hash of the one before.

use chrono::{DateTime, Utc};
use cqrs_es::{Aggregate, DomainEvent, persist::SerializedEvent};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::{
    CommandId, Hash, Tenant, TraceId,
    actor::{Actor, ActorKind},
    hash::sorted,
    views::Head,
};

/// The format of every event that this release writes.
pub const EVENT_VERSION: &str = "1";

/// A stream's id starts with its tenant, so another tenant's id names a stream that is not there.
pub fn stream_id(tenant: &Tenant, id: impl std::fmt::Display) -> String {
    format!("{tenant}/{id}")
}

/// What the command path adds to a command: who sent it, and the server's time.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub actor: Actor,
    pub at: DateTime<Utc>,
    pub command_id: CommandId,
    pub trace_id: TraceId,
}

/// Fields stand in the order of RFC 8785, here and in [`Metadata`], so that writing a record
/// without its `hash` gives the bytes to hash.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub aggregate_id: String,
    pub aggregate_type: String,
    pub event_type: String,
    pub event_version: String,
    pub metadata: Metadata,
    /// Canonical JSON.
    pub payload: Box<RawValue>,
    pub sequence: u64,
}

/// All strings, as a stock cqrs-es reader expects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metadata {
    pub actor: String,
    pub actor_kind: ActorKind,
    pub at: DateTime<Utc>,
    pub command_id: CommandId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hash: Option<Hash>,
    /// All zeros in a stream's first event.
    pub prev: Hash,
    pub trace_id: TraceId,
}

impl Metadata {
    pub fn hash(&self) -> Hash {
        self.hash.unwrap_or_default()
    }
}

impl Record {
    pub fn after<A: Aggregate>(head: Head, stream: &str, event: &A::Event, stamp: &Stamp) -> Self {
        let mut record = Self {
            aggregate_id: stream.into(),
            aggregate_type: A::TYPE.into(),
            event_type: event.event_type(),
            event_version: event.event_version(),
            metadata: Metadata {
                actor: stamp.actor.name.clone(),
                actor_kind: stamp.actor.kind,
                at: stamp.at,
                command_id: stamp.command_id,
                hash: None,
                prev: head.hash,
                trace_id: stamp.trace_id,
            },
            payload: raw(event),
            sequence: head.sequence + 1,
        };
        record.rehash();
        record
    }

    /// Sets the hash from the rest of the record.
    pub fn rehash(&mut self) {
        self.metadata.hash = None;
        let mut bytes = Vec::with_capacity(self.payload.get().len() + 512);
        serde_json::to_writer(&mut bytes, self).expect("a record serializes");
        self.metadata.hash = Some(Hash::of(&bytes));
    }

    /// Whether the hash that the record carries is the hash of the record.
    pub fn is_intact(&mut self) -> bool {
        let carried = self.metadata.hash;
        self.rehash();
        std::mem::replace(&mut self.metadata.hash, carried) == carried
    }

    pub fn follows(&self, head: Head) -> bool {
        self.sequence == head.sequence + 1 && self.metadata.prev == head.hash
    }

    pub fn head(&self) -> Head {
        Head { sequence: self.sequence, hash: self.metadata.hash() }
    }

    pub fn event<E: DeserializeOwned>(&self) -> serde_json::Result<E> {
        serde_json::from_str(self.payload.get())
    }

    /// The tenant, and the aggregate's own id.
    pub fn owner(&self) -> Option<(Tenant, &str)> {
        let (tenant, id) = self.aggregate_id.split_once('/')?;
        Some((tenant.parse().ok()?, id))
    }
}

impl TryFrom<SerializedEvent> for Record {
    type Error = serde_json::Error;

    fn try_from(event: SerializedEvent) -> serde_json::Result<Self> {
        Ok(Self {
            aggregate_id: event.aggregate_id,
            aggregate_type: event.aggregate_type,
            event_type: event.event_type,
            event_version: event.event_version,
            metadata: serde_json::from_value(event.metadata)?,
            payload: raw(&event.payload),
            sequence: event.sequence as u64,
        })
    }
}

fn raw(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(&sorted(value)).expect("a JSON value serializes")
}

/// Makes an enum that derives `IntoStaticStr` an event of cqrs-es.
macro_rules! domain_event {
    ($event:ty) => {
        impl cqrs_es::DomainEvent for $event {
            fn event_type(&self) -> String {
                <&str>::from(self).into()
            }

            fn event_version(&self) -> String {
                $crate::chain::EVENT_VERSION.into()
            }
        }
    };
}
pub(crate) use domain_event;
