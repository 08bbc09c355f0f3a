//! What the workbook and `read_edits` agree on: sheets, headings, and each row's fingerprint.

use attesta_domain::{AssessmentId, Hash, artifact::ArtifactKind, row::Row, words::short};

use crate::text::{one_line, printable, shortened};

/// The most that a spreadsheet's cell holds.
const CELL_CHARACTERS: usize = 32_767;

pub(crate) const ID: &str = "ID";
pub(crate) const FRAMEWORK: &str = "Framework";
pub(crate) const REASON: &str = "Reason for change";
pub(crate) const JUSTIFICATION: &str = "Justification";
pub(crate) const STATEMENT: &str = "Statement of the finding";
pub(crate) const REVIEW: &str = "Review";
pub(crate) const REVIEW_WORDS: &[&str] = &["confirm", "withdraw"];
pub(crate) const ACCEPTING_WORDS: &[&str] = &["accept", "confirm", "withdraw"];
pub(crate) const ADOPTING_WORDS: &[&str] = &["accept", "adopt", "confirm", "withdraw"];
pub(crate) const FINGERPRINT: &str = "Fingerprint";

pub(crate) const FINDINGS: &str = "Findings";
pub(crate) const REQUIREMENTS: &str = "Requirements";
pub(crate) const CONTROLS: &str = "Gaps";
/// It is a record, and takes no edits.
pub(crate) const FIELDWORK: &str = "Fieldwork";

/// The workbook's sheets on which an artifact is revised.
pub(crate) fn sheets_of(kind: ArtifactKind) -> &'static [&'static str] {
    match kind {
        ArtifactKind::Documents => &["Documents"],
        ArtifactKind::Soa => &["SoA"],
        ArtifactKind::Gaps => &[CONTROLS, REQUIREMENTS, FINDINGS],
        ArtifactKind::Maturity => &["Maturity"],
        ArtifactKind::Poam => &["POA&M"],
        ArtifactKind::Report => &["Report text"],
        ArtifactKind::Evidence => &["Evidence requests"],
        ArtifactKind::Coverage | ArtifactKind::Mappings => &[],
    }
}

/// Which assessment a workbook is of, and as of which event.
#[derive(Clone, Copy)]
pub(crate) struct Export(pub AssessmentId, pub u64);

impl Export {
    /// Names the row's mark, and then each cell as it was exported, so that a reader can tell
    /// what the person changed from what they left alone. A cell may show a value that the row
    /// only implies.
    pub fn fingerprint(
        self,
        row: &dyn Row,
        shown_reason: &str,
        implied: Option<(&str, &str)>,
    ) -> String {
        let cells = row.fields().iter().map(|field| digest(field.name, &row.value(field.name)));
        let cells = cells.chain(implied.map(|(field, value)| digest(field, value)));
        let cells: Vec<_> = cells.chain([digest(REASON, shown_reason)]).collect();
        let mark = row.review().seen.unwrap_or_default();
        format!("a{}/{}/{mark}/-{}", short(self.0), self.1, cells.join("-"))
    }
}

/// A fingerprint as it comes back in a file.
pub(crate) struct Fingerprint(String);

impl Fingerprint {
    pub fn new(cell: impl ToString) -> Self {
        Self(cell.to_string().to_lowercase())
    }

    /// A workbook from 0.2.0 has only the cells.
    fn part(&self, index: usize) -> Option<&str> {
        self.0.strip_prefix('a')?.rsplit_once('/')?.0.split('/').nth(index)
    }

    /// The start of its id.
    pub fn assessment(&self) -> Option<&str> {
        self.part(0)
    }

    pub fn event(&self) -> Option<u64> {
        self.part(1)?.parse().ok()
    }

    /// What the edit is to name. Where the file has no mark, the cells must do.
    pub fn seen(&self, row: &dyn Row) -> String {
        let is_as_it_was = || {
            let mut known = row.fields().iter().take(self.fields());
            known.all(|it| self.had(it.name, &row.value(it.name)))
        };
        match (self.part(2), row.review().seen) {
            (Some(mark), _) => mark.into(),
            (None, Some(mark)) if is_as_it_was() => mark.to_string(),
            (None, _) => "unknown".into(),
        }
    }

    /// How many of a row's fields it knows. Later versions have added theirs at the end.
    pub fn fields(&self) -> usize {
        let cells = self.0.rsplit('/').next().unwrap_or_default().split('-');
        cells.filter(|part| part.len() == Hash::default().short().len()).count().saturating_sub(1)
    }

    pub fn had(&self, cell: &str, value: &str) -> bool {
        let digest = digest(cell, value);
        self.0.split('-').any(|part| part == digest)
    }
}

/// Stands beside a row that takes no edits, so that a reader can tell when it has some.
pub(crate) fn seal(cells: impl IntoIterator<Item = impl ToString>) -> String {
    let cells: Vec<_> = cells.into_iter().map(|it| in_cell(&it.to_string())).collect();
    format!("r{}", digest("row", &cells.join(" ")))
}

/// Spreadsheet programs rewrite line ends and spaces, so those do not count.
fn digest(cell: &str, value: &str) -> String {
    let value = one_line(&in_cell(value));
    Hash::of(format!("{cell}={value}").as_bytes()).short()
}

/// The text as a cell holds it.
pub(crate) fn in_cell(text: &str) -> String {
    shortened(&printable(text), CELL_CHARACTERS)
}
