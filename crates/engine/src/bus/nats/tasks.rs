//! A JetStream work queue of tasks, with one consumer for each tenant that all workers share.

use std::{convert::Infallible, time::Duration};

use async_nats::{
    HeaderMap, header,
    jetstream::{
        AckKind,
        consumer::{PullConsumer, pull},
    },
};
use attesta_domain::Tenant;
use futures::{StreamExt, stream::BoxStream};
use tokio::time::{Instant, timeout};

use super::{IDLE, Nats, streams::TASKS, unavailable};
use crate::{
    Result,
    bus::{Delivery, Task},
};

const ACK_WAIT: Duration = Duration::from_secs(5);
/// A request that a failover lost is noticed soon after this.
const REQUEST_LIFE: Duration = Duration::from_secs(1);

impl Nats {
    /// Waits for no acknowledgement: the sweeper offers a lost task again.
    pub async fn offer(&self, task: &Task) -> Result<()> {
        let mut headers = HeaderMap::new();
        headers.insert(header::NATS_MESSAGE_ID, format!("{}.{}", task.run, task.claims));
        let (subject, payload) = (format!("attesta.task.{}", task.tenant), serde_json::json!(task));
        let (client, _) = self.connection().await?;
        let sent = client.publish_with_headers(subject, headers, payload.to_string().into());
        sent.await.map_err(unavailable)
    }

    pub async fn tenants_with_tasks(&self) -> Result<Vec<Tenant>> {
        Ok(self.tenants_in(TASKS).await?.iter().filter_map(|name| name.parse().ok()).collect())
    }

    pub async fn tasks(&self, tenant: Tenant) -> Result<BoxStream<'_, Result<Delivery>>> {
        let config = pull::Config {
            durable_name: Some(tenant.to_string()),
            filter_subject: format!("attesta.task.{tenant}"),
            ack_wait: ACK_WAIT,
            max_ack_pending: -1,
            ..Default::default()
        };
        let stream = self.jetstream().await?.get_stream_no_info(TASKS).await;
        let stream = stream.map_err(unavailable)?;
        let consumer = stream.get_or_create_consumer(tenant.as_str(), config).await;
        let start = (consumer.map_err(unavailable)?, tenant);
        let deliveries = futures::stream::try_unfold(start, |(consumer, tenant)| async {
            Ok(next(&consumer, &tenant).await?.map(|delivery| (delivery, (consumer, tenant))))
        });
        Ok(deliveries.boxed())
    }
}

/// Asks for one task at a time, so that none waits here while another worker is free.
async fn next(consumer: &PullConsumer, tenant: &Tenant) -> Result<Option<Delivery>> {
    let start = Instant::now();
    while start.elapsed() < IDLE {
        let batch = consumer.batch().max_messages(1).expires(REQUEST_LIFE).messages().await;
        let answer = timeout(2 * REQUEST_LIFE, batch.map_err(unavailable)?.next()).await;
        let answer = answer.map_err(|_| unavailable("a request for tasks got no answer"))?;
        let Some(message) = answer.transpose().map_err(unavailable)? else { continue };
        match serde_json::from_slice::<Task>(&message.payload) {
            Ok(task) if task.tenant == *tenant => {
                return Ok(Some(Delivery { task, message: Some(message) }));
            }
            _ => message.ack().await.map_err(unavailable)?,
        }
    }
    Ok(None)
}

impl Delivery {
    /// Tells the bus, for as long as this is polled, that the work goes on.
    pub async fn keep_alive(&self) -> Infallible {
        loop {
            tokio::time::sleep(ACK_WAIT / 3).await;
            self.acknowledge(AckKind::Progress).await;
        }
    }

    pub async fn done(self) {
        self.acknowledge(AckKind::Ack).await;
    }

    /// Whether there may be other workers to take it.
    pub fn is_shared(&self) -> bool {
        self.message.is_some()
    }

    pub async fn hand_back(self) {
        self.acknowledge(AckKind::Nak(None)).await;
    }

    /// A lost acknowledgement only means that the task comes again.
    async fn acknowledge(&self, kind: AckKind) {
        if let Some(message) = &self.message
            && let Err(error) = message.ack_with(kind).await
        {
            tracing::debug!(%error, "cannot acknowledge a task");
        }
    }
}
