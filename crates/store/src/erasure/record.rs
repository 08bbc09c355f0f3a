//! Events and seals as they are stored, past every cache.

use std::ops::RangeInclusive;

use attesta_domain::{
    AssessmentId, Tenant,
    assessment::Assessment,
    chain::{Record, stream_id},
    directory::Directory,
    seal::Seal,
};
use cqrs_es::Aggregate;
use serde_json::value::RawValue;

use crate::{
    Commit, Result, Store,
    db::{Column::*, Table, sql},
};

static SEALS: Table = Table {
    name: "seals",
    columns: &[("owner", Text), ("sequence", Int), ("occasion", Text), ("seal", Text)],
    // Exporting the same head again needs no second seal.
    on_conflict: "ON CONFLICT DO NOTHING",
};

/// A row that is no event or no seal.
#[derive(Debug)]
pub struct Unreadable {
    pub sequence: u64,
    pub cause: serde_json::Error,
}

impl Commit {
    pub fn seal(&mut self, seal: &Seal) {
        let (occasion, json) = (seal.occasion.to_string(), serde_json::json!(seal).to_string());
        let row =
            vec![(&*seal.stream).into(), seal.head.sequence.into(), occasion.into(), json.into()];
        self.rows.push((&SEALS, row));
        let tenant = seal.stream.split('/').next().unwrap_or_default();
        self.builds_on::<Assessment>(&seal.stream, seal.head);
        self.builds_on::<Directory>(&format!("{tenant}/{}", Directory::ID), seal.principals);
    }
}

impl Store {
    /// Up to `limit` of a stream's records that are in `sequences`, with each payload's own bytes.
    pub async fn stored_records(
        &self,
        aggregate_type: &str,
        stream: &str,
        sequences: RangeInclusive<u64>,
        limit: u64,
    ) -> Result<Vec<Result<Record, Unreadable>>> {
        let text = "SELECT sequence, event_type, event_version, CAST(payload AS TEXT), \
                    CAST(metadata AS TEXT) FROM events WHERE aggregate_type = $1 \
                    AND aggregate_id = $2 AND sequence BETWEEN $3 AND $4 \
                    ORDER BY sequence LIMIT $5";
        let (first, last) = sequences.into_inner();
        let rows = self.db.all(sql!(text, aggregate_type, stream, first, last, limit)).await?;
        type Row = (i64, String, String, String, String);
        let record = |(sequence, event_type, event_version, payload, metadata): Row| {
            let sequence = sequence as u64;
            let unreadable = |cause| Unreadable { sequence, cause };
            Ok(Record {
                aggregate_id: stream.into(),
                aggregate_type: aggregate_type.into(),
                event_type,
                event_version,
                metadata: serde_json::from_str(&metadata).map_err(unreadable)?,
                payload: RawValue::from_string(payload).map_err(unreadable)?,
                sequence,
            })
        };
        Ok(rows.into_iter().map(record).collect())
    }

    /// The number of the assessment's last event, and how many runs it had requested by then.
    pub async fn extent(&self, tenant: &Tenant, of: AssessmentId) -> Result<(u64, u32)> {
        let text = "SELECT coalesce(max(sequence), 0), \
                    count(CASE WHEN event_type = 'run_requested' THEN 1 END) \
                    FROM events WHERE aggregate_type = $1 AND aggregate_id = $2";
        let row = self.db.one(sql!(text, Assessment::TYPE, stream_id(tenant, of))).await?;
        let (last, runs): (i64, i64) = row.unwrap_or_default();
        Ok((last as u64, runs as u32))
    }

    /// Oldest first.
    pub async fn seals(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
    ) -> Result<Vec<Result<Seal, Unreadable>>> {
        let text = "SELECT sequence, seal FROM seals WHERE owner = $1 ORDER BY sequence, occasion";
        let seal = |(sequence, json): (i64, String)| {
            let sequence = sequence as u64;
            serde_json::from_str(&json).map_err(|cause| Unreadable { sequence, cause })
        };
        Ok(self.db.all(sql!(text, stream_id(tenant, of))).await?.into_iter().map(seal).collect())
    }
}
