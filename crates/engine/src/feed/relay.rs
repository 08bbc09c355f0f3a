//! Publishes assessments' events and runs' changes of status, at least once and in order.

use std::{collections::HashMap, time::Duration};

use async_nats::jetstream::message::PublishMessage;
use attesta_domain::{
    AssessmentId, RunId, Tenant, assessment::Assessment, chain::Record, run::AgentRun,
};
use attesta_store::{Backlog, StoreError};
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

impl Engine {
    pub(super) async fn relay(
        &self,
        nats: &Nats,
        generation: &str,
        backlog: &Backlog,
    ) -> Result<()> {
        let public = [Assessment::TYPE, AgentRun::TYPE];
        let spans = backlog.spans.iter();
        let spans = spans.filter(|it| public.contains(&&*it.aggregate_type));
        let mut lanes = HashMap::<_, Vec<_>>::new();
        for record in self.store.events_of(&spans.collect::<Vec<_>>()).await? {
            // Only commands from NATS are parked, so wherever there are any, the relay runs.
            if record.event_type == "document_erased" {
                self.store.unpark_for_erasure(&record).await?;
            }
            match self.assessment_of(&record).await {
                Ok(owner) => lanes.entry(owner).or_default().push(record),
                Err(error) if error.is_transient() => return Err(error),
                Err(error) => tracing::error!(record.aggregate_id, %error, "cannot relay an event"),
            }
        }
        // An assessment's next event leaves only once the one before is stored.
        let publish_all = |((tenant, assessment), records): (_, Vec<Record>)| async move {
            for record in records {
                publish(nats, generation, CloudEvent::of(&tenant, assessment, &record)).await?;
            }
            Ok::<_, Error>(())
        };
        let publishing = stream::iter(lanes).map(publish_all);
        publishing.buffer_unordered(ASSESSMENTS_AT_ONCE).try_collect::<()>().await?;
        Ok(self.store.advance(backlog).await?)
    }

    async fn assessment_of(&self, record: &Record) -> Result<(Tenant, AssessmentId)> {
        let corrupt = || StoreError::Corrupt(format!("the stream {}", record.aggregate_id));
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
