//! The part of each row that a person may change. The workbook writes it and `read_edits` reads it.

mod fields;

use attesta_domain::{
    Hash,
    artifact::{
        Artifact, Citation, Decision, DocumentRow, GapRow, MaturityRow, PoamItem, RequirementRow,
        Section, SoaRow,
    },
};
use serde::Serialize;

pub(crate) use self::fields::{Field, Shape, sheets_of};
use crate::text::{one_line, printable, shortened};

/// The most that a spreadsheet's cell holds.
const CELL_CHARACTERS: usize = 32_767;

pub(crate) const ID: &str = "ID";
pub(crate) const FRAMEWORK: &str = "Framework";
pub(crate) const REASON: &str = "Reason for change";
pub(crate) const JUSTIFICATION: &str = "Justification";
pub(crate) const FINGERPRINT: &str = "Fingerprint";

/// A row's editable values, each spelled as JSON spells it and empty when there is none.
#[derive(Default)]
pub(crate) struct Editable<'a> {
    pub id: String,
    /// Another way to name the row.
    pub alias: Option<&'a str>,
    pub framework: Option<&'a str>,
    pub values: Vec<(Field, String)>,
    /// The reason that the workbook shows in the cell where a new one goes.
    pub shown_reason: &'a str,
    /// The reasons that the row already has, which therefore explain no change.
    pub reasons: Vec<&'a str>,
    pub citations: &'a [Citation],
    /// Of the whole row, so that any change to it shows.
    state: Hash,
}

impl<'a> Editable<'a> {
    pub fn all(artifact: &'a Artifact) -> Vec<Self> {
        fn each<'a, R>(rows: &'a [R]) -> impl Iterator<Item = Editable<'a>>
        where
            &'a R: Into<Editable<'a>>,
        {
            rows.iter().map(Into::into)
        }
        match artifact {
            Artifact::Documents(body) => each(&body.documents).collect(),
            Artifact::Soa(body) => each(&body.requirements).collect(),
            Artifact::Gaps(body) => each(&body.controls).chain(each(&body.requirements)).collect(),
            Artifact::Maturity(body) => each(&body.controls).collect(),
            Artifact::Poam(body) => each(&body.items).collect(),
            Artifact::Report(body) => each(&body.sections).collect(),
            Artifact::Coverage(_) | Artifact::Mappings(_) | Artifact::Evidence(_) => Vec::new(),
        }
    }

    fn new(
        row: &impl Serialize,
        id: impl ToString,
        decision: &'a Option<Decision>,
        values: impl Into<Vec<(Field, String)>>,
    ) -> Self {
        Self {
            id: id.to_string(),
            values: values.into(),
            reasons: decision.iter().map(|decision| &*decision.reason).collect(),
            state: Hash::of_json(row),
            ..Self::default()
        }
    }

    pub fn value(&self, field: Field) -> &str {
        self.values.iter().find(|it| it.0 == field).map_or("", |it| &it.1)
    }

    pub fn set(&mut self, field: Field, value: impl ToString) {
        self.values.retain(|it| it.0 != field);
        self.values.push((field, value.to_string()));
    }

    /// Names the row's state, then each cell as it was exported, so that a reader can tell what
    /// the person changed from what changed meanwhile.
    pub fn fingerprint(&self) -> String {
        let cells = self.values.iter().map(|(field, value)| digest(field, value));
        let parts: Vec<_> = cells.chain([digest(REASON, self.shown_reason)]).collect();
        format!("v{}-{}", self.state.short(), parts.join("-"))
    }
}

/// A fingerprint as it comes back in a file.
pub(crate) struct Fingerprint<'a>(pub &'a str);

impl Fingerprint<'_> {
    pub fn is_of(&self, row: &Editable) -> bool {
        self.0.to_lowercase().starts_with(&format!("v{}-", row.state.short()))
    }

    pub fn had(&self, cell: impl ToString, value: &str) -> bool {
        let digest = digest(cell, value);
        self.0.split('-').any(|part| part.eq_ignore_ascii_case(&digest))
    }
}

/// Spreadsheet programs rewrite line ends and spaces, so those do not count.
fn digest(cell: impl ToString, value: &str) -> String {
    let value = one_line(&in_cell(value));
    Hash::of(format!("{}={value}", cell.to_string()).as_bytes()).short()
}

/// The text as a cell holds it.
pub(crate) fn in_cell(text: &str) -> String {
    shortened(&printable(text), CELL_CHARACTERS)
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl<'a> From<&'a DocumentRow> for Editable<'a> {
    fn from(row: &'a DocumentRow) -> Self {
        let values = [(Field::Kind, optional(row.kind)), (Field::Date, optional(row.date))];
        let mut editable = Self::new(row, row.id, &row.decision, values);
        editable.alias = Some(&row.name);
        editable.reasons.extend(row.reason.as_deref());
        editable
    }
}

impl<'a> From<&'a SoaRow> for Editable<'a> {
    fn from(row: &'a SoaRow) -> Self {
        let values = [(Field::Applicability, row.applicability.to_string())];
        let mut editable = Self::new(row, &row.id, &row.decision, values);
        editable.framework = Some(&row.framework);
        editable.shown_reason = &row.justification;
        editable.reasons.push(&row.justification);
        editable
    }
}

impl<'a> From<&'a GapRow> for Editable<'a> {
    fn from(row: &'a GapRow) -> Self {
        let values = [
            (Field::Status, row.status.to_string()),
            (Field::Provider, optional(row.provider.as_ref())),
        ];
        let mut editable = Self::new(row, &row.id, &row.decision, values);
        editable.citations = &row.citations;
        editable
    }
}

impl<'a> From<&'a RequirementRow> for Editable<'a> {
    fn from(row: &'a RequirementRow) -> Self {
        let values = [(Field::Status, row.status.to_string()), (Field::Provider, String::new())];
        Self { framework: Some(&row.framework), ..Self::new(row, &row.id, &row.decision, values) }
    }
}

impl<'a> From<&'a MaturityRow> for Editable<'a> {
    fn from(row: &'a MaturityRow) -> Self {
        let values = [(Field::Level, optional(row.level)), (Field::Target, row.target.to_string())];
        Self::new(row, &row.id, &row.decision, values)
    }
}

impl<'a> From<&'a PoamItem> for Editable<'a> {
    fn from(item: &'a PoamItem) -> Self {
        let values = [
            (Field::Action, item.action.clone()),
            (Field::Severity, item.severity.to_string()),
            (Field::Owner, item.owner.clone()),
            (Field::Due, item.due.to_string()),
            (Field::Progress, item.status.to_string()),
            (Field::Expires, optional(item.acceptance.as_ref().map(|risk| risk.expires))),
            (Field::Evidence, optional(item.closing_evidence.as_ref())),
        ];
        Self::new(item, &item.id, &item.decision, values)
    }
}

impl<'a> From<&'a Section> for Editable<'a> {
    fn from(section: &'a Section) -> Self {
        Self::new(section, &section.id, &section.decision, [(Field::Text, section.text.clone())])
    }
}
