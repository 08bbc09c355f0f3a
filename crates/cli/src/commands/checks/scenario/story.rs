//! What happened, in words that hold no hash, id or time.

use std::collections::HashMap;

use attesta_domain::{
    RunId,
    assessment::{DraftRef, Event},
    views::RunStatus,
};
use console::{Alignment, measure_text_width, pad_str};

use crate::render::count;

#[derive(Default)]
pub struct Story {
    lines: Vec<[String; 3]>,
    agents: HashMap<RunId, String>,
}

#[derive(Clone)]
pub struct Refused {
    pub code: String,
    pub message: String,
}

/// What a step says of itself, beside the events that it brought about.
pub type Outcome = Result<Option<String>, Refused>;

impl Story {
    pub fn tell(&mut self, actor: &str, words: &str, outcome: &Outcome, events: &[Event]) {
        let (mark, own) = match outcome {
            Ok(said) => ('→', said.clone()),
            Err(Refused { code, message }) => ('✗', Some(format!("{message} [{code}]"))),
        };
        let mut said: Vec<_> = own.into_iter().chain(documents_added(events)).collect();
        said.extend(events.iter().filter_map(|event| self.describe(event, events)));
        let said = if said.is_empty() { "nothing changes".into() } else { said.join("; ") };
        self.lines.push([actor.into(), words.into(), format!("{mark} {said}")]);
    }

    pub fn transcript(&self, ending: &str) -> String {
        let width = |at: usize| self.lines.iter().map(|it| measure_text_width(&it[at])).max();
        let [left, middle] = [0, 1].map(|column| width(column).unwrap_or(0));
        let pad = |text, width| pad_str(text, width, Alignment::Left, None);
        let lines = self.lines.iter().map(|[actor, words, outcome]| {
            format!("{}  {}  {outcome}\n", pad(actor, left), pad(words, middle))
        });
        format!("{}\n{ending}\n", lines.collect::<String>())
    }

    /// An event that the next one implies is left out.
    fn describe(&mut self, event: &Event, all: &[Event]) -> Option<String> {
        let named = |draft: &DraftRef| format!("{} v{}", draft.artifact, draft.version);
        let agent = |run| self.agents.get(run).map_or("an agent", String::as_str);
        let any = |test: &dyn Fn(&Event) -> bool| all.iter().any(test);
        Some(match event {
            Event::AssessmentCreated(charter) => format!("created under {}", charter.workflow.name),
            Event::DocumentAdded { .. } | Event::StageOrdered { .. } => return None,
            Event::DocumentsAdmitted { documents, .. } => {
                format!("{} admitted", count(documents.len(), "document"))
            }
            Event::DocumentsDeferred { documents, .. } => {
                format!("{} deferred", count(documents.len(), "document"))
            }
            Event::FrameworksSelected(chosen) => {
                format!("{} selected", count(chosen.frameworks.len(), "framework"))
            }
            Event::RunRequested(request) => {
                self.agents.insert(request.run, request.agent_id.clone());
                match request.attempt {
                    1 => format!("{} requested", request.agent_id),
                    attempt => format!("{} requested, attempt {attempt}", request.agent_id),
                }
            }
            Event::RunAbandoned { run } => format!("{}'s run no longer awaited", agent(run)),
            Event::RunEnded { status: RunStatus::Completed, run, .. } => {
                if any(&|it| matches!(it, Event::DraftProposed { run: from, .. } if from == run)) {
                    return None;
                }
                format!("{}'s result ignored", agent(run))
            }
            Event::RunEnded { status, run, .. } => format!("{}'s run {status}", agent(run)),
            Event::StageFailed { stage, .. } => format!("{stage} failed"),
            Event::StageRetried { stage } => format!("{stage} retried"),
            Event::DraftProposed { draft, .. } => format!("{} drafted", named(draft)),
            Event::DraftRevised { draft, rows, .. } => {
                format!("{} has {} revised", named(draft), count(*rows, "row"))
            }
            Event::DraftSuperseded(draft) => format!("{} superseded", named(draft)),
            Event::DraftRejected { draft, .. } => format!("{} rejected", named(draft)),
            Event::ApprovalGiven(_) if any(&|it| matches!(it, Event::GatePassed(_))) => {
                return None;
            }
            Event::ApprovalGiven(given) => format!("{} awaits another person", named(&given.draft)),
            Event::GatePassed(draft) => format!("{} approved", named(draft)),
            Event::ApprovalsSuperseded(draft) => format!("approval of {} void", named(draft)),
            Event::AssessmentClosed { .. } => "closed".into(),
            Event::AssessmentCancelled { .. } => "cancelled".into(),
            other => <&str>::from(other).replace('_', " "),
        })
    }
}

/// The sample's own documents go uncounted, so that adding one to it changes no snapshot.
fn documents_added(events: &[Event]) -> Option<String> {
    match events.first()? {
        Event::DocumentAdded { held: true, .. } => Some("held as late evidence".into()),
        Event::DocumentAdded { .. } => Some("added".into()),
        _ => None,
    }
}
