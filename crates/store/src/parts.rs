//! A large file is kept in parts. Each database and its driver make several copies of a value on
//! its way in or out, and a long write would hold up everybody's appends.

use attesta_domain::{
    AssessmentId, Hash, Salt, Tenant,
    chain::stream_id,
    content::{Content, ContentKind},
};

use crate::{
    Commit, Result, Store,
    db::{Column::*, Table, sql},
};

/// A file's first part is the body of its content. Only one of exactly this size has others.
pub const PART_BYTES: usize = 2 << 20;

static PARTS: Table = Table {
    name: "content_parts",
    columns: &[("owner", Text), ("hash", Text), ("number", Int), ("body", Bytes)],
    on_conflict: "",
};

impl Commit {
    /// One of the parts that follow a file's first, counted from 1.
    pub fn part(&mut self, tenant: &Tenant, of: AssessmentId, file: Hash, part: (u64, Vec<u8>)) {
        let row = vec![stream_id(tenant, of).into(), file.into(), part.0.into(), part.1.into()];
        self.rows.push((&PARTS, row));
    }

    pub(crate) fn remove_parts(&mut self, tenant: &Tenant, of: AssessmentId, file: Hash) {
        let text = "DELETE FROM content_parts WHERE owner = $1 AND hash = $2";
        self.statements.push(sql!(text, stream_id(tenant, of), file));
    }
}

impl Store {
    /// Appends the content's further parts. Its hash covers them all, and so shows a missing one.
    pub(crate) async fn complete(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
        content: &mut Content,
    ) -> Result<()> {
        if content.kind != ContentKind::File || content.body.len() != PART_BYTES {
            return Ok(());
        }
        let owner = &*stream_id(tenant, of);
        let text =
            "SELECT number FROM content_parts WHERE owner = $1 AND hash = $2 ORDER BY number";
        let numbers: Vec<(i64,)> = self.db.all(sql!(text, owner, content.hash)).await?;
        // Growing would copy it all, and a bundle puts the salt in front.
        content.body.reserve_exact(numbers.len() * PART_BYTES + size_of::<Salt>());
        for (number,) in numbers {
            let text = "SELECT body FROM content_parts \
                        WHERE owner = $1 AND hash = $2 AND number = $3";
            let part = self.db.one::<(Vec<u8>,)>(sql!(text, owner, content.hash, number)).await?;
            content.body.append(&mut part.unwrap_or_default().0);
        }
        Ok(())
    }
}
