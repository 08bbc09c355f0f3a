//! Taking commands from JetStream.
//!
//! One server at a time reads a tenant's commands, through a consumer of that tenant's own, so a
//! flood holds up nobody else. It runs those of one assessment in their order, and the rest at once.
//! A consumer that servers shared would hand out later commands while a dead server's earlier ones
//! waited to come again. So after any doubt the consumer is made anew: the work queue still has
//! every unanswered command, and delivers them in order.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use async_nats::jetstream::{
    self,
    consumer::{PullConsumer, pull},
};
use attesta_domain::{AssessmentId, Hash, wire::Outcome};
use chrono::{DateTime, Utc};
use futures::{StreamExt, TryStreamExt};
use tokio::{
    sync::oneshot,
    task::{JoinHandle, JoinSet},
    time::{Instant, sleep},
};
use tokio_util::sync::CancellationToken;

use super::{
    Reply, SignedMessage,
    backlog::Backlog,
    shedding::{Arrival, Places},
};
use crate::{
    Engine, Error, Result,
    bus::nats::{DISCOVERY, IDLE, Nats, streams::COMMANDS, unavailable},
    engine::now,
};

/// Of one tenant.
const IN_HAND: usize = 128;
/// Names that are no tenant's are read only to refuse their commands, and a few at a time.
const STRANGERS_AT_ONCE: usize = 8;
const STRANGER_IDLE: Duration = Duration::from_millis(500);
const ACK_WAIT: Duration = Duration::from_secs(10);
const HEARTBEAT: Duration = Duration::from_secs(1);

struct Reader {
    is_stranger: bool,
    task: JoinHandle<()>,
}

/// What a reader knows of the commands that are not in hand.
struct Queue {
    backlog: Backlog,
    places: Arc<Places>,
}

/// The commands in hand, and for each assessment the last of them.
#[derive(Default)]
struct Lanes {
    last: HashMap<Option<AssessmentId>, (u64, oneshot::Receiver<()>)>,
    in_hand: JoinSet<(Option<AssessmentId>, u64)>,
    /// Their numbers in the stream.
    numbers: HashSet<u64>,
}

impl Engine {
    /// Takes commands from NATS until `stop`, and then answers those in hand.
    pub async fn take_commands(&self, stop: CancellationToken) {
        let Some(nats) = self.bus.nats() else { return };
        let mut readers = HashMap::new();
        let looking = async {
            loop {
                if let Err(error) = self.start_readers(nats, &mut readers, &stop).await {
                    tracing::debug!(%error, "cannot look for commands");
                }
                sleep(DISCOVERY).await;
            }
        };
        stop.run_until_cancelled(looking).await;
        futures::future::join_all(readers.into_values().map(|reader| reader.task)).await;
    }

    async fn start_readers(
        &self,
        nats: &Nats,
        readers: &mut HashMap<String, Reader>,
        stop: &CancellationToken,
    ) -> Result<()> {
        let waiting = nats.tenants_in(COMMANDS).await?;
        readers.retain(|_, reader| !reader.task.is_finished());
        let unread: Vec<_> = waiting.into_iter().filter(|it| !readers.contains_key(it)).collect();
        if unread.is_empty() {
            return Ok(());
        }
        let tenants = self.store.tenants_with_principals().await?;
        let mut strangers = readers.values().filter(|reader| reader.is_stranger).count();
        for name in unread {
            let is_stranger = tenants.iter().all(|tenant| tenant.as_str() != name);
            strangers += usize::from(is_stranger);
            // Servers that meet on a stranger's consumer only refuse a command twice.
            let is_ours = match is_stranger {
                true => strangers <= STRANGERS_AT_ONCE,
                false => self.store.take_duty(&duty(&name), self.settings.lease).await?,
            };
            if is_ours {
                let task = tokio::spawn(self.clone().read(name.clone(), is_stranger, stop.clone()));
                readers.insert(name, Reader { is_stranger, task });
            }
        }
        Ok(())
    }

    async fn read(self, tenant: String, is_stranger: bool, stop: CancellationToken) {
        let Some(nats) = self.bus.nats() else { return };
        let mut lanes = Lanes::default();
        let reading = async {
            let _lease = if is_stranger { None } else { Some(self.stay_present().await?) };
            let idle = if is_stranger { STRANGER_IDLE } else { IDLE };
            let consumer = new_consumer(nats, &tenant).await?;
            let name = consumer.cached_info().name.clone();
            let backlog = Backlog::of(nats, subjects(&tenant)).await?;
            let queue = Queue { backlog, places: self.places(&tenant).await?.into() };
            let read = self.read_from(consumer, idle, queue, &mut lanes);
            let read = stop.run_until_cancelled(read).await;
            while lanes.in_hand.join_next().await.is_some() {}
            read.unwrap_or(Ok(()))?;
            nats.flush().await;
            let jetstream = nats.jetstream().await?;
            jetstream.delete_consumer_from_stream(name, COMMANDS).await.map_err(unavailable)?;
            Ok::<_, Error>(self.store.leave_duty(&duty(&tenant)).await?)
        };
        if let Err(error) = reading.await {
            tracing::warn!(tenant, %error, "the tenant's commands will be read afresh");
        }
    }

    async fn read_from(
        &self,
        from: PullConsumer,
        idle: Duration,
        mut queue: Queue,
        lanes: &mut Lanes,
    ) -> Result<()> {
        let messages = from.stream().max_messages_per_batch(4 * IN_HAND).heartbeat(HEARTBEAT);
        let mut messages = messages.messages().await.map_err(unavailable)?;
        let (mut delivered, mut heard) = (0, Instant::now());
        let mut reached = DateTime::UNIX_EPOCH;
        let mut looks = tokio::time::interval(idle / 2);
        loop {
            tokio::select! {
                message = messages.next() => {
                    let message = message.ok_or_else(|| unavailable("the consumer is gone"))?;
                    (delivered, heard) = (delivered + 1, Instant::now());
                    let message = message.map_err(unavailable)?;
                    reached = self.start_command(message, delivered, &mut queue, lanes).await?;
                }
                Some(ended) = lanes.in_hand.join_next() => {
                    let (assessment, number) = ended.map_err(unavailable)?;
                    lanes.numbers.remove(&number);
                    if lanes.last.get(&assessment).is_some_and(|(last, _)| *last == number) {
                        lanes.last.remove(&assessment);
                    }
                }
                _ = looks.tick() => {
                    if heard.elapsed() >= idle && lanes.in_hand.is_empty() {
                        return self.forget_places(&queue.places, now()).await;
                    }
                    self.forget_places(&queue.places, reached - IDLE).await?;
                }
            }
        }
    }

    /// Gives the time at which NATS received the command.
    async fn start_command(
        &self,
        sent: jetstream::Message,
        nth: u64,
        queue: &mut Queue,
        lanes: &mut Lanes,
    ) -> Result<DateTime<Utc>> {
        let info = sent.info().map_err(unavailable)?;
        if info.consumer_sequence != nth {
            return Err(unavailable("a delivery went astray"));
        }
        let (number, message) = (info.stream_sequence, SignedMessage::received(&sent));
        let received = DateTime::from_timestamp_nanos(info.published.unix_timestamp_nanos() as i64);
        // A slow command comes again while it is in hand.
        if !lanes.numbers.insert(number) {
            return Ok(received);
        }
        let is_flood = queue.backlog.is_flood(number, info.pending).await?;
        let (assessment, (turn, ended)) = (message.assessment().ok(), oneshot::channel());
        let before = lanes.last.insert(assessment, (number, ended));
        let (engine, places, (_, acker)) = (self.clone(), queue.places.clone(), sent.split());
        lanes.in_hand.spawn(async move {
            if let Some((_, before)) = before {
                // Nothing is ever sent: the sender's drop is the signal.
                let _ = before.await;
            }
            let mut arrival = Arrival { received, is_flood, turn: Some(turn) };
            let answer = engine.answer_or_shed(&message, &mut arrival, &places).await;
            // Without its acknowledgement the command comes again, and gets the same result.
            if engine.send_result(&message, answer).await.is_ok()
                && let Err(error) = acker.ack().await
            {
                tracing::debug!(%error, "cannot acknowledge a command");
            }
            (assessment, number)
        });
        Ok(received)
    }

    async fn send_result(&self, to: &SignedMessage, answer: Result<Outcome>) -> Result<()> {
        // A refusal's words may quote the body, so only its code is logged.
        match &answer {
            Ok(_) => {}
            Err(Error::Refused { code, .. }) => {
                tracing::info!(subject = to.subject(), code, trace_id = %to.trace_id, "turned a message away");
            }
            Err(error) => tracing::error!(subject = to.subject(), %error, "cannot take a command"),
        }
        let reply = Reply::to(to, answer);
        self.counters.nats_results.count(&reply.code);
        match self.bus.nats() {
            Some(nats) => reply.publish(nats, to).await,
            None => Ok(()),
        }
    }
}

fn subjects(tenant: &str) -> String {
    format!("attesta.cmd.{tenant}.*")
}

fn duty(tenant: &str) -> String {
    format!("commands of {tenant}")
}

/// Replaces the tenant's consumer. The new name keeps a server that thaws from reading along.
async fn new_consumer(nats: &Nats, tenant: &str) -> Result<PullConsumer> {
    // A stranger's name may have characters that a consumer's may not.
    let prefix = format!("intake-{}-", Hash::of(tenant.as_bytes()).short());
    let stream = nats.jetstream().await?.get_stream_no_info(COMMANDS).await.map_err(unavailable)?;
    let names: Vec<_> = stream.consumer_names().try_collect().await.map_err(unavailable)?;
    for earlier in names.iter().filter(|name| name.starts_with(&prefix)) {
        stream.delete_consumer(earlier).await.map_err(unavailable)?;
    }
    let config = pull::Config {
        durable_name: Some(format!("{prefix}{:08x}", rand::random::<u32>())),
        filter_subject: subjects(tenant),
        max_ack_pending: IN_HAND as i64,
        ack_wait: ACK_WAIT,
        memory_storage: true,
        ..Default::default()
    };
    stream.create_consumer(config).await.map_err(unavailable)
}
