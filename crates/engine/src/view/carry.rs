//! Holding a rerun's proposal against the earlier ones, on which people made their decisions.

use std::collections::BTreeSet;

use attesta_domain::{
    DocumentId, Hash,
    artifact::{Artifact, ArtifactKind, Documents, Shows},
    revision::{Bases, Carry, Dating},
};

use super::findings;
use crate::{Result, View};

/// A decision whose basis was last seen longer ago than this stays stale.
const PROPOSALS_COMPARED: usize = 16;

impl View {
    /// Nothing, for a stage's first proposal, or one whose rows rest on nothing that can change.
    pub(crate) async fn carry_to(
        &self,
        kind: ArtifactKind,
        proposal: Hash,
    ) -> Result<Option<Carry>> {
        let versions = self.stages.get(&kind).map_or(&[][..], |stage| &stage.versions);
        let has_bases = !kind.fields().is_empty() && kind != ArtifactKind::Documents;
        let Some(last) = versions.last().filter(|_| has_bases) else { return Ok(None) };
        let proposals = versions.chunk_by(|left, right| left.proposal == right.proposal);
        let mut earlier = Vec::new();
        for version in proposals.rev().filter_map(<[_]>::last).take(PROPOSALS_COMPARED) {
            let draft = self.require_draft(kind, Some(version.id.version)).await?;
            earlier.push(Bases::of(&draft.body, &findings(&self.gaps_of(version).await?)));
            // Before the first decision, only a page that is still open can name an old basis.
            if version.revisions == 0 {
                break;
            }
        }
        let layers = self.layers(last).await?.0;
        let datings = self.datings(layers.cited().collect()).await?;
        let proposal: Artifact = self.read(vec![proposal], move |_, it| it.json(proposal)).await?;
        let gaps = match self.findings_under(kind) {
            Some(_) => self.draft(ArtifactKind::Gaps, None).await?,
            None => None,
        };
        let number = last.id.version + 1;
        Ok(Some(layers.carry_to(proposal, &findings(&gaps), datings, &earlier, number)))
    }

    async fn datings(&self, cited: BTreeSet<DocumentId>) -> Result<Vec<Dating>> {
        if cited.is_empty() {
            return Ok(Vec::new());
        }
        let Some(draft) = self.typed::<Documents>().await? else { return Ok(Vec::new()) };
        let dating = |id| {
            let row = draft.body.documents.iter().find(|row| row.id == id);
            let (kind, date) = row.map_or((None, None), |row| (row.kind, row.date));
            Dating {
                id,
                kind,
                date,
                shows: row.map(|_| Shows::of(kind, date, self.charter.period)),
            }
        };
        Ok(cited.into_iter().map(dating).collect())
    }
}
