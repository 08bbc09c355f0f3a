//! An artifact's versions, with people's decisions applied.

use std::sync::Arc;

use attesta_domain::{
    Refusal,
    artifact::{Artifact, ArtifactKind, Body, Draft, Gaps, Tally},
    assessment::{Lifecycle, Version},
    changes::{Changes, RowChange},
    revision::Revision,
    row::Findings,
};

use crate::{Error, Result, View, engine::now};

impl View {
    /// The current version, unless `version` names another.
    pub async fn draft(
        &self,
        kind: ArtifactKind,
        version: Option<u32>,
    ) -> Result<Option<Arc<Draft>>> {
        match self.stages.get(&kind).and_then(|stage| stage.version(version)) {
            Some(version) => Ok(Some(self.whole_draft(version).await?)),
            None => Ok(None),
        }
    }

    pub async fn require_draft(
        &self,
        kind: ArtifactKind,
        version: Option<u32>,
    ) -> Result<Arc<Draft>> {
        self.whole_draft(self.require_version(kind, version)?).await
    }

    pub(crate) fn require_version(
        &self,
        kind: ArtifactKind,
        number: Option<u32>,
    ) -> Result<&Version> {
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

    /// The gap analysis on which this version of a later stage rests.
    pub(crate) async fn gaps_of(&self, version: &Version) -> Result<Option<Arc<Draft>>> {
        match version.gaps {
            Some(number) => self.draft(ArtifactKind::Gaps, Some(number)).await,
            None => Ok(None),
        }
    }

    /// How the current draft would differ with one more revision.
    pub(crate) async fn changes_by(&self, revision: &Revision) -> Result<Vec<RowChange>> {
        let version = self.require_version(revision.edits.artifact, None)?;
        let (layers, now) = (self.layers(version).await?, self.whole_draft(version).await?);
        let mut layers = Arc::unwrap_or_clone(layers);
        layers.add(revision, self.lifecycle != Lifecycle::Open);
        Ok(layers.draft(version).body.changes_since(&now.body))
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
            None => self.whole_draft(&version).await,
            Some(_) => Ok(self.stored_layers(version).await?.draft(&version)),
        }
    }
}

pub(crate) fn findings(gaps: &Option<Arc<Draft>>) -> Findings<'_> {
    Findings::new(gaps.as_ref().and_then(|draft| Gaps::of(&draft.body)))
}
