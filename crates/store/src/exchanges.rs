//! What went to a language model and came back, so that nothing is paid for twice.

use attesta_domain::{AssessmentId, DocumentId, Hash, Tenant, chain::stream_id};

use crate::{Result, Store, db::sql};

pub struct Exchange {
    pub request_hash: Hash,
    pub request: String,
    pub answer: String,
    /// Those that the request quoted.
    pub documents: Vec<DocumentId>,
    pub tokens: u64,
}

impl Store {
    pub async fn save_exchange(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
        exchange: Exchange,
    ) -> Result<()> {
        let Exchange { request_hash, request, answer, documents, tokens } = exchange;
        let insert = sql!(
            "INSERT INTO exchanges VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            stream_id(tenant, of),
            uuid::Uuid::new_v4().to_string(),
            request_hash,
            request.into_bytes(),
            answer.into_bytes(),
            serde_json::to_string(&documents)?,
            tokens,
            chrono::Utc::now().timestamp_millis(),
        );
        self.db.execute(insert).await
    }

    pub async fn answer(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
        request: Hash,
    ) -> Result<Option<String>> {
        let text = "SELECT answer FROM exchanges WHERE owner = $1 AND request_hash = $2";
        let row: Option<(Vec<u8>,)> =
            self.db.one(sql!(text, stream_id(tenant, of), request)).await?;
        Ok(row.map(|(answer,)| String::from_utf8_lossy(&answer).into_owned()))
    }

    pub async fn tokens_spent(&self, tenant: &Tenant, of: AssessmentId) -> Result<u64> {
        let text =
            "SELECT CAST(coalesce(sum(tokens), 0) AS BIGINT) FROM exchanges WHERE owner = $1";
        let row: Option<(i64,)> = self.db.one(sql!(text, stream_id(tenant, of))).await?;
        Ok(row.map_or(0, |(tokens,)| tokens as u64))
    }
}
