//! Each run is played through its own rules, and then held against what the assessment says of it.

use std::{collections::HashMap, sync::Arc};

use attesta_domain::{
    RunId,
    assessment::{Assessment, RunRequest},
    chain::{Record, stream_id},
    content::ContentKind,
    run::{AgentRun, Assignment, Command, Ending, Event},
    views::{Head, RunStatus},
};
use cqrs_es::Aggregate;

use super::{chain::event_of, content::Commitments};
use crate::{Kept, Place, Result};

#[derive(Default)]
pub(super) struct Runs {
    /// The one whose stream is being read, which is the last of `read`.
    state: AgentRun,
    read: Vec<Summary>,
    by_id: HashMap<RunId, usize>,
    payloads: u64,
}

struct Summary {
    assignment: Arc<Assignment>,
    head: Head,
    ending: Option<Ending>,
    /// The first and the last call whose payload is not there.
    missing: Option<(u64, u64)>,
}

impl Runs {
    pub fn take(&mut self, record: &Record, kept: Kept, wanted: &mut Commitments) -> Result<()> {
        let fault = |problem: &str| Place::of(record).fault(problem);
        let event: Event = event_of(record)?;
        if record.sequence == 1 {
            self.state = AgentRun::default();
        }
        let mut payload = None;
        match &event {
            Event::RunClaimed { claimant, .. } => {
                wanted.note(record, claimant.input.map(|hash| (hash, ContentKind::RunInput)));
            }
            Event::ToolCallBegan(intent) => payload = Some((intent.input_hash, None)),
            Event::ToolCalled(call) | Event::ToolCallEnded(call) => {
                wanted.note(record, call.staged.map(|hash| (hash, ContentKind::Proposal)));
                payload = Some((call.input_hash, call.output_hash));
            }
            Event::RunCompleted { output, .. } => {
                wanted.note(record, [(output.notes, ContentKind::Notes)]);
            }
            _ => {}
        }
        if let (Some(hashes), Kept::Stored { input, output }) = (payload, kept) {
            if (input, output) != hashes {
                return Err(fault("its stored input or output was changed"));
            }
            self.payloads += 1;
        }
        match self.decide(&event, record) {
            Ok(Some(decided)) if decided == event => self.state.apply(event),
            Ok(_) => return Err(fault("the rules of a run give another event here")),
            Err(refusal) => return Err(fault(&format!("the rules of a run refuse it: {refusal}"))),
        }
        if let Some(assignment) = self.state.assignment.clone().filter(|_| record.sequence == 1) {
            if stream_id(&assignment.tenant_id, assignment.request.run) != record.aggregate_id {
                return Err(fault("it begins another run"));
            }
            self.by_id.insert(assignment.request.run, self.read.len());
            self.read.push(Summary {
                assignment,
                head: record.head(),
                ending: None,
                missing: None,
            });
        }
        let run = self.read.last_mut().expect("the rules take nothing before a run is queued");
        (run.head, run.ending) = (record.head(), self.state.ending());
        if payload.is_some() && kept == Kept::Missing {
            run.missing.get_or_insert((record.sequence, 0)).1 = record.sequence;
        }
        Ok(())
    }

    /// What the rules make of the command that would have given `event`.
    fn decide(
        &self,
        event: &Event,
        record: &Record,
    ) -> Result<Option<Event>, attesta_domain::Refusal> {
        let claim = self.state.claim;
        let command = match event.clone() {
            Event::RunQueued(assignment) => Command::Queue(assignment),
            Event::RunClaimed { claimant, .. } => Command::Claim { after: claim, claimant },
            Event::ToolCalled(call) => Command::Call { claim, call },
            Event::ToolCallBegan(intent) => {
                Command::BeginCall { claim, after: self.state.events, intent }
            }
            Event::ToolCallEnded(call) => Command::EndCall { claim, call },
            Event::RunCompleted { output, .. } => Command::Complete { claim, output },
            Event::RunFailed { .. } if self.state.status == RunStatus::Queued => Command::Expire,
            Event::RunFailed { error, worth_retrying, .. } => {
                Command::Fail { claim, error, worth_retrying }
            }
            Event::RunCancelled { .. } => Command::Cancel,
        };
        self.state.decide(command, record.metadata.at)
    }

    fn get(&self, run: RunId) -> Option<&Summary> {
        self.read.get(*self.by_id.get(&run)?)
    }

    /// A run that has no stream yet has nothing to differ in.
    pub fn matches(&self, request: &RunRequest) -> bool {
        self.get(request.run).is_none_or(|run| run.assignment.request == *request)
    }

    /// How the run ended, if its stream ends at the `head` that the assessment recorded.
    pub fn ending(&self, run: RunId, head: Head, recorded: &Record) -> Result<Ending> {
        let found = self.get(run).map_or(Head::default(), |run| run.head);
        let stream = recorded.owner().map(|(tenant, _)| stream_id(&tenant, run));
        let place = |sequence| Place::new(AgentRun::TYPE, &stream.unwrap_or_default(), sequence);
        let said = format!("the assessment's event {} commits to", recorded.sequence);
        match self.get(run).and_then(|run| run.ending) {
            Some(ending) if found == head => Ok(ending),
            None if found.sequence < head.sequence => Err(place(found.sequence + 1)
                .fault(format!("it is missing: {said} {} events of this run", head.sequence))),
            _ => Err(place(found.sequence)
                .fault(format!("the run was rewritten at or before it: {said} another end"))),
        }
    }

    /// How many payloads were there and matched.
    pub fn finish(self, assessment: &Assessment, commitments: &Commitments) -> Result<u64> {
        let requested: std::collections::HashSet<_> = assessment.runs().collect();
        for Summary { assignment, missing, .. } in &self.read {
            let run = assignment.request.run;
            let stream = stream_id(&assignment.tenant_id, run);
            let place = |sequence| Place::new(AgentRun::TYPE, &stream, sequence);
            if !requested.contains(&run) {
                return Err(place(1).fault("the assessment never asked for this run"));
            }
            let removed = commitments.payloads_removed_through(run);
            if let Some((first, last)) = missing.filter(|(_, last)| *last > removed) {
                return Err(place(if first > removed { first } else { last })
                    .fault("its input and output are gone, and no erasure or expiry says so"));
            }
        }
        Ok(self.payloads)
    }
}
