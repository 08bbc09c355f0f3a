//! Why a command changed nothing. A refusal is stored with its command's id and never erased, so
//! it may name ids but holds no document text and none of a person's prose.

use crate::{DocumentId, Hash, artifact::ArtifactKind};

/// The variant's name, in upper snake case, is the stable code that clients see.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Refusal {
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("{0} already exists")]
    AlreadyExists(&'static str),
    #[error("{0}")]
    InvalidCommand(String),
    #[error("only a person can {0}")]
    PersonRequired(&'static str),
    #[error("this needs the role {0}")]
    RoleRequired(String),
    #[error("the assessment is closed; start a new one")]
    AssessmentClosed,
    #[error("the assessment was cancelled; start a new one")]
    AssessmentCancelled,
    #[error("this assessment's workflow has no {0} stage")]
    StageNotInWorkflow(ArtifactKind),
    #[error("{0} is not ready; send `{command}` first", command = .0.command())]
    OutOfOrder(ArtifactKind),
    #[error("{0} has not been approved; a person must approve it first")]
    ApprovalRequired(ArtifactKind),
    #[error("{0} already has a draft; at its gate, reject it to have it drafted again")]
    AlreadyDrafted(ArtifactKind),
    #[error("the {0} stage failed; send `retry`, or `cancel` the assessment")]
    StageFailed(ArtifactKind),
    #[error("no stage has failed, so there is nothing to retry")]
    NothingToRetry,
    #[error("no draft awaits a decision; look at the assessment's status")]
    NoOpenGate,
    #[error("there is no current draft of {0}; look at the assessment's status")]
    NoDraft(ArtifactKind),
    #[error("{artifact} v{version} is current; review it and name its hash, {}", .draft.short())]
    StaleDraft { artifact: ArtifactKind, version: u32, draft: Hash },
    #[error("you edited {0}, so this workflow needs somebody else to approve it")]
    EditorMayNotApprove(ArtifactKind),
    #[error("you have approved this draft already; it awaits another person")]
    AlreadyApproved,
    #[error("the {0} gate takes only approvals signed with the person's own key")]
    SignatureRequired(ArtifactKind),
    #[error("late evidence awaits a decision; `admit` or `defer` it first")]
    LateEvidencePending,
    #[error("no document awaits admission")]
    NoLateEvidence,
    #[error("document {0} does not await admission")]
    DocumentNotPending(DocumentId),
    #[error("document {0} has been erased already")]
    AlreadyErased(DocumentId),
    #[error("an assessment holds at most {0} documents; split it in two")]
    TooManyDocuments(usize),
    #[error("{0} cannot be revised; choose documents, soa, gaps, maturity, poam or report")]
    NotRevisable(ArtifactKind),
    #[error("{0}")]
    InvalidRow(String),
    #[error("this has changed since you saw it, so look again before you replace it: {0}")]
    RowChanged(String),
    #[error("this would void approvals, which needs your agreement: {0}")]
    ApprovalsAtStake(String),
    #[error("the run is not running")]
    AgentRunNotRunning,
    #[error("another worker has taken this run over")]
    RunTakenOver,
}

impl Refusal {
    pub fn code(&self) -> &'static str {
        self.into()
    }
}
