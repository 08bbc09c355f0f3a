//! What a person may do with a draft. These are the only decisions that lead past a gate.

use chrono::{DateTime, Utc};
use serde_json::json;

use super::{decide::Decided, *};
use crate::{actor::Person, workflow::GateRule};

/// A draft that awaits a decision.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub rule: &'a GateRule,
    pub stage: &'a Stage,
    pub draft: DraftRef,
}

impl Gate<'_> {
    fn require_approver(&self, by: Person) -> Result<(), Refusal> {
        let artifact = self.draft.artifact;
        by.require_role(&self.rule.roles)?;
        if self.rule.signed && by.signature.is_none() {
            return Err(Refusal::SignatureRequired(artifact));
        }
        if !self.rule.editor_may_approve && self.stage.editors.contains(&by.name) {
            return Err(Refusal::EditorMayNotApprove(artifact));
        }
        if self.stage.standing_approvals().iter().any(|given| given.by.name == by.name) {
            return Err(Refusal::AlreadyApproved);
        }
        Ok(())
    }

    pub(super) fn has_quorum(&self) -> bool {
        self.stage.standing_approvals().len() >= self.rule.quorum as usize
    }
}

impl DraftRef {
    pub fn require(self, seen: Hash) -> Result<(), Refusal> {
        let Self { artifact, version, draft } = self;
        (seen == draft).then_some(()).ok_or(Refusal::StaleDraft { artifact, version, draft })
    }
}

impl Assessment {
    /// Gates open in the workflow's order, so at most one is open.
    pub fn open_gate(&self) -> Option<Gate<'_>> {
        let (rule, stage) = self.unsettled().find(|(rule, _)| rule.gate.is_some())?;
        let draft = stage.current().filter(|_| self.lifecycle == Lifecycle::Open)?.id;
        Some(Gate { rule: rule.gate.as_ref()?, stage, draft })
    }

    /// An approval covers the draft that the person saw, so a newer draft voids it.
    pub(super) fn approve(
        &self,
        by: Person,
        seen: Hash,
        reason: Hash,
        tally: Tally,
        at: DateTime<Utc>,
    ) -> Decided {
        let gate = self.open_gate().ok_or(Refusal::NoOpenGate)?;
        gate.draft.require(seen)?;
        gate.require_approver(by)?;
        self.require_no_late_evidence()?;
        let approval = Approval { draft: gate.draft, by: (*by).clone(), at, reason, tally };
        Ok(vec![Event::ApprovalGiven(Box::new(approval))])
    }

    pub(super) fn lapse(&self, approver: String) -> Decided {
        let gate = self.open_gate().ok_or(Refusal::NoOpenGate)?;
        let has_voted = gate.stage.standing_approvals().iter().any(|it| it.by.name == approver);
        let lapsed = has_voted.then_some(Event::ApprovalLapsed { draft: gate.draft, approver });
        Ok(lapsed.into_iter().collect())
    }

    pub(super) fn reject(&self, by: Person, seen: Hash, reason: Hash) -> Decided {
        let gate = self.open_gate().ok_or(Refusal::NoOpenGate)?;
        gate.draft.require(seen)?;
        by.require_role(&gate.rule.roles)?;
        Ok(vec![Event::DraftRejected { draft: gate.draft, by: (*by).clone(), reason }])
    }

    /// Revising an approved artifact opens its gate again.
    pub(super) fn revise(
        &self,
        by: Person,
        artifact: ArtifactKind,
        seen: Option<Hash>,
        revision: Hash,
        rows: u32,
        bulk: bool,
    ) -> Decided {
        let base = self.current(artifact).ok_or(Refusal::NoDraft(artifact))?.id;
        base.require(seen.unwrap_or(base.draft))?;
        if self.lifecycle != Lifecycle::Open {
            return Ok(vec![Event::ProgressRecorded { revision, rows, by: by.name.clone() }]);
        }
        let draft = Hash::of_json(&json!({ "base": base.draft, "revision": revision }));
        let draft = DraftRef { artifact, version: base.version + 1, draft };
        Ok(vec![Event::DraftRevised { draft, revision, rows, bulk, by: by.name.clone() }])
    }

    pub(super) fn require_no_late_evidence(&self) -> Result<(), Refusal> {
        self.documents(Standing::Held).next().map_or(Ok(()), |_| Err(Refusal::LateEvidencePending))
    }
}
