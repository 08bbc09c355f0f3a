//! The queue of the deployed profile: a JetStream work queue that all workers share.

use std::time::Duration;

use async_nats::jetstream::{
    self, AckKind, Context,
    consumer::pull,
    message::PublishMessage,
    stream::{self, RetentionPolicy},
};
use futures::{StreamExt, stream::BoxStream};
use tokio::sync::OnceCell;

use super::{Delivery, Task};
use crate::{Error, Result};

const TASKS: &str = "ATTESTA_TASKS";
const ACK_WAIT: Duration = Duration::from_secs(5);

pub(crate) struct Nats {
    url: String,
    /// Connected on first use, since most of the command line only reads the database.
    context: OnceCell<Context>,
}

fn unavailable(error: impl ToString) -> Error {
    Error::Bus(error.to_string())
}

impl Nats {
    pub fn new(url: String) -> Self {
        Self { url, context: OnceCell::new() }
    }

    async fn context(&self) -> Result<&Context> {
        let connect = || async {
            let options =
                async_nats::ConnectOptions::new().connection_timeout(Duration::from_secs(2));
            let context = jetstream::new(options.connect(&self.url).await.map_err(unavailable)?);
            stream(&context).await?;
            Ok(context)
        };
        self.context.get_or_try_init(connect).await
    }

    pub async fn offer(&self, task: &Task) -> Result<()> {
        let payload = serde_json::json!(task).to_string();
        let message = PublishMessage::build().message_id(format!("{}.{}", task.run, task.claims));
        let subject = format!("attesta.task.{}", task.tenant);
        let sent =
            self.context().await?.send_publish(subject, message.payload(payload.into())).await;
        sent.map_err(unavailable)?.await.map(drop).map_err(unavailable)
    }

    pub async fn tasks(&self) -> Result<BoxStream<'_, Result<Delivery>>> {
        let config = pull::Config {
            durable_name: Some("workers".into()),
            ack_wait: ACK_WAIT,
            ..Default::default()
        };
        let stream = stream(self.context().await?).await?;
        let consumer =
            stream.get_or_create_consumer("workers", config).await.map_err(unavailable)?;
        let messages =
            consumer.stream().max_messages_per_batch(1).heartbeat(Duration::from_secs(1));
        let messages = messages.messages().await.map_err(unavailable)?;
        let deliveries = messages.filter_map(|message| async {
            let message = match message {
                Ok(message) => message,
                Err(error) => return Some(Err(unavailable(error))),
            };
            match serde_json::from_slice(&message.payload) {
                Ok(task) => Some(Ok(Delivery { task, message: Some(message) })),
                Err(_) => {
                    message.ack_with(AckKind::Term).await.err().map(|error| Err(unavailable(error)))
                }
            }
        });
        Ok(deliveries.boxed())
    }
}

async fn stream(context: &Context) -> Result<stream::Stream> {
    let config = stream::Config {
        name: TASKS.into(),
        subjects: vec!["attesta.task.*".into()],
        retention: RetentionPolicy::WorkQueue,
        // The sweeper offers a run again for as long as it waits, so old tasks can go.
        max_age: Duration::from_secs(3600),
        duplicate_window: Duration::from_secs(60),
        ..Default::default()
    };
    context.get_or_create_stream(config).await.map_err(unavailable)
}

impl Delivery {
    /// Tells the bus, for as long as this is polled, that the work goes on.
    pub async fn keep_alive(&self) -> std::convert::Infallible {
        loop {
            tokio::time::sleep(ACK_WAIT / 3).await;
            self.acknowledge(AckKind::Progress).await;
        }
    }

    pub async fn done(self) {
        self.acknowledge(AckKind::Ack).await;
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
