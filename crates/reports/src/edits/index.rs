//! Which row of the draft a person means, after a spreadsheet has had its way with the id.

use std::collections::HashMap;

use attesta_domain::{
    artifact::ArtifactKind,
    row::{Key, Row, prefer},
};

use super::record::{Record, Value, id_headings, key};
use crate::editable::FRAMEWORK;

type Rows<'a> = Vec<&'a dyn Row>;

pub(super) struct Index<'a> {
    by_name: HashMap<String, Rows<'a>>,
    by_number: HashMap<u64, Rows<'a>>,
}

pub(super) struct Target<'a> {
    pub key: Key<'a>,
    /// Nothing, when the draft has no such row.
    pub row: Option<&'a dyn Row>,
    /// As the file names it, which may be as the requirement that the control is.
    pub named: Key<'a>,
}

impl<'a> Target<'a> {
    pub fn unknown(key: Key<'a>) -> Self {
        Self { named: key.clone(), key, row: None }
    }
}

impl<'a> Index<'a> {
    pub fn new(rows: Rows<'a>) -> Self {
        let mut index = Self { by_name: HashMap::new(), by_number: HashMap::new() };
        for row in rows {
            let (id, name) = (row.key().id, row.name());
            for name in [&*id].into_iter().chain(Some(&*name).filter(|name| *name != id)) {
                index.by_name.entry(folded(name)).or_default().push(row);
            }
            if let Some(number) = as_number(&id) {
                index.by_number.entry(number).or_default().push(row);
            }
        }
        index
    }

    fn control_of(&self, row: &dyn Row) -> Option<&'a dyn Row> {
        let key = Key::new(None, row.stands_for()?);
        self.by_name.get(&folded(&key.id))?.iter().copied().find(|it| it.key() == key)
    }

    pub fn find(&self, kind: ArtifactKind, record: &Record) -> Result<Target<'a>, String> {
        let value =
            record.first(id_headings(kind)).ok_or("it has no id. Fill it in, or delete the row")?;
        if let Value::Date(date) = value {
            return Err(format!("the spreadsheet turned its id into the date {date}. {RETYPE}"));
        }
        let id = value.to_string();
        let framework = record.first(&[FRAMEWORK]).map(Value::to_string);
        let within = |rows: Option<&Rows<'a>>| -> Rows<'a> {
            let fits = |row: &&dyn Row| match (row.key().framework, &framework) {
                (Some(ours), Some(theirs)) => key(&ours) == key(theirs),
                _ => true,
            };
            rows.into_iter().flatten().copied().filter(fits).collect()
        };
        let mut rows = within(self.by_name.get(&folded(&id)));
        match as_number(&id).filter(|_| rows.is_empty() || matches!(value, Value::Number(_))) {
            Some(number) => rows = within(self.by_number.get(&number)),
            None => prefer(&mut rows, |row| row.key().id == id || row.name() == id),
        }
        // A control wins over a requirement with its id, unless a framework is named.
        prefer(&mut rows, |row| row.key().framework.is_some() == framework.is_some());
        match &rows.iter().map(|row| row.key()).collect::<Vec<_>>()[..] {
            [] => Ok(Target::unknown(Key::new(framework.as_deref(), &id).into_owned())),
            [named] => {
                let row = self.control_of(rows[0]).unwrap_or(rows[0]);
                Ok(Target { key: row.key(), row: Some(row), named: named.clone() })
            }
            [one, other, ..] if one.id == other.id => Err(format!(
                "{id} is in both {} and {}. Add a column `framework` that says which",
                one.framework.as_deref().unwrap_or_default(),
                other.framework.as_deref().unwrap_or_default(),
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
