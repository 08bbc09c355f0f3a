//! The assessment's own rules, run again. Each command is recovered from its events and decided
//! afresh, and must give exactly those events: so no gate was passed but by a valid approval.

use std::collections::HashMap;

use attesta_domain::{
    CommandId, Hash,
    actor::{Actor, ActorKind, role},
    artifact::ArtifactKind,
    assessment::{Approval, Assessment, Command, Event, MAX_DOCUMENTS, Upload, Version},
    chain::{Metadata, Record, Stamp},
    seal::Occasion,
    views::Head,
};
use chrono::{DateTime, Utc};
use cqrs_es::Aggregate;

use super::{
    chain::event_of, content::Commitments, principals::Principals, runs::Runs, seals::Seals,
};
use crate::{Place, Result};

/// No command gives nearly so many, and it bounds what is held in memory.
const MAX_EVENTS_OF_A_COMMAND: usize = 2 * MAX_DOCUMENTS;

#[derive(Default)]
pub(super) struct Rules {
    pub state: Assessment,
    pub head: Head,
    pub decisions: Vec<Decision>,
    /// The events under one command id, not yet checked.
    events: Vec<(Record, Event)>,
    /// When each command that somebody sent was carried out.
    sent: HashMap<CommandId, DateTime<Utc>>,
}

/// An approval or a rejection, whose content is checked once all events have been read.
pub(super) struct Decision {
    pub place: Place,
    pub command_id: CommandId,
    pub by: Actor,
    pub draft: Hash,
    pub approval: Option<Approved>,
}

pub(super) struct Approved {
    pub approval: Approval,
    pub version: Version,
    /// The gaps as they stood then.
    pub gaps: Option<Version>,
    /// How many events the tenant's principals had then.
    pub principals: u64,
}

impl Rules {
    pub fn is_whole_before(&self, next: &Record) -> bool {
        let command = self.events.last().map(|(last, _)| last.metadata.command_id);
        command.is_some_and(|id| id != next.metadata.command_id)
    }

    pub fn take(&mut self, record: Record) -> Result<()> {
        if self.events.len() == MAX_EVENTS_OF_A_COMMAND {
            return Err(Place::of(&record).fault("no command gives so many events"));
        }
        let Metadata { command_id, actor_kind, at, .. } = record.metadata;
        if actor_kind != ActorKind::System && *self.sent.entry(command_id).or_insert(at) != at {
            return Err(Place::of(&record).fault("its command had been carried out already"));
        }
        let event = event_of(&record)?;
        self.events.push((record, event));
        Ok(())
    }

    pub fn check_command(
        &mut self,
        runs: &Runs,
        seals: &mut Seals,
        principals: &Principals,
        commitments: &mut Commitments,
    ) -> Result<()> {
        let events = std::mem::take(&mut self.events);
        let mut rest = &events[..];
        while let Some((first, event)) = rest.first() {
            let gate = self.state.open_gate().and_then(|gate| gate.stage.current().copied());
            let gaps = self.state.current(ArtifactKind::Gaps).copied();
            let (own, later) = rest.split_at(self.decide_again(rest, runs)?);
            for (record, event) in own {
                if matches!(event, Event::RunRequested(request) if !runs.matches(request)) {
                    return Err(Place::of(record).fault("its run was given another request"));
                }
                commitments.note_event(record, event);
                seals.check_at(record, principals)?;
                self.head = record.head();
            }
            let occasion = Occasion::of(own.iter().map(|(record, _)| record.event_type.as_str()));
            let seal = occasion.map(|it| seals.require(it, self.head, first)).transpose()?;
            let decision = |by: &Actor, draft, approval| {
                let (place, command_id) = (Place::of(first), first.metadata.command_id);
                Decision { place, command_id, by: by.clone(), draft, approval }
            };
            match (event, gate.zip(seal)) {
                (Event::ApprovalGiven(given), Some((version, seal))) => {
                    let (approval, principals) = ((**given).clone(), seal.principals.sequence);
                    let approved = Approved { approval, version, gaps, principals };
                    self.decisions.push(decision(&given.by, given.draft.draft, Some(approved)));
                }
                (Event::DraftRejected { draft, by, .. }, _) => {
                    self.decisions.push(decision(by, draft.draft, None));
                }
                _ => {}
            }
            rest = later;
        }
        Ok(())
    }

    /// Decides the command behind the first of `events`, and says how many of them it gave.
    fn decide_again(&mut self, events: &[(Record, Event)], runs: &Runs) -> Result<usize> {
        let (first, stamp) = (&events[0].0, stamp_of(&events[0]));
        let refused = |refusal| Place::of(first).fault(format!("the rules refuse it: {refusal}"));
        let decided = self.state.decide(command_behind(events, runs)?, &stamp).map_err(refused)?;
        let (mut decided, mut count) = (decided.into_iter(), 0);
        while let Some(due) = decided.next().or_else(|| self.state.next_consequence(&stamp)) {
            let kind = <&str>::from(&due);
            match events.get(count) {
                Some((_, event)) if *event == due => self.state.apply(due),
                Some((record, _)) => {
                    let problem = format!("it differs from the {kind} that the rules give here");
                    return Err(Place::of(record).fault(problem));
                }
                None => {
                    let next = first.sequence + count as u64;
                    return Err(Place::new(Assessment::TYPE, &first.aggregate_id, next)
                        .fault(format!("it is missing: the rules give {kind} here")));
                }
            }
            count += 1;
        }
        let needless = || Place::of(first).fault("the rules give no event here");
        (count > 0).then_some(count).ok_or_else(needless)
    }
}

/// Only a decision at a gate records the actor's roles, so any other actor is taken to have had them.
fn stamp_of((record, event): &(Record, Event)) -> Stamp {
    let Metadata { actor: name, actor_kind: kind, at, command_id, trace_id, .. } = &record.metadata;
    let recorded = match event {
        Event::ApprovalGiven(approval) => approval.by.clone(),
        Event::DraftRejected { by, .. } => by.clone(),
        _ => Actor { roles: role::ALL.map(String::from).into(), ..Actor::system() },
    };
    let actor = Actor { name: name.clone(), kind: *kind, ..recorded };
    Stamp { actor, at: *at, command_id: *command_id, trace_id: *trace_id }
}

fn command_behind(events: &[(Record, Event)], runs: &Runs) -> Result<Command> {
    let (record, event) = &events[0];
    let uploads = || -> Vec<Upload> {
        let alike = events.iter().take_while(|(it, _)| it.event_type == record.event_type);
        alike.filter_map(|(_, event)| super::content::upload_in(event)).collect()
    };
    let outside_run = events.iter().take(2).find_map(|(_, event)| match event {
        Event::RunRequested(request) if request.outside => Some(Command::StartOutsideRun {
            agent_id: request.agent_id.clone(),
            drafts: request.stage,
        }),
        _ => None,
    });
    let unprompted = || Place::of(record).fault("nothing before it brings it about");
    Ok(match event.clone() {
        Event::AssessmentCreated(charter) => Command::Create(charter),
        Event::DocumentAdded { .. } => Command::AddDocuments(uploads()),
        Event::DocumentAttached { .. } => Command::Attach(uploads()),
        Event::DocumentsAdmitted { documents, reason } => Command::Admit { documents, reason },
        Event::DocumentsDeferred { documents, reason } => Command::Defer { documents, reason },
        Event::FrameworksSelected(selection) => Command::SelectFrameworks(selection),
        Event::StageOrdered { stage } => Command::Start(stage),
        Event::StageRetried { .. } => Command::Retry,
        Event::RunRequested(_) | Event::RunAbandoned { .. } => {
            outside_run.ok_or_else(unprompted)?
        }
        Event::RunEnded { run, head, .. } => {
            Command::ReportRun { run, head, ending: runs.ending(run, head, record)? }
        }
        Event::DraftRevised { draft, revision, rows, bulk, .. } => {
            Command::Revise { artifact: draft.artifact, seen: None, revision, rows, bulk }
        }
        Event::ProgressRecorded { revision, rows, .. } => Command::Revise {
            artifact: ArtifactKind::Poam,
            seen: None,
            revision,
            rows,
            bulk: false,
        },
        Event::DraftRejected { draft, reason, .. } => {
            Command::Reject { draft: draft.draft, reason }
        }
        Event::ApprovalGiven(it) => {
            Command::Approve { draft: it.draft.draft, reason: it.reason, tally: it.tally }
        }
        Event::ApprovalLapsed { approver, .. } => Command::Lapse { approver },
        Event::AssessmentClosed { .. } => Command::Close,
        Event::AssessmentCancelled { reason, .. } => Command::Cancel { reason },
        Event::DocumentErased(erasure) => Command::Erase(erasure),
        Event::PayloadsExpired(expiry) => Command::Expire(expiry),
        Event::StageFailed { .. }
        | Event::DraftProposed { .. }
        | Event::DraftSuperseded(_)
        | Event::GatePassed(_)
        | Event::ApprovalsSuperseded(_) => return Err(unprompted()),
    })
}
