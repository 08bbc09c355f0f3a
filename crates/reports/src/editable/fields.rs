//! Which fields of an artifact a person may change, and where the workbook has them.

use attesta_domain::artifact::{
    Applicability, ArtifactKind, DocumentKind, ItemStatus, Severity, Status,
};
use strum::VariantNames;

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
