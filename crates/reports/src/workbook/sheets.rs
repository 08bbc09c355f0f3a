//! What each sheet holds. It knows nothing of XLSX.

use attesta_domain::artifact::{ArtifactKind, Citation, Decision, GapRow, Status};

use crate::{
    editable::{
        Editable, FINGERPRINT, FRAMEWORK, Field, ID, JUSTIFICATION, REASON, Shape, sheets_of,
    },
    model::{Model, Requirement},
    phrases::{attributed, decided_by, proposal, reviewer_notes},
    text::{day, id_list, label, source},
};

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
struct Builder<'a, R> {
    sheet: Sheet,
    rows: &'a [R],
    editable: Vec<Editable<'a>>,
}

impl<'a, R> Builder<'a, R> {
    fn new(kind: ArtifactKind, rows: &'a [R]) -> Self {
        let (name, title) = (sheets_of(kind)[0], kind.title());
        Self { sheet: Sheet { name, kind, title, columns: Vec::new() }, rows, editable: Vec::new() }
    }

    fn editable(mut self, of: impl Fn(&'a R) -> Editable<'a>) -> Self {
        self.editable = self.rows.iter().map(of).collect();
        self.part(ID, 16, None, |row| row.id.clone())
    }

    fn show<T: ToString>(
        mut self,
        heading: &'static str,
        width: u8,
        of: impl Fn(&'a R) -> T,
    ) -> Self {
        let cells = self.rows.iter().map(|row| of(row).to_string()).collect();
        self.sheet.columns.push(Column { heading, width, input: None, cells });
        self
    }

    fn part(
        mut self,
        heading: &'static str,
        width: u8,
        input: Option<Shape>,
        of: impl Fn(&Editable) -> String,
    ) -> Self {
        let cells = self.editable.iter().map(of).collect();
        self.sheet.columns.push(Column { heading, width, input, cells });
        self
    }

    fn field(self, field: Field, width: u8) -> Self {
        self.part(field.headings()[0], width, Some(field.shape()), |row| row.value(field).into())
    }

    fn reason(self, heading: &'static str, width: u8) -> Self {
        self.part(heading, width, Some(Shape::Text), |row| row.shown_reason.into())
    }

    fn decision(self, of: impl Fn(&'a R) -> &'a Option<Decision>) -> Self {
        self.show("Last decision", 44, |row| lines(of(row).iter().map(attributed)))
    }

    fn finish(self) -> Sheet {
        self.part(FINGERPRINT, 0, None, |row| row.fingerprint()).sheet
    }
}

/// The sheets of the artifacts that exist.
pub(super) fn all(model: &Model) -> Vec<Sheet> {
    let requirements: Vec<_> = model.frameworks.iter().flat_map(|it| &it.requirements).collect();
    let mut sheets = vec![
        soa(&requirements),
        gaps(model),
        results(&requirements),
        maturity(model),
        poam(model),
        requests(model),
        documents(model),
        narrative(model),
    ];
    sheets.retain(|sheet| model.stage(sheet.kind).is_some());
    sheets
}

/// ISO 27001 6.1.3 d asks for the necessary controls, why each is included or excluded, and
/// whether it is implemented.
fn soa(rows: &[&Requirement]) -> Sheet {
    Builder::new(ArtifactKind::Soa, rows)
        .editable(|row| row.soa.into())
        .show(FRAMEWORK, 16, |row| &row.soa.framework)
        .show("Title", 32, |row| lines(&row.soa.title))
        .field(Field::Applicability, 16)
        .reason(JUSTIFICATION, 56)
        .show("Implementation", 20, |row| {
            row.result.map_or("Not yet assessed", |it| it.status.label())
        })
        .show("Mapped controls", 40, |row| id_list(&row.soa.controls))
        .show("To validate", 36, |row| lines(row.soa.flag.iter().filter(|_| row.soa.unjudged())))
        .show("Agent's proposal", 18, |row| {
            label(row.soa.proposed.unwrap_or(row.soa.applicability))
        })
        .show("Decided by", 28, |row| lines(row.soa.decision.iter().map(decided_by)))
        .finish()
}

fn gaps(model: &Model) -> Sheet {
    let quoted = |citation: &Citation| format!("“{}”\n{}", citation.quote, source(citation));
    let evidence = |row: &GapRow| row.citations.iter().map(quoted).collect::<Vec<_>>().join("\n\n");
    Builder::new(ArtifactKind::Gaps, &model.controls)
        .editable(|&row| row.into())
        .show("Title", 28, |row| &row.title)
        .field(Field::Status, 20)
        .reason(REASON, 30)
        .show("Description", 44, |row| model.description(&row.id))
        .show("Cited evidence", 90, |row| evidence(row))
        .field(Field::Provider, 18)
        .show("Domain", 24, |row| &row.domain)
        .decision(|row| &row.decision)
        .show("Agent's proposal", 20, |row| proposal(row))
        .show("Agent's rationale", 44, |row| &row.rationale)
        .show("Notes", 36, |row| lines(reviewer_notes(row)))
        .finish()
}

fn results(requirements: &[&Requirement]) -> Sheet {
    let rows: Vec<_> = requirements.iter().filter_map(|row| row.result).collect();
    let sheet = Builder::new(ArtifactKind::Gaps, &rows)
        .editable(|&row| row.into())
        .show(FRAMEWORK, 16, |row| &row.framework)
        .show("Title", 36, |row| lines(&row.title))
        .field(Field::Status, 20)
        .reason(REASON, 30)
        .show("Basis", 26, |row| match row.controls[..] {
            _ if row.excluded => "Excluded in the SoA",
            [] => "No control is mapped: judge it here",
            _ if row.status == Status::NotApplicable => "No mapped control applies",
            _ => "By mapped controls",
        })
        .show("Mapped controls", 50, |row| id_list(&row.controls))
        .decision(|row| &row.decision)
        .finish();
    Sheet { name: sheets_of(ArtifactKind::Gaps)[1], title: "Results by requirement", ..sheet }
}

fn maturity(model: &Model) -> Sheet {
    Builder::new(ArtifactKind::Maturity, &model.maturity)
        .editable(|&row| row.into())
        .show("Title", 30, |row| &row.title)
        .show("Domain", 24, |row| &row.domain)
        .field(Field::Level, 9)
        .field(Field::Target, 10)
        .reason(REASON, 30)
        .show("Agent's proposal", 12, |row| {
            let proposed = if row.decision.is_some() { row.proposed } else { row.level };
            proposed.map_or("Unrated".into(), |level| format!("Level {level}"))
        })
        .show("Agent's rationale", 44, |row| &row.rationale)
        .show("Criteria for the target", 80, |row| &row.criteria)
        .decision(|row| &row.decision)
        .finish()
}

fn poam(model: &Model) -> Sheet {
    Builder::new(ArtifactKind::Poam, &model.items)
        .editable(|&item| {
            let mut row = Editable::from(item);
            row.set(Field::Progress, item.status_on(model.today));
            row
        })
        .show("Title", 32, |item| &item.title)
        .field(Field::Severity, 12)
        .field(Field::Progress, 15)
        .field(Field::Owner, 22)
        .field(Field::Due, 12)
        .reason(REASON, 30)
        .show("Weakness", 50, |item| &item.weakness)
        .field(Field::Action, 50)
        .show("Kind", 18, |item| label(item.kind))
        .show("Controls", 30, |item| id_list(&item.controls))
        .show("Milestones", 50, |item| {
            lines(item.milestones.iter().map(|it| format!("{}: {}", day(it.due), it.title)))
        })
        .show("Expected evidence", 44, |item| lines(&item.expected_evidence))
        .field(Field::Expires, 16)
        .show("Risk acceptance", 40, |item| lines(model.acceptance(item)))
        .field(Field::Evidence, 32)
        .decision(|item| &item.decision)
        .finish()
}

fn requests(model: &Model) -> Sheet {
    let builder = Builder::new(ArtifactKind::Evidence, &model.requests)
        .show(ID, 16, |request| &request.id)
        .show("Domain", 28, |request| &request.domain)
        .show("Request", 40, |request| &request.title)
        .show("Description", 70, |request| &request.description)
        .show("Controls", 36, |request| id_list(&request.controls));
    Sheet { title: "Evidence requests", ..builder.sheet }
}

fn documents(model: &Model) -> Sheet {
    Builder::new(ArtifactKind::Documents, &model.documents)
        .editable(|&row| row.into())
        .show("Name", 44, |row| &row.name)
        .show("Title", 36, |row| lines(&row.title))
        .show("Status", 13, |row| label(row.status))
        .field(Field::Kind, 13)
        .field(Field::Date, 12)
        .reason(REASON, 30)
        .show("Remarks", 50, |row| lines(row.reason.iter().chain(&row.flag)))
        .decision(|row| &row.decision)
        .finish()
}

fn narrative(model: &Model) -> Sheet {
    let sections = model.dossier.report.as_ref().map_or(&[][..], |report| &report.body.sections);
    Builder::new(ArtifactKind::Report, sections)
        .editable(Into::into)
        .show("Title", 26, |section| &section.title)
        .field(Field::Text, 110)
        .reason(REASON, 30)
        .decision(|section| &section.decision)
        .finish()
}

fn lines(lines: impl IntoIterator<Item = impl ToString>) -> String {
    lines.into_iter().map(|line| line.to_string()).collect::<Vec<_>>().join("\n")
}
