//! Where else a document's file or text stands, for whoever is about to erase it.

use std::collections::BTreeSet;

use attesta_domain::{
    AssessmentId, DocumentId,
    assessment::{Act, Lifecycle, Standing},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::traces::has_bytes;
use crate::{Result, Session, View};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DocumentCopy {
    pub assessment_id: AssessmentId,
    pub organization: String,
    /// Whether that is the organization of the document that was asked about.
    pub same_organization: bool,
    /// An open assessment is analysed again without it, which may void approvals.
    pub open: bool,
    pub document_id: DocumentId,
    pub name: String,
}

impl Session {
    /// Its duplicates in its own assessment, and then the bytes of any of them in the tenant's others.
    pub async fn copies(
        &self,
        id: AssessmentId,
        document: DocumentId,
    ) -> Result<Vec<DocumentCopy>> {
        let view = self.view(id).await?;
        view.permit(Act::Erase, &self.actor)?;
        let named = *view.erasable(document)?;
        let mut twins = view.twins_of(named).await?;
        let with_bytes =
            twins.iter().filter_map(|id| view.document(*id)).filter(|it| has_bytes(it));
        let labels = view.labels_of(&with_bytes.copied().collect::<Vec<_>>()).await?;
        let mut elsewhere = Vec::new();
        for sha256 in BTreeSet::from_iter(labels.iter().map(|label| label.sha256)) {
            elsewhere.extend(self.engine.store.copies(&self.tenant, sha256).await?);
        }
        twins.remove(&document);
        let mut copies = described(&view, &view, twins).await?;
        for (other, label) in elsewhere {
            let there = self.engine.view_of(
                &self.tenant,
                other,
                self.engine.store.load(&self.tenant, other).await?,
            );
            let kept = there.documents.iter().filter(|it| it.standing != Standing::Erased);
            let found = kept.filter(|it| other != id && it.upload.label == label).map(|it| it.id);
            copies.extend(described(&view, &there, found.collect::<Vec<_>>()).await?);
        }
        Ok(copies)
    }
}

async fn described(
    own: &View,
    there: &View,
    documents: impl IntoIterator<Item = DocumentId>,
) -> Result<Vec<DocumentCopy>> {
    let mut copies = Vec::new();
    for document_id in documents {
        copies.push(DocumentCopy {
            assessment_id: there.id,
            organization: there.scope().await?.organization,
            same_organization: there.charter.organization_id == own.charter.organization_id,
            open: there.lifecycle == Lifecycle::Open,
            document_id,
            name: there.document_names().await?.swap_remove(document_id.0 as usize - 1),
        });
    }
    Ok(copies)
}
