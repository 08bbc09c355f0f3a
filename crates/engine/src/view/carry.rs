//! Holding a rerun's proposal against the earlier ones, on which people made their decisions.

use std::collections::BTreeSet;

use attesta_domain::{
    DocumentId, Hash,
    artifact::{Artifact, ArtifactKind, Documents, Shows},
    assessment::Version,
    earlier::Earlier,
    revision::{Bases, Carry, Dating},
};

use super::findings;
use crate::{Result, View};

/// A decision whose basis was last seen longer ago than this stays stale.
const PROPOSALS_COMPARED: usize = 16;

impl View {
    /// Nothing, where there is no earlier proposal or year, or the rows rest on nothing that changes.
    pub(crate) async fn carry_to(&self, kind: ArtifactKind, staged: Hash) -> Result<Option<Carry>> {
        let versions = self.stages.get(&kind).map_or(&[][..], |stage| &stage.versions);
        let is_first = versions.is_empty() && self.charter.predecessor.is_none();
        if is_first || kind.fields().is_empty() || kind == ArtifactKind::Documents {
            return Ok(None);
        }
        let mut proposal: Artifact = self.read(vec![staged], move |_, it| it.json(staged)).await?;
        let gaps = match self.findings_under(kind) {
            Some(_) => self.draft(ArtifactKind::Gaps, None).await?,
            None => None,
        };
        let (findings, mut carry) = (findings(&gaps), Carry::default());
        if let Some(last) = versions.last() {
            let (earlier, layers) = (self.bases(versions).await?, self.layers(last).await?);
            let datings = self.datings(layers.cited().collect()).await?;
            carry = layers.carry_to(
                proposal.clone(),
                &findings,
                datings,
                &earlier,
                last.id.version + 1,
            );
        }
        let compare = |earlier: &Earlier| {
            earlier.annotate(&mut proposal, &findings);
            carry.note_earlier(&proposal);
        };
        self.with_earlier(compare).await?;
        Ok(Some(carry))
    }

    /// Of each proposal as people left it, newest first.
    async fn bases(&self, versions: &[Version]) -> Result<Vec<Bases>> {
        let proposals = versions.chunk_by(|left, right| left.proposal == right.proposal);
        let mut bases = Vec::new();
        for version in proposals.rev().filter_map(<[_]>::last).take(PROPOSALS_COMPARED) {
            let (draft, gaps) = (self.whole_draft(version).await?, self.gaps_of(version).await?);
            bases.push(Bases::of(&draft.body, &findings(&gaps)));
            // Nobody had decided anything yet, so no decision names an older basis.
            if version.revisions == 0 {
                break;
            }
        }
        Ok(bases)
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
