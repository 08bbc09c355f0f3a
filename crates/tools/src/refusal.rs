//! Why a call gave no answer, in two parts: one for the record and one for the caller alone.

use std::{fmt::Display, time::Duration};

use attesta_domain::tools::{CallStatus, ToolError, ToolErrorCode};
use attesta_governance::{Denial, is_plain_id, redact};

const LONGEST_DETAIL: usize = 600;

#[derive(Debug, PartialEq)]
pub(crate) struct Refusal {
    /// Goes into an event, which is never erased, so it repeats nothing that the caller wrote.
    pub recorded: ToolError,
    detail: Option<String>,
}

impl Refusal {
    pub fn new(code: ToolErrorCode, reason: impl Into<String>) -> Self {
        ToolError::new(code, reason).into()
    }

    pub fn invalid(reason: impl Into<String>) -> Self {
        Self::new(ToolErrorCode::ToolInputInvalid, reason)
    }

    pub fn violation(reason: impl Into<String>) -> Self {
        Self::new(ToolErrorCode::GuardrailViolation, reason)
    }

    pub fn timed_out(limit: Duration) -> Self {
        let reason = format!("Cancelled at `timeout_ms` of {}", limit.as_millis());
        Self::new(ToolErrorCode::ToolTimeout, reason)
    }

    pub fn too_large(limit: u64) -> Self {
        let reason = format!("The answer is over `max_bytes_out` of {limit}; ask for less");
        Self::new(ToolErrorCode::OutputTooLarge, reason)
    }

    /// Adds what the caller needs to mend the call. It may quote the caller.
    pub fn about(self, detail: impl Display) -> Self {
        let detail = redact(&detail.to_string()).chars().take(LONGEST_DETAIL).collect();
        Self { detail: Some(detail), ..self }
    }

    pub fn status(&self) -> CallStatus {
        match self.recorded.code {
            ToolErrorCode::ToolTimeout => CallStatus::TimedOut,
            ToolErrorCode::ToolFailed | ToolErrorCode::Unavailable => CallStatus::Failed,
            _ => CallStatus::Refused,
        }
    }
}

impl From<ToolError> for Refusal {
    fn from(recorded: ToolError) -> Self {
        Self { recorded, detail: None }
    }
}

impl From<Denial> for Refusal {
    fn from(denial: Denial) -> Self {
        Self::new(denial.code(), denial.to_string())
    }
}

impl From<Refusal> for ToolError {
    fn from(Refusal { recorded, detail }: Refusal) -> Self {
        match detail {
            Some(detail) => Self::new(recorded.code, format!("{}: {detail}", recorded.reason)),
            None => recorded,
        }
    }
}

/// A name that the caller chose, as far as a record may repeat it.
pub(crate) fn recordable(name: &str) -> &str {
    if name.is_empty() || is_plain_id(name) && redact(name) == name { name } else { "(no name)" }
}
