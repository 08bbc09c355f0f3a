//! An operator's own tool.

use attesta_domain::{Source, ToolCallId, tools::ToolErrorCode};
use attesta_governance::{HttpAction, HttpError, HttpRequest, HttpTool};
use serde_json::Value;

use super::Done;
use crate::{
    input::{CONTEXT_FIELDS, fields, misfit},
    refusal::Refusal,
};

const IN_DOUBT: &str = ", and may have acted";

pub(crate) fn prepare<'a>(
    action: &'a HttpAction,
    input: &Value,
) -> Result<HttpRequest<'a>, Refusal> {
    let own = fields(input).filter(|(key, _)| !CONTEXT_FIELDS.contains(&key.as_str()));
    let own = own.map(|(key, value)| (key.clone(), value.clone())).collect();
    action.validate(&Value::Object(own)).map_err(|fault| misfit().about(fault))?;
    action.request().map_err(|error| match error {
        HttpError::Denied(denial) => denial.into(),
        _ => failed("was not called").about(error),
    })
}

/// The tool's client keeps to its `timeout_ms`.
pub(crate) async fn send(
    tool: &HttpTool,
    request: HttpRequest<'_>,
    input: &Value,
    key: ToolCallId,
) -> Result<Done<Value>, Refusal> {
    let fetched = request.send(input, key).await.map_err(|error| match error {
        HttpError::Denied(denial) => denial.into(),
        HttpError::Timeout(limit) => {
            let mut refusal = Refusal::timed_out(limit);
            refusal.recorded.reason += &format!(". The tool's endpoint was called{IN_DOUBT}");
            refusal
        }
        HttpError::TooLarge(limit) => Refusal::too_large(limit),
        _ => failed(&format!("gave no answer{IN_DOUBT}")).about(error),
    })?;
    if !fetched.status.is_success() {
        return Err(failed(&format!("answered {}", fetched.status)));
    }
    let as_text = |_| String::from_utf8_lossy(&fetched.body).into();
    let output = serde_json::from_slice(&fetched.body).unwrap_or_else(as_text);
    Ok(Done::new(output, [Source::Tool(tool.name.clone())]))
}

fn failed(what: &str) -> Refusal {
    Refusal::new(ToolErrorCode::ToolFailed, format!("The tool's endpoint {what}"))
}
