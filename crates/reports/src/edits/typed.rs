//! From compared rows to the edits that the assessment takes.

use std::str::FromStr;

use attesta_domain::{
    artifact::{ArtifactKind, ItemStatus, Status},
    revision::{DocumentEdit, Edits, GapEdit, MaturityEdit, PoamEdit, SectionEdit, SoaEdit},
};

use super::{EditsError, compare::Edit};
use crate::editable::Field;

pub(super) fn edits(kind: ArtifactKind, rows: Vec<Edit>) -> Result<Edits, EditsError> {
    let rows = rows.into_iter();
    Ok(match kind {
        ArtifactKind::Documents => Edits::Documents(rows.map(Edit::document).collect()),
        ArtifactKind::Soa => Edits::Soa(rows.map(Edit::soa).collect()),
        ArtifactKind::Gaps => Edits::Gaps(rows.map(Edit::gap).collect()),
        ArtifactKind::Maturity => Edits::Maturity(rows.map(Edit::maturity).collect()),
        ArtifactKind::Poam => Edits::Poam(rows.map(Edit::poam).collect()),
        ArtifactKind::Report => Edits::Report(rows.map(Edit::section).collect()),
        other => return Err(EditsError::NotRevisable(other)),
    })
}

impl Edit {
    /// The values were checked when they were read, so they parse.
    fn given<T: FromStr>(&self, field: Field) -> Option<T> {
        self.values.iter().find(|it| it.0 == field)?.1.parse().ok()
    }

    fn new_value<T: FromStr>(&self, field: Field) -> Option<T> {
        self.given_if(false, field)
    }

    /// The value if it changed, or if another change needs it.
    fn given_if<T: FromStr>(&self, needed: bool, field: Field) -> Option<T> {
        self.given(field).filter(|_| needed || self.changed.contains(&field))
    }

    fn document(self) -> DocumentEdit {
        let (kind, date) = (self.new_value(Field::Kind), self.new_value(Field::Date));
        DocumentEdit { kind, date, id: self.id, reason: self.reason }
    }

    fn soa(self) -> SoaEdit {
        let applicability = self.given(Field::Applicability);
        SoaEdit { applicability, id: self.id, framework: self.framework, reason: self.reason }
    }

    /// A new reason beside an unchanged status confirms it.
    fn gap(self) -> GapEdit {
        let status = self.given(Field::Status);
        GapEdit {
            status,
            provider: self.given_if(status == Some(Status::Inherited), Field::Provider),
            id: self.id,
            framework: self.framework,
            reason: self.reason,
            citations: self.citations,
        }
    }

    fn maturity(self) -> MaturityEdit {
        let level = self.given_if(self.changed.is_empty(), Field::Level);
        MaturityEdit {
            level,
            target: self.new_value(Field::Target),
            id: self.id,
            reason: self.reason,
        }
    }

    /// A new expiry or new closing evidence restates the status that it belongs to.
    fn poam(self) -> PoamEdit {
        let restated = [Field::Expires, Field::Evidence].iter().any(|it| self.changed.contains(it));
        let status = self.given_if(restated, Field::Progress);
        let accepted = status == Some(ItemStatus::RiskAccepted);
        PoamEdit {
            action: self.new_value(Field::Action),
            severity: self.new_value(Field::Severity),
            owner: self.given_if(accepted, Field::Owner),
            due: self.new_value(Field::Due),
            status,
            expires: self.given_if(accepted, Field::Expires),
            evidence: self.given_if(status == Some(ItemStatus::Closed), Field::Evidence),
            id: self.id,
            reason: self.reason,
        }
    }

    fn section(self) -> SectionEdit {
        let text = self.given(Field::Text).unwrap_or_default();
        SectionEdit { text, id: self.id, reason: self.reason }
    }
}
