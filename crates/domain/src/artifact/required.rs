//! ISO 27001's management clauses, and the documented information that they require.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Gaps;
use crate::tools::Reading;

/// By the clause of ISO/IEC 27001:2022 that requires each. Those whose absence stops a
/// certification audit come first.
pub const REQUIRED_INFORMATION: [(&str, &str); 12] = [
    ("6.1.3", "Statement of Applicability"),
    ("9.2.2", "Internal audit programme and results"),
    ("9.3.3", "Results of the management review"),
    ("4.3", "Scope of the ISMS"),
    ("5.2", "Information security policy"),
    ("6.1.2", "Risk assessment process"),
    ("8.2", "Results of risk assessments"),
    ("8.3", "Risk treatment plan and its results"),
    ("6.2", "Information security objectives"),
    ("7.2", "Evidence of competence"),
    ("9.1", "Results of monitoring and measurement"),
    ("10.2", "Nonconformities and corrective actions"),
];

/// The framework whose clauses those are.
pub const ISO_27001: &str = "iso-27001";

/// Clauses 4 to 10, of any edition and under any name, which no organization may leave out.
pub fn is_management_clause(framework: &str, id: &str) -> bool {
    let name = framework.to_ascii_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "");
    let clause = id.split(['.', '(']).next().and_then(|number| number.parse::<u8>().ok());
    name.starts_with("iso") && name.contains("27001") && matches!(clause, Some(4..=10))
}

vocabulary! {
    /// The best comes first.
    pub enum Documented {
        Found,
        /// Only a few lines, or a template that nobody has filled in.
        Stub,
        NotFound,
    }
}

impl Documented {
    pub fn label(self) -> &'static str {
        match self {
            Self::Found => "Found",
            Self::Stub => "Only a stub or an unfilled template",
            Self::NotFound => "Not found",
        }
    }
}

/// A piece of required information that a document is, or has as a section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Holding {
    /// One of the clauses of [`REQUIRED_INFORMATION`].
    pub clause: String,
    pub is_stub: bool,
}

/// What the documents have of the information that a clause requires.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Required {
    pub status: Documented,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub document: Option<String>,
}

/// One line of the list with which an ISO 27001 overview and report open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RequiredInformation {
    pub clause: &'static str,
    pub name: &'static str,
    #[serde(flatten)]
    pub found: Required,
}

impl RequiredInformation {
    /// What is missing comes first.
    pub fn list(found: impl Fn(&str) -> Option<Required>) -> Vec<Self> {
        let each = |(clause, name)| Some(Self { clause, name, found: found(clause)? });
        let mut list: Vec<_> = REQUIRED_INFORMATION.into_iter().filter_map(each).collect();
        list.sort_by_key(|it| it.found.status == Documented::Found);
        list
    }
}

impl Gaps {
    /// As people have corrected it. Empty for another framework, or a draft from 0.2.0.
    pub fn required_information(&self) -> Vec<RequiredInformation> {
        RequiredInformation::list(|clause| {
            let row =
                self.requirements.iter().find(|it| it.framework == ISO_27001 && it.id == clause)?;
            let (status, searched) = (row.documentation()?, row.required.clone()?);
            let cited =
                row.evidence().find(|it| it.supports()).filter(|_| status == Documented::Found);
            let document = searched.document.filter(|_| status != Documented::NotFound);
            Some(Required { status, document: document.or(cited.map(|it| it.document.clone())) })
        })
    }
}

impl Required {
    /// Nothing, for a requirement that asks for no such information.
    pub fn of(framework: &str, clause: &str, files: &[Reading]) -> Option<Self> {
        REQUIRED_INFORMATION.iter().find(|(id, _)| framework == ISO_27001 && *id == clause)?;
        let held = files.iter().flat_map(|file| file.holds.iter().map(move |it| (file, it)));
        Some(match held.filter(|(_, it)| it.clause == clause).min_by_key(|(_, it)| it.is_stub) {
            Some((file, held)) => Self {
                status: if held.is_stub { Documented::Stub } else { Documented::Found },
                document: Some(file.name.clone()),
            },
            None => Self { status: Documented::NotFound, document: None },
        })
    }
}
