//! A row of the plan that has no id is a new item.

use attesta_domain::{
    artifact::{ArtifactKind, Draft},
    revision::Edit,
};

use super::{
    compare::{reason_heading, values},
    record::{REASONS, Record, Value, id_headings, key},
};

pub(super) fn is_new_item(kind: ArtifactKind, record: &Record) -> bool {
    kind == ArtifactKind::Poam && (record.extras.add || record.first(id_headings(kind)).is_none())
}

/// Nothing, when the plan has it already, so that a file can be brought back twice.
pub(super) fn new_item(current: &Draft, record: &Record) -> Result<Option<Edit>, String> {
    let kind = ArtifactKind::Poam;
    let mut values = values(kind, record, false)?;
    values.retain(|(_, value)| !value.is_empty());
    let Some((_, title)) = values.iter().find(|(field, _)| field.name == "title") else {
        return Err("it has no id. Fill it in, or give a new item a title, an action, an owner and a due date".into());
    };
    if let Some(row) = current.body.rows().into_iter().find(|row| key(row.title()) == key(title)) {
        return match values.iter().all(|(field, value)| key(&row.value(field.name)) == key(value)) {
            true => Ok(None),
            false => Err(format!(
                "{} has that title. Give that id to change it, or another title to add an item",
                row.key()
            )),
        };
    }
    let reason = record.first(REASONS).map(Value::to_string).ok_or_else(|| {
        format!("a new item needs a reason. Say why under `{}`", reason_heading(kind, record))
    })?;
    let edit = Edit { add: true, reason, ..record.extras.clone() };
    Ok(Some(
        values.into_iter().fold(edit, |edit, (field, value)| edit.with(field.name, Some(value))),
    ))
}
