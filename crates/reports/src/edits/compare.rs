//! Tells a person's edit from what they left alone. Whether it may be made is for the command.

use attesta_domain::{
    artifact::ArtifactKind,
    revision::Edit,
    row::{Field, Row, Shape},
};

use super::{
    index::Target,
    record::{REASONS, Record, SEEN, Value, expected_columns, key, other_keys},
    values::canonical,
};
use crate::{
    editable::{Fingerprint, REASON, REVIEW},
    text::one_line,
};

/// What the person started from: the exported row if the file says, else the current one.
struct Baseline<'a> {
    row: Option<&'a dyn Row>,
    exported: Option<Fingerprint>,
    /// The file is what `show` printed, which gives an item as it was approved.
    is_shown: bool,
}

impl Baseline<'_> {
    fn had(&self, field: &Field, value: &str) -> bool {
        match (&self.exported, self.row) {
            (Some(fingerprint), _) => fingerprint.had(field.name, value),
            (None, Some(row)) if self.is_shown => same(&row.approved_value(field.name), value),
            (None, Some(row)) => same(&row.value(field.name), value),
            (None, None) => false,
        }
    }

    fn had_reason(&self, reason: &str) -> bool {
        match (&self.exported, self.row) {
            (Some(fingerprint), _) => fingerprint.had(REASON, reason),
            (None, Some(row)) => {
                let said = row.decision().into_iter().chain(row.last_word());
                said.into_iter().any(|it| same(&it.reason, reason))
                    || row.facts().iter().any(|(_, fact)| same(fact, reason))
            }
            (None, None) => false,
        }
    }
}

/// Nothing, when the person left the row alone.
pub(super) fn compare(
    kind: ArtifactKind,
    Target { key: row_key, row }: &Target,
    record: &Record,
) -> Result<Option<Edit>, String> {
    let (id, seen) = (&row_key.id, record.first(&[SEEN]).map(Value::to_string));
    let baseline =
        Baseline { row: *row, exported: record.fingerprint(), is_shown: record.is_shown };
    let is_whole = baseline.is_shown || baseline.exported.is_some();
    let values = values(kind, record, is_whole).map_err(|problem| format!("{id}: {problem}"))?;
    let (changed, kept): (Vec<_>, Vec<_>) =
        values.into_iter().partition(|(field, value)| !baseline.had(field, value));
    let reason = record.all(REASONS).map(Value::to_string).find(|it| !baseline.had_reason(it));
    let mut edit = Edit { seen, ..record.extras.clone() };
    (edit.confirm, edit.withdraw) = review(record).map_err(|problem| format!("{id}: {problem}"))?;
    let quoted = row.and_then(Row::citations).unwrap_or_default();
    edit.citations.retain(|new| {
        !quoted.iter().any(|it| it.document == new.document && it.quote == new.quote)
    });
    let takes_back =
        edit.withdraw || !edit.drop_citations.is_empty() || !edit.drop_notes.is_empty();
    if reason.is_none() && !edit.confirm {
        let names = changed.iter().map(|(field, _)| field.name);
        let names: Vec<_> = names.chain(takes_back.then_some("what was decided")).collect();
        if !names.is_empty() {
            return Err(format!(
                "{id} changes {} but gives no new reason. Say why under `{}`",
                names.join(" and "),
                if kind == ArtifactKind::Soa { "justification" } else { "reason" },
            ));
        }
        if edit.citations.is_empty() {
            return Ok(None);
        }
    }
    // A new reason beside an unchanged judgement confirms it.
    let restates = kind.is_judged() && reason.is_some() && !edit.confirm && !takes_back;
    let headline = kept.into_iter().filter(|(field, _)| restates && *field == &kind.fields()[0]);
    let Edit { id, framework, .. } = Edit::of(row_key.clone());
    let exported = baseline.exported.zip(*row).map(|(fingerprint, row)| fingerprint.seen(row));
    let edit = Edit {
        id,
        framework,
        reason: reason.unwrap_or_default(),
        seen: exported.or(edit.seen),
        ..edit
    };
    let given = changed.into_iter().chain(headline);
    Ok(Some(given.fold(edit, |edit, (field, value)| edit.with(field.name, Some(value)))))
}

/// Every filled cell. A file that `is_whole` had every value, so a date that is gone was cleared.
pub(super) fn values(
    kind: ArtifactKind,
    record: &Record,
    is_whole: bool,
) -> Result<Vec<(&'static Field, String)>, String> {
    let fields = kind.fields();
    // With a misspelt heading, every decision would quietly become a mere note.
    if !fields.iter().any(|field| record.has_column(field.headings)) {
        let known = other_keys(kind);
        if let Some(stray) = record.cells.keys().filter(|it| !known.contains(it)).min() {
            return Err(format!("the column `{stray}` is not known. {}", expected_columns(kind)));
        }
    }
    let value = |field: &'static Field| {
        let may_be_cleared =
            field.shape == Shape::Date && field.beside.is_none() && field.may_be_empty;
        let is_none = |value: &Value| matches!(&*key(&value.to_string()), "" | "none" | "undated");
        match record.first(field.headings) {
            Some(value) if may_be_cleared && is_none(value) => Some(Ok((field, String::new()))),
            Some(value) => Some(canonical(field, value).map(|value| (field, value))),
            None => (may_be_cleared && is_whole && record.has_column(field.headings))
                .then(|| Ok((field, String::new()))),
        }
    };
    fields.iter().filter_map(value).collect()
}

/// Whether the row confirms its earlier decision, and whether it takes its decision back.
fn review(record: &Record) -> Result<(bool, bool), &'static str> {
    match record.first(&[REVIEW]).map(|word| key(&word.to_string())).as_deref() {
        None => Ok((record.extras.confirm, record.extras.withdraw)),
        Some("confirm") => Ok((true, false)),
        Some("withdraw") => Ok((false, true)),
        // In a person's own table, a column of that name may mean anything.
        Some(_) if record.fingerprint().is_none() => Ok((false, false)),
        Some(_) => Err("under `review`, write confirm or withdraw, or nothing"),
    }
}

fn same(left: &str, right: &str) -> bool {
    one_line(left) == one_line(right)
}
