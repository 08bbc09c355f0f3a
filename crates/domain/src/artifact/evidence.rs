//! Passages that may bear on each control. Nothing here is a judgement.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Confidence, DocumentKind};
use crate::{
    DocumentId,
    content::ERASED,
    row::{Key, Row},
    scope::Period,
    words::one_line,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    pub controls: Vec<ControlEvidence>,
    pub requirements: Vec<RequirementEvidence>,
    /// What to ask the client for, the most needed first.
    #[serde(default)]
    pub requests: Vec<EvidenceRequest>,
    /// Documents that might have held evidence, had they been readable.
    #[serde(default)]
    pub unreadable: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ControlEvidence {
    pub id: String,
    /// How likely it is that the documents speak of this control at all.
    pub confidence: Confidence,
    /// Best first, and empty when nothing was close enough.
    pub citations: Vec<Citation>,
    /// What an assessor looks for, where the catalog says. A citation names these by number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<String>,
    /// The next best passages, which are not shown as evidence.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Citation>,
}

impl Row for ControlEvidence {
    fn key(&self) -> Key<'_> {
        Key::new(None, &self.id)
    }

    fn summary(&self) -> Option<String> {
        Some(format!("{} cited", self.citations.len()))
    }

    fn confidence(&self) -> Option<Confidence> {
        Some(self.confidence)
    }

    fn citations(&self) -> Option<&[Citation]> {
        Some(&self.citations)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RequirementEvidence {
    pub framework: String,
    pub id: String,
    pub confidence: Confidence,
    /// The ten nearest documents, best first, however low the confidence.
    pub documents: Vec<String>,
    /// A requirement that has points, and is no control itself, is searched for as a control is.
    /// This is then what `confidence` is to a control.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidenced: Option<Confidence>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub citations: Vec<Citation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Citation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EvidenceRequest {
    pub id: String,
    pub domain: String,
    pub title: String,
    pub description: String,
    pub controls: Vec<String>,
    /// What it is needed for, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subjects: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Citation {
    #[serde(default)]
    pub document_id: DocumentId,
    /// The path within the folder.
    pub document: String,
    /// A page, a heading path or a cell.
    #[serde(default)]
    pub location: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// The block of the stored text, and the byte in it at which the quote starts. In a new
    /// citation it says which place is meant, where the same words stand in several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<[u32; 2]>,
    /// One unbroken stretch of the document's stored text.
    pub quote: String,
    /// For an item of a list or a row of a table: the words that introduce it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead_in: Option<String>,
    #[serde(default)]
    pub stance: Stance,
    /// The row's points that it answers, from 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<u8>,
    /// How likely search finds it that an assessor would cite it for the row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<DocumentKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
    #[serde(default)]
    pub shows: Shows,
    /// Its words report nothing as done in the audit period, so even in a record it shows design.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reports_nothing: bool,
    /// It is a candidate that took a dropped quote's place, and nobody has kept it yet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub came_up: bool,
    /// Who cited it by hand, or kept it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

impl Citation {
    /// Nothing rests on a candidate that has come up until somebody keeps it.
    pub fn counts(&self) -> bool {
        !self.came_up
    }

    /// It speaks for its row. Whatever credits a row with a quote asks this first.
    pub fn supports(&self) -> bool {
        self.counts() && !self.is_against()
    }

    pub fn shows_operation(&self) -> bool {
        self.supports() && self.shows == Shows::Operation
    }

    /// What it does for its row, as it is printed beside its source.
    pub fn bearing(&self) -> String {
        let bearing = match self.stance {
            Stance::Supports => format!("shows {}", self.shows),
            Stance::Against => "evidence against".into(),
        };
        if self.counts() { bearing } else { format!("candidate, not kept: {bearing}") }
    }

    /// Whoever sent it gave it a stance or a point.
    pub(crate) fn is_marked(&self) -> bool {
        self.is_against() || !self.points.is_empty()
    }

    pub(crate) fn is_marked_as(&self, other: &Self) -> bool {
        (self.stance, &self.points) == (other.stance, &other.points)
    }

    pub fn is_against(&self) -> bool {
        self.stance == Stance::Against
    }

    /// What it shows, given what its document does.
    pub fn within(&self, document: Shows) -> Shows {
        if self.reports_nothing { Shows::Design } else { document }
    }

    /// Erased quotes are told apart by their places, so that an erasure changes no count.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let is_in_place = self.place.is_none() || self.place == other.place;
        (self.document_id, &self.quote) == (other.document_id, &other.quote)
            && (self.quote != ERASED || is_in_place)
    }

    /// Whether a person means this one, by its document's name or id and its words.
    pub(crate) fn is_named_by(&self, named: &Self) -> bool {
        let in_document = named.document == self.document || named.document_id == self.document_id;
        in_document && one_line(&named.quote) == one_line(&self.quote)
    }

    pub(crate) fn remove_from(&self, quotes: &mut Vec<Self>) -> Option<Self> {
        quotes.iter().position(|it| self.is_same_as(it)).map(|at| quotes.remove(at))
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Stance {
        #[default]
        Supports,
        /// It says that something is absent, has stopped or has failed.
        Against,
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum Shows {
        #[default]
        Design,
        Operation,
    }
}

impl Shows {
    /// A policy shows design. Only a record dated within the audit period shows operation.
    pub fn of(kind: Option<DocumentKind>, date: Option<NaiveDate>, period: Period) -> Self {
        match (kind, date) {
            (Some(DocumentKind::Record), Some(day)) if period.contains(day) => Self::Operation,
            _ => Self::Design,
        }
    }
}
