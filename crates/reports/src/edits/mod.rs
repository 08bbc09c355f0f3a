//! Takes edited rows back from a workbook, a CSV file or JSON, and keeps only what changed.

mod additions;
mod compare;
mod gathered;
mod index;
mod json;
mod left_out;
mod record;
mod table;
mod values;

use std::collections::HashMap;

use attesta_domain::{
    AssessmentId,
    artifact::{ArtifactKind, Draft},
    effect::Clash,
    revision::Edits,
    wire::Outcome,
    words::{short, spaced},
};

use self::{gathered::Gathered, index::Index, record::Record};
use crate::text::{one_line, shortened};

/// The largest file that [`read_edits`] reads.
pub const MAX_EDITS_BYTES: usize = 32 << 20;
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_ROWS: usize = 50_000;
const MAX_COLUMNS: usize = 200;
/// Filled ones. Each takes some hundred bytes, however short it is.
const MAX_CELLS: usize = 1_000_000;
const PROBLEMS_SHOWN: usize = 20;

/// What a file brings back.
#[derive(Clone, Debug, PartialEq)]
pub struct Brought {
    /// No rows, when it changes nothing.
    pub edits: Edits,
    /// A sentence on each part of the file that was not read.
    pub left_out: Vec<String>,
    /// For our own workbook, the assessment's last event when it was exported.
    pub exported_at: Option<u64>,
    file: String,
    /// Of each edit, such as `Gaps row 12`.
    places: Vec<String>,
}

impl Brought {
    /// Why the command that carried these edits was refused, in the file's own rows.
    pub fn refusal(&self, outcome: &Outcome, current: &Draft) -> String {
        let place = |edit: u32| self.places.get(edit as usize).map_or("a row", String::as_str);
        let faults =
            outcome.effect.faults.iter().map(|it| format!("{}: {}", place(it.edit), it.message));
        let rows: HashMap<_, _> =
            current.body.rows().into_iter().map(|row| (row.key().to_string(), row)).collect();
        let clashes = outcome.effect.clashes.iter().map(|Clash { edit, row, .. }| {
            let now = rows.get(row).and_then(|row| Some((row, row.last_word()?)));
            let now = now.map_or("What it rests on has changed".into(), |(row, it)| {
                let headline = row.fields()[0];
                let value = shortened(&one_line(&spaced(row.value(headline.name))), 60);
                format!("{} decided {value}: “{}”", it.by, shortened(&one_line(&it.reason), 200))
            });
            format!("{}: {row} has changed since this file was made. {now}", place(*edit))
        });
        let problems: Vec<_> = faults.chain(clashes).collect();
        match problems.is_empty() {
            true => outcome.message.clone().unwrap_or_default(),
            false => EditsError::Rows { file: self.file.clone(), problems }.to_string(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum EditsError {
    #[error("{0} cannot be revised: choose documents, soa, gaps, maturity, poam or report")]
    NotRevisable(ArtifactKind),
    #[error("{file}: {cause}")]
    File { file: String, cause: String },
    #[error("{file} was not applied:{}", listed(problems))]
    Rows { file: String, problems: Vec<String> },
}

fn listed(problems: &[String]) -> String {
    let shown = problems.iter().take(PROBLEMS_SHOWN).map(|problem| format!("\n  {problem}"));
    let more = problems.len().saturating_sub(PROBLEMS_SHOWN);
    shown.chain((more > 0).then(|| format!("\n  and {more} more"))).collect()
}

/// Compares a file with the current draft as it is shown. Ids that the draft lacks pass through,
/// since the command checks those, and every other rule. `file_name` serves only the messages.
pub fn read_edits(
    assessment: AssessmentId,
    current: &Draft,
    file_name: &str,
    bytes: &[u8],
) -> Result<Brought, EditsError> {
    let kind = current.body.kind();
    if kind.fields().is_empty() {
        return Err(EditsError::NotRevisable(kind));
    }
    let (file, mut left_out) = (file_name.to_owned(), Vec::new());
    let unusable = |cause| EditsError::File { file: file.clone(), cause };
    let records = records(current, file_name, bytes, &mut left_out).map_err(unusable)?;
    let fingerprints: Vec<_> = records.iter().filter_map(Record::fingerprint).collect();
    let mut origins = fingerprints.iter().filter_map(|it| it.assessment());
    if let Some(other) = origins.find(|other| *other != short(assessment)) {
        return Err(unusable(format!(
            "it was exported from another assessment, {other}. Bring it back there, or export this one"
        )));
    }
    left_out.extend(left_out::columns(kind, &records));
    let index = Index::new(current.body.rows());
    let mut gathered = Gathered::default();
    for record in &records {
        if additions::is_new_item(kind, record) {
            gathered.add(record, additions::new_item(current, record));
            continue;
        }
        let compared = index.find(kind, record).and_then(|target| {
            let edit = compare::compare(kind, &target, record)?;
            Ok((target, edit))
        });
        match compared {
            Ok((target, edit)) => gathered.change(record, target, edit),
            Err(problem) => gathered.add(record, Err(problem)),
        }
    }
    let Gathered { rows, places, problems, .. } = gathered;
    if !problems.is_empty() {
        return Err(EditsError::Rows { file, problems });
    }
    let exported_at = fingerprints.iter().filter_map(|it| it.event()).min();
    Ok(Brought { edits: Edits { artifact: kind, rows }, left_out, exported_at, file, places })
}

/// The content decides the format, since people rename files.
fn records(
    current: &Draft,
    file_name: &str,
    bytes: &[u8],
    left_out: &mut Vec<String>,
) -> Result<Vec<Record>, String> {
    let kind = current.body.kind();
    if bytes.len() > MAX_EDITS_BYTES {
        return Err(format!(
            "it is over {} MB. Keep only the rows that you changed",
            MAX_EDITS_BYTES >> 20
        ));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return table::from_workbook(kind, bytes, left_out);
    }
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, chardetng::Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err(
            "it is neither XLSX nor text. Save it as XLSX with no password, or as CSV in UTF-8"
                .into(),
        );
    }
    if text.trim_start().starts_with(['[', '{']) || file_name.to_lowercase().ends_with(".json") {
        // A title above a CSV header may start with a bracket too.
        return json::records(current, &text)
            .or_else(|cause| table::from_text(kind, &text).map_err(|_| cause));
    }
    table::from_text(kind, &text)
}

fn too_many_cells() -> String {
    format!("it has over {MAX_CELLS} filled cells. Keep only the rows that you changed")
}

fn too_many_rows() -> String {
    format!("it has over {MAX_ROWS} rows. Keep only the rows that you changed")
}
