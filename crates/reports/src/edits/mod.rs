//! Takes edited rows back from a workbook, a CSV file or JSON, and keeps only what changed.

mod compare;
mod index;
mod json;
mod record;
mod table;
mod typed;
mod values;

use std::collections::HashMap;

use attesta_domain::{
    artifact::{ArtifactKind, Draft},
    revision::Edits,
};
use serde::Serialize;

use self::{compare::Edit, index::Index, record::Record};
use crate::editable::{Editable, Field};

/// The largest file that [`read_edits`] reads.
pub const MAX_EDITS_BYTES: usize = 32 << 20;
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_ROWS: usize = 50_000;
const MAX_COLUMNS: usize = 200;
const PROBLEMS_SHOWN: usize = 20;

/// What a file would change. Both lists are empty when it changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Changes {
    pub edits: Edits,
    pub preview: Vec<Change>,
}

/// One changed value. `from` is empty when there was none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    pub id: String,
    pub field: String,
    pub from: String,
    pub to: String,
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

/// Compares a file with the current draft. Ids that the draft lacks pass through, since the
/// assessment checks those and what each status requires. `file_name` serves only the messages.
pub fn read_edits(current: &Draft, file_name: &str, bytes: &[u8]) -> Result<Changes, EditsError> {
    let kind = current.body.kind();
    if Field::of(kind).is_empty() {
        return Err(EditsError::NotRevisable(kind));
    }
    let file = file_name.to_owned();
    let records = records(current, file_name, bytes)
        .map_err(|cause| EditsError::File { file: file.clone(), cause })?;
    let rows = Editable::all(&current.body);
    let index = Index::new(&rows);
    let (mut edits, mut problems) = (Vec::new(), Vec::new());
    let mut seen: HashMap<_, (&Record, Option<Edit>)> = HashMap::new();
    for record in &records {
        let compared = index.find(kind, record).and_then(|target| {
            let edit = compare::compare(kind, &target, record)?;
            Ok(((target.framework, target.id), edit))
        });
        match compared {
            Err(problem) => problems.push(format!("{}: {problem}", record.place)),
            Ok((key, edit)) => match seen.get(&key) {
                Some((_, earlier)) if *earlier == edit => {}
                Some((earlier, _)) => problems.push(format!(
                    "{}: {} is also on {}, with other values. Keep one, and if a spreadsheet \
                     dropped a zero from the id, retype it as text",
                    record.place, key.1, earlier.place
                )),
                None => {
                    edits.extend(edit.clone());
                    seen.insert(key, (record, edit));
                }
            },
        }
    }
    if !problems.is_empty() {
        return Err(EditsError::Rows { file, problems });
    }
    let preview = edits.iter().flat_map(|edit| edit.preview.clone()).collect();
    Ok(Changes { edits: typed::edits(kind, edits)?, preview })
}

/// The content decides the format, since people rename files.
fn records(current: &Draft, file_name: &str, bytes: &[u8]) -> Result<Vec<Record>, String> {
    let kind = current.body.kind();
    if bytes.len() > MAX_EDITS_BYTES {
        return Err(format!(
            "it is over {} MB. Keep only the rows that you changed",
            MAX_EDITS_BYTES >> 20
        ));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return table::from_workbook(kind, bytes);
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

fn too_many_rows() -> String {
    format!("it has over {MAX_ROWS} rows. Keep only the rows that you changed")
}
