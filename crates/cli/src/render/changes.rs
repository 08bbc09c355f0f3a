//! What differs between two versions, as a reviewer reads it.

use attesta_domain::changes::{Changes, FieldChange, RowChange};

use super::{count, line};

pub fn changes(changes: &Changes) -> String {
    let Some(since) = changes.since else { return "This is the first version.".into() };
    let approved = if changes.since_approved { ", which was approved" } else { "" };
    let rows: String = changes.rows.iter().map(row).collect();
    let differing = count(changes.rows.len(), "row");
    format!("v{} differs in {differing} from v{since}{approved}.\n\n{rows}", changes.version)
}

fn row(row: &RowChange) -> String {
    format!(
        "{} ({})\n{}",
        line(&row.id),
        row.change,
        row.fields.iter().map(field).collect::<String>()
    )
}

/// A field of several lines shows only those that came or went.
fn field(FieldChange { field, from, to }: &FieldChange) -> String {
    let only_in = |sign: char, these: &str, others: &str| {
        let lines = these.lines().filter(|it| !others.lines().any(|other| other == *it));
        lines.map(|it| format!("  {sign} {field}: {}\n", line(it))).collect::<String>()
    };
    only_in('-', from, to) + &only_in('+', to, from)
}
