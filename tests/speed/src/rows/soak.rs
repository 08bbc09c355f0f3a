//! A mixed load held for ten minutes, and then none.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::{
    Options,
    deployment::Deployment,
    http::Connection,
    measure::{memory_field_mb, process_cpu},
    report::Report,
};

/// Does `work` at a steady pace, one at a time, until `end`.
async fn paced(
    per_second: u32,
    end: Instant,
    mut work: impl AsyncFnMut(usize) -> Result<()>,
) -> Result<usize> {
    let (mut ticks, mut done) = (interval(Duration::from_secs(1) / per_second), 0);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while Instant::now() < end {
        ticks.tick().await;
        work(done).await?;
        done += 1;
    }
    Ok(done)
}

pub async fn soak(options: &Options, report: &mut Report) -> Result<()> {
    const WINDOWS: u32 = 5;
    let (attesta, length) =
        (Deployment::start().await?, Duration::from_secs(if options.quick { 50 } else { 600 }));
    let (reviewed, url, end) =
        (attesta.at_gate().await?, &attesta.server.url, Instant::now() + length);
    let (mut agent, mut reader) = (Connection::open(url).await?, Connection::open(url).await?);
    let processes = [("server", attesta.server.process.id()), ("worker", attesta.worker.id())];
    let watch = async {
        let mut figures = Vec::new();
        for window in 1..=WINDOWS {
            let (mut lag, until) = (0, end - length / WINDOWS * (WINDOWS - window));
            while Instant::now() < until {
                lag = lag.max(attesta.lag().await?);
                sleep(Duration::from_millis(200)).await;
            }
            figures.push((format!("soak: most lag in fifth {window}, commits"), lag as f64));
            for (name, process) in processes {
                figures.push((
                    format!("soak: {name} after fifth {window}, MB"),
                    memory_field_mb(process, "status", "VmRSS:"),
                ));
            }
        }
        anyhow::Ok(figures)
    };
    let (probes, outside, decisions, assessments, lists, figures) = tokio::try_join!(
        paced(10, end, async |_| attesta.probe().await.map(drop)),
        paced(10, end, async |_| attesta
            .outside_run(&mut agent, attesta.create().await?, 100)
            .await),
        paced(5, end, async |turn| attesta
            .client
            .send(attesta.client.sign(reviewed, Deployment::decision(turn))?)
            .await),
        paced(2, end, async |_| attesta.at_gate().await.map(drop)),
        paced(10, end, async |_| reader
            .send("/api/v1/assessments", &attesta.token, None)
            .await
            .map(drop)),
        watch,
    )?;
    let done = [
        ("worker runs", probes),
        ("outside runs", outside),
        ("decisions", decisions),
        ("assessments to a gate", assessments),
        ("lists", lists),
    ];
    let done = done.map(|(what, count)| (format!("soak: {what}"), count as f64));
    for (name, value) in done.into_iter().chain(figures) {
        report.figure(&name, value);
    }
    report.figure("soak: steps found in history and read model", attesta.verify().await? as f64);

    let idle = Duration::from_secs(20);
    sleep(idle / 2).await;
    let before = processes.map(|(_, process)| process_cpu(process));
    sleep(idle).await;
    for ((name, process), before) in processes.into_iter().zip(before) {
        let share = (process_cpu(process) - before).div_duration_f64(idle);
        report.figure(&format!("idle {name}, % of a core"), 100.0 * share);
    }
    Ok(())
}
