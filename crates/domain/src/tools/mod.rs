//! The toolbox through which an agent calls its tools, and what comes of a call.

mod requests;

use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::requests::*;
use crate::{AssessmentId, OrganizationId, Source, Tenant, TraceId};

/// An agent's whole world. It holds no catalog, index or store, so it cannot go round the gateway.
#[async_trait]
pub trait Toolbox: Send + Sync {
    fn context(&self) -> &Context;

    /// `input` is one object: the context's fields beside the action's own.
    async fn call(&self, tool: &str, action: &str, input: Value) -> Result<Answer, ToolError>;
}

/// What every tool input carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Context {
    pub tenant_id: Tenant,
    pub organization_id: OrganizationId,
    pub assessment_id: AssessmentId,
    /// Null unless the call concerns one of the chosen frameworks.
    #[serde(default)]
    pub framework_id: Option<String>,
    pub scf_version_id: String,
    pub trace_id: TraceId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    pub output: Value,
    /// What the call read, and so what the run may now name as its sources.
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}")]
pub struct ToolError {
    pub code: ToolErrorCode,
    pub reason: String,
}

impl ToolError {
    pub fn new(code: ToolErrorCode, reason: impl Into<String>) -> Self {
        Self { code, reason: reason.into() }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum ToolErrorCode {
    ToolNotAllowed,
    TenantContextMismatch,
    ToolInputInvalid,
    GuardrailViolation,
    AgentRunNotRunning,
    ApprovalRequired,
    RateLimitExceeded,
    ConcurrencyLimitExceeded,
    InputTooLarge,
    OutputTooLarge,
    ToolTimeout,
    UrlNotAllowed,
    ToolFailed,
    /// The call could not be recorded, so its answer is withheld.
    Unavailable,
}

vocabulary! {
    #[derive(Default)]
    pub enum Risk {
        Low,
        Medium,
        #[default]
        High,
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum CallStatus {
        #[default]
        Succeeded,
        Refused,
        Failed,
        TimedOut,
        // Never in an event: it is what a call that began and has not ended is listed as.
        Unknown,
    }
}
