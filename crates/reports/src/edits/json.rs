//! Rows as JSON: an array, an object with `rows`, or what `show --json` printed.

use attesta_domain::artifact::{ArtifactKind, Draft};
use serde_json::{Map, Value as Json};

use super::{
    MAX_ROWS,
    record::{Record, Value, key},
    too_many_rows,
};

const EXTRAS: [&str; 5] = ["citations", "drop_citations", "drop_notes", "confirm", "withdraw"];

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
            records.push(Record { is_shown, ..record(place, row)? });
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
    if object.contains_key("id") && object.contains_key("reason") {
        return Ok(vec![("row", Json::Array(vec![Json::Object(object)]))]);
    }
    let names: &[_] = match kind {
        ArtifactKind::Documents => &["rows", "documents"],
        ArtifactKind::Soa => &["rows", "requirements"],
        ArtifactKind::Gaps => &["rows", "controls", "requirements"],
        ArtifactKind::Poam => &["rows", "items"],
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

fn record(place: String, row: Json) -> Result<Record, String> {
    let Json::Object(members) = row else {
        return Err(format!("{place} must be an object with `id` and `reason`"));
    };
    let mut record = Record { place, ..Record::default() };
    let mut extras = Map::from_iter([("id".into(), "".into())]);
    for (name, member) in members {
        match member {
            Json::Array(_) | Json::Bool(_) if EXTRAS.contains(&&*name.to_lowercase()) => {
                extras.insert(name.to_lowercase(), member);
            }
            // Blank means "as it is" in a table, which has no way to leave a cell out.
            Json::String(text) if text.is_empty() && key(&name) == "date" => {
                record.cells.insert(key(&name), Value::text("none"));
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

fn value(json: &Json) -> Option<Value> {
    match json {
        Json::Null => None,
        Json::String(text) => Value::text(text),
        Json::Number(number) => number.as_f64().map(Value::Number),
        other => Some(Value::Text(other.to_string())),
    }
}
