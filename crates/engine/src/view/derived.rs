//! Keeping the text and vectors that come from documents, without outliving an erasure.

use std::collections::HashMap;

use attesta_domain::{AssessmentId, Hash, Tenant, assessment::Assessment};
use attesta_store::{Commit, Result, Store};
use tokio::runtime::Handle;

pub(super) struct Keeper {
    pub store: Store,
    pub tenant: Tenant,
    pub assessment: AssessmentId,
    /// How many it had had when its documents were read.
    pub erasures: usize,
}

impl Keeper {
    pub async fn save(&self, kind: &str, entries: Vec<(Hash, Vec<u8>)>) -> Result<()> {
        let Self { store, tenant, assessment, erasures } = self;
        let sources: Vec<_> = entries.iter().map(|(source, _)| *source).collect();
        store.save_derived(tenant, kind, entries).await?;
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
        let Keeper { store, tenant, .. } = &self.keeper;
        let found = self.runtime.block_on(store.derived(tenant, kind, owners));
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
