//! Holding an assessment against the one that it started from. That one is read where it is, not
//! copied, so whatever is erased there is erased here.

use std::{collections::HashMap, sync::Arc};

use attesta_domain::{
    Hash,
    artifact::{Artifact, Body, Draft},
    assessment::Standing,
    earlier::{Earlier, Year},
    views::Dossier,
};

use crate::{Result, View};

impl View {
    pub(super) async fn predecessor(&self) -> Result<Option<Self>> {
        let Some(predecessor) = self.charter.predecessor else { return Ok(None) };
        self.engine.view(&self.tenant, predecessor.assessment_id).await.map(Some)
    }

    /// Nothing, unless the assessment started from another.
    async fn with_earlier<T>(&self, read: impl FnOnce(&Earlier) -> T) -> Result<Option<T>> {
        let Some(then) = self.predecessor().await? else { return Ok(None) };
        let load = async { then.own_dossier().await.map(Arc::new) };
        let dossier =
            self.engine.memory.predecessors.get_or_insert_async(&then.head().hash, load).await?;
        let (old, new) = (then.catalog().await?, self.catalog().await?);
        let then = Year { controls: old.controls(), documents: then.fingerprints().await? };
        let now = Year { controls: new.controls(), documents: self.fingerprints().await? };
        Ok(Some(read(&Earlier { dossier: &dossier, then, now })))
    }

    async fn fingerprints(&self) -> Result<HashMap<String, Hash>> {
        let (names, labels) =
            (self.document_names().await?, self.labels_of(&self.documents).await?);
        let in_use = names.into_iter().zip(labels).zip(&self.documents);
        let in_use = in_use.filter(|(_, document)| document.standing == Standing::InUse);
        Ok(in_use.map(|((name, label), _)| (name, label.sha256)).collect())
    }

    pub(super) async fn annotate(&self, artifact: &mut Artifact) -> Result<()> {
        self.with_earlier(|earlier| earlier.annotate(artifact)).await.map(drop)
    }

    pub(super) async fn compare(&self, dossier: &mut Dossier) -> Result<()> {
        fn annotate<T: Body>(earlier: &Earlier, draft: &mut Option<Draft<T>>) {
            *draft =
                draft.take().and_then(|Draft { version, draft, approved, run, notes, body }| {
                    let mut body = body.into();
                    earlier.annotate(&mut body);
                    Draft { version, draft, approved, run, notes, body }.typed()
                });
        }
        let compare = |earlier: &Earlier| {
            annotate(earlier, &mut dossier.documents);
            annotate(earlier, &mut dossier.soa);
            annotate(earlier, &mut dossier.gaps);
            annotate(earlier, &mut dossier.maturity);
            dossier.earlier = Some(earlier.results());
        };
        self.with_earlier(compare).await.map(drop)
    }
}
