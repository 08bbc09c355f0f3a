//! Where else a document's file or text stands, for whoever is about to erase it.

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
    /// Its duplicates in its own assessment, and then the same bytes in the tenant's others.
    pub async fn copies(
        &self,
        id: AssessmentId,
        document: DocumentId,
    ) -> Result<Vec<DocumentCopy>> {
        let view = self.view(id).await?;
        view.permit(Act::Erase, &self.actor)?;
        let named = *view.erasable(document)?;
        let mut twins = view.twins_of(named).await?;
        twins.remove(&document);
        let mut copies = described(&view, &view, twins).await?;
        if !has_bytes(&named) {
            return Ok(copies);
        }
        let sha256 = view.labels(&[named.upload.label]).await?[0].sha256;
        for (other, label) in self.engine.store.copies(&self.tenant, sha256).await? {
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
