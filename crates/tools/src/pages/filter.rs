//! Leaves out of an answer the rows and the fields that the caller has no use for.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{input::typed, refusal::Refusal};

/// The fields by which an object in a list is known.
const NAMES: [&str; 5] = ["id", "domain", "document_id", "document", "name"];

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Filter {
    /// Keeps only the rows with one of these ids, domains or documents.
    only_ids: Vec<String>,
    /// Leaves out the fields with these names, at any depth.
    omit_fields: HashSet<String>,
}

impl Filter {
    /// Takes its own fields out of an action's input.
    pub(crate) fn take_from(input: &mut Value) -> Result<Self, Refusal> {
        let Some(fields) = input.as_object_mut() else { return Ok(Self::default()) };
        let own = ["only_ids", "omit_fields"].into_iter().filter_map(|it| fields.remove_entry(it));
        typed(&own.filter(|(_, it)| !it.is_null()).collect::<Map<_, _>>().into(), "")
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.only_ids.is_empty() && self.omit_fields.is_empty()
    }

    pub(crate) fn apply(&self, output: &mut Value) {
        let (wanted, mut found) = (self.only_ids.iter().map(|it| &**it).collect(), HashSet::new());
        if !self.only_ids.is_empty() {
            keep_rows(output, &wanted, &mut found);
        }
        self.omit(output);
        // Lest a mistyped id pass for "nothing found".
        let unmatched: Vec<_> = self.only_ids.iter().filter(|id| !found.contains(&***id)).collect();
        if let Some(fields) = output.as_object_mut().filter(|_| !unmatched.is_empty()) {
            fields.insert("unmatched_ids".into(), unmatched.into_iter().cloned().collect());
        }
    }

    fn omit(&self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.omit(item)),
            Value::Object(fields) => {
                fields.retain(|name, _| !self.omit_fields.contains(name));
                fields.values_mut().for_each(|field| self.omit(field));
            }
            _ => {}
        }
    }
}

/// A row that is wanted stays whole, and one that holds wanted rows stays with only those. Says
/// whether `value` holds any.
fn keep_rows<'a>(
    value: &mut Value,
    wanted: &HashSet<&'a str>,
    found: &mut HashSet<&'a str>,
) -> bool {
    let mut holds = false;
    match value {
        Value::Array(items) => items.retain_mut(|item| {
            let names = NAMES.iter().filter_map(|name| wanted.get(item.get(name)?.as_str()?));
            let names: Vec<_> = names.copied().collect();
            let is_kept = !names.is_empty() || keep_rows(item, wanted, found);
            found.extend(names);
            holds |= is_kept;
            is_kept || !item.is_object()
        }),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| holds |= keep_rows(field, wanted, found));
        }
        _ => {}
    }
    holds
}
