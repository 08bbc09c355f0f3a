//! Keeping the text and vectors that come from documents, without outliving an erasure.

use std::collections::HashMap;

use attesta_domain::{AssessmentId, Hash, Tenant, assessment::Assessment};
use attesta_store::{Commit, Result};
use tokio::runtime::Handle;

use crate::{Engine, View};

/// A process without the sealing key can trust no entry and make none, so it only works slower.
pub(super) struct Keeper {
    engine: Engine,
    tenant: Tenant,
    assessment: AssessmentId,
    /// How many it had had when its documents were read.
    erasures: usize,
}

impl View {
    pub(super) fn keeper(&self) -> Keeper {
        let (engine, tenant) = (self.engine.clone(), self.tenant.clone());
        Keeper { engine, tenant, assessment: self.id, erasures: self.erasures_by_now }
    }
}

impl Keeper {
    pub async fn load(&self, kind: &str, sources: &[Hash]) -> Result<HashMap<Hash, Vec<u8>>> {
        let Ok(tagger) = self.engine.tagger().await else { return Ok(HashMap::new()) };
        self.engine.store.derived(&tagger, &self.tenant, kind, sources).await
    }

    pub async fn save(&self, kind: &str, entries: Vec<(Hash, Vec<u8>)>) -> Result<()> {
        let Self { engine, tenant, assessment, erasures } = self;
        let (store, Ok(tagger)) = (&engine.store, engine.tagger().await) else { return Ok(()) };
        let sources: Vec<_> = entries.iter().map(|(source, _)| *source).collect();
        store.save_derived(&tagger, tenant, kind, entries).await?;
        // Asked after saving, so that either an erasure deletes these or we see the erasure.
        if store.load::<Assessment>(tenant, assessment).await?.erasures.len() > *erasures {
            let mut commit = Commit::default();
            sources.into_iter().for_each(|source| commit.remove_derived(tenant, source));
            store.commit(commit).await?;
            store.scrub(false).await?;
        }
        Ok(())
    }
}

/// The same, for search's blocking threads.
pub(super) struct Derived {
    pub keeper: Keeper,
    pub runtime: Handle,
}

impl attesta_knowledge::Cache for Derived {
    fn load(&self, kind: &str, owners: &[Hash]) -> HashMap<Hash, Vec<u8>> {
        let found = self.runtime.block_on(self.keeper.load(kind, owners));
        found
            .inspect_err(|error| tracing::warn!(%error, "cannot read cached vectors"))
            .unwrap_or_default()
    }

    fn save(&self, kind: &str, entries: Vec<(Hash, Vec<u8>)>) {
        if let Err(error) = self.runtime.block_on(self.keeper.save(kind, entries)) {
            tracing::warn!(%error, "cannot cache vectors");
        }
    }
}
