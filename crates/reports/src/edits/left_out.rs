//! What a file holds that is not read, so that nothing is dropped without a word.

use std::collections::BTreeSet;

use attesta_domain::{artifact::ArtifactKind, count};

use super::{
    compare::{knows, values},
    record::{REASONS, Record, field_keys, key, other_keys},
};
use crate::{
    editable::{REASON, REVIEW},
    text::{one_line, shortened},
    workbook,
};

/// The filled columns that are neither read nor the workbook's own.
pub(super) fn columns(kind: ArtifactKind, records: &[Record]) -> Option<String> {
    let known = [field_keys(kind), other_keys(kind)].concat();
    let ours: Vec<_> = workbook::headings(kind).into_iter().map(key).collect();
    let mut unread = BTreeSet::new();
    // What `show` printed has much besides the fields.
    for record in records.iter().filter(|record| !record.is_shown) {
        let is_ours = |name| record.fingerprint().is_some() && ours.contains(name);
        let filled = record.cells.iter().filter(|(_, value)| value.is_some()).map(|(name, _)| name);
        let names = filled.filter(|name| !known.contains(name) && !is_ours(name));
        unread.extend(names.map(|name| record.headings.get(name).unwrap_or(name)));
    }
    let names: Vec<_> =
        unread.iter().map(|it| format!("“{}”", shortened(&one_line(it), 40))).collect();
    let fields: Vec<_> = kind.fields().iter().map(|field| field.headings[0]).collect();
    (!names.is_empty()).then(|| {
        let (names, fields) = (names.join(", "), fields.join(", "));
        format!("Not read: {names}. Besides the id and the reason, the columns are {fields}.")
    })
}

/// Another artifact's sheet, if anything on it was edited.
pub(super) fn sheet(kind: ArtifactKind, sheet: &str, records: &[Record]) -> Option<String> {
    let is_edited = |record: &&Record| {
        let Some(exported) = record.fingerprint() else { return true };
        let Ok(values) = values(kind, record, true) else { return true };
        values.iter().any(|(field, value)| match knows(&exported, kind, field) {
            true => !exported.had(field.name, value),
            false => !value.is_empty(),
        }) || record.all(REASONS).any(|reason| !exported.had(REASON, &reason.to_string()))
            || record.first(&[REVIEW]).is_some()
    };
    let rows = records.iter().filter(is_edited).count();
    (rows > 0).then(|| {
        format!(
            "Not read: {} on the sheet {sheet}. Bring the file back once more for {kind}.",
            count(rows, "edited row")
        )
    })
}
