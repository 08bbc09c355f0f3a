//! How each event changes the state. Nothing here decides anything.

use std::sync::Arc;

use super::*;

impl Assessment {
    pub(super) fn fold(&mut self, event: Event) {
        match event {
            Event::AssessmentCreated(charter) => {
                let stages = charter.workflow.stages.iter();
                self.stages = stages.map(|rule| (rule.kind, Stage::default())).collect();
                self.charter = Arc::from(charter);
                self.lifecycle = Lifecycle::Open;
            }
            Event::DocumentAdded { document, upload, held } => {
                self.documents.push(Document { id: document, upload, standing: Standing::Held });
                if !held {
                    self.stand(&[document], Standing::InUse);
                }
            }
            Event::DocumentAttached { document: id, upload } => {
                self.documents.push(Document { id, upload, standing: Standing::Attached });
            }
            Event::DocumentsAdmitted { documents, .. } => self.stand(&documents, Standing::InUse),
            Event::DocumentsDeferred { documents, .. } => {
                self.stand(&documents, Standing::Deferred);
            }
            Event::FrameworksSelected(selection) => self.selection = Some(selection),
            Event::StageOrdered { stage } => self.stage(stage).ordered = true,
            Event::RunRequested(request) => {
                self.open_runs.push(OpenRun { request: *request, awaited: true });
            }
            Event::RunAbandoned { run } => {
                let open = self.open_runs.iter_mut().filter(|open| open.request.run == run);
                open.for_each(|open| open.awaited = false);
            }
            Event::RunEnded { run, status, head } => {
                let ended = self.open_runs.extract_if(.., |open| open.request.run == run).next();
                let awaited = ended.filter(|open| open.awaited).and_then(|open| open.request.stage);
                // A draft, if the run brought one, follows and clears the count.
                if let Some(kind) = awaited.filter(|kind| self.current(*kind).is_none()) {
                    self.stage(kind).failures += 1;
                }
                self.ended_runs.push(EndedRun { run, status, head });
            }
            Event::StageFailed { stage, run } => self.stage(stage).failed = Some(run),
            Event::StageRetried { stage } => {
                let stage = self.stage(stage);
                (stage.ordered, stage.failures, stage.failed) = (true, 0, None);
            }
            Event::DraftProposed { draft: id, run, inputs, proposal, notes } => {
                let gaps = self.findings_under(id.artifact).map(|gaps| gaps.id.version);
                let stage = self.stage(id.artifact);
                let revisions = stage.revisions.len() as u32;
                let version =
                    Version { id, run, proposal, notes, revisions, gaps, approved: false };
                stage.versions.push(version);
                stage.rests_on = Some(inputs);
                (stage.ordered, stage.failures, stage.failed) = (false, 0, None);
            }
            Event::DraftRevised { draft: id, revision, by, .. } => {
                let stage = self.stage(id.artifact);
                stage.revisions.push(revision);
                stage.editors.insert(by);
                let revisions = stage.revisions.len() as u32;
                let last = stage.versions.last().copied();
                stage.versions.extend(last.map(|last| Version {
                    id,
                    revisions,
                    approved: false,
                    ..last
                }));
            }
            Event::DraftSuperseded(draft) => self.stage(draft.artifact).rests_on = None,
            Event::DraftRejected { draft, reason, .. } => {
                let stage = self.stage(draft.artifact);
                stage.feedback.push(reason);
                (stage.rests_on, stage.ordered) = (None, true);
            }
            Event::ApprovalGiven(approval) => {
                self.stage(approval.draft.artifact).approvals.push(*approval);
            }
            Event::ApprovalLapsed { draft, approver } => {
                self.stage(draft.artifact).approvals.retain(|it| it.by.name != approver);
            }
            Event::GatePassed(draft) => {
                if let Some(version) = self.stage(draft.artifact).versions.last_mut() {
                    version.approved = true;
                }
            }
            Event::ApprovalsSuperseded(draft) => self.stage(draft.artifact).approvals.clear(),
            Event::AssessmentClosed { at } => self.lifecycle = Lifecycle::Closed(at),
            Event::ProgressRecorded { revision, .. } => {
                let plan = self.stage(ArtifactKind::Poam);
                plan.revisions.push(revision);
                plan.progress += 1;
                if let Some(version) = plan.versions.last_mut() {
                    version.revisions += 1;
                }
            }
            Event::AssessmentCancelled { at, .. } => self.lifecycle = Lifecycle::Cancelled(at),
            Event::DocumentErased(erasure) => {
                self.stand(&erasure.documents, Standing::Erased);
                self.erasures.push(erasure.into());
            }
            Event::PayloadsExpired(_) => {}
        }
    }

    fn stage(&mut self, kind: ArtifactKind) -> &mut Stage {
        self.stages.entry(kind).or_default()
    }

    fn stand(&mut self, ids: &[DocumentId], standing: Standing) {
        for id in ids {
            let Some(document) = self.documents.get_mut((id.0 as usize).wrapping_sub(1)) else {
                continue;
            };
            let was = std::mem::replace(&mut document.standing, standing);
            if [was, standing].contains(&Standing::InUse) {
                let Upload { label, file, .. } = document.upload;
                self.files = Hash::of(&[self.files.0, label.0, file.0].concat());
            }
        }
    }
}
