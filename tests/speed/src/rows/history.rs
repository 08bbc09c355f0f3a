//! Verifying long histories, and carrying many assessments.

use std::time::Instant;

use anyhow::{Result, ensure};
use attesta_domain::{assessment::Assessment, run::AgentRun};
use cqrs_es::{EventStore, persist::PersistedEventStore};
use postgres_es::PostgresEventRepository;
use uuid::Uuid;

use crate::{
    Options,
    deployment::Deployment,
    http::Connection,
    measure::{Load, median, seconds},
    report::{Goal::*, Report},
};

/// An assessment whose `runs` runs have made `calls` calls each.
async fn history(attesta: &Deployment, runs: usize, calls: usize) -> Result<Uuid> {
    let id = attesta.create().await?;
    let mut lanes = Vec::new();
    for _ in 0..runs {
        lanes.push(Connection::open(&attesta.server.url).await?);
    }
    Load { at_once: runs, each: 1 }
        .drive(&mut lanes, async |http, _| attesta.outside_run(http, id, calls).await)
        .await?;
    attesta.caught_up().await?;
    Ok(id)
}

/// The same streams, folded by the stock reader with nothing checked.
async fn stock_load(attesta: &Deployment, id: Uuid) -> Result<f64> {
    let repository = || PostgresEventRepository::new(attesta.database.clone());
    let assessments = PersistedEventStore::<_, Assessment>::new_event_store(repository());
    let runs = PersistedEventStore::<_, AgentRun>::new_event_store(repository());
    let started = Instant::now();
    for run in assessments.load_aggregate(&format!("default/{id}")).await?.aggregate.runs() {
        ensure!(runs.load_aggregate(&format!("default/{run}")).await?.aggregate.calls > 0);
    }
    Ok(started.elapsed().as_secs_f64())
}

pub async fn replay(options: &Options, report: &mut Report) -> Result<()> {
    let attesta = Deployment::start().await?;
    let (short, long) = (history(&attesta, 20, 500).await?, history(&attesta, 20, 5000).await?);
    let verify = |id: Uuid| seconds(|| drop(attesta.attesta.json(&["verify", &id.to_string()])));
    let mut times = [(); 3].map(|()| Vec::new());
    for _ in 0..options.rounds() {
        times[0].push(verify(short));
        times[1].push(verify(long));
        times[2].push(stock_load(&attesta, long).await?);
    }
    let [short, long, stock] = times.map(median);
    report.figure("verify 10,000 events, s", short);
    report.figure("verify 100,000 events, s", long);
    report.figure("verify: postgres-es load of the 100,000, s", stock);
    report.ratio("verified_replay", stock / long, AtLeast(0.5));
    report.ratio("tenfold_events", long / short, AtMost(12.0));
    Ok(())
}

pub async fn tenfold_assessments(report: &mut Report) -> Result<()> {
    let attesta = Deployment::start().await?;
    attesta.steps(Load { at_once: 64, each: 1 }).await?;
    let few = attesta.steps(Load { at_once: 64, each: 3 }).await?;
    let many = attesta.steps(Load { at_once: 64, each: 30 }).await?;
    attesta.verify().await?;
    report.ratio("tenfold_assessments", 10.0 * few.per_second / many.per_second, AtMost(12.0));
    Ok(())
}
