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

/// These change a decided finding and keep its statement.
const AMENDS: [&str; 2] = ["grade", "documented"];

/// What the person started from: the exported row if the file says, else the current one.
struct Baseline<'a> {
    row: Option<&'a dyn Row>,
    exported: Option<Fingerprint>,
    /// The file is what `show` printed, which gives an item as it was approved.
    is_shown: bool,
}

impl Baseline<'_> {
    fn had(&self, kind: ArtifactKind, field: &Field, value: &str) -> bool {
        match (self.exported.as_ref().filter(|it| knows(it, kind, field)), self.row) {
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
    Target { key: row_key, row, .. }: &Target,
    record: &Record,
) -> Result<Option<Edit>, String> {
    let (id, seen) = (&row_key.id, record.first(&[SEEN]).map(Value::to_string));
    let baseline =
        Baseline { row: *row, exported: record.fingerprint(), is_shown: record.is_shown };
    let is_whole = baseline.is_shown || baseline.exported.is_some();
    let values = values(kind, record, is_whole).map_err(|problem| format!("{id}: {problem}"))?;
    let (changed, kept): (Vec<_>, Vec<_>) =
        values.into_iter().partition(|(field, value)| !baseline.had(kind, field, value));
    let is_new =
        |reason: &String| record.extras.fieldwork.is_some() || !baseline.had_reason(reason);
    let reason = record.all(REASONS).map(Value::to_string).find(is_new);
    let mut edit = Edit { seen, ..record.extras.clone() };
    review(kind, record, &mut edit).map_err(|problem| format!("{id}: {problem}"))?;
    let quoted = row.and_then(Row::citations).unwrap_or_default();
    // A quote that was only copied with its row is no choice of the person's, unlike one typed anew.
    edit.citations.retain(|new| {
        let same = quoted.iter().filter(|it| it.document == new.document && it.quote == new.quote);
        let mut same = same.filter(|it| (it.stance, &it.points) == (new.stance, &new.points));
        !same.any(|it| record.is_shown || it.document_id == new.document_id)
    });
    let takes_back =
        edit.withdraw || !edit.drop_citations.is_empty() || !edit.drop_notes.is_empty();
    if reason.is_none() && !edit.confirm && !edit.accept {
        let is_decided = row.is_some_and(|row| row.decision().is_some());
        let needs_reason =
            |field: &&Field| !(field.is_apart || is_decided && AMENDS.contains(&field.name));
        let fields = changed.iter().map(|(field, _)| *field).filter(needs_reason);
        let mut names: Vec<_> = fields.map(|it| record.heading(it.headings, it.name)).collect();
        names.extend((edit.withdraw || !edit.drop_notes.is_empty()).then_some("what was decided"));
        names.extend(edit.adopt.then_some("its conclusion"));
        names.extend(edit.fieldwork.is_some().then_some("its fieldwork"));
        if !names.is_empty() {
            let (names, heading) = (names.join(" and "), reason_heading(kind, record));
            return Err(format!(
                "{id} changes {names} but gives no new reason. Say why under `{heading}`"
            ));
        }
        let quotes = [&edit.citations, &edit.keep_citations, &edit.drop_citations];
        if changed.is_empty() && quotes.iter().all(|it| it.is_empty()) && !edit.add {
            return Ok(None);
        }
    }
    // A new reason beside an unchanged judgement confirms it, unless it explains something else.
    let changes_a_side =
        changed.iter().any(|(field, _)| ["design", "operation"].contains(&field.name));
    let explains = edit.confirm
        || takes_back
        || edit.adopt
        || edit.accept
        || edit.fieldwork.is_some()
        || changes_a_side;
    let restates = kind.is_judged() && reason.is_some() && !explains;
    // Restating that nobody has judged the row would make a mere note of the whole edit.
    let is_headline = |(field, value): &(&Field, String)| {
        *field == &kind.fields()[0] && (changed.is_empty() || value != "requires_validation")
    };
    let headline = kept.into_iter().find(|it| restates && is_headline(it));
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

/// Every filled cell. A file that `is_whole` had every value, so one that is gone was cleared.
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
            let stray = record.headings.get(stray).unwrap_or(stray);
            return Err(format!("the column `{stray}` is not known. {}", expected_columns(kind)));
        }
    }
    let exported = record.fingerprint();
    let value = |field: &'static Field| {
        let (clears, cell) = (may_be_cleared(kind, field), record.first(field.headings));
        let is_none =
            |value: &Value| matches!(&*key(&value.to_string()), "" | "none" | "undated" | "na");
        // A text that was left alone is as it should be, however it would read if it were typed.
        let is_untouched = |value: &Value| {
            field.shape == Shape::Text
                && exported.as_ref().is_some_and(|it| it.had(field.name, &value.to_string()))
        };
        match cell {
            Some(value) if is_untouched(value) => Some(Ok((field, value.to_string()))),
            Some(value) if clears && is_none(value) => Some(Ok((field, String::new()))),
            Some(value) => {
                let heading = record.heading(field.headings, field.name);
                Some(canonical(field, heading, value).map(|value| (field, value)))
            }
            None => (clears && is_whole && record.has_column(field.headings))
                .then(|| Ok((field, String::new()))),
        }
    };
    // A workbook from 0.2.0 shows these for reading, and in another form.
    let is_read = |field: &&Field| {
        !["title", "weakness", "milestones"].contains(&field.name)
            || exported.as_ref().is_none_or(|it| knows(it, kind, field))
    };
    fields.iter().filter(is_read).filter_map(value).collect()
}

pub(super) fn may_be_cleared(kind: ArtifactKind, field: &Field) -> bool {
    field.may_be_empty && field.beside.is_none() && *field != kind.fields()[0]
}

pub(super) fn knows(fingerprint: &Fingerprint, kind: ArtifactKind, field: &Field) -> bool {
    kind.fields().iter().take(fingerprint.fields()).any(|it| it == field)
}

pub(super) fn reason_heading(kind: ArtifactKind, record: &Record) -> &str {
    record.heading(REASONS, if kind == ArtifactKind::Soa { "justification" } else { "reason" })
}

fn review(kind: ArtifactKind, record: &Record, edit: &mut Edit) -> Result<(), String> {
    // Beside a status in a person's own table, "accept" is their word on that status.
    let may_accept = kind == ArtifactKind::Gaps
        && (record.fingerprint().is_some() || record.first(kind.fields()[0].headings).is_none());
    match record.first(&[REVIEW]).map(|word| key(&word.to_string())).as_deref() {
        Some("confirm") => (edit.confirm, edit.withdraw) = (true, false),
        Some("withdraw") => (edit.confirm, edit.withdraw) = (false, true),
        Some("adopt") => edit.adopt = true,
        Some("accept") if may_accept => edit.accept = true,
        // In a person's own table, a column of that name may mean anything.
        Some(_) if record.fingerprint().is_some() => {
            return Err(format!(
                "under `{REVIEW}`, write confirm, withdraw, accept or adopt, or nothing"
            ));
        }
        _ => {}
    }
    Ok(())
}

fn same(left: &str, right: &str) -> bool {
    one_line(left) == one_line(right)
}
