//! Reading what is stored beside the events: content, uploads, receipts and payloads.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use attesta_domain::{
    AssessmentId, CommandId, Hash, RunId, Tenant,
    assessment::Upload,
    chain::stream_id,
    content::{BadContent, Content, Shelf},
};
use chrono::{DateTime, Utc};

use crate::{
    Commit, Payload, Receipt, Result, Store, StoreError,
    db::{Sql, Writes, sql},
};

pub(crate) fn parsed<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| StoreError::Corrupt(format!("the value {text:?}")))
}

fn sized<const N: usize>(bytes: &[u8]) -> Result<[u8; N]> {
    bytes.try_into().map_err(|_| StoreError::Corrupt("a salt of the wrong length".into()))
}

type ContentRow = (String, String, Option<Vec<u8>>, Vec<u8>);

fn content((hash, kind, salt, body): ContentRow) -> Result<Content> {
    let salt = salt.as_deref().map(sized).transpose()?;
    Ok(Content { hash: parsed(&hash)?, kind: parsed(&kind)?, salt, body })
}

impl Store {
    /// What is stored under `hashes`, unchecked. An auditor wants to see it as it is.
    pub async fn stored_content(
        &self,
        tenant: &Tenant,
        assessment: AssessmentId,
        hashes: &[Hash],
    ) -> Result<HashMap<Hash, Content>> {
        if hashes.is_empty() {
            return Ok(HashMap::new());
        }
        let text = format!(
            "SELECT hash, kind, salt, body FROM {}",
            self.db.each_listed("content", "owner = $1", "hash", 2)
        );
        let query = sql!(
            text,
            stream_id(tenant, assessment),
            serde_json::to_string(&BTreeSet::from_iter(hashes))?
        );
        let mut found = HashMap::new();
        for row in self.db.all(query).await? {
            let mut content = content(row)?;
            self.complete(tenant, assessment, &mut content).await?;
            found.insert(content.hash, content);
        }
        Ok(found)
    }

    /// The content of each hash, checked against it, so that nobody approves a draft that was
    /// swapped in the database.
    pub async fn shelf(&self, tenant: &Tenant, of: AssessmentId, hashes: &[Hash]) -> Result<Shelf> {
        let found = self.stored_content(tenant, of, hashes).await?;
        match hashes.iter().find(|hash| !found.get(hash).is_some_and(Content::is_intact)) {
            Some(hash) => Err(BadContent(*hash).into()),
            None => Ok(Shelf(found)),
        }
    }

    /// The assessment's uploads that no command has added, by the commitment to their label.
    pub async fn uploads(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
    ) -> Result<HashMap<Hash, Upload>> {
        let query =
            sql!("SELECT label, file, size FROM uploads WHERE owner = $1", stream_id(tenant, of));
        let upload = |(label, file, size): (String, String, i64)| {
            let label = parsed(&label)?;
            Ok((label, Upload { label, file: parsed(&file)?, size: size as u64 }))
        };
        self.db.all(query).await?.into_iter().map(upload).collect()
    }

    /// With `commit`, these uploads become documents, and so are kept.
    pub fn adopt(&self, commit: &mut Commit, tenant: &Tenant, of: AssessmentId, labels: &[Hash]) {
        if !labels.is_empty() {
            let text = format!(
                "DELETE FROM uploads WHERE owner = $1 AND {}",
                self.db.is_listed("label", 2)
            );
            let labels = serde_json::json!(labels).to_string();
            commit.statements.push(sql!(text, stream_id(tenant, of), labels));
        }
    }

    /// Deletes the uploads that were never added: those of a refused command, or everybody's old ones.
    pub async fn discard_uploads(&self, which: Unused<'_>) -> Result<()> {
        let [any, parts, contents, uploads] = self.discarding(which)?;
        if self.db.one::<(i64,)>(any).await?.is_none() {
            return Ok(());
        }
        let statements = vec![&parts, &contents, &uploads];
        self.db.write(Writes { statements, ..Default::default() }).await
    }

    /// The same, as part of `commit`.
    pub fn discard_with(&self, commit: &mut Commit, which: Unused<'_>) -> Result<()> {
        commit.statements.extend(self.discarding(which)?.into_iter().skip(1));
        Ok(())
    }

    /// A query for whether there is any, and the three deletions.
    fn discarding(&self, which: Unused<'_>) -> Result<[Sql; 4]> {
        let (filter, keys) = match which {
            Unused::These(tenant, assessment, labels) => (
                format!("owner = $1 AND {}", self.db.is_listed("label", 2)),
                vec![stream_id(tenant, assessment).into(), serde_json::to_string(labels)?.into()],
            ),
            Unused::Before(time) => {
                ("created_ms < $1".into(), vec![time.timestamp_millis().into()])
            }
        };
        let statement = |text: String| Sql::new(text, keys.clone());
        let any = statement(format!("SELECT size FROM uploads WHERE {filter} LIMIT 1"));
        let contents = statement(format!(
            "DELETE FROM content WHERE (owner, hash) IN (SELECT owner, label FROM uploads \
             WHERE {filter} UNION SELECT owner, file FROM uploads WHERE {filter})"
        ));
        let uploads = statement(format!("DELETE FROM uploads WHERE {filter}"));
        let parts = statement(format!(
            "DELETE FROM content_parts WHERE (owner, hash) IN \
             (SELECT owner, file FROM uploads WHERE {filter})"
        ));
        Ok([any, parts, contents, uploads])
    }

    pub async fn receipt(&self, tenant: &Tenant, id: CommandId) -> Result<Option<Receipt>> {
        let text = "SELECT salt, fingerprint, outcome FROM commands WHERE tenant = $1 AND id = $2";
        let row: Option<(Vec<u8>, String, String)> =
            self.db.one(sql!(text, tenant, id.to_string())).await?;
        let Some((salt, fingerprint, outcome)) = row else { return Ok(None) };
        let outcome = serde_json::from_str(&outcome)?;
        Ok(Some(Receipt { salt: sized(&salt)?, fingerprint: parsed(&fingerprint)?, outcome }))
    }

    /// The number of the last event that a command gave, if that is `first` or later.
    pub async fn last_event_of(
        &self,
        tenant: &Tenant,
        assessment: AssessmentId,
        command: CommandId,
        first: u64,
    ) -> Result<Option<u64>> {
        let text = "SELECT max(sequence) FROM events WHERE aggregate_type = 'assessment' \
                    AND aggregate_id = $1 AND sequence >= $2 AND metadata ->> 'command_id' = $3";
        let query = sql!(text, stream_id(tenant, assessment), first, command.to_string());
        let row: Option<(Option<i64>,)> = self.db.one(query).await?;
        Ok(row.and_then(|(last,)| last).map(|last| last as u64))
    }

    /// Stretches that cover a run's payloads in `sequences`, each of a size that is safe to load.
    pub async fn payload_lots(
        &self,
        tenant: &Tenant,
        run: RunId,
        sequences: RangeInclusive<u64>,
    ) -> Result<Vec<RangeInclusive<u64>>> {
        const LOT_BYTES: i64 = 4 << 20;
        let text = "SELECT sequence, CAST(length(input) AS BIGINT) + coalesce(length(output), 0) \
                    FROM payloads WHERE run = $1 AND sequence BETWEEN $2 AND $3 ORDER BY sequence";
        let query = sql!(text, stream_id(tenant, run), *sequences.start(), *sequences.end());
        let (mut lots, mut bytes) = (Vec::<RangeInclusive<u64>>::new(), 0);
        for (sequence, size) in self.db.all::<(i64, i64)>(query).await? {
            bytes += size;
            match lots.last_mut().filter(|_| bytes <= LOT_BYTES) {
                Some(lot) => *lot = *lot.start()..=sequence as u64,
                None => {
                    bytes = size;
                    lots.push(sequence as u64..=sequence as u64);
                }
            }
        }
        Ok(lots)
    }

    /// The payloads of a run's calls whose events are in `sequences`, each with its event's number.
    pub async fn payloads(
        &self,
        tenant: &Tenant,
        run: RunId,
        sequences: RangeInclusive<u64>,
    ) -> Result<Vec<(u64, Payload)>> {
        let text = "SELECT sequence, salts, input, output FROM payloads \
                    WHERE run = $1 AND sequence BETWEEN $2 AND $3";
        let payload =
            |(sequence, salts, input, output): (i64, Vec<u8>, Vec<u8>, Option<Vec<u8>>)| {
                let salts: [u8; 32] = sized(&salts)?;
                let salts = [sized(&salts[..16])?, sized(&salts[16..])?];
                Ok((sequence as u64, Payload { salts, input, output }))
            };
        let (first, last) = sequences.into_inner();
        let rows = self.db.all(sql!(text, stream_id(tenant, run), first, last)).await?;
        rows.into_iter().map(payload).collect()
    }
}

pub enum Unused<'a> {
    These(&'a Tenant, AssessmentId, &'a [Hash]),
    Before(DateTime<Utc>),
}
