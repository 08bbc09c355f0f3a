//! What the feed says of a commit: which events it appended to which streams.

use attesta_domain::{Tenant, chain::Record};
use serde::{Deserialize, Serialize};

use crate::{Result, StoreError};

/// The events that one commit appended to one stream.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Span {
    #[serde(rename = "t")]
    pub aggregate_type: String,
    #[serde(rename = "s")]
    pub stream: String,
    #[serde(rename = "f")]
    pub first: u64,
    #[serde(rename = "l")]
    pub last: u64,
    /// Nothing in it calls for the reactor.
    #[serde(rename = "q", default)]
    pub is_quiet: bool,
    /// Unset in what 0.2.0 wrote, whose events keep the ids that they were published under.
    #[serde(rename = "h", default)]
    pub has_hashed_ids: bool,
    /// Where its first event stands in the whole feed. Not dense, but the same at every reading.
    #[serde(skip)]
    pub ordinal: u64,
}

impl Span {
    /// The tenant, and the aggregate's own id.
    pub fn owner<Id: std::str::FromStr>(&self) -> Result<(Tenant, Id)> {
        let parsed = (self.stream.split_once('/'))
            .and_then(|(tenant, id)| Some((tenant.parse().ok()?, id.parse().ok()?)));
        parsed.ok_or_else(|| StoreError::Corrupt(format!("the stream id {}", self.stream)))
    }
}

pub(crate) fn is_call(record: &Record) -> bool {
    crate::events::is_of_call(&record.event_type)
}

pub(crate) fn spans<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for record in records.into_iter().filter(|record| !is_call(record)) {
        let is_quiet = matches!(&*record.event_type, "run_queued" | "run_claimed");
        match spans.last_mut() {
            Some(span)
                if (&span.aggregate_type, &span.stream)
                    == (&record.aggregate_type, &record.aggregate_id) =>
            {
                span.last = record.sequence;
                span.is_quiet &= is_quiet;
            }
            _ => spans.push(Span {
                aggregate_type: record.aggregate_type.clone(),
                stream: record.aggregate_id.clone(),
                first: record.sequence,
                last: record.sequence,
                is_quiet,
                has_hashed_ids: true,
                ordinal: 0,
            }),
        }
    }
    spans
}

/// The commits' spans, up to a bounded number of events, and the position of the last one taken.
pub(crate) fn spans_of(commits: Vec<(i64, String)>) -> Result<(Vec<Span>, u64)> {
    /// Ordinals leave room for this many events in each commit.
    const EVENTS_PER_COMMIT: u64 = 1 << 20;
    const PAGE_EVENTS: u64 = 4096;
    let (mut spans, mut events, mut last) = (Vec::new(), 0, 0);
    for (position, json) in commits {
        last = position as u64;
        let mut ordinal = last * EVENTS_PER_COMMIT;
        for span in serde_json::from_str::<Vec<Span>>(&json)? {
            let length = span.last - span.first + 1;
            spans.push(Span { ordinal, ..span });
            (ordinal, events) = (ordinal + length, events + length);
        }
        if events >= PAGE_EVENTS {
            break;
        }
    }
    Ok((spans, last))
}

#[cfg(test)]
mod tests {
    use attesta_domain::Hash;
    use serde_json::json;

    use super::*;

    fn record((kind, sequence, event): (&str, u64, &str)) -> Record {
        let metadata = json!({
            "actor": "attesta", "actor_kind": "service", "at": "2026-01-01T00:00:00Z",
            "command_id": uuid::Uuid::nil(), "prev": Hash::default(), "trace_id": "1".repeat(32),
        });
        let record = json!({
            "aggregate_id": "default/same", "aggregate_type": kind, "event_type": event,
            "event_version": "1", "metadata": metadata, "payload": {}, "sequence": sequence,
        });
        serde_json::from_str(&record.to_string()).unwrap()
    }

    /// A client chooses its assessment's id, and may choose a run's.
    #[test]
    fn aggregates_that_share_an_id_have_spans_of_their_own_and_calls_have_none() {
        let records = [
            ("agent_run", 2, "run_claimed"),
            ("assessment", 1, "assessment_created"),
            ("assessment", 2, "run_requested"),
            ("agent_run", 3, "tool_called"),
            ("agent_run", 4, "run_completed"),
        ];
        let spans = spans(&records.map(record));
        let spans = spans.iter().map(|it| (&*it.aggregate_type, it.first, it.last, it.is_quiet));
        let expected =
            [("agent_run", 2, 2, true), ("assessment", 1, 2, false), ("agent_run", 4, 4, false)];
        assert_eq!(spans.collect::<Vec<_>>(), expected);
    }
}
