//! The part of each row that a person may change. The workbook writes it and `read_edits` reads it.

use attesta_domain::{
    Hash,
    artifact::{
        Applicability, Artifact, ArtifactKind, Citation, Decision, DocumentKind, DocumentRow,
        GapRow, ItemStatus, MaturityRow, PoamItem, RequirementRow, Section, Severity, SoaRow,
        Status,
    },
};
use serde::Serialize;
use strum::VariantNames;

use crate::text::{one_line, printable, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Field {
    Kind,
    Date,
    Applicability,
    Status,
    Provider,
    Level,
    Target,
    Action,
    Severity,
    Owner,
    Due,
    #[strum(serialize = "status")]
    Progress,
    Expires,
    Evidence,
    Text,
}

/// What a field's cell may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Choice(&'static [&'static str]),
    Date,
    Level,
    Text,
}

impl Field {
    /// Nothing, for an artifact that people cannot revise.
    pub fn of(kind: ArtifactKind) -> &'static [Self] {
        match kind {
            ArtifactKind::Documents => &[Self::Kind, Self::Date],
            ArtifactKind::Soa => &[Self::Applicability],
            ArtifactKind::Gaps => &[Self::Status, Self::Provider],
            ArtifactKind::Maturity => &[Self::Level, Self::Target],
            ArtifactKind::Poam => &[
                Self::Action,
                Self::Severity,
                Self::Owner,
                Self::Due,
                Self::Progress,
                Self::Expires,
                Self::Evidence,
            ],
            ArtifactKind::Report => &[Self::Text],
            ArtifactKind::Coverage | ArtifactKind::Mappings | ArtifactKind::Evidence => &[],
        }
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Kind => Shape::Choice(DocumentKind::VARIANTS),
            Self::Applicability => Shape::Choice(Applicability::VARIANTS),
            Self::Status => Shape::Choice(Status::VARIANTS),
            Self::Severity => Shape::Choice(Severity::VARIANTS),
            Self::Progress => Shape::Choice(ItemStatus::VARIANTS),
            Self::Date | Self::Due | Self::Expires => Shape::Date,
            Self::Level | Self::Target => Shape::Level,
            Self::Provider | Self::Action | Self::Owner | Self::Evidence | Self::Text => {
                Shape::Text
            }
        }
    }

    /// The headings under which the field is read. The workbook writes the first.
    pub fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Kind => &["Kind", "Type"],
            Self::Date => &["Date", "Dated"],
            Self::Applicability => &["Applicability", "Applicable", "Status"],
            Self::Status | Self::Progress => &["Status"],
            Self::Provider => &["Provider", "Inherited from"],
            Self::Level => &["Level", "Maturity", "Maturity level"],
            Self::Target => &["Target", "Target level"],
            Self::Action => &["Action"],
            Self::Severity => &["Severity"],
            Self::Owner => &["Owner"],
            Self::Due => &["Due", "Due date", "Deadline"],
            Self::Expires => &["Accepted until", "Expires", "Expiry", "acceptance.expires"],
            Self::Evidence => &["Closing evidence", "Evidence"],
            Self::Text => &["Text"],
        }
    }
}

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

/// The workbook's sheets on which an artifact is revised.
pub(crate) fn sheets_of(kind: ArtifactKind) -> &'static [&'static str] {
    match kind {
        ArtifactKind::Documents => &["Documents"],
        ArtifactKind::Soa => &["SoA"],
        ArtifactKind::Gaps => &["Gaps", "Requirements"],
        ArtifactKind::Maturity => &["Maturity"],
        ArtifactKind::Poam => &["POA&M"],
        ArtifactKind::Report => &["Report text"],
        ArtifactKind::Evidence => &["Evidence requests"],
        ArtifactKind::Coverage | ArtifactKind::Mappings => &[],
    }
}
