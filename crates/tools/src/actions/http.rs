//! An operator's own tool.

use attesta_domain::{Source, tools::ToolErrorCode};
use attesta_governance::{HttpAction, HttpError, HttpTool};
use serde_json::Value;

use super::Done;
use crate::{
    input::{CONTEXT_FIELDS, fields, misfit},
    refusal::Refusal,
};

pub(crate) async fn send(
    tool: &HttpTool,
    action: &HttpAction,
    input: &Value,
) -> Result<Done<Value>, Refusal> {
    let own = fields(input).filter(|(key, _)| !CONTEXT_FIELDS.contains(&key.as_str()));
    let own = own.map(|(key, value)| (key.clone(), value.clone())).collect();
    action.validate(&Value::Object(own)).map_err(|fault| misfit().about(fault))?;
    let fetched = action.send(input).await.map_err(|error| match error {
        HttpError::Denied(denial) => denial.into(),
        HttpError::Timeout(limit) => Refusal::timed_out(limit),
        HttpError::TooLarge(limit) => Refusal::too_large(limit),
        HttpError::TooManyRedirects | HttpError::Failed(_) => failed("gave no answer").about(error),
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
