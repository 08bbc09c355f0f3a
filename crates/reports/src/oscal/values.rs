//! OSCAL's data types, which are stricter than ours.

use attesta_domain::scope::Period;
use chrono::{DateTime, NaiveDate, SecondsFormat, Utc};
use serde_json::Value;

use crate::text::{one_line, printable};

/// Sets our property names apart from those that NIST defines.
pub(super) const NAMESPACE: &str = "urn:attesta:oscal";

/// An object that takes its members over, where `json!` would copy each with all that it holds.
macro_rules! object {
    ({ $($name:literal: $member:expr),* $(,)? }) => {
        Value::from_iter([$(($name, Value::from($member))),*])
    };
}
pub(super) use object;

/// Markdown that reads as exactly this text.
pub(super) fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).trim().chars() {
        if r"\`*_[]<>{}~^#|&".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub(super) fn line(text: &str) -> String {
    markup(&one_line(text))
}

/// The first of the texts that says anything, for a field that may not be empty.
pub(super) fn first_of<const N: usize>(texts: [&str; N]) -> String {
    texts.into_iter().map(markup).find(|text| !text.is_empty()).unwrap_or_default()
}

/// A control's id as a token: `AC-2(1)` is `ac-2.1`, and `5.10` is `_5.10`.
pub(super) fn token(id: &str) -> String {
    let id = id.to_lowercase().replace('(', ".").replace(')', "");
    let id = id.replace(|c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c), "_");
    if id.starts_with(|c: char| c.is_ascii_alphabetic()) { id } else { format!("_{id}") }
}

/// A property with no value is left out.
pub(super) fn props<'a>(pairs: impl IntoIterator<Item = (&'a str, String)>) -> Vec<Value> {
    (pairs.into_iter().map(|(name, value)| (name, one_line(&value))))
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| object!({ "name": name, "ns": NAMESPACE, "value": value }))
        .collect()
}

pub(super) fn timestamp(at: DateTime<Utc>) -> String {
    at.to_rfc3339_opts(SecondsFormat::Secs, true)
}

pub(super) fn end_of(day: NaiveDate) -> String {
    format!("{day}T23:59:59Z")
}

pub(super) fn period(period: Period) -> (String, String) {
    (format!("{}T00:00:00Z", period.start), end_of(period.end))
}

/// OSCAL forbids empty arrays and strings, so members that hold nothing are dropped.
pub(super) fn prune(value: &mut Value) {
    let is_empty = |value: &Value| match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    };
    match value {
        Value::Array(items) => items.iter_mut().for_each(prune),
        Value::Object(members) => members.retain(|_, member| {
            prune(member);
            !is_empty(member)
        }),
        _ => {}
    }
}
