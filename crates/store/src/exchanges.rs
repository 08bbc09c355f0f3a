//! What went to a language model and came back, so that nothing is paid for twice.

use attesta_domain::{
    AssessmentId, DocumentId, Hash, Tenant,
    assessment::{Assessment, Standing},
    chain::stream_id,
};

use crate::{
    Commit, Result, Store, Tagger,
    db::{Writes, sql},
};

pub struct Exchange {
    pub request_hash: Hash,
    pub request: String,
    /// Nothing until it has come.
    pub answer: Option<String>,
    /// Those that the request quoted.
    pub documents: Vec<DocumentId>,
    pub tokens: u64,
}

impl Store {
    /// With no `tagger`, it is on the record but its answer is not used again.
    pub async fn save_exchange(
        &self,
        tagger: Option<&Tagger>,
        tenant: &Tenant,
        of: AssessmentId,
        exchange: Exchange,
    ) -> Result<()> {
        let Exchange { request_hash, request, answer, documents, tokens } = exchange;
        let id = uuid::Uuid::new_v4().to_string();
        let tag = tagger.zip(answer.as_ref()).map(|(tagger, answer)| {
            tagger.tag(&answer_row(&stream_id(tenant, of), &request_hash, answer.as_bytes()))
        });
        let insert = sql!(
            "INSERT INTO exchanges VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
            stream_id(tenant, of),
            id.as_str(),
            request_hash,
            request.into_bytes(),
            answer.map(String::into_bytes),
            serde_json::to_string(&documents)?,
            tokens,
            chrono::Utc::now().timestamp_millis(),
            tag,
        );
        let text = "DELETE FROM exchanges WHERE owner = $1 AND request_hash = $2 AND tokens = 0";
        let unanswered = sql!(text, stream_id(tenant, of), request_hash);
        self.db
            .write(Writes { statements: vec![&unanswered, &insert], ..Default::default() })
            .await?;
        // Asked after the insert, so that either an erasure sees the row or we see the erasure.
        let assessment = self.load::<Assessment>(tenant, of).await?;
        let is_erased =
            |id| assessment.document(id).is_some_and(|it| it.standing == Standing::Erased);
        if documents.into_iter().any(is_erased) {
            let mut commit = Commit::default();
            commit.blank_exchange(tenant, of, &id);
            self.commit(commit).await?;
            self.scrub(true).await?;
        }
        Ok(())
    }

    pub async fn answer(
        &self,
        tagger: &Tagger,
        tenant: &Tenant,
        of: AssessmentId,
        request: Hash,
    ) -> Result<Option<String>> {
        let text = "SELECT answer, tag FROM exchanges \
                    WHERE owner = $1 AND request_hash = $2 AND answer IS NOT NULL";
        let owner = stream_id(tenant, of);
        let rows: Vec<(Vec<u8>, Option<Vec<u8>>)> =
            self.db.all(sql!(text, owner.as_str(), request)).await?;
        let genuine = (rows.iter()).find(|(answer, tag)| {
            tagger.made(tag.as_deref(), &answer_row(&owner, &request, answer))
        });
        Ok(genuine.map(|(answer, _)| String::from_utf8_lossy(answer).into_owned()))
    }

    pub async fn tokens_spent(&self, tenant: &Tenant, of: AssessmentId) -> Result<u64> {
        let text =
            "SELECT CAST(coalesce(sum(tokens), 0) AS BIGINT) FROM exchanges WHERE owner = $1";
        let row: Option<(i64,)> = self.db.one(sql!(text, stream_id(tenant, of))).await?;
        Ok(row.map_or(0, |(tokens,)| tokens as u64))
    }
}

fn answer_row<'a>(owner: &'a str, request: &'a Hash, answer: &'a [u8]) -> [&'a [u8]; 4] {
    [b"exchanges", owner.as_bytes(), &request.0, answer]
}
