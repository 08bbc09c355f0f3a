//! Where an assessment stands, in the words that users see.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::*;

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
