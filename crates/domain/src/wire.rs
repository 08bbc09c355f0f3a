//! Commands as clients send them, over NATS, HTTP or the command line.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    AssessmentId, CommandId, DocumentId, Hash,
    artifact::{ArtifactKind, Draft},
    assessment::Standing,
    effect::Effect,
    revision::{Edit, Edits},
    scope::{Facet, Period},
    seal::Seal,
};

/// A command with the id that makes it safe to send again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Envelope {
    pub id: CommandId,
    pub issued_at: DateTime<Utc>,
    #[serde(flatten)]
    pub command: Command,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Command {
    CreateAssessment(Box<Creation>),
    AddDocument(NewDocument),
    /// Several at once, so that an automatic assessment reads them in one run.
    AddDocuments {
        documents: Vec<NewDocument>,
    },
    /// Takes late evidence into use: the named documents, or all that wait.
    Admit {
        #[serde(default)]
        documents: Vec<DocumentId>,
        reason: String,
        /// How the sender saw these documents stand. Refused if one no longer does.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seen: Option<Standing>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        voids: Voids,
    },
    /// Leaves late evidence out of this assessment.
    Defer {
        #[serde(default)]
        documents: Vec<DocumentId>,
        reason: String,
        /// How the sender saw these documents stand. Refused if one no longer does.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seen: Option<Standing>,
    },
    Ingest {},
    /// Each is an alias or a column header of the catalog.
    SelectFrameworks {
        frameworks: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        soc2: Option<crate::catalog::Soc2>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        voids: Voids,
    },
    ProposeSoa {},
    AnalyzeEvidence {},
    AnalyzeGaps {},
    AssessMaturity {},
    PlanPoam {},
    WriteReport {},
    /// `draft` is the hash of the draft that the person saw, or a prefix of it.
    Approve {
        draft: String,
        reason: String,
    },
    /// The agent drafts again, with the reason as feedback.
    Reject {
        draft: String,
        reason: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        voids: Voids,
    },
    Revise(Revise),
    Retry {},
    Cancel {
        reason: String,
    },
    Close {},
    /// Removes a document and every trace of it, for good. The history still verifies.
    Erase {
        document: DocumentId,
        reason: String,
        /// Changes nothing: an erasure never goes beyond its assessment.
        #[serde(default)]
        only_here: bool,
        /// Also erases this assessment's documents that have the same bytes or the same text.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        with_duplicates: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        voids: Voids,
    },
}

impl Command {
    pub fn voids(&self) -> Option<&[String]> {
        match self {
            Self::Admit { voids, .. }
            | Self::SelectFrameworks { voids, .. }
            | Self::Reject { voids, .. }
            | Self::Revise(Revise { voids, .. })
            | Self::Erase { voids, .. } => voids.as_ref().map(|ids| &ids.0[..]),
            _ => None,
        }
    }

    /// Nothing, for a command that never voids an approval.
    pub fn voids_mut(&mut self) -> Option<&mut Voids> {
        match self {
            Self::Admit { voids, .. }
            | Self::SelectFrameworks { voids, .. }
            | Self::Reject { voids, .. }
            | Self::Revise(Revise { voids, .. })
            | Self::Erase { voids, .. } => Some(voids),
            _ => None,
        }
    }
}

pub type Voids = Option<ApprovalIds>;

/// The approvals that the sender agrees to void. With this, even as an empty list, a command that
/// would void any other is refused, and the refusal lists their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ApprovalIds(pub Vec<String>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Creation {
    pub organization: String,
    /// What is assessed. The whole organization when left out.
    #[serde(default)]
    pub scope: String,
    /// What the organization does not have.
    #[serde(default)]
    pub without: BTreeSet<Facet>,
    /// The year that ends today when left out, or the year after that of `previous` if that is later.
    #[serde(default)]
    pub period: Option<Period>,
    /// A version or a hash. When left out, the newest import that has the frameworks, or else
    /// `built-in`. With no frameworks either, the newest SCF workbook, or else the sample.
    #[serde(default)]
    pub catalog: Option<String>,
    /// `scf-assessment` when left out.
    #[serde(default)]
    pub workflow: Option<String>,
    /// Starts each stage as soon as it may. Nothing ever approves.
    #[serde(default)]
    pub automatic: bool,
    /// The stages that are to wait for an outside agent.
    #[serde(default)]
    pub outside: Vec<ArtifactKind>,
    /// From 0 to 5, and 3 when left out.
    #[serde(default)]
    pub maturity_target: Option<u8>,
    /// A closed assessment to start from. Its decisions appear as proposals that nobody has reviewed.
    #[serde(default)]
    pub previous: Option<AssessmentId>,
    /// Marks every report as a sample.
    #[serde(default)]
    pub sample: bool,
    #[serde(default)]
    pub frameworks: Vec<String>,
    /// The type and categories, when `soc2` is among the frameworks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub soc2: Option<crate::catalog::Soc2>,
    #[serde(default)]
    pub documents: Vec<NewDocument>,
}

/// Has exactly one of `text`, `base64`, `upload` and `url`. A zip file adds what is in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDocument {
    /// The path within the client's folder. An upload has its own, and a URL gives one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base64: Option<String>,
    /// The id that an earlier upload to this assessment was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upload: Option<Hash>,
    /// Fetched if the network allowlist permits it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// A person's account of an image or a scan, which then stands for its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

impl NewDocument {
    pub fn uploaded(upload: Hash) -> Self {
        Self { upload: Some(upload), ..Default::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Revise {
    #[serde(flatten)]
    pub edits: Edits,
    /// One decision for all these rows, and recorded as such.
    #[serde(default)]
    pub bulk: bool,
    /// Refuses the edits unless this draft is still current, whichever rows have changed.
    #[serde(default)]
    pub draft: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voids: Voids,
    /// Files to keep with the POA&M items that these rows close, or that are closed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<NewDocument>,
}

impl Revise {
    pub fn new(edits: Edits) -> Self {
        Self { edits, bulk: false, draft: None, voids: None, attachments: Vec::new() }
    }
}

impl Draft {
    /// Confirms, in bulk, each of last year's decisions whose basis is unchanged and whose row
    /// nobody has reviewed. Nothing, when there is none.
    pub fn confirmation(&self, reason: &str) -> Option<Revise> {
        let rows = self.body.rows().into_iter().filter(|row| {
            let review = row.review();
            review.previous.is_some() && !review.stale && row.decision().is_none()
        });
        let rows: Vec<_> = rows
            .map(|row| Edit { confirm: true, reason: reason.into(), ..Edit::seeing(row) })
            .collect();
        let edits = Edits { artifact: self.body.kind(), rows };
        (!edits.rows.is_empty()).then(|| Revise { bulk: true, ..Revise::new(edits) })
    }
}

/// A command's result. The same id again gets the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    pub id: CommandId,
    pub assessment_id: AssessmentId,
    pub status: Verdict,
    /// `OK`, or the stable code of the refusal.
    pub code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The assessment's last event once the command was accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sequence: Option<u64>,
    /// The seal of an approval, an erasure or a close. Keep it: it proves this history to an auditor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub receipt: Option<Box<Seal>>,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    Refused,
}
