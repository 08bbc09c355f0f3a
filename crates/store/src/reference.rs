//! Catalogs, and the text and vectors that are derived from them and from documents.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use attesta_domain::{Hash, Tenant, catalog::CatalogRef};

use crate::{
    Result, Store,
    content::parsed,
    db::{Column::*, Table, sql},
};

static DERIVED: Table = Table {
    name: "derived",
    columns: &[("tenant", Text), ("source", Text), ("kind", Text), ("body", Bytes)],
    on_conflict: "ON CONFLICT (tenant, source, kind) DO UPDATE SET body = excluded.body",
};

impl Store {
    pub async fn save_catalog(&self, catalog: &CatalogRef, body: Vec<u8>) -> Result<()> {
        let text = "INSERT INTO catalogs VALUES ($1, $2, $3, $4) \
                    ON CONFLICT (hash) DO UPDATE SET imported_ms = excluded.imported_ms";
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

    pub async fn derived(
        &self,
        tenant: &Tenant,
        kind: &str,
        sources: &[Hash],
    ) -> Result<HashMap<Hash, Vec<u8>>> {
        let each = self.db.each_listed("derived", "tenant = $1 AND kind = $2", "source", 3);
        let (text, sources) =
            (format!("SELECT source, body FROM {each}"), BTreeSet::from_iter(sources));
        let rows: Vec<(String, Vec<u8>)> =
            self.db.all(sql!(text, tenant, kind, serde_json::to_string(&sources)?)).await?;
        rows.into_iter().map(|(source, body)| Ok((parsed(&source)?, body))).collect()
    }

    pub async fn save_derived(
        &self,
        tenant: &Tenant,
        kind: &str,
        entries: Vec<(Hash, Vec<u8>)>,
    ) -> Result<()> {
        // One statement may not write a row twice.
        let entries = entries.into_iter().collect::<BTreeMap<_, _>>();
        let row = |(source, body): (Hash, Vec<u8>)| {
            vec![tenant.into(), source.into(), kind.into(), body.into()]
        };
        self.db.insert(&DERIVED, &entries.into_iter().map(row).collect::<Vec<_>>()).await
    }
}
