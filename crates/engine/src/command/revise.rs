//! From a `revise` command to the revision that is stored.

use std::collections::BTreeSet;

use attesta_catalog::Catalog;
use attesta_domain::{
    Refusal,
    artifact::{ArtifactKind, Attachment, Body, Gaps, SoaRow},
    assessment::{Command, Lifecycle},
    content::{Content, ContentKind},
    revision::{Edit, Edits, Revision, Setting, Vetting},
    row::Findings,
    wire::Revise,
};
use attesta_governance::{redact, redact_json};
use serde_json::Value;

use super::prepare::Preparation;
use crate::Result;

impl Preparation<'_> {
    pub(super) async fn revise(&mut self, revise: &Revise) -> Result<Vec<Command>> {
        let (artifact, view) = (revise.edits.artifact, self.view.clone());
        if artifact.fields().is_empty() {
            return Err(Refusal::NotRevisable(artifact).into());
        }
        let version = *view.require_version(artifact, None)?;
        let seen = revise.draft.as_deref().map(|draft| self.draft_hash(draft)).transpose()?;
        version.id.require(seen.unwrap_or(version.id.draft))?;

        let draft = view.excerpt(&version, &revise.edits.rows).await?;
        let gaps = match version.gaps.filter(|_| artifact == ArtifactKind::Maturity) {
            Some(number) => {
                let gaps = view.require_version(ArtifactKind::Gaps, Some(number))?;
                Some(view.excerpt(gaps, &revise.edits.rows).await?)
            }
            None => None,
        };
        let mut vetting = Vetting::new(masked(revise.edits.clone()), &draft);
        let mut unfound = Vec::new();
        for (at, edit) in vetting.edits() {
            if !edit.citations.is_empty() {
                let fault = view.complete_citations(&mut edit.citations).await?;
                unfound.extend(fault.map(|fault| (at, fault)));
            }
            if let Some(Value::String(list)) = edit.values.get_mut("added_controls") {
                match in_catalog(list, &*view.catalog().await?) {
                    Some(ids) => *list = ids,
                    None => unfound.push((at, "only a control of the catalog can be added, and it has no such control in use".into())),
                }
            }
        }
        unfound.into_iter().for_each(|(at, fault)| vetting.refuse(at, fault));
        let (by, at) = (&self.stamp.actor.name, self.stamp.at);
        let setting = Setting {
            draft: &draft,
            revision: version.revisions + 1,
            findings: Findings::new(gaps.as_ref().and_then(Gaps::of)),
            today: at.date_naive(),
            by,
            is_closed: view.lifecycle != Lifecycle::Open,
            is_relied_on: view.is_relied_on(artifact),
            attachments: self.attachments().await?,
        };
        let mut edits = vetting.verdict(&setting, &mut self.prepared.effect)?;
        if edits.rows.is_empty() {
            return Ok(Vec::new());
        }
        self.add_criteria(&mut edits).await?;

        let (rows, bulk) = (edits.rows.len() as u32, revise.bulk);
        let revision = Revision { by: by.clone(), at, bulk, edits };
        let content = Content::in_pieces(ContentKind::Revision, &revision, rand::random);
        view.remember_revision(&content);
        self.prepared.effect.revision = Some(version.revisions + 1);
        self.prepared.revision = Some(revision);
        let revise = Command::Revise { artifact, seen, revision: self.keep(content), rows, bulk };
        let files = Some(self.intake.uploads.clone()).filter(|files| !files.is_empty());
        Ok([revise].into_iter().chain(files.map(|it| Command::Attach(self.adopt(it)))).collect())
    }

    /// The files that came with the command, under the ids that they will get.
    async fn attachments(&self) -> Result<Vec<Attachment>> {
        let labels: Vec<_> = self.intake.uploads.iter().map(|upload| upload.label).collect();
        let named = self.view.next_document_ids().zip(self.view.labels(&labels).await?);
        Ok(named
            .map(|(document_id, it)| Attachment { document_id, document: it.name.clone() })
            .collect())
    }

    /// They are stored with the edit, since an auditor's replay has no catalog.
    async fn add_criteria(&self, edits: &mut Edits) -> Result<()> {
        for edit in edits.rows.iter_mut().filter(|_| edits.artifact == ArtifactKind::Maturity) {
            let Some(target) = edit.get::<usize>("target") else { continue };
            let catalog = self.view.catalog().await?;
            let control = catalog.control(&edit.id);
            edit.criteria = control.and_then(|it| it.maturity_criteria.get(target)).cloned();
        }
        Ok(())
    }
}

/// The controls in a list as the catalog spells them, if it has them all.
fn in_catalog(list: &str, catalog: &Catalog) -> Option<String> {
    let spelled = |id| catalog.control(id).filter(|it| !it.deprecated).map(|it| &*it.id);
    let ids: BTreeSet<_> = SoaRow::ids_in(list).map(spelled).collect::<Option<_>>()?;
    Some(Vec::from_iter(ids).join(", "))
}

/// Secrets go before anything is compared, as the row holds people's words without them.
fn masked(mut edits: Edits) -> Edits {
    for Edit { reason, values, fieldwork, .. } in &mut edits.rows {
        *reason = redact(reason).into_owned();
        fieldwork.iter_mut().for_each(|it| it.with = redact(it.with.trim()).into_owned());
        for value in values.values_mut() {
            redact_json(value);
        }
    }
    edits
}
