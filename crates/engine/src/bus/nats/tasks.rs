//! A JetStream work queue of tasks, with one consumer for each tenant that all workers share.

use std::{convert::Infallible, time::Duration};

use async_nats::{
    HeaderMap, StatusCode, Subscriber, header,
    jetstream::{
        AckKind, Context, Message,
        consumer::{PullConsumer, pull},
    },
};
use attesta_domain::Tenant;
use futures::{FutureExt, StreamExt, stream::BoxStream};
use tokio::time::{Instant, timeout_at};

use super::{IDLE, Nats, streams::TASKS, unavailable};
use crate::{
    Result,
    bus::{Delivery, Task},
};

const ACK_WAIT: Duration = Duration::from_secs(5);
const REQUEST_LIFE: Duration = Duration::from_millis(750);
/// A consumer that lets no request expire for this long was lost, and must be made again.
const SILENCE: Duration = Duration::from_secs(2);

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
        let (client, jetstream) = self.connection().await?;
        let address = client.new_inbox();
        let puller = Puller {
            consumer: consumer.map_err(unavailable)?,
            inbox: client.subscribe(address.clone()).await.map_err(unavailable)?,
            address,
            context: jetstream.clone(),
            tenant,
        };
        let deliveries = futures::stream::try_unfold(puller, |mut puller| async {
            Ok(puller.next().await?.map(|delivery| (delivery, puller)))
        });
        Ok(deliveries.boxed())
    }
}

/// Asks for one task at a time, so that none waits here while another worker is free. The library's
/// batches would each take a new inbox, and lose a task that comes as its request expires.
struct Puller {
    consumer: PullConsumer,
    inbox: Subscriber,
    address: String,
    context: Context,
    tenant: Tenant,
}

impl Puller {
    async fn next(&mut self) -> Result<Option<Delivery>> {
        let (start, mut heard, mut ask_at) = (Instant::now(), Instant::now(), Instant::now());
        while start.elapsed() < IDLE {
            let waited = match ask_at <= Instant::now() {
                true => self.inbox.next().now_or_never(),
                false => timeout_at(ask_at, self.inbox.next()).await.ok(),
            };
            let Some(message) = waited else {
                if heard.elapsed() > SILENCE {
                    return Err(unavailable("requests for tasks get no answer"));
                }
                let one = pull::BatchConfig {
                    batch: 1,
                    expires: Some(REQUEST_LIFE),
                    ..Default::default()
                };
                let asking = self.consumer.request_batch(one, self.address.clone().into());
                asking.await.map_err(unavailable)?;
                ask_at = Instant::now() + REQUEST_LIFE;
                continue;
            };
            let message = message.ok_or_else(|| unavailable("the connection is closed"))?;
            heard = Instant::now();
            match message.status {
                None => {}
                Some(StatusCode::TIMEOUT) => continue,
                Some(status) => {
                    return Err(unavailable(message.description.unwrap_or(status.to_string())));
                }
            }
            let message = Message { message, context: self.context.clone() };
            match serde_json::from_slice::<Task>(&message.payload) {
                Ok(task) if task.tenant == self.tenant => {
                    return Ok(Some(Delivery { task, message: Some(message) }));
                }
                _ => message.ack().await.map_err(unavailable)?,
            }
            ask_at = heard;
        }
        Ok(None)
    }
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
