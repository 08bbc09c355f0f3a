//! A sheet's columns. Those that people edit, and those of the review, come from the row model.

use attesta_domain::{
    artifact::ArtifactKind,
    row::{Field, Row, Shape, to_confirm},
};

use crate::{
    editable::{
        ACCEPTING_WORDS, ADOPTING_WORDS, Export, FINGERPRINT, ID, REASON, REVIEW, REVIEW_WORDS,
        seal, sheets_of,
    },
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
    /// Empty rows at the end, for new ones.
    pub spare_rows: u32,
}

pub(super) struct Column {
    pub heading: &'static str,
    /// In characters. A column of no width is hidden.
    pub width: u8,
    /// What a person may type here. Nothing, for a column that is only read.
    pub input: Option<Shape>,
    pub cells: Vec<String>,
    /// It is left out where it would be empty.
    pub is_optional: bool,
}

/// Builds a sheet column by column, so that a heading stands beside what fills it.
pub(super) struct Builder<'a, R> {
    pub sheet: Sheet,
    model: &'a Model<'a>,
    rows: &'a [R],
    editable: Vec<&'a dyn Row>,
    /// What the cell for a new reason holds already.
    reasons: Vec<String>,
    /// A field whose cells show the value that counts, also where nobody set one.
    implied: Option<(&'static str, Vec<String>)>,
    review_words: &'static [&'static str],
}

impl<'a, R> Builder<'a, R> {
    pub fn new(model: &'a Model, kind: ArtifactKind, rows: &'a [R]) -> Self {
        let (name, title) = (sheets_of(kind)[0], kind.title());
        let sheet = Sheet { name, kind, title, columns: Vec::new(), spare_rows: 0 };
        let (editable, reasons, implied) = Default::default();
        Self { sheet, model, rows, editable, reasons, implied, review_words: REVIEW_WORDS }
    }

    pub fn editable(mut self, of: impl Fn(&'a R) -> &'a dyn Row) -> Self {
        self.editable = self.rows.iter().map(of).collect();
        self.part(ID, 14, None, |row| row.key().id.into())
    }

    pub fn show<T: ToString>(
        self,
        heading: &'static str,
        width: u8,
        of: impl Fn(&'a R) -> T,
    ) -> Self {
        let cells = self.rows.iter().map(|row| of(row).to_string()).collect();
        self.column(heading, width, None, cells)
    }

    pub fn show_if_any<T: ToString>(
        self,
        heading: &'static str,
        width: u8,
        of: impl Fn(&'a R) -> T,
    ) -> Self {
        let mut shown = self.show(heading, width, of);
        shown.last().is_optional = true;
        shown
    }

    fn last(&mut self) -> &mut Column {
        self.sheet.columns.last_mut().expect("a column was just added")
    }

    fn part(
        self,
        heading: &'static str,
        width: u8,
        input: Option<Shape>,
        of: impl Fn(&dyn Row) -> String,
    ) -> Self {
        let cells = self.editable.iter().map(|row| of(*row)).collect();
        self.column(heading, width, input, cells)
    }

    fn column(
        mut self,
        heading: &'static str,
        width: u8,
        input: Option<Shape>,
        cells: Vec<String>,
    ) -> Self {
        self.sheet.columns.push(Column { heading, width, input, cells, is_optional: false });
        self
    }

    pub fn field(self, name: &str, width: u8) -> Self {
        let field = self.sheet.kind.fields().iter().find(|field| field.name == name);
        self.place(field.expect("a sheet names its own artifact's fields"), width)
    }

    /// For a choice that has a value also where nobody made it.
    pub fn field_as(self, name: &'static str, width: u8, of: impl Fn(&R) -> String) -> Self {
        let values: Vec<_> = self.rows.iter().map(of).collect();
        let mut placed = self.field(name, width);
        placed.last().cells = values.iter().map(label).collect();
        Self { implied: Some((name, values)), ..placed }
    }

    pub fn concluding(self, may_adopt: bool) -> Self {
        Self { review_words: if may_adopt { ADOPTING_WORDS } else { ACCEPTING_WORDS }, ..self }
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
        self.column(heading, width, input, cells)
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
        let is_open = self.model.dossier.closed_at.is_none();
        let review = is_open.then_some(Shape::Choice(self.review_words));
        (self.part("Decision to confirm", 50, None, |row| lines(to_confirm(row))))
            .part(REVIEW, 12, review, |_| String::new())
            .fingerprinted()
    }

    /// Ends a sheet that takes edits in only the columns that it has placed.
    pub fn fingerprinted(self) -> Sheet {
        let export = Export(self.model.dossier.id, self.model.dossier.head.sequence);
        let cells =
            self.editable.iter().zip(&self.reasons).enumerate().map(|(at, (row, reason))| {
                let implied = self.implied.as_ref().map(|(field, values)| (*field, &*values[at]));
                export.fingerprint(*row, reason, implied)
            });
        let cells = cells.collect();
        self.column(FINGERPRINT, 0, None, cells).sheet
    }

    /// Ends a sheet that takes none.
    pub fn sealed(self) -> Sheet {
        let row = |at: usize| seal(self.sheet.columns.iter().map(|column| &column.cells[at]));
        let cells = (0..self.rows.len()).map(row).collect();
        self.column(FINGERPRINT, 0, None, cells).sheet
    }
}

pub(super) fn lines(lines: impl IntoIterator<Item = impl ToString>) -> String {
    lines.into_iter().map(|line| line.to_string()).collect::<Vec<_>>().join("\n")
}
