//! Commands that could be neither accepted nor refused, kept for the operator.

use attesta_domain::{
    AssessmentId, CommandId, Tenant, TraceId,
    chain::{Record, stream_id},
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::{Result, Store, db::sql};

/// Everything about a parked command but the signed message, which may hold documents.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parked {
    pub id: CommandId,
    pub assessment_id: AssessmentId,
    #[serde(rename = "type")]
    pub kind: String,
    pub key: String,
    pub signature: String,
    pub trace_id: TraceId,
    pub error: String,
    pub parked_at: DateTime<Utc>,
}

impl Store {
    pub async fn park(&self, tenant: &Tenant, parked: &Parked, message: Vec<u8>) -> Result<()> {
        let insert = sql!(
            "INSERT INTO parked VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
            tenant,
            parked.id.to_string(),
            stream_id(tenant, parked.assessment_id),
            serde_json::to_string(parked)?,
            message,
            parked.parked_at.timestamp_millis(),
        );
        self.db.execute(insert).await
    }

    /// Oldest first.
    pub async fn parked(&self, tenant: &Tenant) -> Result<Vec<Parked>> {
        let text = "SELECT details FROM parked WHERE tenant = $1 ORDER BY parked_ms, id";
        let rows: Vec<(String,)> = self.db.all(sql!(text, tenant)).await?;
        rows.iter().map(|(details,)| Ok(serde_json::from_str(details)?)).collect()
    }

    pub async fn parked_message(&self, tenant: &Tenant, id: CommandId) -> Result<Option<Vec<u8>>> {
        let text = "SELECT message FROM parked WHERE tenant = $1 AND id = $2";
        let row: Option<(Vec<u8>,)> = self.db.one(sql!(text, tenant, id.to_string())).await?;
        Ok(row.map(|(message,)| message))
    }

    pub async fn unpark(&self, tenant: &Tenant, id: CommandId) -> Result<()> {
        let text = "DELETE FROM parked WHERE tenant = $1 AND id = $2";
        self.db.execute(sql!(text, tenant, id.to_string())).await
    }

    pub async fn unpark_older_than(&self, time: DateTime<Utc>) -> Result<()> {
        let text = "DELETE FROM parked WHERE parked_ms < $1";
        self.db.execute(sql!(text, time.timestamp_millis())).await
    }

    /// Any of the assessment's commands that were parked by then may hold the erased text.
    pub async fn unpark_for_erasure(&self, erasure: &Record) -> Result<()> {
        let text = "DELETE FROM parked WHERE owner = $1 AND parked_ms <= $2";
        let (owner, at) = (erasure.aggregate_id.as_str(), erasure.metadata.at.timestamp_millis());
        self.db.execute(sql!(text, owner, at)).await
    }
}
