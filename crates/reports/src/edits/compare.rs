//! Tells a person's edit from what they left alone, and from what changed meanwhile.

use attesta_domain::artifact::{ArtifactKind, Citation};

use super::{
    Change,
    index::Target,
    record::{REASONS, Record, Value, expected_columns, other_keys},
    values::canonical,
};
use crate::{
    editable::{Editable, FINGERPRINT, Field, Fingerprint, REASON},
    text::one_line,
};

/// One row that a person changed or confirmed.
#[derive(Clone, PartialEq)]
pub(super) struct Edit {
    pub id: String,
    pub framework: Option<String>,
    pub reason: String,
    /// Every filled cell, changed or not, since some statuses need their neighbours.
    pub values: Vec<(Field, String)>,
    pub changed: Vec<Field>,
    pub citations: Vec<Citation>,
    pub preview: Vec<Change>,
}

/// What the person started from: the exported row if the file says, else the current one.
struct Baseline<'a> {
    row: &'a Editable<'a>,
    exported: Option<Fingerprint<'a>>,
}

impl Baseline<'_> {
    fn had(&self, field: Field, value: &str) -> bool {
        match &self.exported {
            Some(fingerprint) => fingerprint.had(field, value),
            None => same(self.row.value(field), value),
        }
    }

    fn had_reason(&self, reason: &str) -> bool {
        match &self.exported {
            Some(fingerprint) => fingerprint.had(REASON, reason),
            None => self.row.reasons.iter().any(|known| same(known, reason)),
        }
    }
}

pub(super) fn compare(
    kind: ArtifactKind,
    target: &Target,
    record: &Record,
) -> Result<Option<Edit>, String> {
    let (id, unknown) = (&target.id, Editable::default());
    let row = target.row.unwrap_or(&unknown);
    let fingerprint = record.first(&[FINGERPRINT]).map(Value::to_string);
    let baseline = Baseline { row, exported: fingerprint.as_deref().map(Fingerprint) };
    let values = values(kind, record).map_err(|problem| format!("{id}: {problem}"))?;
    let changed: Vec<_> =
        values.iter().filter(|(field, it)| !baseline.had(*field, it)).map(|it| it.0).collect();
    let reason = record.all(REASONS).map(Value::to_string).find(|it| !baseline.had_reason(it));
    let citations: Vec<_> = (record.citations.iter())
        .filter(|new| {
            !row.citations.iter().any(|it| it.document == new.document && it.quote == new.quote)
        })
        .cloned()
        .collect();
    let Some(reason) = reason else {
        let cited = (!citations.is_empty()).then(|| "citations".into());
        let changed: Vec<_> = changed.iter().map(Field::to_string).chain(cited).collect();
        return match changed.is_empty() {
            true => Ok(None),
            false => Err(format!(
                "{id} changes {} but gives no new reason. Say why under `{}`",
                changed.join(" and "),
                if kind == ArtifactKind::Soa { "justification" } else { "reason" },
            )),
        };
    };
    if target.row.is_some() && baseline.exported.as_ref().is_some_and(|it| !it.is_of(row)) {
        let current = Baseline { row, exported: None };
        let mut edited = values.iter().filter(|(field, _)| changed.contains(field));
        if current.had_reason(&reason) && edited.all(|(field, it)| current.had(*field, it)) {
            return Ok(None);
        }
        return Err(format!(
            "{id} has changed since this file was exported. Delete the row here, or export again \
             and repeat the edit"
        ));
    }
    if kind == ArtifactKind::Report && values.is_empty() {
        return Err(format!("{id} has no text. Give the section's whole text under `text`"));
    }
    let (id, framework) = (id.clone(), target.framework.clone());
    let mut edit = Edit { id, framework, reason, values, changed, citations, preview: Vec::new() };
    edit.require_statuses(row)?;
    edit.preview = edit.changes_to(row);
    Ok(Some(edit))
}

fn values(kind: ArtifactKind, record: &Record) -> Result<Vec<(Field, String)>, String> {
    let fields = Field::of(kind);
    // With a misspelt heading, every decision would quietly become a mere note.
    if !fields.iter().any(|field| record.has_column(field.headings())) {
        let known = other_keys(kind);
        if let Some(stray) = record.cells.keys().filter(|it| !known.contains(it)).min() {
            return Err(format!("the column `{stray}` is not known. {}", expected_columns(kind)));
        }
    }
    (fields.iter())
        .filter_map(|&field| Some((field, record.first(field.headings())?)))
        .map(|(field, value)| Ok((field, canonical(field, value)?)))
        .collect()
}

/// A field that is kept only beside one status, that status's field, and the status.
const COMPANIONS: [(Field, Field, &str); 3] = [
    (Field::Provider, Field::Status, "inherited"),
    (Field::Expires, Field::Progress, "risk_accepted"),
    (Field::Evidence, Field::Progress, "closed"),
];

impl Edit {
    fn require_statuses(&self, row: &Editable) -> Result<(), String> {
        for (field, status, needed) in COMPANIONS {
            let given = self.values.iter().find(|it| it.0 == status);
            if self.changed.contains(&field)
                && given.map_or(row.value(status), |it| &it.1) != needed
            {
                return Err(format!(
                    "{}: {field} is kept only with the status {needed}. Set that status, or clear the cell",
                    self.id
                ));
            }
        }
        Ok(())
    }

    fn changes_to(&self, row: &Editable) -> Vec<Change> {
        let change = |field: &str, from: &str, to: &str| Change {
            id: self.id.clone(),
            field: field.into(),
            from: from.into(),
            to: to.into(),
        };
        let values = (self.values.iter().filter(|(field, _)| self.changed.contains(field)))
            .map(|(field, to)| change(&field.to_string(), row.value(*field), to));
        let citations = self.citations.iter().map(|it| change("citation", "", &it.quote));
        values.chain(citations).chain([change("reason", row.shown_reason, &self.reason)]).collect()
    }
}

fn same(left: &str, right: &str) -> bool {
    one_line(left) == one_line(right)
}
