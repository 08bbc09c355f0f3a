//! Postgres behind a proxy, three NATS nodes, two servers and two workers, and ways to hurt them.

use std::time::Duration;

use async_nats::jetstream::Context;
use attesta_testkit::{Attesta, Nats, Postgres, Process, Proxy, Server, eventually, free_port};
use serde_json::Value;
use sqlx::{PgPool, postgres::PgPoolOptions};

use super::super::{PATIENCE, connect};

pub struct Rig {
    pub servers: Vec<Server>,
    pub workers: Vec<Process>,
    pub attesta: Attesta,
    pub postgres: Postgres,
    /// To the first primary, and to where its replica will be.
    pub proxies: [Proxy; 2],
    replica_port: u16,
    pub nodes: Vec<Nats>,
    pub database: PgPool,
    pub jetstream: Context,
}

/// Polls until `probe` finds something.
pub async fn until<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let polling = async {
        loop {
            if let Some(found) = probe().await {
                return found;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    let found = tokio::time::timeout(PATIENCE, polling).await;
    found.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// The id under which the process claims runs and takes duties.
pub fn worker_id(process: &Process) -> String {
    eventually("the process to start", || {
        let log = process.log();
        let mut lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        Some(lines.find(|line| line["message"] == "started")?["worker"].as_str()?.into())
    })
}

fn start_nodes(count: usize) -> Vec<Nats> {
    if count == 1 {
        return vec![Nats::start()];
    }
    let routes: Vec<_> = (0..count).map(|_| format!("nats://127.0.0.1:{}", free_port())).collect();
    let start = |(nth, own): (usize, &String)| {
        let (name, routes) = (nth.to_string(), routes.join(","));
        let cluster = ["--cluster_name", "attesta", "--cluster", own, "--routes", &routes];
        Nats::start_with(free_port(), &[&cluster[..], &["--server_name", &name]].concat())
    };
    let nodes: Vec<_> = routes.iter().enumerate().map(start).collect();
    let has_leader = || nodes.iter().any(|node| node.process.log().contains("metadata leader"));
    eventually("NATS to elect a leader", || has_leader().then_some(()));
    nodes
}

impl Rig {
    pub async fn start(nodes: usize) -> Self {
        let (mut attesta, nodes, postgres) =
            (Attesta::local(), start_nodes(nodes), Postgres::start());
        let replica_port = free_port();
        let proxies = [postgres.port, replica_port].map(Proxy::to);
        let hosts = proxies.each_ref().map(|it| format!("127.0.0.1:{}", it.port)).join(",");
        attesta.set("ATTESTA_DATABASE_URL", format!("postgres://attesta@{hosts}/postgres"));
        attesta.set("ATTESTA_NATS_URL", urls(&nodes));
        let database =
            PgPoolOptions::new().max_connections(3).acquire_timeout(Duration::from_secs(1));
        Self {
            servers: [(); 2].map(|()| attesta.serve(&["--no-work"])).into(),
            workers: [(); 2].map(|()| attesta.spawn(&["worker"])).into(),
            database: database.connect_lazy(&postgres.url()).unwrap(),
            jetstream: async_nats::jetstream::new(connect(&nodes[0].url(), None).await),
            attesta,
            postgres,
            proxies,
            replica_port,
            nodes,
        }
    }

    pub fn replica(&self) -> Postgres {
        self.postgres.replica(self.replica_port)
    }

    /// From now on, no commit is acknowledged before the replica has it.
    pub fn synchronous_replica(&self) -> Postgres {
        let replica = self.replica();
        self.postgres.set("synchronous_standby_names", "*");
        let state = || self.postgres.sql("SELECT sync_state FROM pg_stat_replication");
        eventually("the replica to be synchronous", || (state() == "sync").then_some(()));
        replica.catch_up_with(&self.postgres);
        replica
    }

    pub fn fail_over_to(&mut self, replica: Postgres) {
        self.postgres.crash();
        replica.promote();
        self.database.set_connect_options(replica.url().parse().unwrap());
        self.postgres = replica;
    }

    pub fn urls(&self) -> String {
        urls(&self.nodes)
    }

    /// The first column, or nothing while the database is down.
    pub async fn column(&self, query: &str) -> Option<Vec<String>> {
        sqlx::query_scalar(query).fetch_all(&self.database).await.ok()
    }

    /// Runs that are under way, each as its stream and the number of its latest claim's event.
    pub async fn claims(&self, worker: Option<&str>) -> Option<Vec<String>> {
        let query = format!(
            "SELECT aggregate_id || ' ' || sequence FROM events AS claim \
             WHERE event_type = 'run_claimed' AND payload->>'worker' LIKE '{}' AND NOT EXISTS ( \
             SELECT FROM events WHERE aggregate_type = 'agent_run' AND sequence > claim.sequence \
             AND aggregate_id = claim.aggregate_id AND event_type <> 'tool_called')",
            worker.unwrap_or("%"),
        );
        self.column(&query).await
    }

    /// Stops a worker at a moment when it has runs in hand, and says which worker and runs.
    /// Nothing, if neither has any just now.
    pub async fn freeze_a_busy_worker(&self) -> Option<(usize, Vec<String>)> {
        for (nth, worker) in self.workers.iter().enumerate() {
            let id = worker_id(worker);
            worker.signal("STOP");
            // What it had sent to the database lands first.
            tokio::time::sleep(Duration::from_millis(50)).await;
            match self.claims(Some(&id)).await {
                Some(claims) if !claims.is_empty() => return Some((nth, claims)),
                _ => worker.signal("CONT"),
            }
        }
        None
    }

    /// Returns once each of these claims has ended its run or been taken over.
    pub async fn outlive(&self, claims: &[String]) {
        let are_over = async || {
            self.claims(None).await?.iter().all(|claim| !claims.contains(claim)).then_some(())
        };
        until("the runs to move on", are_over).await;
    }

    pub async fn server_on_duty(&self, tenant: &str) -> usize {
        let query = format!("SELECT worker FROM duties WHERE name = 'commands of {tenant}'");
        until("a server to take the tenant's commands", async || {
            let holder = self.column(&query).await?.pop()?;
            self.servers.iter().position(|server| worker_id(&server.process) == holder)
        })
        .await
    }

    pub async fn leader_of_commands(&self) -> usize {
        until("the stream to have a leader", async || {
            let stream = self.jetstream.get_stream("ATTESTA_COMMANDS").await.ok()?;
            assert_eq!(stream.cached_info().config.num_replicas, 3);
            stream.cached_info().cluster.as_ref()?.leader.as_ref()?.parse().ok()
        })
        .await
    }
}

fn urls(nodes: &[Nats]) -> String {
    nodes.iter().map(Nats::url).collect::<Vec<_>>().join(",")
}
