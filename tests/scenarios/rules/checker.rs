//! The gates' rules, stated over events alone. It shares no code with the aggregate.

use std::collections::{BTreeMap, BTreeSet};

use attesta_domain::{
    DocumentId, Hash,
    actor::ActorKind,
    artifact::ArtifactKind,
    assessment::{Approval, DraftRef, Event},
    workflow::GateRule,
};

#[derive(Default)]
struct Checker {
    gates: BTreeMap<ArtifactKind, GateRule>,
    current: BTreeMap<ArtifactKind, Hash>,
    approvers: BTreeMap<Hash, BTreeSet<String>>,
    editors: BTreeSet<(ArtifactKind, String)>,
    passed: BTreeSet<Hash>,
    late: BTreeSet<DocumentId>,
    ended: bool,
}

type Verdict = Result<(), &'static str>;

pub fn check(events: &[Event]) -> Verdict {
    let mut checker = Checker::default();
    events.iter().try_for_each(|event| checker.see(event))
}

fn require(holds: bool, fault: &'static str) -> Verdict {
    holds.then_some(()).ok_or(fault)
}

impl Checker {
    fn see(&mut self, event: &Event) -> Verdict {
        let may_follow_the_end = matches!(
            event,
            Event::RunAbandoned { .. } | Event::RunEnded { .. } | Event::ProgressRecorded { .. }
        );
        require(!self.ended || may_follow_the_end, "something happened after the end")?;
        match event {
            Event::AssessmentCreated(charter) => {
                let stages = charter.workflow.stages.iter();
                self.gates = stages.filter_map(|it| Some((it.kind, it.gate.clone()?))).collect();
            }
            Event::DocumentAdded { document, held: true, .. } => self.late.extend([document]),
            Event::DocumentsAdmitted { documents, .. }
            | Event::DocumentsDeferred { documents, .. } => {
                self.late.retain(|document| !documents.contains(document));
            }
            Event::RunRequested(request) => {
                request.stage.map_or(Ok(()), |it| self.may_reach(it))?
            }
            Event::DraftProposed { draft, .. } => {
                self.may_reach(draft.artifact)?;
                self.current.insert(draft.artifact, draft.draft);
            }
            Event::DraftRevised { draft, by, .. } => {
                self.current.insert(draft.artifact, draft.draft);
                self.editors.insert((draft.artifact, by.clone()));
            }
            Event::DraftSuperseded(draft) | Event::DraftRejected { draft, .. } => {
                self.current.remove(&draft.artifact);
            }
            Event::ApprovalGiven(approval) => self.approve(approval)?,
            Event::GatePassed(draft) => {
                let quorum = self.gate_of(draft)?.quorum as usize;
                let approvers = self.approvers.get(&draft.draft).map_or(0, BTreeSet::len);
                require(approvers >= quorum, "a gate was passed with too few approvals")?;
                self.passed.insert(draft.draft);
            }
            Event::AssessmentClosed { .. } => {
                let settled = self.gates.keys().all(|gate| self.is_passed(gate));
                require(settled && self.late.is_empty(), "it closed with something open")?;
                self.ended = true;
            }
            Event::AssessmentCancelled { .. } => self.ended = true,
            _ => {}
        }
        Ok(())
    }

    fn is_passed(&self, gate: &ArtifactKind) -> bool {
        self.current.get(gate).is_some_and(|draft| self.passed.contains(draft))
    }

    fn may_reach(&self, stage: ArtifactKind) -> Verdict {
        let mut before = self.gates.range(..stage);
        require(before.all(|(gate, _)| self.is_passed(gate)), "a stage ran ahead of a gate")
    }

    fn gate_of(&self, draft: &DraftRef) -> Result<&GateRule, &'static str> {
        self.may_reach(draft.artifact)?;
        require(
            self.current.get(&draft.artifact) == Some(&draft.draft),
            "the draft is not current",
        )?;
        self.gates.get(&draft.artifact).ok_or("the stage has no gate")
    }

    fn approve(&mut self, Approval { draft, by, .. }: &Approval) -> Verdict {
        let gate = self.gate_of(draft)?;
        require(by.kind == ActorKind::Person, "the approver is no person")?;
        require(
            gate.roles.iter().any(|role| by.roles.contains(role)),
            "the approver lacks the role",
        )?;
        let edited = self.editors.contains(&(draft.artifact, by.name.clone()));
        require(gate.editor_may_approve || !edited, "an editor approved")?;
        require(self.late.is_empty(), "late evidence was waiting")?;
        self.approvers.entry(draft.draft).or_default().insert(by.name.clone());
        Ok(())
    }
}
