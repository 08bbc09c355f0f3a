//! Finding the row that an edit means, whatever the letter case.

use std::collections::HashMap;

use super::Edit;
use crate::{
    artifact::{Artifact, ArtifactKind},
    row::{Key, Row, prefer},
};

pub(super) struct Finder<'a>(HashMap<String, Vec<&'a dyn Row>>);

impl<'a> Finder<'a> {
    pub fn new(draft: &'a Artifact, edits: &[Edit]) -> Self {
        let goes_by_name = draft.kind() == ArtifactKind::Documents;
        // A reviewer's decision names one row of thousands.
        let may_be_meant = |id: &str| match edits {
            [only] if only.id.is_ascii() && id.is_ascii() => {
                id.eq_ignore_ascii_case(only.id.trim())
            }
            _ => true,
        };
        let mut rows = HashMap::<_, Vec<_>>::new();
        for row in draft.rows() {
            let name = goes_by_name.then(|| row.name().into());
            for id in [row.key().id].into_iter().chain(name).filter(|id| may_be_meant(id)) {
                rows.entry(id.to_lowercase()).or_default().push(row);
            }
        }
        Self(rows)
    }

    pub fn find(&self, Edit { id, framework, .. }: &Edit) -> Result<&'a dyn Row, String> {
        let mut rows = self.0.get(&id.trim().to_lowercase()).cloned().unwrap_or_default();
        rows.retain(|row| match (framework, row.key().framework) {
            (Some(ours), Some(theirs)) => ours.trim().eq_ignore_ascii_case(&theirs),
            _ => true,
        });
        // A control wins over a requirement with its id, unless a framework is named.
        prefer(&mut rows, |row| row.key().framework.is_some() == framework.is_some());
        prefer(&mut rows, |row| row.key().id == *id || row.name() == *id);
        match rows[..] {
            [row] => match row.stands_for() {
                Some(control) => self.find(&Edit::of(Key::new(None, control))),
                None => Ok(row),
            },
            [] => Err(format!("{}: the draft has no such row", shown(id))),
            [first, ..] if first.key().framework.is_some() => {
                Err(format!("{id}: several frameworks have it, so name the framework"))
            }
            _ => Err(format!("{}: several rows go by that name, so give the id", shown(id))),
        }
    }
}

/// What was typed in place of an id may be a file's name or prose, which a refusal must not keep.
pub(super) fn shown(id: &str) -> &str {
    let is_file = id.rsplit_once('.').is_some_and(|(_, end)| {
        end.len() > 1 && end.chars().all(|letter| letter.is_ascii_lowercase())
    });
    if id.len() > 32 || is_file || id.trim().contains(' ') { "its id" } else { id }
}
