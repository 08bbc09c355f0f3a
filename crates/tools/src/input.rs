//! From a call's JSON to a typed request, with nothing in it silently passed over.

use attesta_domain::{
    AssessmentId, OrganizationId, TraceId,
    tools::{Context, ToolErrorCode},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::refusal::Refusal;

pub(crate) const CONTEXT_FIELDS: [&str; 6] =
    ["tenant_id", "organization_id", "assessment_id", "framework_id", "scf_version_id", "trace_id"];

/// Guardrail 2: the call names the run's own tenant, organization, assessment, catalog and trace.
/// Gives the call's `framework_id`.
pub(crate) fn own_context<'a>(input: &'a Value, run: &Context) -> Result<Option<&'a str>, Refusal> {
    let text = |field: &str| input.get(field).and_then(Value::as_str);
    let (organization, assessment) = (Some(run.organization_id), Some(run.assessment_id));
    let is_organization = |it: &str| it.parse::<OrganizationId>().ok() == organization;
    let is_assessment = |it: &str| it.parse::<AssessmentId>().ok() == assessment;
    let claims = [
        ("tenant_id", text("tenant_id").map(|it| it == run.tenant_id.as_str())),
        ("organization_id", text("organization_id").map(is_organization)),
        ("assessment_id", text("assessment_id").map(is_assessment)),
        ("scf_version_id", text("scf_version_id").map(|it| it == run.scf_version_id)),
    ];
    if let Some((field, _)) = claims.iter().find(|(_, own)| *own == Some(false)) {
        let reason = format!("`{field}` is not this run's");
        return Err(Refusal::new(ToolErrorCode::TenantContextMismatch, reason));
    }
    if let Some((field, _)) = claims.iter().find(|(_, own)| own.is_none()) {
        return Err(Refusal::invalid(format!("The input needs the run's `{field}`, as a string")));
    }
    let Some(trace) = text("trace_id").and_then(|it| it.parse::<TraceId>().ok()) else {
        return Err(Refusal::invalid("The input needs a `trace_id` of 32 hex digits"));
    };
    if trace != run.trace_id {
        let reason = "`trace_id` is not this run's";
        return Err(Refusal::new(ToolErrorCode::TenantContextMismatch, reason));
    }
    match input.get("framework_id") {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(id)) => Ok(Some(id)),
        Some(_) => Err(Refusal::invalid("`framework_id` is a string or null")),
    }
}

/// `place` is the path to `value`, for the error.
pub(crate) fn typed<T: DeserializeOwned>(value: &Value, place: &str) -> Result<T, Refusal> {
    // Tracking the path is slow, so it is done only to explain a failure.
    T::deserialize(value).or_else(|_| serde_path_to_error::deserialize(value)).map_err(|error| {
        let path = error.path().to_string();
        let path = format!("{place}.{path}");
        let path = Some(path.trim_matches('.')).filter(|path| !path.is_empty()).unwrap_or("input");
        misfit().about(format_args!("{path}: {}", error.inner()))
    })
}

/// Compares with the request written out again, since serde's own check cannot see through
/// flattened fields and tagged enums.
pub(crate) fn no_unknown_field(input: &Value, request: &impl Serialize) -> Result<(), Refusal> {
    let known = serde_json::to_value(request).unwrap_or_default();
    let mut own = fields(input).filter(|(key, _)| !CONTEXT_FIELDS.contains(&key.as_str()));
    match own.find_map(|(key, value)| unknown_field(key, value, &known)) {
        Some(path) => Err(misfit().about(format_args!("unknown field `{path}`"))),
        None => Ok(()),
    }
}

fn unknown_field(key: &str, given: &Value, parent: &Value) -> Option<String> {
    match parent.get(key) {
        Some(known) => unknown_within(given, known).map(|rest| format!("{key}{rest}")),
        None => says_something(given).then(|| key.to_owned()),
    }
}

fn unknown_within(given: &Value, known: &Value) -> Option<String> {
    if let (Value::Array(given), Value::Array(known)) = (given, known) {
        let mut items = given.iter().zip(known).enumerate();
        return items.find_map(|(at, (a, b))| Some(format!("[{at}]{}", unknown_within(a, b)?)));
    }
    fields(given).find_map(|(key, value)| Some(format!(".{}", unknown_field(key, value, known)?)))
}

pub(crate) fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Null, false and the empty list mean the same as leaving the field out.
pub(crate) fn says_something(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false)) && value.as_array() != Some(&Vec::new())
}

pub(crate) fn misfit() -> Refusal {
    Refusal::invalid("The input does not fit the action's schema")
}
