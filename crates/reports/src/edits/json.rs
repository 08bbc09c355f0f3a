//! Rows as JSON: an array, an object with `rows`, or what `show --json` printed.

use attesta_domain::artifact::{ArtifactKind, Draft, Fieldwork, FieldworkMethod};
use serde::Deserialize;
use serde_json::{Map, Value as Json};
use strum::VariantNames;

use super::{
    MAX_ROWS,
    compare::may_be_cleared,
    record::{Record, Value, key},
    too_many_rows,
    values::{choice, date},
};

const EXTRAS: [&str; 9] = [
    "citations",
    "keep_citations",
    "drop_citations",
    "drop_notes",
    "confirm",
    "withdraw",
    "accept",
    "adopt",
    "add",
];

pub(super) fn records(current: &Draft, text: &str) -> Result<Vec<Record>, String> {
    let json: Json =
        serde_json::from_str(text).map_err(|cause| format!("it is not valid JSON: {cause}"))?;
    let is_shown = json.get("draft").is_some() && json.get("run").is_some();
    let lists = match json {
        Json::Object(object) => lists(current, object)?,
        rows => vec![("row", rows)],
    };
    let mut records = Vec::new();
    for (name, list) in lists {
        let Json::Array(rows) = list else { return Err(format!("`{name}` must be an array")) };
        if records.len() + rows.len() > MAX_ROWS {
            return Err(too_many_rows());
        }
        for (row, number) in rows.into_iter().zip(1..) {
            let place = match name {
                "row" | "rows" => format!("row {number}"),
                _ => format!("{name} row {number}"),
            };
            records.push(Record { is_shown, ..record(current.body.kind(), place, row)? });
        }
    }
    Ok(records)
}

fn lists(
    current: &Draft,
    mut object: Map<String, Json>,
) -> Result<Vec<(&'static str, Json)>, String> {
    let kind = current.body.kind();
    let stated = |name| object.get(name).and_then(Json::as_str);
    if let Some(other) = stated("artifact").filter(|other| other.parse() != Ok(kind)) {
        return Err(format!("it holds {other}, not {kind}. Revise {other}, or give another file"));
    }
    // Without fingerprints, an old value would look like the person's edit and undo a colleague's.
    if stated("draft").is_some_and(|hash| !current.draft.to_string().starts_with(hash)) {
        return Err(format!(
            "it was made from another draft, and {kind} is now at version {}. Show it again, and \
             repeat your edits there",
            current.version
        ));
    }
    let says = |name: &str| object.contains_key(name);
    let has_field = kind.fields().iter().any(|field| says(field.name));
    if says("add") || says("id") && (says("reason") || has_field || EXTRAS.into_iter().any(says)) {
        return Ok(vec![("row", Json::Array(vec![Json::Object(object)]))]);
    }
    let names: &[_] = match kind {
        ArtifactKind::Documents => &["rows", "documents"],
        ArtifactKind::Soa => &["rows", "requirements"],
        ArtifactKind::Gaps => &["rows", "controls", "requirements"],
        ArtifactKind::Poam => &["rows", "items", "dropped"],
        ArtifactKind::Report => &["rows", "sections"],
        _ => &["rows", "controls"],
    };
    let lists: Vec<_> =
        names.iter().filter_map(|name| Some((*name, object.remove(*name)?))).collect();
    if lists.is_empty() {
        return Err(format!(
            "it has no rows. Give an array, or an object with `{}`",
            names.join("` or `")
        ));
    }
    Ok(lists)
}

fn record(kind: ArtifactKind, place: String, row: Json) -> Result<Record, String> {
    let Json::Object(members) = row else {
        return Err(format!("{place} must be an object with `id` and `reason`"));
    };
    let mut record = Record { place, ..Record::default() };
    let mut extras = Map::from_iter([("id".into(), "".into())]);
    let is_clearable = |name: &str| {
        kind.fields()
            .iter()
            .any(|field| key(field.name) == key(name) && may_be_cleared(kind, field))
    };
    for (name, member) in members {
        match member {
            Json::Array(_) | Json::Bool(_) if EXTRAS.contains(&&*name.to_lowercase()) => {
                extras.insert(name.to_lowercase(), member);
            }
            // Blank means "as it is" in a table, which has no way to leave a cell out.
            Json::String(text) if text.is_empty() && is_clearable(&name) => {
                record.cells.insert(key(&name), Value::text("none"));
            }
            Json::Object(inner) if key(&name) == "fieldwork" => {
                let work =
                    fieldwork(inner).map_err(|fault| format!("{}: {fault}", record.place))?;
                extras.insert("fieldwork".into(), work);
            }
            Json::Array(items) if is_clearable(&name) => {
                let listed = items.iter().map(entry).collect::<Vec<_>>();
                let separator = if key(&name) == "milestones" { "\n" } else { ", " };
                let text = Value::text(&listed.join(separator)).or(Value::text("none"));
                record.cells.insert(key(&name), text);
            }
            Json::Object(inner) => {
                let cells = inner.iter().map(|(part, it)| (key(&name) + &key(part), value(it)));
                record.cells.extend(cells);
            }
            member => {
                record.cells.insert(key(&name), value(&member));
            }
        }
    }
    record.extras = serde_json::from_value(extras.into()).map_err(|cause| {
        let rule = "a citation needs `document` and `quote`, and a note goes by its `revision`";
        format!("{}: {rule}: {cause}", record.place)
    })?;
    Ok(record)
}

/// An added control's id, or a milestone.
fn entry(item: &Json) -> String {
    let parts = if item.is_object() { vec![&item["due"], &item["title"]] } else { vec![item] };
    parts.into_iter().filter_map(value).map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
}

/// With its values as people write them.
fn fieldwork(mut members: Map<String, Json>) -> Result<Json, String> {
    members.retain(|_, member| value(member).is_some());
    for (name, member) in &mut members {
        let text = value(member).map(|it| it.to_string()).unwrap_or_default();
        let read = match &**name {
            "method" => choice(name, FieldworkMethod::VARIANTS, &text).map(Json::from),
            "date" => date(&text).map(|day| day.to_string().into()),
            "sample" | "exceptions" => {
                text.parse::<u32>().map(Json::from).map_err(|_| "is not a whole number".into())
            }
            _ => continue,
        };
        *member = read.map_err(|fix| format!("the fieldwork's {name} {fix}"))?;
    }
    let work = Json::Object(members);
    Fieldwork::deserialize(&work).map_err(|cause| format!("in its fieldwork, {cause}"))?;
    Ok(work)
}

fn value(json: &Json) -> Option<Value> {
    match json {
        Json::Null => None,
        Json::String(text) => Value::text(text),
        Json::Number(number) => number.as_f64().map(Value::Number),
        other => Some(Value::Text(other.to_string())),
    }
}
