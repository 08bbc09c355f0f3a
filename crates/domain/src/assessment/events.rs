//! Everything that can happen to an assessment.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Erasure, Expiry};
use crate::{
    AssessmentId, DocumentId, Hash, OrganizationId, RunId, Tenant, TraceId,
    actor::Actor,
    artifact::{ArtifactKind, Tally},
    catalog::{CatalogRef, FrameworkRef},
    earlier::Predecessor,
    scope::Period,
    views::{Head, RunStatus},
    workflow::Workflow,
};

/// A `reason`, `scope`, `label`, `file`, `resolved`, `proposal`, `notes` or `revision` is a
/// commitment to erasable content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "AssessmentEvent")]
pub enum Event {
    AssessmentCreated(Box<Charter>),
    /// `held` when it came after an approval that depends on the documents.
    DocumentAdded {
        document: DocumentId,
        #[serde(flatten)]
        upload: Upload,
        held: bool,
    },
    DocumentsAdmitted {
        documents: Vec<DocumentId>,
        reason: Hash,
    },
    DocumentsDeferred {
        documents: Vec<DocumentId>,
        reason: Hash,
    },
    /// A file that is kept with an item of the POA&M, and is no input to any stage.
    DocumentAttached {
        document: DocumentId,
        #[serde(flatten)]
        upload: Upload,
    },
    FrameworksSelected(Selection),
    /// The stage is to start as soon as it may.
    StageOrdered {
        stage: ArtifactKind,
    },
    RunRequested(Box<RunRequest>),
    /// The assessment no longer awaits the run, and will ignore its result.
    RunAbandoned {
        run: RunId,
    },
    /// `head` is the run's last event, so this chain commits to all of that one.
    RunEnded {
        run: RunId,
        status: RunStatus,
        head: Head,
    },
    /// Every attempt failed.
    StageFailed {
        stage: ArtifactKind,
        run: RunId,
    },
    StageRetried {
        stage: ArtifactKind,
    },
    DraftProposed {
        #[serde(flatten)]
        draft: DraftRef,
        run: RunId,
        inputs: Inputs,
        proposal: Hash,
        notes: Hash,
    },
    DraftRevised {
        #[serde(flatten)]
        draft: DraftRef,
        revision: Hash,
        rows: u32,
        bulk: bool,
        by: String,
    },
    /// One of its inputs changed.
    DraftSuperseded(DraftRef),
    DraftRejected {
        #[serde(flatten)]
        draft: DraftRef,
        by: Actor,
        reason: Hash,
    },
    ApprovalGiven(Box<Approval>),
    /// The approver was revoked before the gate was passed.
    ApprovalLapsed {
        #[serde(flatten)]
        draft: DraftRef,
        approver: String,
    },
    /// The draft has as many approvals as its gate asks for.
    GatePassed(DraftRef),
    /// The approvals of this draft no longer count.
    ApprovalsSuperseded(DraftRef),
    AssessmentClosed {
        at: DateTime<Utc>,
    },
    /// Work on the approved POA&M after the close. It changes no draft's hash and no finding.
    ProgressRecorded {
        revision: Hash,
        rows: u32,
        by: String,
    },
    AssessmentCancelled {
        at: DateTime<Utc>,
        reason: Hash,
    },
    DocumentErased(Box<Erasure>),
    /// The tenant's retention policy removed prompts and tool payloads. Their hashes stay.
    PayloadsExpired(Expiry),
}

crate::chain::domain_event!(Event);

/// What is fixed when an assessment is created, so that editing a file never changes one under way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Charter {
    pub assessment_id: AssessmentId,
    pub tenant_id: Tenant,
    pub organization_id: OrganizationId,
    pub scope: Hash,
    pub period: Period,
    pub catalog: CatalogRef,
    pub workflow: Workflow,
    /// Each stage starts as soon as it may, without a command of its own.
    pub automatic: bool,
    /// The stages that wait for an outside agent in place of the built-in one.
    pub outside: Vec<ArtifactKind>,
    pub maturity_target: u8,
    pub sample: bool,
    pub predecessor: Option<Predecessor>,
    pub created_at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Upload {
    pub label: Hash,
    pub file: Hash,
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Selection {
    pub frameworks: Vec<FrameworkRef>,
    /// Their requirements and mappings, as the aliases gave them on that day.
    pub resolved: Hash,
}

/// The hash of each thing on which a draft rests, by its name.
pub type Inputs = BTreeMap<String, Hash>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RunRequest {
    pub run: RunId,
    pub agent_id: String,
    /// A run without a stage only reads, and its output is no draft.
    pub stage: Option<ArtifactKind>,
    pub attempt: u32,
    pub inputs: Inputs,
    /// An outside agent does the work, so no worker takes it.
    pub outside: bool,
    pub requested_by: String,
    pub not_before: DateTime<Utc>,
    pub deadline_seconds: u32,
    pub trace_id: TraceId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DraftRef {
    pub artifact: ArtifactKind,
    pub version: u32,
    pub draft: Hash,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Approval {
    #[serde(flatten)]
    pub draft: DraftRef,
    pub by: Actor,
    pub at: DateTime<Utc>,
    pub reason: Hash,
    #[serde(flatten)]
    pub tally: Tally,
}
