//! Catalogs, and the text and vectors that are derived from them and from documents.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use attesta_domain::{Hash, Tenant, catalog::CatalogRef};

use crate::{
    Result, Store, Tagger,
    content::parsed,
    db::{Column::*, Table, sql},
};

static DERIVED: Table = Table {
    name: "derived",
    columns: &[("tenant", Text), ("source", Text), ("kind", Text), ("body", Bytes), ("tag", Bytes)],
    on_conflict: "ON CONFLICT (tenant, source, kind) DO UPDATE SET body = excluded.body, tag = excluded.tag",
};

impl Store {
    pub async fn save_catalog(&self, catalog: &CatalogRef, body: Vec<u8>) -> Result<()> {
        let text = "INSERT INTO catalogs VALUES ($1, $2, $3, $4) \
                    ON CONFLICT (hash) DO UPDATE SET imported_ms = excluded.imported_ms, \
                    version = excluded.version, body = excluded.body";
        let now = chrono::Utc::now().timestamp_millis();
        self.db.execute(sql!(text, catalog.hash, catalog.version.as_str(), now, body)).await
    }

    /// The imported catalogs, the latest import first.
    pub async fn catalogs(&self) -> Result<Vec<CatalogRef>> {
        let query = sql!("SELECT hash, version FROM catalogs ORDER BY imported_ms DESC");
        let catalog = |(hash, version): (String, String)| {
            Ok(CatalogRef { hash: parsed(&hash)?, version, sample: false })
        };
        let all = self.db.all(query).await?.into_iter().map(catalog);
        all.collect()
    }

    pub async fn catalog(&self, hash: Hash) -> Result<Option<Vec<u8>>> {
        let row = self.db.one(sql!("SELECT body FROM catalogs WHERE hash = $1", hash)).await?;
        Ok(row.map(|(body,)| body))
    }

    /// Only what was saved with this `tagger`, and has not been changed since.
    pub async fn derived(
        &self,
        tagger: &Tagger,
        tenant: &Tenant,
        kind: &str,
        sources: &[Hash],
    ) -> Result<HashMap<Hash, Vec<u8>>> {
        let each = self.db.each_listed("derived", "tenant = $1 AND kind = $2", "source", 3);
        let (text, sources) =
            (format!("SELECT source, body, tag FROM {each}"), BTreeSet::from_iter(sources));
        let rows: Vec<(String, Vec<u8>, Option<Vec<u8>>)> =
            self.db.all(sql!(text, tenant, kind, serde_json::to_string(&sources)?)).await?;
        let genuine = rows.into_iter().filter_map(|(source, body, tag)| {
            let source = source.parse().ok()?;
            let is_ours = tagger.made(tag.as_deref(), &derived_row(tenant, &source, kind, &body));
            is_ours.then_some((source, body))
        });
        Ok(genuine.collect())
    }

    pub async fn save_derived(
        &self,
        tagger: &Tagger,
        tenant: &Tenant,
        kind: &str,
        entries: Vec<(Hash, Vec<u8>)>,
    ) -> Result<()> {
        // One statement may not write a row twice.
        let entries = entries.into_iter().collect::<BTreeMap<_, _>>();
        let row = |(source, body): (Hash, Vec<u8>)| {
            let tag = tagger.tag(&derived_row(tenant, &source, kind, &body));
            vec![tenant.into(), source.into(), kind.into(), body.into(), tag.into()]
        };
        self.db.insert(&DERIVED, &entries.into_iter().map(row).collect::<Vec<_>>()).await
    }
}

fn derived_row<'a>(
    tenant: &'a Tenant,
    source: &'a Hash,
    kind: &'a str,
    body: &'a [u8],
) -> [&'a [u8]; 5] {
    [b"derived", tenant.as_str().as_bytes(), &source.0, kind.as_bytes(), body]
}
