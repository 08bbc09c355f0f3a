//! The story of an assessment or of one of its runs, and the assessment at any point of it.

use attesta_audit::{Comparison, Point, Replay, Rewind, story};
use attesta_domain::{
    AssessmentId, CommandId, Hash, Refusal, RunId, TraceId,
    actor::ActorKind,
    artifact::ArtifactKind,
    assessment::{Assessment, Event},
    chain::{Metadata, Record},
    content::Shelf,
    run::{self, AgentRun},
    tools::CallStatus,
    words::count,
};
use attesta_store::{Consumer, Folded, Page, Paging, StoreError};
use chrono::{DateTime, Utc};
use futures::future::try_join_all;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::{Result, Session, View};

const EVENTS_AT_ONCE: u64 = 1000;

/// An event is shown when it meets every condition that is set.
#[derive(Clone, Debug, Default)]
pub struct HistoryFilter {
    /// Any of these event types, or a part of one, such as `approval`.
    pub types: Vec<String>,
    pub actor: Option<String>,
    pub artifact: Option<ArtifactKind>,
    pub since: Option<DateTime<Utc>>,
    pub until: Option<DateTime<Utc>>,
    /// That run's own events, with its tool calls, in place of the assessment's.
    pub run: Option<RunId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct HistoryEntry {
    pub sequence: u64,
    pub at: DateTime<Utc>,
    pub actor: String,
    pub actor_kind: ActorKind,
    #[serde(rename = "type")]
    pub event_type: String,
    pub artifact: Option<ArtifactKind>,
    /// What happened, in a line. It may hold a person's words and a document's name.
    pub text: String,
    pub hash: Hash,
    pub command_id: CommandId,
    pub trace_id: TraceId,
    /// The event as it is stored.
    pub event: Value,
}

impl HistoryFilter {
    fn admits(&self, Record { event_type, metadata, .. }: &Record) -> bool {
        let is_type = |wanted: &String| event_type.contains(&wanted.trim().to_lowercase());
        (self.types.is_empty() || self.types.iter().any(is_type))
            && self
                .actor
                .as_ref()
                .is_none_or(|name| name.trim().eq_ignore_ascii_case(&metadata.actor))
            && self.since.is_none_or(|since| since <= metadata.at)
            && self.until.is_none_or(|until| metadata.at <= until)
    }
}

impl HistoryEntry {
    fn new(
        record: Record,
        artifact: Option<ArtifactKind>,
        text: String,
    ) -> Result<Self, StoreError> {
        let (event, hash) = (record.event()?, record.metadata.hash());
        let Record { sequence, event_type, metadata, .. } = record;
        let Metadata { actor, actor_kind, at, command_id, trace_id, .. } = metadata;
        Ok(Self {
            sequence,
            at,
            actor,
            actor_kind,
            event_type,
            artifact,
            text,
            hash,
            command_id,
            trace_id,
            event,
        })
    }
}

impl Session {
    /// Oldest first. `paging.after` is an event's number.
    pub async fn history(
        &self,
        id: AssessmentId,
        filter: &HistoryFilter,
        paging: Paging,
    ) -> Result<Page<HistoryEntry>> {
        self.require_reader()?;
        if let Some(wanted) = filter.run
            && Assessment::runs(&*self.view(id).await?).all(|run| run != wanted)
        {
            return Err(Refusal::NotFound("run in this assessment").into());
        }
        if filter.run.is_some() {
            // An outcome that came after the run's end is found through a read model.
            self.engine.catch_up(Consumer::Projections).await?;
        }
        let (mut items, mut after) = (Vec::new(), paging.after.unwrap_or(0));
        let (store, limit) = (&self.engine.store, paging.limit.max(1) as usize);
        while items.len() <= limit {
            let mut records = match filter.run {
                Some(run) => {
                    store.records::<AgentRun>(&self.tenant, run, after, EVENTS_AT_ONCE).await?
                }
                None => {
                    store.records::<Assessment>(&self.tenant, id, after, EVENTS_AT_ONCE).await?
                }
            };
            let Some(last) = records.last() else {
                // Only an assessment with no events to show need be folded to see if it exists.
                if after == paging.after.unwrap_or(0) {
                    self.view(id).await?;
                }
                return Ok(Page { items, next: None });
            };
            after = last.sequence;
            records.retain(|record| filter.admits(record));
            let told = match filter.run {
                Some(run) => self.run_entries(run, records).await,
                None => self.entries(id, records).await,
            };
            let concerns =
                |it: &HistoryEntry| filter.artifact.is_none_or(|kind| it.artifact == Some(kind));
            items.extend(told?.into_iter().filter(concerns));
        }
        items.truncate(limit);
        Ok(Page { next: items.last().map(|entry| entry.sequence), items })
    }

    /// The assessment as it stood. What has been erased since is erased there too.
    pub async fn view_at(&self, id: AssessmentId, point: Point) -> Result<View> {
        let latest = self.view(id).await?;
        Ok(latest.clone().at(&latest.rewind(point).await?))
    }

    /// The status and every artifact at a point, exactly as a bundle replays them.
    pub async fn replay(&self, id: AssessmentId, point: Point) -> Result<Replay> {
        let view = self.view(id).await?;
        let rewind = view.rewind(point).await?;
        let view = view.at(&rewind);
        let versions: Vec<_> = view.stages().filter_map(|(_, it)| it.current().copied()).collect();
        let drafts = try_join_all(versions.iter().map(|version| view.own_draft(*version))).await?;
        let drafts = drafts.into_iter().map(|draft| (draft.body.kind(), draft)).collect();
        let reasons = view.standing_approvals().map(|approval| approval.reason);
        let texts: Vec<_> = reasons.chain([view.charter.scope]).collect();
        Ok(rewind.replay_with(drafts, &view.shelf(&texts).await?)?)
    }

    pub async fn compare(&self, id: AssessmentId, from: Point, to: Point) -> Result<Comparison> {
        Ok(self.replay(id, from).await?.compare(&self.replay(id, to).await?))
    }
}

impl Session {
    async fn run_entries(
        &self,
        run: RunId,
        records: Vec<Record>,
    ) -> Result<Vec<HistoryEntry>, StoreError> {
        let outcomes = self.engine.store.call_outcomes(&self.tenant, run, &records).await?;
        let entry = |record: Record| {
            let event = record.event()?;
            let mut text = story::tell_of_run(&event);
            if let run::Event::ToolCallBegan(intent) = event {
                let outcome = outcomes.get(&intent.call);
                let status = outcome.map_or(CallStatus::Unknown, |call| call.status);
                text += &format!(". Outcome: {status}");
            }
            HistoryEntry::new(record, None, text)
        };
        records.into_iter().map(entry).collect()
    }

    async fn entries(
        &self,
        id: AssessmentId,
        records: Vec<Record>,
    ) -> Result<Vec<HistoryEntry>, StoreError> {
        let events = records.iter().map(Record::event).collect::<Result<Vec<Event>, _>>()?;
        let parts: Vec<_> = events.iter().filter_map(story::parts_of).collect();
        let mut shelf = Shelf(self.engine.store.stored_content(&self.tenant, id, &parts).await?);
        shelf.0.retain(|_, content| content.is_intact());
        let mut entries = Vec::with_capacity(records.len());
        for (record, event) in records.into_iter().zip(&events) {
            let mut text = story::tell(event, &shelf);
            // Only outside agents call the tools that act outside.
            if let Event::RunRequested(request) = event
                && request.outside
                && let calls @ 1.. =
                    self.engine.store.unknown_calls(&self.tenant, request.run).await?
            {
                text += &format!(". The outcome of {} is unknown", count(calls, "tool call"));
            }
            entries.push(HistoryEntry::new(record, story::artifact_in(event), text)?);
        }
        Ok(entries)
    }
}

impl View {
    fn at(self, Rewind { state, head, at, .. }: &Rewind) -> Self {
        let mut folded = Folded::<Assessment>::default();
        (folded.state, folded.head, folded.updated_at) = (state.clone().into(), *head, *at);
        self.rewound_to(folded)
    }

    async fn rewind(&self, point: Point) -> Result<Rewind> {
        let (store, mut rewind) = (&self.engine.store, Rewind::to(point));
        'pages: while rewind.head.sequence < self.head().sequence {
            let after = rewind.head.sequence;
            let records = store.records::<Assessment>(&self.tenant, self.id, after, EVENTS_AT_ONCE);
            for record in records.await? {
                if !rewind.take(&record)? {
                    break 'pages;
                }
            }
            if rewind.head.sequence == after {
                break;
            }
        }
        Ok(rewind.finish(self.head().sequence)?)
    }
}
