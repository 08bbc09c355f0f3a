//! The nine artifacts. An agent proposes each; people's decisions are laid over its proposal.

mod conclusion;
mod confidence;
mod documents;
mod evidence;
mod finding;
mod gaps;
mod maturity;
mod poam;
mod poam_editing;
mod poam_terms;
mod quoting;
mod report;
mod required;
mod requirement;
mod shortfall;
mod soa;
mod status;
mod suggestion;
mod tagged;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

pub use self::{
    conclusion::*, confidence::*, documents::*, evidence::*, finding::*, gaps::*, maturity::*,
    poam::*, poam_editing::Editing, poam_terms::*, report::*, required::*, requirement::*,
    shortfall::*, soa::*, status::*,
};
use crate::{Hash, RunId, Source};

macro_rules! artifacts {
    ($($kind:ident,)*) => {
        /// An artifact, the stage that produces it and its gate share one name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        pub enum ArtifactKind { $($kind,)* }

        #[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
        #[serde(tag = "artifact", rename_all = "snake_case")]
        pub enum Artifact { $($kind($kind),)* }

        impl Artifact {
            pub fn kind(&self) -> ArtifactKind {
                match self { $(Self::$kind(_) => ArtifactKind::$kind,)* }
            }

            /// From the fields of that kind's body.
            fn of_kind<'de, D: Deserializer<'de>>(
                kind: ArtifactKind,
                fields: D,
            ) -> Result<Self, D::Error> {
                match kind { $(ArtifactKind::$kind => $kind::deserialize(fields).map(Self::$kind),)* }
            }
        }

        $(
            impl Body for $kind {
                const KIND: ArtifactKind = ArtifactKind::$kind;

                fn of(artifact: &Artifact) -> Option<&Self> {
                    match artifact {
                        Artifact::$kind(body) => Some(body),
                        _ => None,
                    }
                }

                fn take(artifact: Artifact) -> Option<Self> {
                    match artifact {
                        Artifact::$kind(body) => Some(body),
                        _ => None,
                    }
                }
            }

            impl From<$kind> for Artifact {
                fn from(body: $kind) -> Self {
                    Self::$kind(body)
                }
            }
        )*
    };
}

artifacts! { Documents, Coverage, Mappings, Soa, Evidence, Gaps, Maturity, Poam, Report, }

/// The typed body of one kind of artifact.
pub trait Body: Into<Artifact> {
    const KIND: ArtifactKind;

    fn of(artifact: &Artifact) -> Option<&Self>;

    fn take(artifact: Artifact) -> Option<Self>;
}

impl ArtifactKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Documents => "Documents",
            Self::Coverage => "Coverage",
            Self::Mappings => "Mappings",
            Self::Soa => "Statement of Applicability",
            Self::Evidence => "Evidence analysis",
            Self::Gaps => "Gap analysis",
            Self::Maturity => "Maturity assessment",
            Self::Poam => "Plan of action and milestones",
            Self::Report => "Report",
        }
    }
}

/// One version of an artifact as people see it: the proposal with their decisions applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Draft<T = Artifact> {
    pub version: u32,
    /// The hash that an approval names.
    pub draft: Hash,
    /// Whether this version passed its gate. Always false for a stage that has none.
    pub approved: bool,
    pub run: RunId,
    #[serde(flatten)]
    pub notes: Notes,
    #[serde(flatten)]
    pub body: T,
}

impl Draft {
    pub fn typed<T: Body>(self) -> Option<Draft<T>> {
        let Self { version, draft, approved, run, notes, body } = self;
        Some(Draft { version, draft, approved, run, notes, body: T::take(body)? })
    }
}

/// What every run must say about its own output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Notes {
    pub assumptions: Vec<String>,
    pub limitations: Vec<String>,
    pub sources: Vec<Source>,
    pub confidence_score: Confidence,
}

/// A person's word on one row. Only the runtime writes it, never an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    pub by: String,
    pub at: DateTime<Utc>,
    pub reason: String,
    pub bulk: bool,
    /// They accepted the row's suggested status.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub as_suggested: bool,
    /// Its number among the artifact's revisions, from 1.
    #[serde(default)]
    pub revision: u32,
    /// On a note: the work in which the reviewer saw what it says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fieldwork: Option<Fieldwork>,
}

/// How much of a draft nobody has judged. An approval records it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub rows: u32,
    pub unjudged: u32,
    /// Rows that people concluded as not evidenced. Older approvals count them as unjudged instead.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub not_evidenced: u32,
    /// Rows whose decision has gone stale. An approval from 0.2.0 has no such count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stale: Option<u32>,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Tally {
    pub fn of(unjudged: impl Iterator<Item = bool>) -> Self {
        unjudged.fold(Self::default(), |it, unjudged| Self {
            rows: it.rows + 1,
            unjudged: it.unjudged + u32::from(unjudged),
            ..it
        })
    }
}

impl Artifact {
    pub fn tally(&self) -> Tally {
        let mut rows = self.rows();
        rows.retain(|row| row.key().framework.is_none() || row.locked().is_none());
        let tally = match self {
            // The report's gate counts what the gaps' gate did.
            Self::Report(Report { findings, requirements, not_evidenced, .. }) => {
                let open = findings.iter().chain(requirements).map(|it| !it.status.is_judged());
                let all = Tally::of(open);
                let unjudged = all.unjudged.saturating_sub(*not_evidenced);
                Tally { unjudged, not_evidenced: *not_evidenced, ..all }
            }
            _ => Tally {
                not_evidenced: Gaps::of(self).map_or(0, Gaps::lacking_evidence),
                ..Tally::of(rows.iter().map(|row| row.unjudged()))
            },
        };
        // Last year's decisions are not in this history, from which an auditor must count again.
        let previous = rows.iter().filter_map(|row| row.review().previous.as_ref());
        Tally { stale: Some(previous.filter(|it| !it.earlier).count() as u32), ..tally }
    }
}
