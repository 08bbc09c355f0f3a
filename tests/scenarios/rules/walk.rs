//! An assessment under seeded, arbitrary commands.

use attesta_domain::{
    DocumentId, Hash, Refusal, RunId,
    actor::{Actor, ActorKind},
    artifact::ArtifactKind,
    assessment::{Assessment, Charter, Command, Event, Phase, Selection, Upload},
    chain::Stamp,
    run::{Ending, Proposal},
    views::Method,
    workflow::Workflow,
};
use cqrs_es::{Aggregate, event_sink::EventSink};
use futures::executor::block_on;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use strum::VariantArray;

pub struct Walk {
    pub state: Assessment,
    pub events: Vec<Event>,
    random: StdRng,
}

fn person(name: &str) -> Actor {
    Actor::operator(name, Method::Script)
}

impl Walk {
    pub fn new(workflow: &str, seed: u64) -> Self {
        let (workflow, random) =
            (Workflow::shipped(workflow).unwrap(), StdRng::seed_from_u64(seed));
        let mut walk = Self { state: Assessment::default(), events: Vec::new(), random };
        let kinds = workflow.stages.iter().map(|stage| stage.kind);
        let outside = kinds.filter(|_| walk.random.random_bool(0.1)).collect();
        let automatic = seed.is_multiple_of(2);
        let charter = Charter { workflow, automatic, outside, ..Default::default() };
        walk.send(Command::Create(Box::new(charter)), person("first")).unwrap();
        walk
    }

    /// The same assessment, to try something on.
    pub fn fork(&mut self) -> Self {
        let random = StdRng::seed_from_u64(self.random.random());
        Self { state: self.state.clone(), events: self.events.clone(), random }
    }

    /// How many events the command brought about.
    pub fn send(&mut self, command: Command, actor: Actor) -> Result<usize, Refusal> {
        let (at, command_id, trace_id) = Default::default();
        let (stamp, sink) = (Stamp { actor, at, command_id, trace_id }, EventSink::default());
        let outcome = block_on(self.state.handle((command, stamp), &(), &sink));
        let events = block_on(sink.collect());
        assert!(outcome.is_ok() || events.is_empty(), "a refusal left {events:?}");
        let count = events.len();
        self.events.extend(events);
        outcome.map(|()| count)
    }

    fn hash(&mut self) -> Hash {
        Hash(self.random.random())
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from.choose(&mut self.random).unwrap().clone()
    }

    fn selection(&mut self) -> Command {
        Command::SelectFrameworks(Selection { frameworks: Vec::new(), resolved: self.hash() })
    }

    fn completion(&mut self) -> Ending {
        Ending::Completed(Some(Proposal { proposal: self.hash(), notes: self.hash() }))
    }

    /// What the status tells people to do next, done by people who have edited nothing.
    pub fn way_on(&mut self) -> Option<(Command, Actor)> {
        let (reason, (phase, stage)) = (self.hash(), self.state.phase());
        let command = match (phase, stage) {
            (Phase::Closed | Phase::Cancelled, _) => return None,
            (Phase::Running, _) => {
                let (run, ending) = (self.state.awaited(stage?)?.run, self.completion());
                return Some((report(run, ending), Actor::system()));
            }
            (Phase::AwaitingApproval, _) => {
                let gate = self.state.open_gate()?;
                let mut names = ["manager", "partner"].into_iter();
                let given = gate.stage.standing_approvals();
                let name = names.find(|name| given.iter().all(|it| it.by.name != *name))?;
                let (draft, tally) = (gate.draft.draft, Default::default());
                return Some((Command::Approve { draft, reason, tally }, person(name)));
            }
            (Phase::AwaitingAgent, drafts) => {
                Command::StartOutsideRun { agent_id: "own".into(), drafts }
            }
            (Phase::AwaitingFrameworks, _) => self.selection(),
            (Phase::AwaitingAdmission, _) => self.pick(&[
                Command::Admit { documents: Vec::new(), reason },
                Command::Defer { documents: Vec::new(), reason },
            ]),
            (Phase::Failed, _) => Command::Retry,
            (Phase::AwaitingCommand, Some(stage)) => Command::Start(stage),
            (Phase::AwaitingCommand, None) => Command::Close,
        };
        Some((command, person("first")))
    }

    /// Some steps help, or no walk would get far.
    pub fn arbitrary(&mut self) -> (Command, Actor) {
        match (self.random.random_range(0..10), self.way_on()) {
            (0..3, Some(helpful)) => helpful,
            (3, Some((command, _))) => (command, self.anybody()),
            (4 | 5, _) => (self.any_report(), Actor::system()),
            _ => (self.any_command(), self.anybody()),
        }
    }

    fn anybody(&mut self) -> Actor {
        use ActorKind::*;
        let mut actor = person(self.pick(&["first", "second", "third"]));
        actor.kind = self.pick(&[Person, Person, Person, Service, Agent, System]);
        actor.roles.retain(|_| self.random.random_bool(0.7));
        actor
    }

    fn any_report(&mut self) -> Command {
        let mut runs: Vec<_> = self.state.open_runs.iter().map(|open| open.request.run).collect();
        runs.push(RunId::nth(self.state.charter.assessment_id, self.random.random_range(0..30)));
        let failed = |worth_retrying| Ending::Failed { worth_retrying };
        let endings = [
            self.completion(),
            Ending::Completed(None),
            Ending::Cancelled,
            failed(true),
            failed(false),
        ];
        report(self.pick(&runs), self.pick(&endings))
    }

    /// The draft at the gate, any that there ever was, or none at all.
    fn any_draft(&mut self) -> Hash {
        let versions = self.state.stages.values().flat_map(|stage| &stage.versions);
        let mut drafts: Vec<_> = versions.map(|version| version.id.draft).collect();
        drafts.push(self.hash());
        let any = self.pick(&drafts);
        let at_gate = self.state.open_gate().map_or(any, |gate| gate.draft.draft);
        self.pick(&[any, at_gate])
    }

    fn any_command(&mut self) -> Command {
        let (reason, draft, kind) =
            (self.hash(), self.any_draft(), self.pick(ArtifactKind::VARIANTS));
        let named = vec![DocumentId(self.random.random_range(0..4))];
        let documents = self.pick(&[Vec::new(), named]);
        match self.random.random_range(0..200) {
            0..3 => Command::Cancel { reason },
            3 => Command::Create(Box::new(Charter::clone(&self.state.charter))),
            4..8 => self.selection(),
            8..34 => Command::AddDocuments(vec![Upload { label: reason, file: reason, size: 1 }]),
            34..42 => Command::Admit { documents, reason },
            42..50 => Command::Defer { documents, reason },
            50..66 => Command::Start(kind),
            66..116 => Command::Approve { draft, reason, tally: Default::default() },
            116..136 => Command::Reject { draft, reason },
            136..156 => {
                let seen = self.pick(&[None, Some(draft)]);
                Command::Revise { artifact: kind, seen, revision: reason, rows: 1, bulk: false }
            }
            156..166 => Command::Retry,
            166..176 => Command::Close,
            176..194 => Command::StartOutsideRun { agent_id: "own".into(), drafts: Some(kind) },
            _ => self.any_report(),
        }
    }
}

fn report(run: RunId, ending: Ending) -> Command {
    Command::ReportRun { run, head: Default::default(), ending }
}
