//! Putting the state together with the content that it commits to. The engine and an auditor's
//! replay both read through here, so they cannot disagree.

use chrono::{DateTime, Utc};

use super::*;
use crate::{
    artifact::{Artifact, Body, Draft},
    content::{BadContent, Shelf},
    revision::Revision,
    views::{ApprovalView, Dossier},
};

impl Stage {
    /// The current version, unless `number` names another.
    pub fn version(&self, number: Option<u32>) -> Option<&Version> {
        match number {
            Some(number) => self.versions.get((number as usize).checked_sub(1)?),
            None => self.current(),
        }
    }

    /// The revisions that lead from version `from`, or from the bare proposal, to `to`.
    pub fn revisions_between(&self, from: Option<&Version>, to: &Version) -> &[Hash] {
        &self.revisions[from.map_or(0, |from| from.revisions as usize)..to.revisions as usize]
    }

    /// The content that [`Stage::draft`] needs.
    pub fn parts(&self, version: &Version) -> Vec<Hash> {
        [&[version.proposal, version.notes], self.revisions_between(None, version)].concat()
    }

    pub fn draft(&self, version: &Version, shelf: &Shelf) -> Result<Draft, BadContent> {
        let proposal = Draft {
            version: version.id.version,
            draft: version.id.draft,
            approved: version.approved,
            run: version.run,
            notes: shelf.json(version.notes)?,
            body: shelf.json::<Artifact>(version.proposal)?,
        };
        proposal.revised(version, self.revisions_between(None, version), shelf)
    }
}

impl Draft {
    /// Brings this draft to `version`, which `revisions` lead to.
    pub fn revised(
        mut self,
        version: &Version,
        revisions: &[Hash],
        shelf: &Shelf,
    ) -> Result<Self, BadContent> {
        if !revisions.is_empty() {
            let revisions = revisions.iter().map(|hash| shelf.json::<Revision>(*hash));
            self.body.revise(&revisions.collect::<Result<Vec<_>, _>>()?);
        }
        let Version { id, approved, .. } = *version;
        Ok(Self { version: id.version, draft: id.draft, approved, ..self })
    }
}

impl Assessment {
    pub fn standing_approvals(&self) -> impl Iterator<Item = &Approval> {
        self.stages().flat_map(|(_, stage)| stage.standing_approvals())
    }

    /// `shelf` holds the reason of each standing approval.
    pub fn approvals(&self, shelf: &Shelf) -> Result<Vec<ApprovalView>, BadContent> {
        let view = |Approval { draft, by, at, reason, tally }: &Approval| {
            Ok(ApprovalView {
                gate: draft.artifact,
                version: draft.version,
                draft: draft.draft,
                by: by.name.clone(),
                at: *at,
                method: by.method,
                reason: shelf.text(*reason)?,
                tally: *tally,
            })
        };
        self.standing_approvals().map(view).collect()
    }

    /// The content that [`Assessment::dossier`] needs.
    pub fn dossier_parts(&self) -> Vec<Hash> {
        let drafts = self.stages().filter_map(|(_, stage)| Some(stage.parts(stage.current()?)));
        let reasons = self.standing_approvals().map(|approval| approval.reason);
        drafts.flatten().chain(reasons).chain([self.charter.scope]).collect()
    }

    /// Its `controls` and `runs` are for the caller to add, from the catalog and the runs' streams.
    pub fn dossier(
        &self,
        head: Head,
        as_of: DateTime<Utc>,
        shelf: &Shelf,
    ) -> Result<Dossier, BadContent> {
        let charter = &self.charter;
        Ok(Dossier {
            id: charter.assessment_id,
            scope: shelf.json(charter.scope)?,
            period: charter.period,
            catalog: charter.catalog.clone(),
            frameworks: self.frameworks().to_vec(),
            workflow: charter.workflow.name.clone(),
            gates: charter.workflow.gates().collect(),
            sample: charter.sample,
            created_at: charter.created_at,
            closed_at: if let Lifecycle::Closed(at) = self.lifecycle { Some(at) } else { None },
            cancelled: matches!(self.lifecycle, Lifecycle::Cancelled(_)),
            as_of,
            head,
            documents: self.typed(shelf)?,
            soa: self.typed(shelf)?,
            evidence: self.typed(shelf)?,
            gaps: self.typed(shelf)?,
            maturity: self.typed(shelf)?,
            poam: self.typed(shelf)?,
            report: self.typed(shelf)?,
            controls: Vec::new(),
            approvals: self.approvals(shelf)?,
            runs: Vec::new(),
            earlier: None,
        })
    }

    fn typed<T: Body>(&self, shelf: &Shelf) -> Result<Option<Draft<T>>, BadContent> {
        let Some(version) = self.current(T::KIND) else { return Ok(None) };
        Ok(self.stages[&T::KIND].draft(version, shelf)?.typed())
    }
}
