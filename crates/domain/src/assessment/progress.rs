//! Where an assessment stands, in the words that users see.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::*;
use crate::{
    AssessmentId, OrganizationId, Tenant,
    catalog::{CatalogRef, FrameworkRef},
    scope::Period,
};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Phase {
    /// For a command, such as `ingest` or `close`.
    #[default]
    AwaitingCommand,
    AwaitingFrameworks,
    /// For an outside agent to take the stage.
    AwaitingAgent,
    Running,
    /// For a reviewer to admit or defer late evidence.
    AwaitingAdmission,
    AwaitingApproval,
    Failed,
    Closed,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum StagePhase {
    Waiting,
    Running,
    Failed,
    AwaitingApproval,
    /// Drafted, where no gate asks for more.
    Done,
    Approved,
}

impl Assessment {
    /// The phase, and the stage that it concerns.
    pub fn phase(&self) -> (Phase, Option<ArtifactKind>) {
        let next = self.unsettled().next();
        let phase = match (self.lifecycle, next) {
            (Lifecycle::Closed(_), _) => return (Phase::Closed, None),
            (Lifecycle::Cancelled(_), _) => return (Phase::Cancelled, None),
            (_, Some((rule, _))) if self.stage_phase(rule.kind) == StagePhase::Running => {
                Phase::Running
            }
            (_, Some((_, Stage { failed: Some(_), .. }))) => Phase::Failed,
            _ if self.require_no_late_evidence().is_err() => Phase::AwaitingAdmission,
            (_, None) => Phase::AwaitingCommand,
            (_, Some((_, stage))) if stage.current().is_some() => Phase::AwaitingApproval,
            (_, Some((rule, _))) if self.inputs(rule).is_none() => Phase::AwaitingFrameworks,
            (_, Some((rule, _))) if self.charter.outside.contains(&rule.kind) => {
                Phase::AwaitingAgent
            }
            _ => Phase::AwaitingCommand,
        };
        (phase, next.map(|(rule, _)| rule.kind))
    }

    pub fn stage_phase(&self, kind: ArtifactKind) -> StagePhase {
        let gated = self.workflow().gates().any(|gate| gate == kind);
        match self.current(kind) {
            Some(version) if version.approved => StagePhase::Approved,
            Some(_) if gated => StagePhase::AwaitingApproval,
            Some(_) => StagePhase::Done,
            None if self.awaited(kind).is_some() => StagePhase::Running,
            None if self.stages.get(&kind).is_some_and(|stage| stage.failed.is_some()) => {
                StagePhase::Failed
            }
            None => StagePhase::Waiting,
        }
    }
}

/// The answer to `status`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AssessmentStatus")]
pub struct Status {
    pub id: AssessmentId,
    pub organization: String,
    pub state: Phase,
    /// The stage that `state` concerns.
    pub stage: Option<ArtifactKind>,
    pub closed: bool,
    pub gate: Option<GateStatus>,
    /// Why the stage failed.
    pub error: Option<String>,
    pub stages: Vec<StageStatus>,
    pub documents: u32,
    /// Documents that wait to be admitted or deferred.
    pub late_evidence: Vec<DocumentId>,
    pub frameworks: Vec<FrameworkRef>,
    pub catalog: CatalogRef,
    pub period: Period,
    pub workflow: String,
    pub automatic: bool,
    pub sample: bool,
    pub tenant_id: Tenant,
    pub organization_id: OrganizationId,
    pub head: Head,
    pub created_at: DateTime<Utc>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GateStatus {
    pub name: ArtifactKind,
    pub draft: Hash,
    pub version: u32,
    #[serde(flatten)]
    pub tally: Tally,
    pub quorum: u32,
    pub approved_by: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StageStatus {
    pub name: ArtifactKind,
    pub agent_id: String,
    pub state: StagePhase,
    pub gated: bool,
    pub version: Option<u32>,
    pub draft: Option<Hash>,
}

impl Assessment {
    /// `tally` is that of the draft at the open gate. A run's `error` is for the caller to add.
    pub fn status(&self, head: Head, organization: String, tally: Tally) -> Status {
        let (charter, (state, stage)) = (&self.charter, self.phase());
        let gate = self.open_gate().map(|Gate { rule, stage, draft }| GateStatus {
            name: draft.artifact,
            draft: draft.draft,
            version: draft.version,
            tally,
            quorum: rule.quorum,
            approved_by: stage.standing_approvals().iter().map(|it| it.by.name.clone()).collect(),
        });
        let stages = self.stages().map(|(rule, stage)| StageStatus {
            name: rule.kind,
            agent_id: rule.agent.clone(),
            state: self.stage_phase(rule.kind),
            gated: rule.gate.is_some(),
            version: stage.current().map(|version| version.id.version),
            draft: stage.current().map(|version| version.id.draft),
        });
        Status {
            id: charter.assessment_id,
            organization,
            state,
            stage,
            closed: state == Phase::Closed,
            gate,
            error: None,
            stages: stages.collect(),
            documents: self.documents(Standing::InUse).count() as u32,
            late_evidence: self.documents(Standing::Held).map(|document| document.id).collect(),
            frameworks: self.frameworks().to_vec(),
            catalog: charter.catalog.clone(),
            period: charter.period,
            workflow: charter.workflow.name.clone(),
            automatic: charter.automatic,
            sample: charter.sample,
            tenant_id: charter.tenant_id.clone(),
            organization_id: charter.organization_id,
            head,
            created_at: charter.created_at,
        }
    }

    pub fn frameworks(&self) -> &[FrameworkRef] {
        self.selection.as_ref().map_or(&[], |selection| &selection.frameworks)
    }
}
