//! What follows from the state, whichever command led to it. Nothing here approves.

use chrono::TimeDelta;

use super::*;
use crate::workflow::StageRule;

/// How long a run that has no stage may stay open.
const READING_RUN_SECONDS: u32 = 3600;

impl Assessment {
    /// The next event that must follow. The command's events end when there is none.
    pub fn next_consequence(&self, stamp: &Stamp) -> Option<Event> {
        if self.lifecycle != Lifecycle::Open {
            return self.abandon(|_| true);
        }
        self.stages()
            .find_map(|(rule, stage)| self.supersede(rule, stage))
            .or_else(|| self.abandon(|request| self.is_moot(request)))
            .or_else(|| Some(Event::GatePassed(self.open_gate().filter(Gate::has_quorum)?.draft)))
            .or_else(|| self.advance(stamp))
    }

    fn supersede(&self, rule: &StageRule, stage: &Stage) -> Option<Event> {
        if let Some(approval) = stage.approvals.first()
            && stage.standing_approvals().is_empty()
        {
            return Some(Event::ApprovalsSuperseded(approval.draft));
        }
        let stale = stage.current().filter(|_| stage.rests_on != self.inputs(rule));
        stale.map(|version| Event::DraftSuperseded(version.id))
    }

    fn abandon(&self, pointless: impl Fn(&RunRequest) -> bool) -> Option<Event> {
        let open = self.open_runs.iter().find(|open| open.awaited && pointless(&open.request))?;
        Some(Event::RunAbandoned { run: open.request.run })
    }

    fn is_moot(&self, request: &RunRequest) -> bool {
        request.stage.and_then(|kind| self.workflow().stage(kind)).is_some_and(|rule| {
            self.inputs(rule).as_ref() != Some(&request.inputs) || self.is_relied_on(rule.kind)
        })
    }

    fn advance(&self, stamp: &Stamp) -> Option<Event> {
        let Some((rule, stage)) = self.unsettled().next() else {
            let may_close = self.charter.automatic && self.require_no_late_evidence().is_ok();
            return may_close.then_some(Event::AssessmentClosed { at: stamp.at });
        };
        let idle = stage.current().is_none() && self.awaited(rule.kind).is_none();
        let ours = !self.charter.outside.contains(&rule.kind);
        let can_run = stage.failed.is_none() && self.inputs(rule).is_some();
        (idle && ours && can_run && self.is_wanted(rule, stage))
            .then(|| Event::RunRequested(Box::new(self.request(Some(rule), stamp))))
    }

    /// The stages that lack a draft, or its approval, in order.
    pub(super) fn unsettled(&self) -> impl Iterator<Item = (&StageRule, &Stage)> {
        self.stages().filter(|(rule, stage)| {
            !stage.current().is_some_and(|version| version.approved || rule.gate.is_none())
        })
    }

    pub(super) fn is_wanted(&self, rule: &StageRule, stage: &Stage) -> bool {
        stage.ordered
            || match rule.kind {
                ArtifactKind::Documents => self.charter.automatic && !self.documents.is_empty(),
                ArtifactKind::Coverage => true,
                ArtifactKind::Mappings => self.selection.is_some(),
                _ => self.charter.automatic,
            }
    }

    pub(super) fn request(&self, rule: Option<&StageRule>, stamp: &Stamp) -> RunRequest {
        let failures = rule.map_or(0, |rule| self.stages[&rule.kind].failures);
        RunRequest {
            run: RunId::nth(self.charter.assessment_id, self.run_count() + 1),
            agent_id: rule.map(|rule| rule.agent.clone()).unwrap_or_default(),
            stage: rule.map(|rule| rule.kind),
            attempt: failures + 1,
            inputs: rule.and_then(|rule| self.inputs(rule)).unwrap_or_default(),
            outside: false,
            requested_by: stamp.actor.name.clone(),
            not_before: stamp.at + backoff(failures),
            deadline_seconds: rule.map_or(READING_RUN_SECONDS, |rule| rule.deadline_seconds),
            trace_id: stamp.trace_id,
        }
    }
}

/// No wait before the first attempt, then 1, 4, 16 seconds and so on, up to about four minutes.
fn backoff(failures: u32) -> TimeDelta {
    TimeDelta::seconds(failures.checked_sub(1).map_or(0, |earlier| 4_i64.pow(earlier.min(4))))
}
