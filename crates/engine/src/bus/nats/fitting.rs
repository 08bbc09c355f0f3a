//! Making a stream that fits the cluster and the account, or saying why none does.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use async_nats::jetstream::{
    Context, ErrorCode,
    context::{CreateStreamError, CreateStreamErrorKind, GetStreamErrorKind},
    stream::Config,
};
use serde::Deserialize;

use super::{
    Nats,
    streams::{COMMANDS_BYTES, EVENTS_BYTES},
    unavailable,
};
use crate::{Error, Result};

/// What the tasks' stream takes where it must state a size: some 200,000 tasks.
const TASKS_BYTES: u64 = 64 << 20;
const ALL_BYTES: u64 = COMMANDS_BYTES + EVENTS_BYTES + TASKS_BYTES;
/// No stream shrinks by more than this, which leaves the commands 32 MiB.
const MOST_SHRINKING: u64 = 32;
/// How often a stream on two nodes asks for a third, where the cluster does not tell its size.
const GROWTH_PAUSE: Duration = Duration::from_secs(30);

/// The library's own type needs fields that NATS 2.9 does not send.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Account {
    limits: Limits,
    /// By their replicas, as `R3`.
    tiers: HashMap<String, Account>,
}

/// A size below 1 is no limit.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Limits {
    max_storage: i64,
    storage_max_stream_bytes: i64,
    max_bytes_required: bool,
}

impl Account {
    /// Where the account has too little for all three streams, each gives up the same part.
    fn fit(&self, mut config: Config) -> Config {
        let limits = self.tiers.get(&format!("R{}", config.num_replicas)).unwrap_or(self).limits;
        let wanted = match u64::try_from(config.max_bytes) {
            Ok(bytes @ 1..) => bytes,
            _ if limits.max_bytes_required => TASKS_BYTES,
            _ => return config,
        };
        let limit = |bytes: i64| if bytes > 0 { bytes as u64 } else { u64::MAX };
        let room = ALL_BYTES.min(limit(limits.max_storage) / config.num_replicas as u64);
        let bytes = (wanted * room / ALL_BYTES).min(limit(limits.storage_max_stream_bytes));
        config.max_bytes = bytes.max(wanted / MOST_SHRINKING) as i64;
        config
    }
}

impl Nats {
    /// The stream as it is, once it exists.
    pub(super) async fn make(&self, config: Config) -> Result<Config> {
        let (client, jetstream) = self.connection().await?;
        let server = client.server_info();
        // A cluster with `no_advertise` names none of its nodes, so there the sizes are tried.
        let replicas: &[usize] = match (&server.cluster, server.connect_urls.len()) {
            (None, _) => &[1],
            // A leaf node by itself names a cluster after itself.
            (Some(name), 0) if *name == server.server_name => &[1],
            (Some(_), 0) => &[3, 2],
            (Some(_), 2) => &[2],
            (Some(_), _) => &[3],
        };
        let found = match jetstream.get_stream(&config.name).await {
            Ok(stream) => stream.cached_info().config.clone(),
            Err(error) => match error.kind() {
                GetStreamErrorKind::JetStream(it) if it.code() != 404 => {
                    return Err(refusal(&config, it.into()));
                }
                GetStreamErrorKind::JetStream(_) => create(jetstream, config, replicas).await?,
                _ => return Err(unanswered(error)),
            },
        };
        // It was made while a cluster of three had only two nodes up.
        let refused = self.target().not_grown.get(&found.name).map(Instant::elapsed);
        let may_grow = replicas == [3] || refused.is_none_or(|since| since > GROWTH_PAUSE);
        if (found.num_replicas, replicas[0], may_grow) == (2, 3, true)
            && let Err(error) =
                jetstream.update_stream(Config { num_replicas: 3, ..found.clone() }).await
        {
            tracing::debug!(%error, stream = found.name, "cannot add a third replica");
            self.target().not_grown.insert(found.name.clone(), Instant::now());
        }
        Ok(found)
    }
}

async fn create(jetstream: &Context, config: Config, replicas: &[usize]) -> Result<Config> {
    let account: Account = jetstream.request("INFO", &()).await.map_err(unanswered)?;
    let mut replicas = replicas.iter().peekable();
    loop {
        let num_replicas = *replicas.next().expect("the last size ends the loop");
        let config = account.fit(Config { num_replicas, ..config.clone() });
        match jetstream.get_or_create_stream(config.clone()).await {
            Ok(stream) => return Ok(stream.cached_info().config.clone()),
            Err(error) if lacks_nodes(&error) && replicas.peek().is_some() => {}
            Err(error) => return Err(refusal(&config, error)),
        }
    }
}

fn lacks_nodes(error: &CreateStreamError) -> bool {
    matches!(error.kind(), CreateStreamErrorKind::JetStream(it)
        if matches!(it.error_code(), ErrorCode::CLUSTER_NO_PEERS | ErrorCode::INSUFFICIENT_RESOURCES))
}

fn unanswered(error: impl std::fmt::Display) -> Error {
    unavailable(format!(
        "JetStream does not answer ({error}); check that it is on, that its cluster has a \
         majority, and that this user may publish to `$JS.API.>`"
    ))
}

/// What waiting cannot mend is the operator's to see at once.
fn refusal(config: &Config, error: CreateStreamError) -> Error {
    let CreateStreamErrorKind::JetStream(error) = error.kind() else { return unanswered(error) };
    let Config { name, num_replicas, max_bytes, .. } = config;
    let said = format!("NATS will not make the stream {name}: {error}");
    let size = format!("{} MiB for each of {num_replicas} replicas", max_bytes >> 20);
    let way_on = match error.error_code() {
        ErrorCode::JETSTREAM_NOT_ENABLED => "start NATS with JetStream".into(),
        ErrorCode::JETSTREAM_NOT_ENABLED_FOR_ACCOUNT => "enable JetStream for this account".into(),
        ErrorCode::MAXIMUM_STREAMS_LIMIT => "allow the account three streams for Attesta".into(),
        ErrorCode::STREAM_SUBJECT_OVERLAP => "take `attesta.>` out of the other stream".into(),
        ErrorCode::NO_LIMITS => format!("give the account limits for R{num_replicas} streams"),
        ErrorCode::STORAGE_RESOURCES_EXCEEDED
        | ErrorCode::ACCOUNT_RESOURCES_EXCEEDED
        | ErrorCode::STREAM_MAX_STREAM_BYTES_EXCEEDED => {
            format!("it needs {size}, so allow the server and the account more file storage")
        }
        _ if lacks_nodes(&error.clone().into()) => {
            return unavailable(format!("{said}; it needs {size}, each on a node with JetStream"));
        }
        _ => return unavailable(said),
    };
    Error::Setup(format!("{said}; {way_on}"))
}
