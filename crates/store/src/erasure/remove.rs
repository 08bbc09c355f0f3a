//! Removals. Each goes in the commit of the event that accounts for it.

use attesta_domain::{
    AssessmentId, Hash, Tenant,
    assessment::Calls,
    chain::stream_id,
    content::{Content, ContentKind},
};

use crate::{
    Commit, Result, Store,
    db::{Db, sql},
};

impl Commit {
    /// Puts what is left of a content in its place.
    pub fn replace_content(&mut self, tenant: &Tenant, of: AssessmentId, left: Content) {
        let text = "UPDATE content SET salt = NULL, body = $3 WHERE owner = $1 AND hash = $2";
        self.statements.push(sql!(text, stream_id(tenant, of), left.hash, left.body));
        if left.kind == ContentKind::File {
            self.remove_parts(tenant, of, left.hash);
        }
    }

    pub fn remove_payloads(&mut self, tenant: &Tenant, Calls { run, through }: Calls) {
        let text = "DELETE FROM payloads WHERE run = $1 AND sequence <= $2";
        self.statements.push(sql!(text, stream_id(tenant, run), through));
    }

    /// Removes the text and the vectors that came from `source`.
    pub fn remove_derived(&mut self, tenant: &Tenant, source: Hash) {
        let text = "DELETE FROM derived WHERE tenant = $1 AND source = $2";
        self.statements.push(sql!(text, tenant, source));
    }

    /// The request's hash goes too, as it has no salt. That it was sent, and its cost, stay.
    pub fn blank_exchange(&mut self, tenant: &Tenant, of: AssessmentId, id: &str) {
        let text = "UPDATE exchanges SET request_hash = NULL, request = NULL, answer = NULL, \
                    tag = NULL WHERE owner = $1 AND id = $2";
        self.statements.push(sql!(text, stream_id(tenant, of), id));
    }
}

impl Store {
    /// Takes deleted bytes out of SQLite's files. Postgres reuses the space in its own time.
    pub async fn scrub(&self, rewrite: bool) -> Result<()> {
        match &self.db {
            Db::Postgres(_) => Ok(()),
            Db::Sqlite(db) => db.scrub(rewrite).await,
        }
    }
}
