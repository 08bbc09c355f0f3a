//! Putting the state together with the content that it commits to. The engine and an auditor's
//! replay both read through here, so they cannot disagree.

use std::sync::Arc;

use chrono::{DateTime, Utc};

use super::*;
use crate::{
    artifact::{Artifact, ArtifactKind, Body, Draft},
    content::{BadContent, Shelf},
    revision::{Carried, Layers},
    views::{ApprovalView, Dossier, SetAside},
};

impl Stage {
    /// The current version, unless `number` names another.
    pub fn version(&self, number: Option<u32>) -> Option<&Version> {
        match number {
            Some(number) => self.versions.get((number as usize).checked_sub(1)?),
            None => self.current(),
        }
    }

    /// The revisions of `version` after its first `known`.
    pub fn revisions_after(&self, known: u32, version: &Version) -> &[Hash] {
        &self.revisions[known as usize..version.revisions as usize]
    }

    /// The content that [`Stage::layers`] needs.
    pub fn parts(&self, version: &Version) -> Vec<Hash> {
        [&[version.proposal, version.notes], self.revisions_after(0, version)].concat()
    }

    pub fn layers(&self, version: &Version, shelf: &Shelf) -> Result<Layers, BadContent> {
        let Carried { notes, carry, .. } = shelf.json(version.notes)?;
        let proposal = Draft {
            version: version.id.version,
            draft: version.id.draft,
            approved: version.approved,
            run: version.run,
            notes,
            body: shelf.json::<Artifact>(version.proposal)?,
        };
        let mut layers = Layers::new(proposal, carry.unwrap_or_default());
        self.extend(&mut layers, version, shelf)?;
        Ok(layers)
    }

    /// Brings the layers of an earlier version of the same proposal up to `version`.
    pub fn extend(
        &self,
        layers: &mut Layers,
        version: &Version,
        shelf: &Shelf,
    ) -> Result<(), BadContent> {
        let before_the_close = self.revisions.len() as u32 - self.progress;
        for hash in self.revisions_after(layers.revisions(), version) {
            layers.add(&shelf.json(*hash)?, layers.revisions() >= before_the_close);
        }
        Ok(())
    }

    pub fn draft(&self, version: &Version, shelf: &Shelf) -> Result<Draft, BadContent> {
        let draft = self.layers(version, shelf)?.draft(version);
        Ok(Arc::unwrap_or_clone(draft))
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
        let labels = self.set_aside().map(|document| document.upload.label);
        drafts.flatten().chain(reasons).chain(labels).chain([self.charter.scope]).collect()
    }

    /// The documents that were supplied as evidence, and are not in use.
    fn set_aside(&self) -> impl Iterator<Item = &Document> {
        let documents = self.documents.iter();
        documents.filter(|it| !matches!(it.standing, Standing::InUse | Standing::Attached))
    }

    /// Its `controls`, `standards` and `runs` are for the caller to add, from the catalog and the runs' streams.
    pub fn dossier(
        &self,
        head: Head,
        as_of: DateTime<Utc>,
        shelf: &Shelf,
    ) -> Result<Dossier, BadContent> {
        let charter = &self.charter;
        let set_aside = self.set_aside().map(|&Document { id, upload, standing }| {
            Ok(SetAside { id, name: shelf.label(upload.label)?.name, standing })
        });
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
            set_aside: set_aside.collect::<Result<_, _>>()?,
            soa: self.typed(shelf)?,
            soa_approvals: (self.stages.get(&ArtifactKind::Soa).into_iter())
                .flat_map(|stage| &stage.versions)
                .filter(|version| version.approved)
                .count(),
            evidence: self.typed(shelf)?,
            gaps: self.typed(shelf)?,
            maturity: self.typed(shelf)?,
            poam: self.typed(shelf)?,
            report: self.typed(shelf)?,
            controls: Vec::new(),
            standards: Vec::new(),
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
