//! An artifact's versions, with people's decisions applied.

use std::sync::Arc;

use attesta_domain::{
    Refusal,
    artifact::{ArtifactKind, Body, Draft, Tally},
    assessment::{Stage, Version},
};

use crate::{Error, Result, View};

impl View {
    /// The current version, unless `version` names another.
    pub async fn draft(
        &self,
        kind: ArtifactKind,
        version: Option<u32>,
    ) -> Result<Option<Arc<Draft>>> {
        match self.stages.get(&kind).and_then(|stage| Some((stage, stage.version(version)?))) {
            Some((stage, version)) => self.assemble(stage, version).await.map(Some),
            None => Ok(None),
        }
    }

    pub async fn require_draft(
        &self,
        kind: ArtifactKind,
        version: Option<u32>,
    ) -> Result<Arc<Draft>> {
        self.draft(kind, version).await?.ok_or_else(|| match (self.stages.get(&kind), version) {
            (None, _) => Refusal::StageNotInWorkflow(kind).into(),
            (_, None) => Refusal::NoDraft(kind).into(),
            (Some(stage), Some(number)) => {
                let versions = stage.versions.len();
                Error::refused(
                    "NOT_FOUND",
                    format!("{kind} has no v{number}; it has {versions} versions"),
                )
            }
        })
    }

    /// A copy of the current version, as its own type.
    pub async fn typed<T: Body>(&self) -> Result<Option<Draft<T>>> {
        Ok(self.draft(T::KIND, None).await?.and_then(|draft| Draft::clone(&draft).typed()))
    }

    pub(crate) async fn tally_at_gate(&self) -> Result<Tally> {
        let Some(gate) = self.open_gate() else { return Ok(Tally::default()) };
        Ok(self.require_draft(gate.draft.artifact, None).await?.body.tally())
    }

    /// A reviewer's next decision costs one revision, not the whole pile of them again.
    async fn assemble(&self, stage: &Stage, version: &Version) -> Result<Arc<Draft>> {
        let drafts = &self.engine.memory.drafts;
        let draft = match drafts.get(&version.proposal) {
            Some((known, draft)) if known == *version => return Ok(draft),
            Some((known, draft)) if known.revisions <= version.revisions => {
                let revisions = stage.revisions_between(Some(&known), version);
                Draft::clone(&draft).revised(version, revisions, &self.shelf(revisions).await?)?
            }
            _ => stage.draft(version, &self.shelf(&stage.parts(version)).await?)?,
        };
        let draft = Arc::new(draft);
        drafts.insert(version.proposal, (*version, draft.clone()));
        Ok(draft)
    }
}
