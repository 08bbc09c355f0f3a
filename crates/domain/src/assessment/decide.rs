//! Which events a command brings about, or why it is refused. The gates have a file of their own.

use serde_json::json;

use super::*;
use crate::{run::Proposal, workflow::StageRule};

pub const MAX_DOCUMENTS: usize = 20_000;

pub(super) type Decided = Result<Vec<Event>, Refusal>;

impl Assessment {
    /// The command's own events. [`Assessment::next_consequence`] gives those that follow.
    pub fn decide(&self, command: Command, stamp: &Stamp) -> Decided {
        self.permit(command.act(), &stamp.actor)?;
        let (actor, at) = (&stamp.actor, stamp.at);
        match command {
            Command::Create(charter) => Ok(vec![Event::AssessmentCreated(charter)]),
            Command::AddDocuments(uploads) => self.add(uploads),
            Command::Admit { documents, reason } => self.admit(documents, reason),
            Command::Defer { documents, reason } => {
                Ok(vec![Event::DocumentsDeferred { documents: self.late(documents)?, reason }])
            }
            Command::SelectFrameworks(same) if self.selection.as_ref() == Some(&same) => Ok(vec![]),
            Command::SelectFrameworks(selection) => Ok(vec![Event::FrameworksSelected(selection)]),
            Command::Start(kind) => self.order(kind),
            Command::Approve { draft, reason, tally } => {
                self.approve(actor.person("approve")?, draft, reason, tally, at)
            }
            Command::Lapse { approver } => self.lapse(approver),
            Command::Reject { draft, reason } => {
                self.reject(actor.person("reject")?, draft, reason)
            }
            Command::Revise { artifact, seen, revision, rows, bulk } => {
                self.revise(actor.person("revise")?, artifact, seen, revision, rows, bulk)
            }
            Command::Attach(uploads) => self
                .number(uploads, |document, upload| Event::DocumentAttached { document, upload }),
            Command::Retry => self.retry(),
            Command::Cancel { reason } => Ok(vec![Event::AssessmentCancelled { at, reason }]),
            Command::Close => self.close(stamp),
            Command::Erase(erasure) => self.erase(actor.person("erase")?, *erasure, at),
            Command::Expire(expiry) => Ok(vec![Event::PayloadsExpired(expiry)]),
            Command::StartOutsideRun { agent_id, drafts } => {
                Ok(self.start_outside_run(agent_id, drafts, stamp))
            }
            Command::ReportRun { run, head, ending } => Ok(self.hear_of(run, head, ending)),
        }
    }

    /// Evidence that comes after a dependent approval waits for a reviewer.
    fn add(&self, uploads: Vec<Upload>) -> Decided {
        let held = self.is_relied_on(ArtifactKind::Documents);
        self.number(uploads, |document, upload| Event::DocumentAdded { document, upload, held })
    }

    fn number(&self, uploads: Vec<Upload>, event: impl Fn(DocumentId, Upload) -> Event) -> Decided {
        if self.documents.len() + uploads.len() > MAX_DOCUMENTS {
            return Err(Refusal::TooManyDocuments(MAX_DOCUMENTS));
        }
        Ok(self.next_document_ids().zip(uploads).map(|(id, upload)| event(id, upload)).collect())
    }

    pub fn next_document_ids(&self) -> impl Iterator<Item = DocumentId> + use<> {
        (self.documents.len() as u32 + 1..).map(DocumentId)
    }

    /// Whatever had been done with the documents is done again.
    fn admit(&self, documents: Vec<DocumentId>, reason: Hash) -> Decided {
        let admitted = Event::DocumentsAdmitted { documents: self.late(documents)?, reason };
        Ok([admitted].into_iter().chain(self.order_again()).collect())
    }

    pub(super) fn order_again(&self) -> impl Iterator<Item = Event> {
        (self.stages())
            .filter(|(rule, _)| self.workflow().depends(rule.kind, ArtifactKind::Documents))
            .filter(|(_, stage)| stage.current().is_some())
            .map(|(rule, _)| Event::StageOrdered { stage: rule.kind })
    }

    fn late(&self, mut named: Vec<DocumentId>) -> Result<Vec<DocumentId>, Refusal> {
        if named.is_empty() {
            named.extend(self.documents(Standing::Held).map(|document| document.id));
        }
        named.sort();
        named.dedup();
        let waits = |id: &&DocumentId| {
            self.document(**id).is_some_and(|document| {
                matches!(document.standing, Standing::Held | Standing::Deferred)
            })
        };
        match named.iter().find(|id| !waits(id)) {
            Some(id) => Err(Refusal::DocumentNotPending(*id)),
            None if named.is_empty() => Err(Refusal::NoLateEvidence),
            None => Ok(named),
        }
    }

    /// A command may come while the stages before it are still at work, but not ahead of a gate.
    fn order(&self, kind: ArtifactKind) -> Decided {
        let stage = self.stages.get(&kind).ok_or(Refusal::StageNotInWorkflow(kind))?;
        for (rule, earlier) in self.unsettled().take_while(|(rule, _)| rule.kind < kind) {
            if rule.gate.is_some() || !self.is_wanted(rule, earlier) || earlier.failed.is_some() {
                return Err(self.held_up_by(rule, earlier));
            }
        }
        match stage {
            Stage { failed: Some(_), .. } => Err(Refusal::StageFailed(kind)),
            Stage { rests_on: Some(_), .. } => Err(Refusal::AlreadyDrafted(kind)),
            Stage { ordered: true, .. } => Ok(vec![]),
            _ => Ok(vec![Event::StageOrdered { stage: kind }]),
        }
    }

    fn held_up_by(&self, rule: &StageRule, stage: &Stage) -> Refusal {
        let under_way = stage.current().is_some() || self.awaited(rule.kind).is_some();
        match stage.failed {
            Some(_) => Refusal::StageFailed(rule.kind),
            None if rule.gate.is_some() && under_way => Refusal::ApprovalRequired(rule.kind),
            None => Refusal::OutOfOrder(rule.kind),
        }
    }

    fn retry(&self) -> Decided {
        let failed = self.stages().find(|(_, stage)| stage.failed.is_some());
        let (rule, _) = failed.ok_or(Refusal::NothingToRetry)?;
        Ok(vec![Event::StageRetried { stage: rule.kind }])
    }

    fn close(&self, stamp: &Stamp) -> Decided {
        if let Some((rule, stage)) = self.unsettled().next() {
            return Err(self.held_up_by(rule, stage));
        }
        self.require_no_late_evidence()?;
        Ok(vec![Event::AssessmentClosed { at: stamp.at }])
    }

    /// An outside agent may replace a draft or a run, but never one on which an approval rests.
    fn start_outside_run(
        &self,
        agent_id: String,
        drafts: Option<ArtifactKind>,
        stamp: &Stamp,
    ) -> Vec<Event> {
        let open = drafts.and_then(|kind| self.workflow().stage(kind)).filter(|rule| {
            self.unsettled().next().is_none_or(|(first, _)| first.kind >= rule.kind)
                && self.inputs(rule).is_some()
                && !self.is_relied_on(rule.kind)
        });
        let replaced = open.and_then(|rule| self.awaited(rule.kind));
        let abandoned = replaced.map(|request| Event::RunAbandoned { run: request.run });
        let request = RunRequest { agent_id, outside: true, ..self.request(open, stamp) };
        abandoned.into_iter().chain([Event::RunRequested(Box::new(request))]).collect()
    }

    /// A result counts only while it is awaited. Hearing of one twice changes nothing.
    fn hear_of(&self, run: RunId, head: Head, ending: Ending) -> Vec<Event> {
        let Some(open) = self.open_runs.iter().find(|open| open.request.run == run) else {
            return vec![];
        };
        let ended = Event::RunEnded { run, status: ending.status(), head };
        let stage = open.request.stage.filter(|_| open.awaited);
        let outcome = stage.and_then(|kind| match ending {
            Ending::Completed(Some(proposal)) => Some(self.accept(kind, &open.request, proposal)),
            _ => self.give_up(kind, run, ending),
        });
        [ended].into_iter().chain(outcome).collect()
    }

    fn accept(&self, artifact: ArtifactKind, request: &RunRequest, brought: Proposal) -> Event {
        let stage = &self.stages[&artifact];
        let version = stage.versions.len() as u32 + 1;
        let Proposal { proposal, notes } = brought;
        let draft = Hash::of_json(&json!({
            "assessment_id": self.charter.assessment_id,
            "artifact": artifact,
            "version": version,
            "inputs": request.inputs,
            "proposal": proposal,
            "notes": notes,
            "revisions": stage.revisions,
        }));
        let (draft, inputs) = (DraftRef { artifact, version, draft }, request.inputs.clone());
        Event::DraftProposed { draft, run: request.run, inputs, proposal, notes }
    }

    fn give_up(&self, kind: ArtifactKind, run: RunId, ending: Ending) -> Option<Event> {
        let (rule, stage) = (self.workflow().stage(kind)?, &self.stages[&kind]);
        let hopeless = ending == Ending::Failed { worth_retrying: false };
        (stage.current().is_none() && (hopeless || stage.failures + 1 >= rule.attempts))
            .then_some(Event::StageFailed { stage: kind, run })
    }
}
