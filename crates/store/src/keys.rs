//! The register of sealing keys, and the tags by which a process knows the rows that were written
//! with the key. Whoever can only write to the database cannot make one.

use attesta_domain::Hash;
use chrono::{DateTime, Utc};
use hmac::{Hmac, Mac};
use serde::Serialize;
use sha2::Sha256;

use crate::{
    Result, Store,
    db::{Writes, sql},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RegisteredKey {
    pub key: String,
    pub since: DateTime<Utc>,
}

impl Store {
    /// Oldest first, so the last is the one in use.
    pub async fn sealing_keys(&self) -> Result<Vec<RegisteredKey>> {
        let query = sql!("SELECT key, since_ms FROM sealing_keys ORDER BY ordinal");
        let registered = |(key, since): (String, i64)| RegisteredKey {
            key,
            since: DateTime::from_timestamp_millis(since).unwrap_or_default(),
        };
        Ok(self.db.all(query).await?.into_iter().map(registered).collect())
    }

    /// Puts `key` after the first `known` keys, unless another process has put one there.
    pub async fn register_key(&self, key: &str, known: usize) -> Result<()> {
        let text = "INSERT INTO sealing_keys VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        let insert = sql!(text, known as u64 + 1, key, Utc::now().timestamp_millis());
        // Whoever had an earlier key could have signed anybody in.
        let sign_out = sql!("DELETE FROM passes WHERE $1 > 0", known as u64);
        self.db.write(Writes { statements: vec![&insert, &sign_out], ..Default::default() }).await
    }
}

#[derive(Clone)]
pub struct Tagger(Hmac<Sha256>);

impl Tagger {
    pub fn new(secret: Hash) -> Self {
        Self(Hmac::new_from_slice(&secret.0).expect("HMAC takes a key of any length"))
    }

    pub(crate) fn tag(&self, row: &[&[u8]]) -> Vec<u8> {
        self.over(row).finalize().into_bytes().to_vec()
    }

    pub(crate) fn made(&self, tag: Option<&[u8]>, row: &[&[u8]]) -> bool {
        tag.is_some_and(|tag| self.over(row).verify_slice(tag).is_ok())
    }

    /// With each value's length, so that no bytes can move from one value to the next.
    fn over(&self, row: &[&[u8]]) -> Hmac<Sha256> {
        row.iter().fold(self.0.clone(), |mac, value| {
            mac.chain_update((value.len() as u64).to_be_bytes()).chain_update(value)
        })
    }
}
