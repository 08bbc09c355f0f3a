//! What the events add up to.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Approval, Charter, DraftRef, Erasure, Inputs, RunRequest, Selection, Upload};
use crate::{
    DocumentId, Hash, RunId,
    artifact::ArtifactKind,
    views::{Head, RunStatus},
    workflow::{StageRule, Workflow},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    /// Blank until the assessment is created.
    pub charter: Arc<Charter>,
    pub lifecycle: Lifecycle,
    pub documents: Vec<Document>,
    /// Changes whenever a document comes into use or leaves it.
    pub files: Hash,
    pub selection: Option<Selection>,
    pub stages: BTreeMap<ArtifactKind, Stage>,
    /// Runs whose end has not been reported.
    pub open_runs: Vec<OpenRun>,
    pub ended_runs: Vec<EndedRun>,
    pub erasures: Vec<Arc<Erasure>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lifecycle {
    #[default]
    Absent,
    Open,
    Closed(DateTime<Utc>),
    Cancelled(DateTime<Utc>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub id: DocumentId,
    pub upload: Upload,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    InUse,
    /// It came late, and holds back approvals until a reviewer admits or defers it.
    Held,
    Deferred,
    Attached,
    Erased,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub ordered: bool,
    /// Runs that have ended without a draft since the last draft or retry.
    pub failures: u32,
    /// The last attempt, once all have failed.
    pub failed: Option<RunId>,
    pub versions: Vec<Version>,
    /// The inputs of the last version, while that is current.
    pub rests_on: Option<Inputs>,
    /// Of the last version.
    pub approvals: Vec<Approval>,
    /// People's edits, oldest first. They outlive every rerun.
    pub revisions: Vec<Hash>,
    /// How many of the last of them are progress after the close.
    pub progress: u32,
    pub editors: BTreeSet<String>,
    /// The reasons for each rejection.
    pub feedback: Vec<Hash>,
}

/// An agent's proposal, with the stage's first `revisions` revisions laid over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub id: DraftRef,
    pub run: RunId,
    pub proposal: Hash,
    pub notes: Hash,
    pub revisions: u32,
    /// For a stage after the gap analysis, the version of that on which it rests.
    pub gaps: Option<u32>,
    pub approved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenRun {
    pub request: RunRequest,
    pub awaited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndedRun {
    pub run: RunId,
    pub status: RunStatus,
    pub head: Head,
}

impl Stage {
    pub fn current(&self) -> Option<&Version> {
        self.rests_on.as_ref().and(self.versions.last())
    }

    /// The approvals that still count.
    pub fn standing_approvals(&self) -> &[Approval] {
        let current = self.current().map(|version| version.id);
        let stands = self.approvals.first().is_some_and(|first| Some(first.draft) == current);
        if stands { &self.approvals } else { &[] }
    }
}

impl Assessment {
    pub fn exists(&self) -> bool {
        self.lifecycle != Lifecycle::Absent
    }

    pub fn workflow(&self) -> &Workflow {
        &self.charter.workflow
    }

    /// The workflow's stages in order, each with its state.
    pub fn stages(&self) -> impl Iterator<Item = (&StageRule, &Stage)> {
        self.workflow().stages.iter().filter_map(|rule| Some((rule, self.stages.get(&rule.kind)?)))
    }

    pub fn current(&self, kind: ArtifactKind) -> Option<&Version> {
        self.stages.get(&kind)?.current()
    }

    /// The gap analysis on which a new draft of this stage would rest.
    pub fn findings_under(&self, kind: ArtifactKind) -> Option<&Version> {
        self.current(ArtifactKind::Gaps).filter(|_| kind > ArtifactKind::Gaps)
    }

    pub fn documents(&self, standing: Standing) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter(move |document| document.standing == standing)
    }

    pub fn awaited(&self, kind: ArtifactKind) -> Option<&RunRequest> {
        let awaited = self.open_runs.iter().filter(|run| run.awaited);
        awaited.map(|run| &run.request).find(|request| request.stage == Some(kind))
    }

    /// Every run that was ever requested, in order.
    pub fn runs(&self) -> impl Iterator<Item = RunId> {
        (1..=self.run_count()).map(|ordinal| RunId::nth(self.charter.assessment_id, ordinal))
    }

    pub(super) fn run_count(&self) -> u32 {
        (self.open_runs.len() + self.ended_runs.len()) as u32
    }

    /// What a draft of this stage would rest on now, once all of that is there.
    pub fn inputs(&self, rule: &StageRule) -> Option<Inputs> {
        let mut inputs = Inputs::from([
            ("scope".into(), self.charter.scope),
            ("catalog".into(), self.charter.catalog.hash),
        ]);
        match rule.kind {
            ArtifactKind::Documents => inputs.insert("files".into(), self.files),
            ArtifactKind::Mappings => {
                inputs.insert("frameworks".into(), self.selection.as_ref()?.resolved)
            }
            _ => None,
        };
        for need in &rule.needs {
            inputs.insert(need.to_string(), self.current(*need)?.id.draft);
        }
        Some(inputs)
    }

    /// Whether anybody has approved this stage's draft, or one that rests on it.
    pub fn is_relied_on(&self, kind: ArtifactKind) -> bool {
        self.stages().any(|(rule, stage)| {
            !stage.standing_approvals().is_empty() && self.workflow().depends(rule.kind, kind)
        })
    }
}
