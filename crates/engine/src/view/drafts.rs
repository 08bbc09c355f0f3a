//! An artifact's versions, with people's decisions applied.

use std::sync::Arc;

use attesta_domain::{
    Refusal,
    artifact::{Artifact, ArtifactKind, Body, Draft, Tally},
    assessment::{Stage, Version},
    changes::Changes,
};
use futures::future::BoxFuture;

use super::Key;
use crate::{Error, Result, View, engine::now};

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
        let version = self.require_version(kind, version)?;
        self.assemble(&self.stages[&kind], version).await
    }

    fn require_version(&self, kind: ArtifactKind, number: Option<u32>) -> Result<&Version> {
        let stage = self.stages.get(&kind);
        stage.and_then(|stage| stage.version(number)).ok_or_else(|| match (stage, number) {
            (None, _) => Refusal::StageNotInWorkflow(kind).into(),
            (_, None) => Refusal::NoDraft(kind).into(),
            (Some(stage), Some(number)) => {
                let known = match stage.versions.len() {
                    0 => "it has not been drafted yet".into(),
                    latest => format!("its latest is v{latest}"),
                };
                Error::refused("NOT_FOUND", format!("{kind} has no v{number}; {known}"))
            }
        })
    }

    /// The draft as it is shown today, when an accepted risk may have lapsed.
    pub async fn shown(&self, kind: ArtifactKind, version: Option<u32>) -> Result<Arc<Draft>> {
        let mut draft = self.require_draft(kind, version).await?;
        if kind == ArtifactKind::Poam
            && let Artifact::Poam(plan) = &mut Arc::make_mut(&mut draft).body
        {
            plan.reopen_lapsed(now().date_naive());
        }
        Ok(draft)
    }

    /// A draft against which to check edits. Except in the POA&M, no revision changes which edits
    /// are valid, so any version of the current proposal will do and none need be put together.
    pub(crate) async fn editable(&self, kind: ArtifactKind) -> Result<Arc<Draft>> {
        if let Some(version) = self.current(kind).filter(|_| kind != ArtifactKind::Poam)
            && let Some((_, draft)) = self.engine.memory.drafts.get(&self.key_of(version).await?)
        {
            return Ok(draft);
        }
        self.require_draft(kind, None).await
    }

    async fn key_of(&self, version: &Version) -> Result<Key> {
        // A draft shows decisions from the assessment that this one started from.
        let earlier = self.predecessor().await?.map_or(0, |then| then.erasures_by_now);
        Ok((version.proposal, self.erasures_by_now + earlier))
    }

    /// A copy of the current version, as its own type.
    pub async fn typed<T: Body>(&self) -> Result<Option<Draft<T>>> {
        Ok(self.draft(T::KIND, None).await?.and_then(|draft| Draft::clone(&draft).typed()))
    }

    /// Since version `since`, or else the last one that was approved, or else the one before.
    pub async fn changes(&self, kind: ArtifactKind, since: Option<u32>) -> Result<Changes> {
        let version = self.require_version(kind, None)?.id.version;
        let earlier = &self.stages[&kind].versions[..version as usize - 1];
        let usual = earlier.iter().rfind(|version| version.approved).or(earlier.last());
        let Some(since) = since.or(usual.map(|version| version.id.version)) else {
            return Ok(Changes { version, ..Default::default() });
        };
        // The earlier one first, as the current one can then be had from it by its revisions alone.
        let then = self.require_draft(kind, Some(since)).await?;
        let now = self.require_draft(kind, None).await?;
        let rows = now.body.changes_since(&then.body);
        Ok(Changes { since: Some(since), since_approved: then.approved, version, rows })
    }

    pub(crate) async fn tally_at_gate(&self) -> Result<Tally> {
        let Some(gate) = self.open_gate() else { return Ok(Tally::default()) };
        Ok(self.require_draft(gate.draft.artifact, None).await?.body.tally())
    }

    /// As a bundle has it, with nothing from the assessment that this one started from.
    pub(crate) async fn own_draft(&self, version: Version) -> Result<Arc<Draft>> {
        match self.charter.predecessor {
            None => self.assemble(&self.stages[&version.id.artifact], &version).await,
            Some(_) => self.stored_draft(version).await.map(Arc::new),
        }
    }

    async fn stored_draft(&self, version: Version) -> Result<Draft> {
        let kind = version.id.artifact;
        let parts = self.stages[&kind].parts(&version);
        self.read(parts, move |view, shelf| view.stages[&kind].draft(&version, shelf)).await
    }

    /// A reviewer's next decision costs one revision, not the whole pile of them again.
    fn assemble<'a>(
        &'a self,
        stage: &'a Stage,
        version: &'a Version,
    ) -> BoxFuture<'a, Result<Arc<Draft>>> {
        Box::pin(async move {
            let (drafts, key) = (&self.engine.memory.drafts, self.key_of(version).await?);
            let draft = match drafts.get(&key) {
                Some((known, draft)) if known == *version => return Ok(draft),
                Some((known, draft)) if known.revisions <= version.revisions => {
                    let revisions = stage.revisions_between(Some(&known), version);
                    Draft::clone(&draft).revised(
                        version,
                        revisions,
                        &self.shelf(revisions).await?,
                    )?
                }
                _ => {
                    let mut draft = self.stored_draft(*version).await?;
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
        })
    }
}
