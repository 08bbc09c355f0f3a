//! Everything that can happen to a run. Its stream ends with its last status.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    AssessmentId, CommandId, Hash, OrganizationId, RunId, Source, Tenant, ToolCallId, TraceId,
    WorkerId,
    assessment::RunRequest,
    tools::{CallStatus, Risk, ToolErrorCode},
    views::ToolCallView,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "RunEvent")]
pub enum Event {
    RunQueued(Box<Assignment>),
    /// A later claim fences out the holder of this one.
    RunClaimed {
        claim: u32,
        at: DateTime<Utc>,
        #[serde(flatten)]
        claimant: Box<Claimant>,
    },
    ToolCalled(Box<ToolCall>),
    /// A call that acts outside Attesta is about to leave. Until it ends, its outcome is unknown.
    ToolCallBegan(Box<Intent>),
    /// The outcome of the call that began under the same number.
    ToolCallEnded(Box<ToolCall>),
    RunCompleted {
        at: DateTime<Utc>,
        proposal: Option<Hash>,
        #[serde(flatten)]
        output: Output,
    },
    RunFailed {
        at: DateTime<Utc>,
        error: String,
        worth_retrying: bool,
    },
    RunCancelled {
        at: DateTime<Utc>,
    },
}

crate::chain::domain_event!(Event);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Assignment {
    pub tenant_id: Tenant,
    pub organization_id: OrganizationId,
    pub assessment_id: AssessmentId,
    pub catalog_version: String,
    #[serde(flatten)]
    pub request: RunRequest,
    pub at: DateTime<Utc>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Claimant {
    /// None for an outside agent.
    pub worker: Option<WorkerId>,
    pub agent_version: String,
    pub prompt_version: Option<String>,
    pub prompt_hash: Option<Hash>,
    pub model: String,
    /// The commitment to what an outside agent was started with.
    pub input: Option<Hash>,
    /// The SHA-256 of an outside agent's token for this run.
    pub token: Option<Hash>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCall {
    /// From 1, within the run.
    pub call: u32,
    pub tool: String,
    pub action: String,
    pub risk: Risk,
    pub status: CallStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<ToolErrorCode>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub duration_us: u64,
    pub policy_hash: Hash,
    pub input_hash: Hash,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_hash: Option<Hash>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Source>,
    /// The commitment to the proposal that the call staged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub staged: Option<Hash>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Intent {
    /// From 1, within the run.
    pub call: u32,
    pub tool: String,
    pub action: String,
    pub risk: Risk,
    pub policy_hash: Hash,
    pub input_hash: Hash,
    /// What the endpoint is sent: the call's own id, or the key of the call that it repeats.
    pub idempotency_key: ToolCallId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Output {
    /// The commitment to the run's assumptions, limitations, sources and confidence.
    pub notes: Hash,
    /// In ten-thousandths.
    pub confidence: u16,
    /// What did the work in the end, when that was not known at the claim.
    pub model: Option<String>,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Intent {
    /// The call, with its outcome if one is on record.
    pub fn view(
        self,
        outcome: Option<ToolCall>,
        run: RunId,
        id: CommandId,
        trace_id: TraceId,
        at: DateTime<Utc>,
    ) -> ToolCallView {
        let Self { call, tool, action, risk, policy_hash, input_hash, idempotency_key } = self;
        let outcome = outcome.unwrap_or_else(|| ToolCall {
            status: CallStatus::Unknown,
            reason: Some("No outcome is on record, and the endpoint may have acted".into()),
            ..ToolCall::default()
        });
        let call = ToolCall { call, tool, action, risk, policy_hash, input_hash, ..outcome };
        ToolCallView { idempotency_key: Some(idempotency_key), ..call.view(run, id, trace_id, at) }
    }
}

impl ToolCall {
    /// A call's id is that of the command that first recorded it.
    pub fn view(
        self,
        run: RunId,
        id: CommandId,
        trace_id: TraceId,
        at: DateTime<Utc>,
    ) -> ToolCallView {
        ToolCallView {
            tool_call_id: ToolCallId(id.0),
            agent_run_id: run,
            tool_name: self.tool,
            action: self.action,
            input_hash: self.input_hash,
            output_hash: self.output_hash,
            risk_level: self.risk,
            status: self.status,
            code: self.code,
            reason: self.reason,
            duration_ms: self.duration_us as f64 / 1000.0,
            policy_hash: self.policy_hash,
            idempotency_key: None,
            trace_id,
            created_at: at,
        }
    }
}
