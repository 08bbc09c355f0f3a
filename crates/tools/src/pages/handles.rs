//! Short names for the citations in answers, so that a model need not copy a quote to cite it.
//!
//! A handle stands only for what is on the record as given to this caller. So a mistyped or guessed
//! one names nothing, and an erasure takes it along.

use std::collections::{HashMap, HashSet};

use attesta_domain::{DocumentId, Hash, Source, artifact::Citation};
use serde_json::{Map, Value, json};

use crate::{Host, input::fields, refusal::Refusal};

const FIELD: &str = "handle";
const DIGITS: usize = 8;
/// Each grows into a whole citation before the input is measured.
const MOST_IN_A_CALL: usize = 20_000;
/// A citation's other fields may say how it bears on the row that it was given for.
const PASSAGE: [&str; 5] = ["document_id", "document", "location", "place", "quote"];

/// A citation, and the id of the row that it was given for.
type Given = (Value, Option<String>);

/// Gives a handle to every object that has a document's id and a quote. `row` holds `value`.
pub(crate) fn mark(value: &mut Value, row: Option<&str>) {
    if let Some(document) = value["document_id"].as_str().filter(|_| value["quote"].is_string()) {
        let hash = Hash::of_json(&(row, &*value)).short();
        value[FIELD] = format!("{document}-{}", &hash[..DIGITS]).into();
    }
    let own = value["id"].as_str().map(str::to_owned);
    let row = row.or(own.as_deref());
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| mark(item, row)),
        Value::Object(fields) => fields.values_mut().for_each(|field| mark(field, row)),
        _ => {}
    }
}

/// Puts its citation in place of each handle. What stands beside a handle is kept, such as a
/// shorter `quote`. Quotes meet the guardrails afterwards, like any others.
pub(crate) async fn expand(host: &dyn Host, input: &mut Value) -> Result<(), Refusal> {
    let mut uses = Vec::new();
    gather(input, "", None, &mut uses);
    if uses.len() > MOST_IN_A_CALL {
        return Err(Refusal::invalid(format!("A call has at most {MOST_IN_A_CALL} handles")));
    }
    let is_whole =
        |given: &Map<_, _>| given.contains_key("document") && given.contains_key("quote");
    let wanted = uses.iter().filter(|it| !is_whole(it.given)).map(|it| it.handle.as_str());
    let known = look_up(host, wanted.collect()).await?;
    let mut unknown = Vec::new();
    for Use { row, handle, given } in uses {
        match known.get(&handle) {
            Some((citation, own_row)) => {
                let holds = |name: &str| *own_row == row || PASSAGE.contains(&name);
                for (name, value) in fields(citation).filter(|(name, _)| holds(name)) {
                    given.entry(name).or_insert_with(|| value.clone());
                }
            }
            None if is_whole(given) => {}
            None => unknown.push(row.map_or(handle.clone(), |row| format!("{handle} of {row}"))),
        }
    }
    let rule = "A handle must be one that an answer gave for a citation";
    unknown.is_empty().then_some(()).ok_or_else(|| Refusal::violation(rule).about_all(&unknown))
}

struct Use<'a> {
    row: Option<String>,
    handle: String,
    given: &'a mut Map<String, Value>,
}

fn gather<'a>(value: &'a mut Value, field: &str, row: Option<&str>, uses: &mut Vec<Use<'a>>) {
    if value.is_string() && matches!(field, "citations" | "citation" | "candidates") {
        *value = json!({ FIELD: value.take() });
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| gather(item, field, row, uses)),
        Value::Object(given) => {
            if let Some(handle) = given.get(FIELD).and_then(Value::as_str).map(str::to_owned) {
                given.remove(FIELD);
                return uses.push(Use { row: row.map(Into::into), handle, given });
            }
            let own = given.get("id").and_then(Value::as_str).map(str::to_owned);
            for (name, inner) in given {
                gather(inner, name, row.or(own.as_deref()), uses);
            }
        }
        _ => {}
    }
}

async fn look_up(
    host: &dyn Host,
    mut wanted: HashSet<&str>,
) -> Result<HashMap<String, Given>, Refusal> {
    let mut known = HashMap::new();
    let calls = if wanted.is_empty() { Vec::new() } else { host.earlier_calls().await? };
    let document = |handle: &str| handle.split_once('-')?.0.parse::<DocumentId>().ok();
    for earlier in calls.iter().rev() {
        let mut documents = wanted.iter().filter_map(|handle| document(handle));
        let may_hold = |id| {
            let mut sources = earlier.call.sources.iter();
            sources.any(|it| *it == Source::Document(id) || matches!(it, Source::Artifact(_)))
        };
        if documents.any(may_hold)
            && let Some(exchanged) = host.exchanged(earlier).await?
        {
            collect(&exchanged.output, None, &mut wanted, &mut known);
        }
    }
    Ok(known)
}

fn collect(
    output: &Value,
    row: Option<&str>,
    wanted: &mut HashSet<&str>,
    known: &mut HashMap<String, Given>,
) {
    if let Some(handle) = output[FIELD].as_str().filter(|handle| wanted.remove(*handle)) {
        // A candidate has more fields than a citation, and a filter may have taken its file's name.
        let mut candidate = output.clone();
        candidate["document"] = output["document"].as_str().unwrap_or_default().into();
        let citation = serde_json::from_value::<Citation>(candidate).ok();
        known.extend(citation.map(|it| (handle.to_owned(), (json!(it), row.map(Into::into)))));
    }
    let inner = output.as_array().into_iter().flatten().chain(fields(output).map(|it| it.1));
    inner.for_each(|value| collect(value, row.or(output["id"].as_str()), wanted, known));
}
