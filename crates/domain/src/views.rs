//! What people and programs read: the rows of the read models, and the whole assessment at once.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    AssessmentId, DocumentId, Hash, OrganizationId, RunId, Tenant, ToolCallId, TraceId,
    artifact::{
        ArtifactKind, Confidence, Documents, Draft, Evidence, Gaps, Maturity, Poam, Report, Soa,
        Tally,
    },
    assessment::Standing,
    catalog::{CatalogRef, Control, Framework, FrameworkRef},
    earlier::EarlierResults,
    scope::{Period, Scope},
    tools::{CallStatus, Risk, ToolErrorCode},
};

/// Everything that an export says, so that the figures of all formats agree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Dossier {
    pub id: AssessmentId,
    pub scope: Scope,
    pub period: Period,
    pub catalog: CatalogRef,
    pub frameworks: Vec<FrameworkRef>,
    pub workflow: String,
    /// The workflow's gates, in order. A workflow may end before the report.
    pub gates: Vec<ArtifactKind>,
    /// The fictional company of the demo, decided by a script.
    pub sample: bool,
    pub created_at: DateTime<Utc>,
    pub closed_at: Option<DateTime<Utc>>,
    pub cancelled: bool,
    pub as_of: DateTime<Utc>,
    pub head: Head,
    pub documents: Option<Draft<Documents>>,
    /// Late evidence that waits or was deferred, and what has been erased.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<SetAside>,
    pub soa: Option<Draft<Soa>>,
    /// How often the SoA has passed its gate.
    #[serde(skip)]
    pub soa_approvals: usize,
    pub evidence: Option<Draft<Evidence>>,
    pub gaps: Option<Draft<Gaps>>,
    pub maturity: Option<Draft<Maturity>>,
    pub poam: Option<Draft<Poam>>,
    pub report: Option<Draft<Report>>,
    /// The controls that the SoA maps to, without their maturity criteria.
    pub controls: Vec<Control>,
    /// The frameworks as they were resolved, with what each requirement asks.
    #[serde(skip)]
    pub standards: Vec<Framework>,
    /// The approvals that still stand.
    pub approvals: Vec<ApprovalView>,
    pub runs: Vec<RunView>,
    /// The results of the assessment that this one started from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<EarlierResults>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SetAside {
    pub id: DocumentId,
    pub name: String,
    pub standing: Standing,
}

/// The last event of a stream, whose hash commits to all before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Head {
    pub sequence: u64,
    pub hash: Hash,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ApprovalView {
    pub gate: ArtifactKind,
    pub version: u32,
    pub draft: Hash,
    pub by: String,
    pub at: DateTime<Utc>,
    pub method: Method,
    pub reason: String,
    #[serde(flatten)]
    pub tally: Tally,
}

vocabulary! {
    /// How a person's act is vouched for: by their own key, or by the server that saw it.
    #[derive(Default)]
    pub enum Method {
        Signed,
        Page,
        Token,
        Terminal,
        #[default]
        Script,
    }
}

impl Method {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Signed => "signed with their own key",
            Self::Page => "attested by the server, from a page",
            Self::Token => "attested by the server, with a token",
            Self::Terminal => "attested by the server, at a terminal",
            Self::Script => "attested by the server, from a script",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunView {
    pub agent_run_id: RunId,
    pub tenant_id: Tenant,
    pub organization_id: OrganizationId,
    pub assessment_id: AssessmentId,
    pub agent_id: String,
    /// The artifact that the run was to draft. A run without one only reads.
    pub stage: Option<ArtifactKind>,
    pub attempt: u32,
    pub agent_version: Option<String>,
    pub prompt_version: Option<String>,
    pub prompt_hash: Option<Hash>,
    pub model: Option<String>,
    pub input_hash: Hash,
    pub output_hash: Option<Hash>,
    pub confidence_score: Option<Confidence>,
    pub trace_id: TraceId,
    pub status: RunStatus,
    /// Why it failed or was cancelled.
    pub error: Option<String>,
    pub tool_calls: u32,
    pub refused_calls: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub created_at: DateTime<Utc>,
    pub started_at: Option<DateTime<Utc>>,
    pub completed_at: Option<DateTime<Utc>>,
}

vocabulary! {
    #[derive(Default)]
    pub enum RunStatus {
        #[default]
        Queued,
        Running,
        Completed,
        Failed,
        Cancelled,
    }
}

impl RunStatus {
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCallView {
    pub tool_call_id: ToolCallId,
    pub agent_run_id: RunId,
    pub tool_name: String,
    pub action: String,
    pub input_hash: Hash,
    pub output_hash: Option<Hash>,
    pub risk_level: Risk,
    pub status: CallStatus,
    pub code: Option<ToolErrorCode>,
    /// Why it was refused or failed.
    pub reason: Option<String>,
    pub duration_ms: f64,
    pub policy_hash: Hash,
    /// What an HTTP tool's endpoint was sent as `Idempotency-Key`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idempotency_key: Option<ToolCallId>,
    pub trace_id: TraceId,
    pub created_at: DateTime<Utc>,
}
