//! The rows of any draft, under the keys by which clashes name them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::lifecycle::support::{list, text};

pub const GATES: [&str; 5] = ["soa", "gaps", "maturity", "poam", "report"];
pub const EDITABLE: [&str; 6] = ["documents", "soa", "gaps", "maturity", "poam", "report"];

pub type Rows = BTreeMap<String, Value>;

/// A list that is left out when it is empty.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A string or a number as people read it, and nothing for null.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub fn key(row: &Value) -> String {
    match row["framework"].as_str() {
        Some(framework) => format!("{framework} {}", text(&row["id"])),
        None => text(&row["id"]).into(),
    }
}

/// Those that people can edit, so of the gaps' requirements only those that are concluded on their own row.
pub fn rows(artifact: &str, draft: &Value) -> Rows {
    let name = match artifact {
        "documents" => "documents",
        "soa" => "requirements",
        "poam" => "items",
        "report" => "sections",
        _ => "controls",
    };
    let requirements = if artifact == "gaps" { list(&draft["requirements"]) } else { &[] };
    let own = requirements.iter().filter(|row| {
        items(&row["controls"]).is_empty()
            || row["by_controls"].is_string() && row["is_control"] != true
    });
    list(&draft[name]).iter().chain(own).map(|row| (key(row), row.clone())).collect()
}

/// The field that says most about a row.
pub fn headline(artifact: &str) -> &'static str {
    match artifact {
        "documents" => "kind",
        "soa" => "applicability",
        "maturity" => "level",
        "report" => "text",
        _ => "status",
    }
}

pub fn is_decided(row: &Value) -> bool {
    !row["decision"].is_null()
}

pub fn is_stale(row: &Value) -> bool {
    row["stale"] == true
}

pub fn keys_where(rows: &Rows, test: impl Fn(&Value) -> bool) -> Vec<&str> {
    rows.iter().filter(|(_, row)| test(row)).map(|(key, _)| key.as_str()).collect()
}

/// How an item stands after its last progress.
pub fn standing(item: &Value) -> &Value {
    items(&item["progress"]).last().unwrap_or(item)
}

/// An edit of a row as somebody saw it.
pub fn edit(row: &Value, mut fields: Value) -> Value {
    for name in ["id", "framework", "seen"].into_iter().filter(|name| !row[name].is_null()) {
        fields[name] = row[name].clone();
    }
    fields
}

/// An edit that names nothing, as a script sends it.
pub fn status(id: &str, status: &str) -> Value {
    let reason = format!("Found to be {}", status.replace('_', " "));
    json!({ "id": id, "status": status, "reason": reason })
}

pub fn revise(artifact: &str, rows: impl Into<Value>) -> Value {
    json!({ "type": "revise", "artifact": artifact, "rows": rows.into() })
}

pub fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}

/// One field of each of a list's objects.
pub fn each(list: &Value, field: &str) -> Vec<String> {
    items(list).iter().map(|it| plain(&it[field])).collect()
}
