//! A file's edits, one for each row however often the file lists it.

use std::collections::HashMap;

use attesta_domain::{revision::Edit, row::Key};

use super::{index::Target, record::Record};

#[derive(Default)]
pub(super) struct Gathered<'a> {
    pub rows: Vec<Edit>,
    /// Of each edit.
    pub places: Vec<String>,
    pub problems: Vec<String>,
    listings: HashMap<Key<'a>, Vec<Listing<'a>>>,
}

struct Listing<'a> {
    record: &'a Record,
    named: Key<'a>,
    edit: Option<Edit>,
}

impl<'a> Gathered<'a> {
    pub fn add(&mut self, record: &Record, edit: Result<Option<Edit>, String>) {
        match edit {
            Ok(edit) => {
                self.places.extend(edit.as_ref().map(|_| record.place.clone()));
                self.rows.extend(edit);
            }
            Err(problem) => self.problems.push(format!("{}: {problem}", record.place)),
        }
    }

    /// A row that stands on two sheets, or as both control and requirement, may be edited in either.
    pub fn change(
        &mut self,
        record: &'a Record,
        Target { key, named, .. }: Target<'a>,
        edit: Option<Edit>,
    ) {
        let listings = self.listings.entry(key.clone()).or_default();
        let is_twice = |it: &Listing| it.named == named && it.record.list() == record.list();
        if listings.iter().any(|it| it.edit == edit && (edit.is_some() || is_twice(it))) {
            return;
        }
        let rival = listings.iter().find(|it| is_twice(it) || it.edit.is_some() && edit.is_some());
        let outcome = match rival {
            Some(it) if is_twice(it) => Err(format!(
                "{} is also on {}, with other values. Keep one, and if a spreadsheet dropped a \
                 zero from the id, retype it as text",
                key.id, it.record.place
            )),
            Some(it) => Err(format!(
                "{} is also edited on {}. Make all its changes in one of the two",
                key.id, it.record.place
            )),
            None => {
                listings.push(Listing { record, named, edit: edit.clone() });
                Ok(edit)
            }
        };
        self.add(record, outcome);
    }
}
