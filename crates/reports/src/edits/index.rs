//! Which row of the draft a person means, after a spreadsheet has had its way with the id.

use std::collections::HashMap;

use attesta_domain::artifact::ArtifactKind;

use super::record::{Record, Value, id_headings, key};
use crate::editable::{Editable, FRAMEWORK};

pub(super) struct Index<'a> {
    by_name: HashMap<String, Vec<&'a Editable<'a>>>,
    by_number: HashMap<u64, Vec<&'a Editable<'a>>>,
}

pub(super) struct Target<'a> {
    pub id: String,
    pub framework: Option<String>,
    /// Nothing, when the draft has no such row.
    pub row: Option<&'a Editable<'a>>,
}

impl<'a> Index<'a> {
    pub fn new(rows: &'a [Editable<'a>]) -> Self {
        let mut index = Self { by_name: HashMap::new(), by_number: HashMap::new() };
        for row in rows {
            for name in [&*row.id].into_iter().chain(row.alias) {
                index.by_name.entry(folded(name)).or_default().push(row);
            }
            if let Some(number) = as_number(&row.id) {
                index.by_number.entry(number).or_default().push(row);
            }
        }
        index
    }

    pub fn find(&self, kind: ArtifactKind, record: &Record) -> Result<Target<'a>, String> {
        let value =
            record.first(id_headings(kind)).ok_or("it has no id. Fill it in, or delete the row")?;
        if let Value::Date(date) = value {
            return Err(format!("the spreadsheet turned its id into the date {date}. {RETYPE}"));
        }
        let id = value.to_string();
        let framework = record.first(&[FRAMEWORK]).map(Value::to_string);
        let within = |rows: Option<&Vec<&'a Editable<'a>>>| -> Vec<_> {
            let fits = |row: &&Editable| match (row.framework, &framework) {
                (Some(ours), Some(theirs)) => key(ours) == key(theirs),
                _ => true,
            };
            rows.into_iter().flatten().copied().filter(fits).collect()
        };
        let mut rows = within(self.by_name.get(&folded(&id)));
        if let Some(number) = as_number(&id)
            && (rows.is_empty() || matches!(value, Value::Number(_)))
        {
            rows = within(self.by_number.get(&number));
        } else if rows.iter().any(|row| row.id == id || row.alias == Some(&id)) {
            rows.retain(|row| row.id == id || row.alias == Some(&id));
        }
        // A control wins over a requirement with its id, unless a framework is named.
        if rows.iter().any(|row| row.framework.is_some() == framework.is_some()) {
            rows.retain(|row| row.framework.is_some() == framework.is_some());
        }
        match rows[..] {
            [] => Ok(Target { id, framework, row: None }),
            [row] => Ok(Target {
                id: row.id.clone(),
                framework: row.framework.map(Into::into),
                row: Some(row),
            }),
            [one, other, ..] if one.id == other.id => Err(format!(
                "{id} is in both {} and {}. Add a column `framework` that says which",
                one.framework.unwrap_or_default(),
                other.framework.unwrap_or_default(),
            )),
            [one, other, ..] => {
                Err(format!("the id {id} may be {} or {}. {RETYPE}", one.id, other.id))
            }
        }
    }
}

const RETYPE: &str = "Format the cell as text, or quote it in JSON, and type the id again";

fn folded(id: &str) -> String {
    id.to_lowercase().replace(['\u{2010}', '\u{2011}', '\u{2013}'], "-")
}

/// The bits of the number that a spreadsheet would make of an id.
fn as_number(id: &str) -> Option<u64> {
    let numeric = id.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | ','));
    id.replace(',', ".").parse().ok().filter(|_| numeric).map(f64::to_bits)
}
