//! Why a call gave no answer, in two parts: one for the record and one for the caller alone.

use std::{fmt::Display, time::Duration};

use attesta_domain::tools::{CallStatus, ToolError, ToolErrorCode};
use attesta_governance::{Denial, is_plain_id, redact};

const LONGEST_DETAIL: usize = 600;
const LONGEST_LIST: usize = 6000;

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

    /// As [`Refusal::about`], for many rows that break one rule.
    pub fn about_all(self, rows: &[impl Display]) -> Self {
        self.listing(rows.iter().map(ToString::to_string), ", ")
    }

    /// One refusal for the faults of several rows. The record gets a guardrail's rule, if any.
    pub fn of_rows(faults: Vec<(String, Self)>) -> Option<Self> {
        let is_other = |it: &&ToolError| it.code != ToolErrorCode::GuardrailViolation;
        let ToolError { code, reason } =
            faults.iter().map(|it| &it.1.recorded).min_by_key(is_other)?;
        let refusal = Self::new(*code, format!("No row of the batch was kept. {reason}"));
        let line = |(row, fault): (String, Self)| format!("\n- {row}: {}", ToolError::from(fault));
        Some(refusal.listing(faults.into_iter().map(line), ""))
    }

    fn listing(self, mut items: impl ExactSizeIterator<Item = String>, between: &str) -> Self {
        let (mut shown, mut length) = (Vec::new(), 0);
        while length < LONGEST_LIST
            && let Some(item) = items.next()
        {
            let item: String = redact(&item).chars().take(LONGEST_DETAIL).collect();
            length += item.len() + between.len();
            shown.push(item);
        }
        let more =
            if items.len() > 0 { format!(" and {} more", items.len()) } else { String::new() };
        Self { detail: Some(shown.join(between) + &more), ..self }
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
