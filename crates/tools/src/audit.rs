//! The `TOOL_AUDIT` log record: one for every call, with sizes and a hash but never the payload.

use std::time::Instant;

use attesta_domain::{Hash, ToolCallId, tools::CallStatus};
use attesta_governance::Limits;
use chrono::{SecondsFormat, Utc};

use crate::Caller;

/// Logs when dropped, so that a call whose caller went away is logged too.
pub(crate) struct Audit<'a> {
    pub caller: &'a Caller,
    pub tool: &'a str,
    pub action: &'a str,
    pub limits: Limits,
    pub started: Instant,
    pub input_chars: u64,
    pub output_bytes: usize,
    pub status: Option<CallStatus>,
    /// The stored call's id and salted input hash. An unsalted hash would outlive erasure.
    pub stored: Option<(ToolCallId, Hash)>,
}

impl<'a> Audit<'a> {
    pub fn begin(caller: &'a Caller, tool: &'a str, action: &'a str, limits: Limits) -> Self {
        let (started, status, stored) = (Instant::now(), None, None);
        Self {
            caller,
            tool,
            action,
            limits,
            started,
            input_chars: 0,
            output_bytes: 0,
            status,
            stored,
        }
    }

    /// For what turned out to be no call: the log has one record for each stored call.
    pub fn withdraw(self) {
        std::mem::forget(self);
    }
}

impl Drop for Audit<'_> {
    fn drop(&mut self) {
        let context = &self.caller.context;
        tracing::info!(
            target: "tool_audit",
            ts = Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true),
            req_id = self.stored.map_or_else(|| context.trace_id.to_string(), |it| it.0.to_string()),
            tool = self.tool,
            action = self.action,
            workspace_id = context.tenant_id.as_str(),
            user_id = self.caller.user_id,
            agent_id = self.caller.agent_id,
            status = match self.status {
                Some(CallStatus::Succeeded) => "pass",
                Some(CallStatus::Refused) => "deny",
                Some(CallStatus::Failed | CallStatus::Unknown) => "error",
                Some(CallStatus::TimedOut) => "timeout",
                None => "cancelled",
            },
            duration_ms = self.started.elapsed().as_micros() as f64 / 1000.0,
            limits_applied = %serde_json::to_string(&self.limits).unwrap_or_default(),
            input_hash = self.stored.map(|it| it.1.to_string()).unwrap_or_default(),
            input_chars = self.input_chars,
            output_size_bytes = self.output_bytes,
            agent_run_id = %self.caller.run,
            trace_id = %context.trace_id,
            "TOOL_AUDIT"
        );
    }
}
