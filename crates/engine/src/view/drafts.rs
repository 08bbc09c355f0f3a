//! An artifact's versions, with people's decisions applied.

use std::sync::Arc;

use attesta_domain::{
    Refusal,
    artifact::{ArtifactKind, Body, Draft, Tally},
    assessment::{Stage, Version},
    changes::Changes,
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

    /// Since version `since`, or else the last one that was approved, or else the one before.
    pub async fn changes(&self, kind: ArtifactKind, since: Option<u32>) -> Result<Changes> {
        let now = self.require_draft(kind, None).await?;
        let earlier = &self.stages[&kind].versions[..now.version as usize - 1];
        let usual = earlier.iter().rfind(|version| version.approved).or(earlier.last());
        let Some(since) = since.or(usual.map(|version| version.id.version)) else {
            return Ok(Changes { version: now.version, ..Default::default() });
        };
        let then = self.require_draft(kind, Some(since)).await?;
        let rows = now.body.changes_since(&then.body);
        Ok(Changes {
            since: Some(since),
            since_approved: then.approved,
            version: now.version,
            rows,
        })
    }

    pub(crate) async fn tally_at_gate(&self) -> Result<Tally> {
        let Some(gate) = self.open_gate() else { return Ok(Tally::default()) };
        Ok(self.require_draft(gate.draft.artifact, None).await?.body.tally())
    }

    /// A reviewer's next decision costs one revision, not the whole pile of them again.
    async fn assemble(&self, stage: &Stage, version: &Version) -> Result<Arc<Draft>> {
        let drafts = &self.engine.memory.drafts;
        // A draft shows decisions from the assessment that this one started from.
        let earlier = self.predecessor().await?.map_or(0, |then| then.erasures_by_now);
        let key = (version.proposal, self.erasures_by_now + earlier);
        let draft = match drafts.get(&key) {
            Some((known, draft)) if known == *version => return Ok(draft),
            Some((known, draft)) if known.revisions <= version.revisions => {
                let revisions = stage.revisions_between(Some(&known), version);
                Draft::clone(&draft).revised(version, revisions, &self.shelf(revisions).await?)?
            }
            _ => {
                let mut draft = stage.draft(version, &self.shelf(&stage.parts(version)).await?)?;
                self.annotate(&mut draft.body).await?;
                draft
            }
        };
        let draft = Arc::new(draft);
        // A look at an older version must not cost the reviewer the newest.
        if drafts.get(&key).is_none_or(|(known, _)| known.revisions <= version.revisions) {
            drafts.insert(key, (*version, draft.clone()));
        }
        Ok(draft)
    }
}
