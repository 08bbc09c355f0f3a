//! Publishes assessments' events and runs' changes of status, at least once and in order.

use std::{collections::HashMap, time::Duration};

use async_nats::jetstream::message::PublishMessage;
use attesta_domain::{
    AssessmentId, RunId, Tenant, assessment::Assessment, chain::Record, run::AgentRun,
};
use attesta_store::{Backlog, Damage, Span, StoreError, around_damage};
use cqrs_es::Aggregate;
use futures::{StreamExt, TryStreamExt, stream};

use crate::{
    Engine, Error, Result,
    bus::nats::{Nats, unavailable},
    cluster::CloudEvent,
};

const ASSESSMENTS_AT_ONCE: usize = 256;
const STREAM_CHECK: Duration = Duration::from_secs(1);
/// What a subject and headers may take of a message's size.
const HEADROOM_BYTES: usize = 1024;
/// Of an event's hash, in its id.
const ID_DIGITS: usize = 16;

struct Outgoing {
    owner: (Tenant, AssessmentId),
    record: Record,
    has_hashed_id: bool,
}

impl Engine {
    pub(super) async fn relay(
        &self,
        nats: &Nats,
        generation: &str,
        backlog: &Backlog,
    ) -> Result<()> {
        let (events, damaged) = around_damage(&backlog.spans, |it| self.outgoing(it)).await?;
        damaged.iter().for_each(Damage::log);
        let mut lanes = HashMap::<_, Vec<_>>::new();
        for Outgoing { owner, record, has_hashed_id } in events {
            // Only commands from NATS are parked, so wherever there are any, the relay runs.
            if record.event_type == "document_erased" {
                self.store.unpark_for_erasure(&record).await?;
            }
            lanes.entry(owner).or_default().push((record, has_hashed_id));
        }
        // An assessment's next event leaves only once the one before is stored.
        let publish_all = |((tenant, assessment), records): (_, Vec<(Record, bool)>)| async move {
            for (record, has_hashed_id) in records {
                let mut event = CloudEvent::of(&tenant, assessment, &record);
                // After a failover, a new event may take the sequence number of a lost one.
                if has_hashed_id {
                    event.id += &format!(".{}", &record.metadata.hash().to_string()[..ID_DIGITS]);
                }
                publish(nats, generation, event).await?;
            }
            Ok::<_, Error>(())
        };
        let publishing = stream::iter(lanes).map(publish_all);
        publishing.buffer_unordered(ASSESSMENTS_AT_ONCE).try_collect::<()>().await?;
        Ok(self.store.advance(backlog).await?)
    }

    async fn outgoing(&self, mut spans: Vec<Span>) -> Result<Vec<Outgoing>, StoreError> {
        spans.retain(|span| [Assessment::TYPE, AgentRun::TYPE].contains(&&*span.aggregate_type));
        let mut events = Vec::new();
        for alike in spans.chunk_by(|one, next| one.has_hashed_ids == next.has_hashed_ids) {
            for record in self.store.events_of(&Vec::from_iter(alike)).await? {
                let owner = self.assessment_of(&record).await?;
                events.push(Outgoing { owner, record, has_hashed_id: alike[0].has_hashed_ids });
            }
        }
        Ok(events)
    }

    async fn assessment_of(&self, record: &Record) -> Result<(Tenant, AssessmentId), StoreError> {
        let corrupt = || StoreError::Corrupt(format!("event {} has no subject", record.sequence));
        let is_word = |it: u8| it.is_ascii_alphanumeric() || it == b'_';
        if !(1..=128).contains(&record.event_type.len()) || !record.event_type.bytes().all(is_word)
        {
            return Err(corrupt());
        }
        let (tenant, id) = record.owner().ok_or_else(corrupt)?;
        let id = id.parse().map_err(|_| corrupt())?;
        if record.aggregate_type == Assessment::TYPE {
            return Ok((tenant, AssessmentId(id)));
        }
        let run = self.store.load_opening::<AgentRun>(&tenant, RunId(id)).await?;
        Ok((tenant, run.assignment.as_ref().ok_or_else(corrupt)?.assessment_id))
    }

    /// The event stream's generation. Into a new one the whole log is published again, so this
    /// comes before the cursor is read.
    pub(super) async fn aim_relay(&self, nats: &Nats) -> Result<String> {
        let generation = nats.make_event_stream().await?;
        if nats.target().generation.as_ref() != Some(&generation) {
            self.store.point_relay_at(&generation).await?;
            let mut target = nats.target();
            (target.generation, target.served) = (Some(generation.clone()), Default::default());
        }
        Ok(generation)
    }

    /// Makes what NATS lacks.
    pub(crate) async fn keep_streams(&self, nats: &Nats) -> Result<()> {
        tokio::try_join!(nats.make_queues(), self.aim_relay(nats))?;
        for tenant in self.store.tenants_with_principals().await? {
            if !nats.target().served.contains(&tenant) {
                nats.serve_events_to(&tenant).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn keep_streams_forever(&self, nats: &Nats) {
        loop {
            if let Err(error) = self.keep_streams(nats).await {
                tracing::warn!(%error, "the streams will be checked again");
            }
            tokio::time::sleep(STREAM_CHECK).await;
        }
    }
}

async fn publish(nats: &Nats, generation: &str, mut event: CloudEvent<'_>) -> Result<()> {
    let (client, jetstream) = nats.connection().await?;
    let mut body = event.to_json();
    // One oversized event must not stop all that follow it.
    if body.len() + HEADROOM_BYTES > client.max_payload() {
        event.data = None;
        body = event.to_json();
    }
    // With the generation in it, what strayed into a new stream early is not dropped from its place.
    let message = (PublishMessage::build().message_id(format!("{} {generation}", event.id)))
        .header("Content-Type", "application/cloudevents+json")
        .header("traceparent", event.traceparent.as_str())
        .payload(body.into());
    let sent = jetstream.send_publish(event.nats_subject, message).await;
    sent.map_err(unavailable)?.await.map(drop).map_err(unavailable)
}
