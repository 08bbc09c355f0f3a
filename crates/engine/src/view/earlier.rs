//! Holding an assessment against the one that it started from. That one is read where it is, not
//! copied, so whatever is erased there is erased here.

use std::{collections::HashMap, sync::Arc};

use attesta_domain::{
    Hash,
    assessment::{Standing, Version},
    earlier::{Earlier, Year},
    revision::Layers,
    views::Dossier,
};

use super::findings;
use crate::{Result, View};

impl View {
    pub(super) async fn predecessor(&self) -> Result<Option<Self>> {
        let Some(predecessor) = self.charter.predecessor else { return Ok(None) };
        self.engine.view(&self.tenant, predecessor.assessment_id).await.map(Some)
    }

    /// Nothing, unless the assessment started from another.
    pub(super) async fn with_earlier<T>(
        &self,
        read: impl FnOnce(&Earlier) -> T,
    ) -> Result<Option<T>> {
        let Some(then) = self.predecessor().await? else { return Ok(None) };
        let load = async { then.own_dossier().await.map(Arc::new) };
        let dossier =
            self.engine.memory.predecessors.get_or_insert_async(&then.head().hash, load).await?;
        let (old, new) = (then.catalog().await?, self.catalog().await?);
        let then = Year { controls: old.controls(), documents: then.fingerprints().await? };
        let now = Year { controls: new.controls(), documents: self.fingerprints().await? };
        let (period, today) = (self.charter.period, self.charter.created_at.date_naive());
        Ok(Some(read(&Earlier { dossier: &dossier, then, now, period, today })))
    }

    async fn fingerprints(&self) -> Result<HashMap<String, Hash>> {
        let (names, labels) =
            (self.document_names().await?, self.labels_of(&self.documents).await?);
        let in_use = names.into_iter().zip(labels).zip(&self.documents);
        let in_use = in_use.filter(|(_, document)| document.standing == Standing::InUse);
        Ok(in_use.map(|((name, label), _)| (name, label.sha256)).collect())
    }

    pub(super) async fn annotate(&self, layers: &mut Layers, version: &Version) -> Result<()> {
        if self.charter.predecessor.is_some() {
            let gaps = self.gaps_of(version).await?;
            self.with_earlier(|earlier| layers.annotate(earlier, &findings(&gaps))).await?;
        }
        Ok(())
    }

    pub(super) async fn compare(&self, dossier: &mut Dossier) -> Result<()> {
        dossier.earlier = self.with_earlier(|earlier| earlier.results()).await?;
        if dossier.earlier.is_some() {
            (dossier.documents, dossier.soa) = (self.typed().await?, self.typed().await?);
            (dossier.gaps, dossier.maturity) = (self.typed().await?, self.typed().await?);
            dossier.poam = self.typed().await?;
        }
        Ok(())
    }
}
