//! The run aggregate: one agent's one attempt, with its tool calls as its events.
//!
//! | A run that is | on | becomes |
//! |---|---|---|
//! | queued | a claim | running |
//! | running | a claim, after its worker went silent | running, with the earlier claim fenced out |
//! | running | a call, completion or failure under the current claim | running, completed or failed |
//! | running | the beginning or the end of a call that acts outside, likewise | running |
//! | running | its deadline | failed |
//! | queued or running | a cancellation | cancelled |
//!
//! Queueing twice, and cancelling or expiring a run that has ended, change nothing on purpose. Nor
//! do beginning a call on a stale view of the run, and ending one that is not awaited.

mod events;
mod outgoing;

use std::{collections::BTreeSet, sync::Arc};

use chrono::{DateTime, TimeDelta, Utc};
use cqrs_es::{Aggregate, event_sink::EventSink};
use serde::{Deserialize, Serialize};

pub use self::{events::*, outgoing::Outgoing};
use crate::{
    Hash, Refusal, Source,
    artifact::Confidence,
    tools::CallStatus,
    views::{RunStatus, RunView},
};

/// A run that has lost this many workers may be what kills them.
const MAX_CLAIMS: u32 = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AgentRun {
    pub assignment: Option<Arc<Assignment>>,
    pub status: RunStatus,
    pub claim: u32,
    pub claimant: Option<Arc<Claimant>>,
    pub started_at: Option<DateTime<Utc>>,
    pub calls: u32,
    pub refused_calls: u32,
    /// How many have been applied.
    pub events: u64,
    pub outgoing: Arc<Outgoing>,
    /// Under the current claim, as is `staged`.
    pub sources: Arc<BTreeSet<Source>>,
    pub staged: Option<Hash>,
    pub output: Option<Output>,
    pub error: Option<String>,
    pub worth_retrying: bool,
    pub ended_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Debug)]
pub enum Command {
    Queue(Box<Assignment>),
    /// `after` is the claim that the claimant found, so that only one of two takes over.
    Claim {
        after: u32,
        claimant: Box<Claimant>,
    },
    Call {
        claim: u32,
        call: Box<ToolCall>,
    },
    /// `after` is how many events the run had when the call's key was chosen.
    BeginCall {
        claim: u32,
        after: u64,
        intent: Box<Intent>,
    },
    EndCall {
        claim: u32,
        call: Box<ToolCall>,
    },
    Complete {
        claim: u32,
        output: Output,
    },
    Fail {
        claim: u32,
        error: String,
        worth_retrying: bool,
    },
    Expire,
    Cancel,
}

/// How a run ended, as the assessment hears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Completed(Option<Proposal>),
    Failed { worth_retrying: bool },
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub proposal: Hash,
    pub notes: Hash,
}

impl Ending {
    pub fn status(self) -> RunStatus {
        match self {
            Self::Completed(_) => RunStatus::Completed,
            Self::Failed { .. } => RunStatus::Failed,
            Self::Cancelled => RunStatus::Cancelled,
        }
    }
}

impl Aggregate for AgentRun {
    const TYPE: &'static str = "agent_run";
    type Command = (Command, DateTime<Utc>);
    type Event = Event;
    type Error = Refusal;
    type Services = ();

    async fn handle(
        &mut self,
        (command, at): Self::Command,
        _: &(),
        sink: &EventSink<Self>,
    ) -> Result<(), Refusal> {
        if let Some(event) = self.decide(command, at)? {
            sink.write(event, self).await;
        }
        Ok(())
    }

    fn apply(&mut self, event: Event) {
        self.events += 1;
        match event {
            Event::RunQueued(assignment) => self.assignment = Some(assignment.into()),
            Event::RunClaimed { claim, at, claimant } => {
                (self.status, self.claim, self.started_at) = (RunStatus::Running, claim, Some(at));
                self.claimant = Some(claimant.into());
                (self.sources, self.staged) = Default::default();
            }
            Event::ToolCalled(call) => {
                self.calls += 1;
                self.take_outcome(*call);
            }
            Event::ToolCallBegan(intent) => {
                self.calls += 1;
                Arc::make_mut(&mut self.outgoing).begin(self.events, *intent);
            }
            Event::ToolCallEnded(call) => {
                Arc::make_mut(&mut self.outgoing).end(&call);
                self.take_outcome(*call);
            }
            Event::RunCompleted { at, proposal, output } => {
                (self.status, self.ended_at) = (RunStatus::Completed, Some(at));
                (self.staged, self.output) = (proposal, Some(output));
            }
            Event::RunFailed { at, error, worth_retrying } => {
                (self.status, self.ended_at) = (RunStatus::Failed, Some(at));
                (self.error, self.worth_retrying) = (Some(error), worth_retrying);
            }
            Event::RunCancelled { at } => {
                (self.status, self.ended_at) = (RunStatus::Cancelled, Some(at));
                self.error = Some("the assessment no longer awaits it".into());
            }
        }
    }
}

impl AgentRun {
    fn take_outcome(&mut self, call: ToolCall) {
        self.refused_calls += u32::from(call.status == CallStatus::Refused);
        self.staged = call.staged.or(self.staged);
        if call.sources.iter().any(|source| !self.sources.contains(source)) {
            Arc::make_mut(&mut self.sources).extend(call.sources);
        }
    }

    /// The event that a command brings about, if any, or why it is refused.
    pub fn decide(&self, command: Command, at: DateTime<Utc>) -> Result<Option<Event>, Refusal> {
        let failed =
            |error: &str| Event::RunFailed { at, error: error.into(), worth_retrying: true };
        Ok(match command {
            Command::Queue(assignment) => {
                self.assignment.is_none().then_some(Event::RunQueued(assignment))
            }
            _ if self.assignment.is_none() => return Err(Refusal::NotFound("run")),
            Command::Expire | Command::Cancel if self.status.has_ended() => None,
            _ if self.status.has_ended() => return Err(Refusal::AgentRunNotRunning),
            Command::Cancel => Some(Event::RunCancelled { at }),
            Command::Expire => self.is_overdue(at).then(|| failed("it passed its deadline")),
            Command::Claim { after, .. } if after != self.claim => {
                return Err(Refusal::RunTakenOver);
            }
            Command::Claim { after: MAX_CLAIMS.., .. } => {
                Some(failed("every worker that took it stopped before the end"))
            }
            Command::Claim { after, claimant } => {
                Some(Event::RunClaimed { claim: after + 1, at, claimant })
            }
            Command::Call { claim, mut call } => {
                self.require(claim)?;
                call.call = self.calls + 1;
                Some(Event::ToolCalled(call))
            }
            Command::BeginCall { claim, after, mut intent } => {
                self.require(claim)?;
                intent.call = self.calls + 1;
                (after == self.events).then_some(Event::ToolCallBegan(intent))
            }
            Command::EndCall { claim, call } => {
                self.require(claim)?;
                self.outgoing.awaits(&call).then_some(Event::ToolCallEnded(call))
            }
            Command::Complete { claim, output } => {
                self.require(claim)?;
                Some(Event::RunCompleted { at, proposal: self.staged, output })
            }
            Command::Fail { claim, error, worth_retrying } => {
                self.require(claim)?;
                Some(Event::RunFailed { at, error, worth_retrying })
            }
        })
    }

    /// The fence: only the holder of the latest claim may write.
    fn require(&self, claim: u32) -> Result<(), Refusal> {
        match self.status {
            RunStatus::Running if claim == self.claim => Ok(()),
            RunStatus::Running => Err(Refusal::RunTakenOver),
            _ => Err(Refusal::AgentRunNotRunning),
        }
    }

    /// An outside run's time counts even while it is queued, as no worker will ever claim it.
    pub fn deadline(&self) -> Option<DateTime<Utc>> {
        let Assignment { request, at, .. } = self.assignment.as_deref()?;
        let start = self.started_at.or(request.outside.then_some(*at))?;
        Some(start + TimeDelta::seconds(request.deadline_seconds.into()))
    }

    pub fn is_overdue(&self, now: DateTime<Utc>) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.status {
            RunStatus::Queued | RunStatus::Running => None,
            RunStatus::Completed => Some(Ending::Completed(self.proposal())),
            RunStatus::Failed => Some(Ending::Failed { worth_retrying: self.worth_retrying }),
            RunStatus::Cancelled => Some(Ending::Cancelled),
        }
    }

    fn proposal(&self) -> Option<Proposal> {
        Some(Proposal { proposal: self.staged?, notes: self.output.as_ref()?.notes })
    }

    pub fn view(&self) -> Option<RunView> {
        let Assignment { tenant_id, organization_id, assessment_id, request, at, .. } =
            self.assignment.as_deref()?;
        let (claimant, output) = (self.claimant.as_deref(), self.output.as_ref());
        let model = output.and_then(|output| output.model.clone());
        Some(RunView {
            agent_run_id: request.run,
            tenant_id: tenant_id.clone(),
            organization_id: *organization_id,
            assessment_id: *assessment_id,
            agent_id: request.agent_id.clone(),
            stage: request.stage,
            attempt: request.attempt,
            agent_version: claimant.map(|claimant| claimant.agent_version.clone()),
            prompt_version: claimant.and_then(|claimant| claimant.prompt_version.clone()),
            prompt_hash: claimant.and_then(|claimant| claimant.prompt_hash),
            model: model.or(claimant.map(|claimant| claimant.model.clone())),
            input_hash: (claimant.and_then(|claimant| claimant.input))
                .unwrap_or_else(|| Hash::of_json(&request.inputs)),
            output_hash: output.map(|output| Hash::of_json(&(self.staged, output.notes))),
            confidence_score: output.map(|output| Confidence::from_basis_points(output.confidence)),
            trace_id: request.trace_id,
            status: self.status,
            error: self.error.clone(),
            tool_calls: self.calls,
            refused_calls: self.refused_calls,
            input_tokens: output.map_or(0, |output| output.input_tokens),
            output_tokens: output.map_or(0, |output| output.output_tokens),
            created_at: *at,
            started_at: self.started_at,
            completed_at: self.ended_at,
        })
    }
}
