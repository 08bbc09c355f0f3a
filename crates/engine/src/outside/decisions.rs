//! The `agent_decisions` read model: each row that a run proposed, and what people did with it.
//! It is folded when it is read, so it never lags and holds nothing to erase.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
    sync::Arc,
};

use attesta_domain::{
    RunId, Source,
    artifact::{Artifact, ArtifactKind, Citation, Confidence, Decision, Notes},
    assessment::{Assessment, DraftRef, Event},
    row::Row,
};
use attesta_store::{Page, Paging, StoreError};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Result, View};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct AgentDecision {
    pub agent_run_id: RunId,
    pub agent_id: String,
    pub artifact: ArtifactKind,
    /// The version that the run proposed.
    pub version: u32,
    /// The row. A requirement's id follows its framework's and a space.
    pub id: String,
    pub proposed: String,
    /// The row's own where it has one, and otherwise the run's.
    pub confidence: Confidence,
    /// The documents that the row cites, where rows cite. Otherwise the run's sources, less other
    /// documents and frameworks than the one that the row is about.
    pub sources: Arc<[Source]>,
    pub review: Review,
    /// What stands after the person's decision.
    pub decided: Option<String>,
    pub decision: Option<Decision>,
    pub draft_outcome: DraftOutcome,
    /// Who approved or rejected the draft.
    pub draft_decided_by: Vec<String>,
}

/// What a person did with this one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Review {
    Unreviewed,
    Confirmed,
    Changed,
}

/// What became of the draft as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DraftOutcome {
    AwaitingApproval,
    /// Its stage has no gate.
    InUse,
    Approved,
    Rejected,
    Superseded,
}

/// One run's draft, from the version that it proposed to the last that people made of it.
struct Proposal {
    run: RunId,
    agent_id: String,
    first: DraftRef,
    last: u32,
    outcome: DraftOutcome,
    decided_by: Vec<String>,
}

impl View {
    /// In the order in which the rows were proposed, so a page never shifts.
    pub async fn agent_decisions(
        &self,
        only: Option<ArtifactKind>,
        paging: Paging,
    ) -> Result<Page<AgentDecision>> {
        let start = paging.after.unwrap_or(0);
        let (end, mut seen) = (start.saturating_add(paging.limit.into()), 0);
        let mut items = Vec::new();
        for proposal in self.proposals().await? {
            if only.is_some_and(|kind| kind != proposal.first.artifact) {
                continue;
            }
            let wanted = start.saturating_sub(seen)..end - seen;
            let (decisions, rows) = self.decisions_on(&proposal, wanted).await?;
            items.extend(decisions);
            seen += rows;
            if seen > end {
                return Ok(Page { items, next: Some(end) });
            }
        }
        Ok(Page { items, next: None })
    }

    async fn proposals(&self) -> Result<Vec<Proposal>> {
        let (store, length) = (&self.engine.store, self.head().sequence);
        let (mut agents, mut proposals) = (HashMap::new(), Vec::<Proposal>::new());
        let undecided = |kind| match self.workflow().gates().any(|gate| gate == kind) {
            true => DraftOutcome::AwaitingApproval,
            false => DraftOutcome::InUse,
        };
        for record in store.records::<Assessment>(&self.tenant, self.id, 0, length).await? {
            let event = record.event().map_err(StoreError::from)?;
            let Some(draft) = draft_of(&event) else {
                if let Event::RunRequested(request) = event {
                    agents.insert(request.run, request.agent_id);
                }
                continue;
            };
            if let Some(it) = proposals.iter_mut().rfind(|it| it.first.artifact == draft.artifact) {
                it.hear_of(&event, undecided(draft.artifact));
            }
            if let Event::DraftProposed { run, .. } = event {
                proposals.push(Proposal {
                    run,
                    agent_id: agents.remove(&run).unwrap_or_default(),
                    first: draft,
                    last: draft.version,
                    outcome: undecided(draft.artifact),
                    decided_by: Vec::new(),
                });
            }
        }
        Ok(proposals)
    }

    /// Those of the `wanted` rows, and how many rows there are in all.
    async fn decisions_on(
        &self,
        proposal: &Proposal,
        wanted: Range<u64>,
    ) -> Result<(Vec<AgentDecision>, u64)> {
        let DraftRef { artifact, version, .. } = proposal.first;
        let last = self.require_version(artifact, Some(proposal.last))?;
        let (layers, last) = (self.layers(last).await?, self.whole_draft(last).await?);
        let proposed = summarised(&layers.proposal.body);
        let total = proposed.len() as u64;
        let Notes { confidence_score, sources, .. } = &last.notes;
        let (all, read) = (Arc::from(&sources[..]), BTreeSet::from_iter(sources));
        let is_general = |it: &&Source| !matches!(it, Source::Document(_) | Source::Framework(_));
        let general: Vec<_> = sources.iter().filter(is_general).cloned().collect();
        let decided = last.body.rows().into_iter().filter(|row| row.decision().is_some());
        let mut decided: HashMap<_, _> = decided.map(|row| (row.key(), row)).collect();
        let shown = proposed.into_iter().take(wanted.end.min(total) as usize);
        let decisions = shown.skip(wanted.start as usize).map(|(row, proposed)| {
            let decided = decided.remove(&row.key());
            let value = decided.and_then(Row::summary);
            AgentDecision {
                agent_run_id: proposal.run,
                agent_id: proposal.agent_id.clone(),
                artifact,
                version,
                confidence: row.confidence().unwrap_or(*confidence_score),
                sources: match (row.citations(), row.about()) {
                    (Some(citations), _) => cited(citations),
                    (None, Some(own)) => {
                        general.iter().cloned().chain(read.contains(&own).then_some(own)).collect()
                    }
                    (None, None) => Arc::clone(&all),
                },
                review: match &value {
                    None => Review::Unreviewed,
                    Some(value) if *value == proposed => Review::Confirmed,
                    Some(_) => Review::Changed,
                },
                decision: decided.and_then(Row::decision).cloned(),
                decided: value,
                id: row.key().to_string(),
                proposed,
                draft_outcome: proposal.outcome,
                draft_decided_by: proposal.decided_by.clone(),
            }
        });
        Ok((decisions.collect(), total))
    }
}

impl Proposal {
    fn hear_of(&mut self, event: &Event, undecided: DraftOutcome) {
        match event {
            Event::DraftRevised { draft, .. } => {
                (self.last, self.outcome, self.decided_by) = (draft.version, undecided, Vec::new());
            }
            Event::ApprovalGiven(approval) => self.decided_by.push(approval.by.name.clone()),
            Event::ApprovalLapsed { approver, .. } => self.decided_by.retain(|it| it != approver),
            Event::GatePassed(_) => self.outcome = DraftOutcome::Approved,
            Event::DraftRejected { by, .. } => {
                (self.outcome, self.decided_by) = (DraftOutcome::Rejected, vec![by.name.clone()]);
            }
            _ if self.outcome == DraftOutcome::Rejected => {}
            _ => self.outcome = DraftOutcome::Superseded,
        }
    }
}

fn draft_of(event: &Event) -> Option<DraftRef> {
    match event {
        Event::DraftProposed { draft, .. }
        | Event::DraftRevised { draft, .. }
        | Event::DraftRejected { draft, .. }
        | Event::ApprovalLapsed { draft, .. }
        | Event::DraftSuperseded(draft)
        | Event::GatePassed(draft) => Some(*draft),
        Event::ApprovalGiven(approval) => Some(approval.draft),
        _ => None,
    }
}

/// The rows on which an agent has a say, with what it said.
fn summarised(proposal: &Artifact) -> Vec<(&dyn Row, String)> {
    proposal.rows().into_iter().filter_map(|row| Some((row, row.summary()?))).collect()
}

fn cited(citations: &[Citation]) -> Arc<[Source]> {
    let documents: BTreeSet<_> = citations.iter().map(|it| it.document_id).collect();
    documents.into_iter().map(Source::Document).collect()
}
