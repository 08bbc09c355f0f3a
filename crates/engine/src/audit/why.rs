//! Why a finding is what it is: its quotes and their files, the runs behind it, edits and approvals.

use std::collections::{BTreeSet, HashMap};

use attesta_domain::{
    DocumentId, Hash,
    artifact::{ArtifactKind, Body, Citation, Decision, GapRow, Gaps, RequirementRow, Soa},
    assessment::Standing,
    revision::Revision,
    run::AgentRun,
    views::{ApprovalView, Head, RunView, ToolCallView},
};
use attesta_store::{Consumer, Paging};
use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Error, Result, View};

/// The stages on which a finding rests.
const STAGES: [ArtifactKind; 3] = [ArtifactKind::Soa, ArtifactKind::Evidence, ArtifactKind::Gaps];

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Why {
    pub id: String,
    pub head: Head,
    /// The version of the gap analysis that has the finding, and its hash.
    pub version: u32,
    pub draft: Hash,
    pub approved: bool,
    /// The requirement that was asked about, or those to which the control maps.
    pub requirements: Vec<WhyRequirement>,
    /// The control that was asked about, or the requirement's.
    pub controls: Vec<GapRow>,
    /// The files that those rows quote.
    pub documents: Vec<CitedDocument>,
    /// Each edit of those rows, oldest first within its artifact.
    pub edits: Vec<RowEdit>,
    /// The runs that proposed the Statement of Applicability, the evidence and the gaps.
    pub runs: Vec<WhyRun>,
    pub approvals: Vec<ApprovalView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct WhyRequirement {
    #[serde(flatten)]
    pub row: RequirementRow,
    /// From the Statement of Applicability.
    pub justification: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct CitedDocument {
    pub id: DocumentId,
    pub name: String,
    /// Of the file's bytes. Nothing, once it has been erased.
    pub sha256: Option<Hash>,
    /// The salted hash of them in the event that added it.
    pub commitment: Hash,
    pub erased: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RowEdit {
    pub artifact: ArtifactKind,
    pub id: String,
    /// The status or applicability that was set, or `withdrawn`. Nothing, for a note or a quote.
    pub value: Option<String>,
    #[serde(flatten)]
    pub decision: Decision,
    /// The commitment in the event that records it.
    pub revision: Hash,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct WhyRun {
    #[serde(flatten)]
    pub run: RunView,
    pub calls: Vec<ToolCallView>,
}

impl View {
    /// `id` is a control's, or a requirement's, which may follow its framework's and a space or colon.
    pub fn why<'a>(&'a self, id: &'a str) -> BoxFuture<'a, Result<Why>> {
        Box::pin(async move {
            let too_early = "there are no findings until the gaps are drafted; look at the status";
            let (gaps, soa, runs) = tokio::try_join!(
                self.draft(Gaps::KIND, None),
                self.draft(Soa::KIND, None),
                self.proposers()
            )?;
            let gaps = gaps.as_deref().and_then(|draft| Some((draft, Gaps::of(&draft.body)?)));
            let (gaps, findings) = gaps.ok_or(Error::refused("NO_DRAFT", too_early))?;
            let (requirements, controls) = subjects(findings, id.trim())?;
            let ids: BTreeSet<_> = requirements.iter().map(|row| &row.id).collect();
            let soa = soa.as_deref().and_then(|draft| Soa::of(&draft.body));
            let justifications: HashMap<_, _> = (soa.iter().flat_map(|soa| &soa.requirements))
                .filter(|row| ids.contains(&row.id))
                .map(|row| ((&row.framework, &row.id), row.justification.as_str()))
                .collect();
            let justified = |row: &RequirementRow| {
                let justification = justifications.get(&(&row.framework, &row.id)).copied();
                WhyRequirement {
                    row: row.clone(),
                    justification: justification.unwrap_or_default().into(),
                }
            };
            let mut approvals = self.approvals().await?;
            approvals.retain(|it| STAGES.contains(&it.gate) || it.gate == ArtifactKind::Report);
            let rows = controls.iter().chain(requirements.iter().map(|row| &row.finding));
            Ok(Why {
                id: id.trim().into(),
                head: self.head(),
                version: gaps.version,
                draft: gaps.draft,
                approved: gaps.approved,
                documents: self.cited(rows.flat_map(|row| &row.citations).collect()).await?,
                edits: self.edits_of(&requirements, &controls).await?,
                runs,
                requirements: requirements.iter().map(justified).collect(),
                controls,
                approvals,
            })
        })
    }

    async fn cited(&self, citations: Vec<&Citation>) -> Result<Vec<CitedDocument>> {
        let ids: BTreeSet<_> = citations.iter().map(|citation| citation.document_id).collect();
        let documents: Vec<_> = ids.into_iter().filter_map(|id| self.document(id)).collect();
        let labels: Vec<_> = documents.iter().map(|document| document.upload.label).collect();
        let cited = documents.iter().zip(self.labels(&labels).await?).map(|(document, label)| {
            let erased = document.standing == Standing::Erased || label.sha256 == Hash::default();
            CitedDocument {
                id: document.id,
                name: label.name.clone(),
                sha256: (!erased).then_some(label.sha256),
                commitment: document.upload.file,
                erased,
            }
        });
        Ok(cited.collect())
    }

    async fn edits_of(
        &self,
        requirements: &[RequirementRow],
        controls: &[GapRow],
    ) -> Result<Vec<RowEdit>> {
        let concerns = |framework: &Option<String>, id: &String| match framework {
            Some(framework) => {
                requirements.iter().any(|it| (&it.framework, &it.id) == (framework, id))
            }
            None => controls.iter().any(|row| row.id == *id),
        };
        let stages = STAGES.iter().filter_map(|kind| self.stages.get(kind));
        let revisions: Vec<_> = stages.flat_map(|it| (1..).zip(it.revisions.clone())).collect();
        let hashes: Vec<_> = revisions.iter().map(|(_, hash)| *hash).collect();
        let (shelf, mut found) = (self.shelf(&hashes).await?, Vec::new());
        for (number, revision) in revisions {
            let stored: Revision = shelf.json(revision)?;
            let artifact = stored.edits.artifact;
            for edit in stored.edits.rows.iter().filter(|it| concerns(&it.framework, &it.id)) {
                let value = edit.text(artifact.fields()[0].name);
                let value = value.or(edit.withdraw.then(|| "withdrawn".into()));
                let (id, fieldwork) = (edit.id.clone(), edit.fieldwork.clone());
                let decision = Decision { fieldwork, ..stored.decision(edit, number) };
                found.push(RowEdit { artifact, id, value, decision, revision });
            }
        }
        Ok(found)
    }

    async fn proposers(&self) -> Result<Vec<WhyRun>> {
        let (store, mut runs) = (&self.engine.store, Vec::new());
        self.engine.catch_up(Consumer::Projections).await?;
        for id in
            STAGES.map(|kind| self.current(kind).map(|version| version.run)).into_iter().flatten()
        {
            let run = store.load::<AgentRun>(&self.tenant, id).await?.view();
            let calls = store.tool_calls(&self.tenant, id, Paging::ALL).await?.items;
            runs.extend(run.map(|run| WhyRun { run, calls }));
        }
        Ok(runs)
    }
}

fn subjects(gaps: &Gaps, id: &str) -> Result<(Vec<RequirementRow>, Vec<GapRow>)> {
    if let Some(control) = gaps.controls.iter().find(|row| row.id.eq_ignore_ascii_case(id)) {
        let mapped =
            gaps.requirements.iter().filter(|row| row.all_controls().any(|it| *it == control.id));
        return Ok((mapped.cloned().collect(), vec![control.clone()]));
    }
    let is_named = |row: &&RequirementRow| {
        let within = |(framework, own): (&str, &str)| {
            row.framework.eq_ignore_ascii_case(framework) && row.id.eq_ignore_ascii_case(own.trim())
        };
        row.id.eq_ignore_ascii_case(id) || id.split_once([' ', ':']).is_some_and(within)
    };
    let requirements: Vec<_> = gaps.requirements.iter().filter(is_named).cloned().collect();
    if requirements.is_empty() {
        let message =
            format!("the gap analysis has no control or requirement {id:?}; look at its rows");
        return Err(Error::refused("NOT_FOUND", message));
    }
    let is_mapped =
        |row: &&GapRow| requirements.iter().any(|it| it.all_controls().any(|id| *id == row.id));
    let controls = gaps.controls.iter().filter(is_mapped).cloned().collect();
    Ok((requirements, controls))
}
