//! A sheet's columns. Those that people edit, and those of the review, come from the row model.

use attesta_domain::{
    artifact::ArtifactKind,
    row::{Field, Row, Shape, to_confirm},
};

use crate::{
    editable::{Export, FINGERPRINT, ID, REASON, REVIEW, REVIEW_WORDS, sheets_of},
    model::Model,
    phrases::attributed,
    text::label,
};

const FIELD_WIDTH: u8 = 20;

pub(super) struct Sheet {
    pub name: &'static str,
    pub kind: ArtifactKind,
    pub title: &'static str,
    pub columns: Vec<Column>,
}

pub(super) struct Column {
    pub heading: &'static str,
    /// In characters. A column of no width is hidden.
    pub width: u8,
    /// What a person may type here. Nothing, for a column that is only read.
    pub input: Option<Shape>,
    pub cells: Vec<String>,
}

/// Builds a sheet column by column, so that a heading stands beside what fills it.
pub(super) struct Builder<'a, R> {
    pub sheet: Sheet,
    model: &'a Model<'a>,
    rows: &'a [R],
    editable: Vec<&'a dyn Row>,
    /// What the cell for a new reason holds already.
    reasons: Vec<String>,
}

impl<'a, R> Builder<'a, R> {
    pub fn new(model: &'a Model, kind: ArtifactKind, rows: &'a [R]) -> Self {
        let (name, title) = (sheets_of(kind)[0], kind.title());
        let sheet = Sheet { name, kind, title, columns: Vec::new() };
        Self { sheet, model, rows, editable: Vec::new(), reasons: Vec::new() }
    }

    pub fn editable(mut self, of: impl Fn(&'a R) -> &'a dyn Row) -> Self {
        self.editable = self.rows.iter().map(of).collect();
        self.part(ID, 16, None, |row| row.key().id.into())
    }

    pub fn show<T: ToString>(
        self,
        heading: &'static str,
        width: u8,
        of: impl Fn(&'a R) -> T,
    ) -> Self {
        let cells = self.rows.iter().map(|row| of(row).to_string()).collect();
        self.column(Column { heading, width, input: None, cells })
    }

    fn part(
        self,
        heading: &'static str,
        width: u8,
        input: Option<Shape>,
        of: impl Fn(&dyn Row) -> String,
    ) -> Self {
        let cells = self.editable.iter().map(|row| of(*row)).collect();
        self.column(Column { heading, width, input, cells })
    }

    fn column(mut self, column: Column) -> Self {
        self.sheet.columns.push(column);
        self
    }

    pub fn field(self, name: &str, width: u8) -> Self {
        let field = self.sheet.kind.fields().iter().find(|field| field.name == name);
        self.place(field.expect("a sheet names its own artifact's fields"), width)
    }

    fn place(self, field: &Field, width: u8) -> Self {
        let is_open = self.model.dossier.closed_at.is_none() || field.is_progress;
        let is_word = matches!(field.shape, Shape::Choice(_));
        self.part(field.headings[0], width, is_open.then_some(field.shape), |row| match is_word {
            true => label(row.value(field.name)),
            false => row.value(field.name),
        })
    }

    pub fn reason(self) -> Self {
        self.reason_as(REASON, 30, |_| "")
    }

    pub fn reason_as(
        mut self,
        heading: &'static str,
        width: u8,
        of: impl Fn(&'a R) -> &'a str,
    ) -> Self {
        self.reasons = self.rows.iter().map(|row| of(row).into()).collect();
        let input = Some(Shape::Text).filter(|_| self.takes_edits());
        let cells = self.reasons.clone();
        self.column(Column { heading, width, input, cells })
    }

    pub fn decision(self) -> Self {
        self.part("Last decision", 44, None, |row| lines(row.decision().map(attributed)))
    }

    fn takes_edits(&self) -> bool {
        self.model.dossier.closed_at.is_none() || self.sheet.kind == ArtifactKind::Poam
    }

    /// A field that the sheet has not placed goes at its end.
    pub fn finish(mut self) -> Sheet {
        for field in self.sheet.kind.fields() {
            if self.sheet.columns.iter().all(|column| column.heading != field.headings[0]) {
                self = self.place(field, FIELD_WIDTH);
            }
        }
        let dossier = self.model.dossier;
        let export = Export(dossier.id, dossier.head.sequence);
        let rows = self.editable.iter().zip(&self.reasons);
        let cells = rows.map(|(row, reason)| export.fingerprint(*row, reason)).collect();
        let review = Some(Shape::Choice(REVIEW_WORDS)).filter(|_| dossier.closed_at.is_none());
        (self.part("Decision to confirm", 50, None, |row| lines(to_confirm(row))))
            .part(REVIEW, 12, review, |_| String::new())
            .column(Column { heading: FINGERPRINT, width: 0, input: None, cells })
            .sheet
    }
}

pub(super) fn lines(lines: impl IntoIterator<Item = impl ToString>) -> String {
    lines.into_iter().map(|line| line.to_string()).collect::<Vec<_>>().join("\n")
}
