//! Sign-in links and sessions of the pages. They are in the database so that servers share them.

use attesta_domain::{Hash, Tenant, canonical_json};
use chrono::{DateTime, TimeDelta, Utc};

use crate::{
    Result, Store, StoreError, Tagger,
    db::{Writes, sql},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum PassKind {
    /// Works once, and is exchanged for a session.
    Link,
    Session,
}

impl PassKind {
    pub fn lifetime(self) -> TimeDelta {
        match self {
            Self::Link => TimeDelta::minutes(15),
            Self::Session => TimeDelta::hours(12),
        }
    }

    fn name(self) -> &'static str {
        self.into()
    }
}

/// Whom a link or a session stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holder {
    pub tenant: Tenant,
    pub name: String,
    /// Of the principal's token when the pass was issued. The operator has none.
    pub token_hash: Option<Hash>,
}

impl Holder {
    fn stored_token_hash(&self) -> String {
        self.token_hash.map(|hash| hash.to_string()).unwrap_or_default()
    }

    /// All that a pass of theirs says.
    fn pass(&self, kind: PassKind, secret: Hash, expires_ms: i64) -> Vec<u8> {
        canonical_json(&(
            kind.name(),
            secret,
            &self.tenant,
            &self.name,
            self.token_hash,
            expires_ms,
        ))
    }
}

impl Store {
    /// Keeps a pass by the hash of its secret, and drops those that have expired.
    pub async fn save_pass(
        &self,
        tagger: &Tagger,
        kind: PassKind,
        secret: Hash,
        holder: &Holder,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let sweep = sql!("DELETE FROM passes WHERE expires_ms <= $1", now.timestamp_millis());
        let expires = (now + kind.lifetime()).timestamp_millis();
        let insert = sql!(
            "INSERT INTO passes VALUES ($1, $2, $3, $4, $5, $6, $7)",
            secret,
            kind.name(),
            &holder.tenant,
            holder.name.as_str(),
            holder.stored_token_hash(),
            expires,
            tagger.tag(&[b"passes", &holder.pass(kind, secret, expires)]),
        );
        self.db.write(Writes { statements: vec![&sweep, &insert], ..Default::default() }).await
    }

    pub async fn pass_holder(
        &self,
        tagger: &Tagger,
        kind: PassKind,
        secret: Hash,
        now: DateTime<Utc>,
    ) -> Result<Option<Holder>> {
        let text = "SELECT tenant, name, token_hash, expires_ms, tag FROM passes \
                    WHERE hash = $1 AND kind = $2 AND expires_ms > $3";
        let found = self.db.one(sql!(text, secret, kind.name(), now.timestamp_millis())).await?;
        type Row = (String, String, String, i64, Option<Vec<u8>>);
        let holder = |(tenant, name, token_hash, expires, tag): Row| {
            let token_hash = (!token_hash.is_empty()).then(|| token_hash.parse());
            let (tenant, token_hash) = (tenant.parse().ok()?, token_hash.transpose().ok()?);
            let holder = Holder { tenant, name, token_hash };
            let pass = holder.pass(kind, secret, expires);
            tagger.made(tag.as_deref(), &[b"passes", &pass]).then_some(holder)
        };
        Ok(found.and_then(holder))
    }

    /// Whether this call ended it. Of two calls at once, only one does.
    pub async fn end_pass(&self, secret: Hash) -> Result<bool> {
        let guard = Some(sql!("DELETE FROM passes WHERE hash = $1", secret));
        match self.db.write(Writes { guard, ..Default::default() }).await {
            Err(StoreError::Conflict) => Ok(false),
            ended => ended.map(|()| true),
        }
    }

    pub async fn end_passes_of(&self, holder: &Holder) -> Result<()> {
        let text = "DELETE FROM passes WHERE tenant = $1 AND name = $2 AND token_hash = $3";
        let (name, token_hash) = (holder.name.as_str(), holder.stored_token_hash());
        self.db.execute(sql!(text, &holder.tenant, name, token_hash)).await
    }

    pub async fn save_site_url(&self, tagger: &Tagger, url: &str) -> Result<()> {
        let text =
            "INSERT INTO site VALUES (1, $1, $2) ON CONFLICT (id) DO UPDATE SET url = $1, tag = $2";
        self.db.execute(sql!(text, url, tagger.tag(&[b"site", url.as_bytes()]))).await
    }

    /// Sign-in links lead there with their secrets.
    pub async fn site_url(&self, tagger: &Tagger) -> Result<Option<String>> {
        let row: Option<(String, Option<Vec<u8>>)> =
            self.db.one(sql!("SELECT url, tag FROM site")).await?;
        let genuine =
            row.filter(|(url, tag)| tagger.made(tag.as_deref(), &[b"site", url.as_bytes()]));
        Ok(genuine.map(|(url, _)| url))
    }
}
