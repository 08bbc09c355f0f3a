//! Each event carries its own hash and that of the one before.

use std::collections::HashSet;

use attesta_domain::{
    Hash, canonical_json,
    chain::{EVENT_VERSION, Record},
    views::Head,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Place, Result};

/// A stream's length and last hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StreamHead {
    pub aggregate_type: String,
    pub aggregate_id: String,
    pub sequence: u64,
    pub hash: Hash,
}

#[derive(Default)]
pub(super) struct Chains {
    pub streams: Vec<StreamHead>,
    begun: HashSet<String>,
}

impl Chains {
    pub fn extend(&mut self, record: &mut Record) -> Result<()> {
        if record.event_version != EVENT_VERSION {
            let problem =
                format!("its format is not {EVENT_VERSION}; if it is newer, upgrade Attesta");
            return Err(Place::of(record).fault(problem));
        }
        if !record.is_intact() && !is_intact_once_canonical(record) {
            return Err(Place::of(record).fault("it was changed: it does not match its hash"));
        }
        let stream = self.stream_of(record)?;
        let next = stream.sequence + 1;
        if record.sequence != next {
            let place = Place::new(&record.aggregate_type, &record.aggregate_id, next);
            let found = record.sequence;
            return Err(
                place.fault(format!("it is missing or out of order: event {found} is here"))
            );
        }
        if !record.follows(Head { sequence: stream.sequence, hash: stream.hash }) {
            return Err(Place::of(record).fault("it does not follow from the event before it"));
        }
        (stream.sequence, stream.hash) = (next, record.metadata.hash());
        Ok(())
    }

    fn stream_of(&mut self, record: &Record) -> Result<&mut StreamHead> {
        let Record { aggregate_type, aggregate_id, .. } = record;
        let goes_on = |last: &StreamHead| {
            last.aggregate_id == *aggregate_id && last.aggregate_type == *aggregate_type
        };
        if !self.streams.last().is_some_and(goes_on) {
            if !self.begun.insert(aggregate_id.clone()) {
                return Err(Place::of(record).fault("it stands apart from the rest of its stream"));
            }
            self.streams.push(StreamHead {
                aggregate_type: aggregate_type.clone(),
                aggregate_id: aggregate_id.clone(),
                sequence: 0,
                hash: Hash::default(),
            });
        }
        Ok(self.streams.last_mut().expect("the stream has just been begun"))
    }
}

/// A database or a tool may have spaced or ordered the payload's JSON in its own way.
fn is_intact_once_canonical(record: &mut Record) -> bool {
    let canonical = record.event::<Value>().map(|payload| canonical_json(&payload));
    canonical.and_then(|json| serde_json::from_slice(&json)).is_ok_and(|payload| {
        record.payload = payload;
        record.is_intact()
    })
}

pub(super) fn event_of<E: DeserializeOwned>(record: &Record) -> Result<E>
where
    for<'a> &'a E: Into<&'static str>,
{
    let fault = |problem: String| Place::of(record).fault(problem);
    let event: E = record.event().map_err(|cause| fault(format!("it is unreadable: {cause}")))?;
    let kind: &str = (&event).into();
    if kind == record.event_type { Ok(event) } else { Err(fault(format!("its payload is {kind}"))) }
}
