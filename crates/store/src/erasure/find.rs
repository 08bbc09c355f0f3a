//! Where a document may have left traces.

use attesta_domain::{AssessmentId, DocumentId, Hash, Tenant, chain::stream_id};

use crate::{
    Result, Store,
    content::parsed,
    db::{Db, sql},
};

/// What went to a model provider and came back. Both are empty once they have expired.
pub struct StoredExchange {
    pub id: String,
    pub documents: Vec<DocumentId>,
    pub request: Vec<u8>,
    pub answer: Vec<u8>,
}

impl Store {
    /// The label of each of the tenant's documents and waiting uploads that has these bytes.
    pub async fn copies(&self, tenant: &Tenant, sha256: Hash) -> Result<Vec<(AssessmentId, Hash)>> {
        let place = match self.db {
            Db::Postgres(_) => "position($2 IN body)",
            Db::Sqlite(_) => "instr(body, $2)",
        };
        let text = format!(
            "SELECT owner, hash FROM content WHERE owner > $1 AND owner < $1 || '~' \
             AND CASE WHEN kind = 'label' THEN {place} > 0 ELSE false END"
        );
        let (prefix, field) = (stream_id(tenant, ""), format!(r#""sha256":"{sha256}""#));
        let rows = self.db.all(sql!(text, prefix.as_str(), field.into_bytes())).await?;
        let copy = |(owner, label): (String, String)| {
            Ok((parsed(&owner[prefix.len()..])?, parsed(&label)?))
        };
        rows.into_iter().map(copy).collect()
    }

    /// All of the assessment's content that people or agents wrote.
    pub async fn written_content(&self, tenant: &Tenant, of: AssessmentId) -> Result<Vec<Hash>> {
        let text = "SELECT hash FROM content WHERE owner = $1 \
                    AND kind NOT IN ('file', 'label', 'text', 'frameworks')";
        let rows: Vec<(String,)> = self.db.all(sql!(text, stream_id(tenant, of))).await?;
        rows.iter().map(|(hash,)| parsed(hash)).collect()
    }

    /// Up to `limit` of the assessment's exchanges, whose ids come after `after`.
    pub async fn exchanges(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
        after: &str,
        limit: u64,
    ) -> Result<Vec<StoredExchange>> {
        let text = "SELECT id, documents, request, answer FROM exchanges \
                    WHERE owner = $1 AND id > $2 ORDER BY id LIMIT $3";
        type Row = (String, String, Option<Vec<u8>>, Option<Vec<u8>>);
        let exchange = |(id, documents, request, answer): Row| {
            let (request, answer) = (request.unwrap_or_default(), answer.unwrap_or_default());
            Ok(StoredExchange { id, documents: serde_json::from_str(&documents)?, request, answer })
        };
        let rows = self.db.all(sql!(text, stream_id(tenant, of), after, limit)).await?;
        rows.into_iter().map(exchange).collect()
    }
}
