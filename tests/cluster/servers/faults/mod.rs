//! Assessments run while the cluster is hurt in every way that production will hurt it.
//! ATTESTA_FAULT_ASSESSMENTS=200 makes the long version, and ATTESTA_FAULT_SEED another order.

mod checker;
mod guards;
mod lagging;
mod load;
mod rig;

use std::{
    collections::{HashMap, HashSet},
    time::Instant,
};

use async_nats::jetstream::{Context, consumer::pull};
use attesta_testkit::Postgres;
use futures::{FutureExt, TryStreamExt, future::join3};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tokio::{
    sync::watch,
    task::{JoinSet, block_in_place},
    time::sleep,
};

use self::{
    checker::{Broken, History},
    load::Load,
    rig::{Rig, until},
};
use super::*;

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// Shows how much of each time to recover is the probe's own work.
    Nothing,
    KillServer,
    KillWorker,
    FreezeWorker,
    CrashPostgres,
    PromoteSynchronousReplica,
    SilenceDatabaseConnections,
    MakeDatabaseReadOnly,
    KillNatsLeader,
    WipeJetStream,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

/// Starts assessments of `load`'s tenant until a worker is caught with runs in hand.
async fn freeze_at_work(rig: &Rig, load: &Load) -> (usize, Vec<String>) {
    until("a worker to have runs", async || {
        let frozen = rig.freeze_a_busy_worker().await;
        if frozen.is_none() {
            let more = (0..4).map(|_| load.send(new_assessment(), automatic(), 1));
            futures::future::join_all(more).await;
        }
        frozen
    })
    .await
}

/// The seconds from `start` until the busy tenant's next command is answered, until the runs that
/// were under way have ended or been taken over, and until a new assessment has come through four
/// stages to its first gate.
async fn recover(rig: &Rig, loads: [&Load; 2], claims: &[String], start: Instant) -> [f64; 3] {
    let ([busy, probe], id) = (loads, new_assessment());
    let new_work = async {
        probe.send(id, automatic(), 1).await;
        probe.draft_at(id, "soa", "").await;
    };
    let answered = busy.send(id, json!({ "type": "close" }), 1);
    let seconds = |()| start.elapsed().as_secs_f64();
    let recovering =
        join3(answered.map(seconds), rig.outlive(claims).map(seconds), new_work.map(seconds));
    tokio::time::timeout(PATIENCE, recovering).await.expect("the cluster recovers").into()
}

/// The times to recover count from the fault, and so include a restart of Postgres or NATS.
async fn suffer(
    fault: Fault,
    rig: &mut Rig,
    replica: Option<Postgres>,
    [busy, probe]: [&Load; 2],
) -> [f64; 3] {
    let (frozen, claims) = match fault {
        Fault::KillWorker | Fault::FreezeWorker => freeze_at_work(rig, probe).await,
        _ => (0, rig.claims(None).await.unwrap_or_default()),
    };
    let (server, leader) = (rig.server_on_duty(busy.tenant).await, rig.leader_of_commands().await);
    let start = Instant::now();
    match fault {
        Fault::KillServer => rig.servers[server].process.kill(),
        Fault::KillWorker => rig.workers[frozen].kill(),
        Fault::Nothing | Fault::FreezeWorker => {}
        Fault::KillNatsLeader => rig.nodes[leader].process.kill(),
        Fault::CrashPostgres => {
            rig.postgres.crash();
            rig.postgres.resume();
        }
        Fault::PromoteSynchronousReplica => rig.fail_over_to(replica.unwrap()),
        Fault::SilenceDatabaseConnections => rig.proxies.iter().for_each(|it| it.silence()),
        Fault::MakeDatabaseReadOnly => {
            rig.postgres.set("default_transaction_read_only", "on");
            let says_so = || database::unreadiness(&rig.servers[server]).contains("read-only");
            until("the server to say so", async || block_in_place(says_so).then_some(())).await;
            sleep(Duration::from_secs(2)).await;
            rig.postgres.set("default_transaction_read_only", "off");
        }
        Fault::WipeJetStream => {
            rig.nodes.iter_mut().for_each(Nats::wipe);
            rig.nodes.iter_mut().for_each(Nats::resume);
        }
    }
    let recovery = recover(rig, [busy, probe], &claims, start).await;
    match fault {
        Fault::KillServer => rig.servers[server] = rig.attesta.serve(&["--no-work"]),
        Fault::KillWorker => rig.workers[frozen] = rig.attesta.spawn(&["worker"]),
        Fault::FreezeWorker => rig.workers[frozen].signal("CONT"),
        Fault::KillNatsLeader => rig.nodes[leader].resume(),
        _ => {}
    }
    recovery
}

/// Publishes each task a second time, without the id by which JetStream would drop it.
async fn double_tasks(client: Client) {
    let mut tasks = client.subscribe("attesta.task.*").await.unwrap();
    let mut doubled = HashSet::new();
    while let Some(task) = tasks.next().await {
        if doubled.insert(task.payload.clone()) {
            client.publish(task.subject, task.payload).await.unwrap();
        }
    }
}

/// The tenant's events, as a new consumer of the stream gets them.
pub async fn events_on(jetstream: &Context, tenant: &str) -> Option<Vec<Value>> {
    // The consumer may be placed on any replica, so all must have caught up.
    let stream = jetstream.get_stream("ATTESTA_EVENTS").await.ok()?;
    let mut replicas = stream.cached_info().cluster.iter().flat_map(|it| &it.replicas);
    replicas.all(|it| it.current && it.lag.unwrap_or(0) == 0).then_some(())?;
    let filter_subject = format!("attesta.events.{tenant}.*.*");
    let subjects = stream.info_with_subjects(&filter_subject).await.ok()?;
    let on_the_leader: usize = subjects.try_fold(0, async |sum, it| Ok(sum + it.1)).await.ok()?;
    let config = pull::OrderedConfig { filter_subject, ..Default::default() };
    let consumer = jetstream.create_consumer_on_stream(config, "ATTESTA_EVENTS").await.ok()?;
    let count = consumer.cached_info().num_pending as usize;
    // A replica counts as current once it has an event in its log, before a consumer there sees it.
    (count >= on_the_leader).then_some(())?;
    let events = consumer.messages().await.ok()?.take(count);
    events
        .map_ok(|it| serde_json::from_slice::<Value>(&it.payload).unwrap())
        .try_collect()
        .await
        .ok()
}

/// The hashes of each assessment's own events.
async fn published(rig: &Rig, tenant: &str) -> Option<HashMap<String, Vec<Value>>> {
    let mut hashes = HashMap::<_, Vec<_>>::new();
    for event in events_on(&rig.jetstream, tenant).await? {
        if let Some((_, id)) = event["source"].as_str().unwrap().split_once("/assessment/") {
            hashes.entry(id.into()).or_default().push(event["hash"].clone());
        }
    }
    Some(hashes)
}

async fn history(rig: &Rig, load: &Load) -> History {
    let busy = "SELECT 'commits' FROM outbox \
                UNION SELECT consumer FROM cursors WHERE position < (SELECT max(position) FROM feed) \
                UNION SELECT id FROM assessments WHERE state = 'running'";
    until("the cluster to rest", async || rig.column(busy).await?.is_empty().then_some(())).await;
    let heard = load.heard.lock().unwrap().clone();
    History {
        published: until("the event stream", async || published(rig, load.tenant).await).await,
        rebuilt_identically: rig.attesta.json(&["rebuild"])["identical"] == true,
        ..History::read(rig, load.tenant, heard).await
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres and NATS"]
async fn nothing_is_lost_or_doubled_whatever_fails() {
    let (count, seed) =
        (setting("ATTESTA_FAULT_ASSESSMENTS", 12), setting("ATTESTA_FAULT_SEED", 1));
    let (mut random, mut rig) = (StdRng::seed_from_u64(seed), Rig::start(3).await);
    let (load, probe) = (Load::start(&rig, "default").await, Load::start(&rig, "probe").await);
    tokio::spawn(double_tasks(rig.jetstream.client()));
    use Fault::*;
    let mut faults = [
        Nothing,
        KillServer,
        KillWorker,
        FreezeWorker,
        CrashPostgres,
        PromoteSynchronousReplica,
        SilenceDatabaseConnections,
        MakeDatabaseReadOnly,
        KillNatsLeader,
        WipeJetStream,
    ];
    faults.shuffle(&mut random);

    // Each round lets some steps go just before its fault, so that every fault meets work.
    let (round, mut assessments, start) = (watch::Sender::new(0), JoinSet::new(), Instant::now());
    for _ in 0..count {
        let mut rounds = [0; 6].map(|_| random.random_range(1..=faults.len()));
        rounds.sort();
        rounds[0] = 1;
        let (load, times, round) = (load.clone(), random.random_range(1..=2), round.subscribe());
        assessments.spawn(async move { load.assess(rounds, times, round).await });
    }
    recover(&rig, [&load, &probe], &[], start).await;
    for fault in faults {
        let replica = matches!(fault, PromoteSynchronousReplica).then(|| rig.synchronous_replica());
        round.send_modify(|round| *round += 1);
        sleep(Duration::from_millis(random.random_range(20..300))).await;
        let [commands, runs, gate] = suffer(fault, &mut rig, replica, [&load, &probe]).await;
        println!("{fault:?}: commands {commands:.1} s, runs {runs:.1} s, a new gate {gate:.1} s");
    }
    let patience = PATIENCE + Duration::from_secs(3 * count);
    tokio::time::timeout(patience, assessments.join_all()).await.expect("every assessment ends");

    let history = history(&rig, &load).await;
    let events = history.assessments.values().chain(history.runs.values()).flatten();
    let takeovers = events.clone().filter(|it| it.data["claim"].as_u64() > Some(1)).count();
    println!(
        "seed {seed}: {count} assessments, {} results, {} runs, {takeovers} takeovers, {} events, {:.0} s",
        history.heard.len(),
        history.runs.len(),
        events.count(),
        start.elapsed().as_secs_f64(),
    );
    assert_eq!(history.assessments.len() as u64, count);
    assert_eq!(history.check(), Default::default());
    for process in rig.servers.iter().map(|it| &it.process).chain(&rig.workers) {
        assert!(!process.log().contains("behind this process"), "a false alarm");
    }
    every_rule_can_fail(&history);
}

fn every_rule_can_fail(sound: &History) {
    let breaks = |rule, doctor: &dyn Fn(&mut History)| {
        let mut history = sound.clone();
        doctor(&mut history);
        assert!(history.check().contains_key(&rule), "the checker cannot see {rule:?}");
    };
    let without = |kind: &'static str| {
        move |it: &mut History| {
            it.assessments.values_mut().next().unwrap().retain(|event| event.kind != kind)
        }
    };
    breaks(Broken::Chain, &without("run_ended"));
    breaks(Broken::ExactlyOnce, &without("draft_revised"));
    breaks(Broken::Finished, &without("assessment_closed"));
    breaks(Broken::Approval, &without("approval_given"));
    breaks(Broken::Approval, &without("gate_passed"));
    breaks(Broken::OneResult, &|it| {
        it.assessments.values_mut().next().unwrap().extend_from_within(..)
    });
    breaks(Broken::Published, &|it| it.published.values_mut().next().unwrap().swap(1, 2));
    breaks(Broken::ReadModels, &|it| it.rebuilt_identically = false);
}
