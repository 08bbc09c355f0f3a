//! The input and the output of each action of the built-in tools.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    DocumentId, Hash,
    artifact::{
        Artifact, ArtifactKind, Citation, ControlEvidence, DocumentKind, Draft,
        RequirementEvidence, RequirementId,
    },
    catalog::{CatalogRef, Control, EvidenceItem, Framework, FrameworkRef},
    scope::{Period, Scope},
    views::ApprovalView,
};

/// The input of one action of one tool.
pub trait Request: Serialize + DeserializeOwned + JsonSchema + Send {
    const TOOL: &'static str;
    const ACTION: &'static str;
    type Output: Serialize + DeserializeOwned;
}

macro_rules! requests {
    ($($tool:literal $action:literal: $input:ty => $output:ty,)*) => {
        pub fn is_built_in(tool: &str) -> bool {
            [$($tool,)*].contains(&tool)
        }

        $(impl Request for $input {
            const TOOL: &'static str = $tool;
            const ACTION: &'static str = $action;
            type Output = $output;
        })*
    };
}

requests! {
    "assessment_state_read" "read": ReadState => State,
    "artifact_version_read" "read": ReadArtifact => Draft,
    "scf_control_lookup" "read": LookUpControls => Controls,
    "scf_mapping_lookup" "read": LookUpMappings => OfficialMappings,
    "kb_evidence_search" "search": Search => Hits,
    "kb_evidence_search" "inventory": ListDocuments => Inventory,
    "kb_evidence_search" "find": FindEvidence => Found,
    "kb_evidence_search" "verify": VerifyQuotes => VerifiedQuotes,
    "validation_result_write" "write": WriteValidation => Recorded,
    "artifact_draft_create" "create": CreateDraft => Staged,
    "approval_event_create" "create": CreateApproval => Recorded,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ReadState {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct State {
    /// The artifact that this run is to draft, if the assessment awaits one from it.
    pub stage: Option<ArtifactKind>,
    pub scope: Scope,
    pub period: Period,
    /// The day on which the run was requested. Deadlines count from it.
    pub today: NaiveDate,
    pub catalog: CatalogRef,
    pub frameworks: Vec<FrameworkRef>,
    pub maturity_target: u8,
    /// The current version of each artifact that has one.
    pub artifacts: Vec<ArtifactVersion>,
    /// The version that this run's draft will follow, even if it no longer counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows_version: Option<u32>,
    pub approvals: Vec<ApprovalView>,
    /// Why reviewers rejected earlier drafts of this stage, oldest first.
    pub feedback: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ArtifactVersion {
    pub artifact: ArtifactKind,
    pub version: u32,
    pub draft: Hash,
    pub approved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ReadArtifact {
    pub artifact: ArtifactKind,
    /// The current one when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LookUpControls {
    /// Every control that is not deprecated, when empty.
    pub ids: Vec<String>,
    /// Only the id, title, domain, weight and evidence requests.
    pub brief: bool,
    /// Keeps the maturity criteria, which are long.
    pub maturity: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Controls {
    pub controls: Vec<Control>,
    /// The items that those controls' `evidence_requests` name.
    pub evidence_items: Vec<EvidenceItem>,
}

/// Covers the context's `framework_id`, or every chosen framework when that is null.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LookUpMappings {
    /// Only these requirements.
    pub requirements: Vec<String>,
    /// Only the requirements that map to one of these controls.
    pub controls: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OfficialMappings {
    pub frameworks: Vec<Framework>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Search {
    pub query: String,
    /// Ten when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hits {
    pub citations: Vec<Citation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ListDocuments {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Inventory {
    pub documents: Vec<Reading>,
}

/// What reading one file gave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reading {
    pub id: DocumentId,
    pub name: String,
    /// Why nothing could be read.
    pub unreadable: Option<String>,
    /// Which part could not be read, when the rest was.
    pub warning: Option<String>,
    /// The earlier document that has the same text.
    pub same_text_as: Option<DocumentId>,
    pub title: Option<String>,
    pub kind: Option<DocumentKind>,
    pub date: Option<NaiveDate>,
    pub pages: Option<u32>,
    pub words: u32,
    /// A stretch of its text that addresses a model or an assessor's tool.
    pub instruction: Option<String>,
    /// Which of the information that ISO 27001 requires it holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holds: Vec<crate::artifact::Holding>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FindEvidence {
    /// Every control that is not deprecated, when empty.
    pub controls: Vec<String>,
    /// Requirements of the chosen frameworks for which to rank the documents.
    pub requirements: Vec<RequirementId>,
    /// How many `candidates` to give each row besides its citations, however unlikely, up to 60.
    /// When left out, the few that are worth a look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Found {
    pub controls: Vec<ControlEvidence>,
    pub requirements: Vec<RequirementEvidence>,
    /// How the passages were ranked: `keywords`, or that and the embedding models' names.
    pub model: String,
    pub limitations: Vec<String>,
}

impl Found {
    /// Every row's citations and candidates.
    pub fn quotes_mut(&mut self) -> impl Iterator<Item = &mut Citation> {
        let controls = self.controls.iter_mut().map(|it| [&mut it.citations, &mut it.candidates]);
        let own = self.requirements.iter_mut().map(|it| [&mut it.citations, &mut it.candidates]);
        controls.chain(own).flatten().flatten()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VerifyQuotes {
    /// Each needs its `document` and `quote`.
    pub citations: Vec<Citation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VerifiedQuotes {
    /// In the same order: completed from the stored text, or null where the quote is not there.
    pub citations: Vec<Option<Citation>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WriteValidation {
    pub check: String,
    pub passed: bool,
    #[serde(default)]
    pub detail: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Recorded {
    pub recorded: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CreateDraft {
    pub draft: Artifact,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Staged {
    pub rows: u32,
    pub unjudged: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CreateApproval {
    pub draft: Hash,
    pub reason: String,
}
