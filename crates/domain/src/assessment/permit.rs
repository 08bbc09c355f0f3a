//! Who may do what, and in which part of an assessment's life. A gate's own roles are checked at
//! the gate.

use super::*;
use crate::actor::{Actor, ActorKind, role};

/// What a command does, as far as permission goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Create,
    /// Adds documents, starts stages, retries, cancels or closes.
    Drive,
    Approve,
    Reject,
    Revise,
    /// Revises the POA&M, which goes on after the close.
    WorkOnPlan,
    /// Admits or defers late evidence.
    Admit,
    StartOutsideRun,
    ReportRun,
    Erase,
    Expire,
}

impl Command {
    pub(super) fn act(&self) -> Act {
        match self {
            Self::Create(_) => Act::Create,
            Self::Approve { .. } | Self::Lapse { .. } => Act::Approve,
            Self::Reject { .. } => Act::Reject,
            Self::Revise { artifact: ArtifactKind::Poam, .. } | Self::Attach(_) => Act::WorkOnPlan,
            Self::Revise { .. } => Act::Revise,
            Self::Admit { .. } | Self::Defer { .. } => Act::Admit,
            Self::StartOutsideRun { .. } => Act::StartOutsideRun,
            Self::ReportRun { .. } => Act::ReportRun,
            Self::Erase(_) => Act::Erase,
            Self::Expire(_) => Act::Expire,
            _ => Act::Drive,
        }
    }
}

impl Assessment {
    pub fn permit(&self, act: Act, actor: &Actor) -> Result<(), Refusal> {
        let reviewers = [role::ASSESSOR, role::APPROVER, role::ADMIN];
        match act {
            Act::Approve => actor.person("approve").map(drop),
            Act::Reject => actor.person("reject").map(drop),
            Act::Revise | Act::WorkOnPlan => actor.person("revise")?.require_role(&reviewers),
            Act::Admit => actor.person("admit or defer evidence")?.require_role(&reviewers),
            Act::Erase => actor.person("erase")?.require_role(&[role::ASSESSOR, role::ADMIN]),
            Act::ReportRun | Act::Expire if actor.kind == ActorKind::System => Ok(()),
            Act::ReportRun | Act::Expire => Err(Refusal::RoleRequired("of the reactor".into())),
            Act::StartOutsideRun if actor.kind == ActorKind::Agent => Ok(()),
            Act::Create | Act::Drive | Act::StartOutsideRun => {
                actor.require_role(&[role::ASSESSOR, role::ADMIN])
            }
        }?;
        match (self.lifecycle, act) {
            (Lifecycle::Absent, Act::Create) => Ok(()),
            (Lifecycle::Absent, _) => Err(Refusal::NotFound("assessment")),
            (_, Act::Create) => Err(Refusal::AlreadyExists("the assessment")),
            (Lifecycle::Open, _)
            | (Lifecycle::Closed(_), Act::WorkOnPlan)
            | (_, Act::ReportRun | Act::Erase | Act::Expire) => Ok(()),
            (Lifecycle::Closed(_), _) => Err(Refusal::AssessmentClosed),
            (Lifecycle::Cancelled(_), _) => Err(Refusal::AssessmentCancelled),
        }
    }
}
