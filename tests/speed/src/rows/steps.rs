//! Durable steps and commands, in rounds that take turns with the peers.

use anyhow::Result;
use futures::future::try_join_all;

use crate::{
    Options,
    deployment::Deployment,
    measure::Load,
    peers::{cqrs, python, restate::Restate},
    report::{Goal::*, Report},
};

const WARM_UP: Load = Load { at_once: 64, each: 1 };

pub async fn steps(options: &Options, report: &mut Report) -> Result<()> {
    let attesta = Deployment::start().await?;
    let (best, default) = (Restate::start(Some(1)).await?, Restate::start(None).await?);
    let (one, many) = (
        Load { at_once: 1, each: options.scaled(20) },
        Load { at_once: 64, each: options.scaled(6) },
    );
    attesta.steps(WARM_UP).await?;
    attesta.http_steps(WARM_UP).await?;
    best.steps(WARM_UP).await?;
    default.steps(WARM_UP).await?;
    for _ in 0..options.rounds() {
        report.round("1: attesta", attesta.steps(one).await?);
        report.round("1: restate, one partition", best.steps(one).await?);
        report.round("1: restate, defaults", default.steps(one).await?);
        report.round("64: attesta", attesta.steps(many).await?);
        report.round("64: restate, one partition", best.steps(many).await?);
        report.round("64: attesta over HTTP", attesta.http_steps(many).await?);
        report.round("64: restate, defaults", default.steps(many).await?);
    }
    report.figure("steps found in history and read model", attesta.verify().await? as f64);
    let fastest = |at_once: u32| {
        let names =
            ["one partition", "defaults"].map(|setting| format!("{at_once}: restate, {setting}"));
        names.into_iter().max_by(|left, right| {
            report.systems[left].per_second.total_cmp(&report.systems[right].per_second)
        })
    };
    let (at_1, at_64) = (fastest(1).unwrap_or_default(), fastest(64).unwrap_or_default());
    report.compare("steps_1", "1: attesta", &at_1, AtLeast(1.5));
    report.compare("steps_64", "64: attesta", &at_64, AtLeast(2.0));
    report.compare("http_steps_64", "64: attesta over HTTP", "64: restate, defaults", AtLeast(2.0));
    Ok(())
}

/// No ratio rests on these, and they are many times slower, so each gets one round.
pub async fn slower_peers(report: &mut Report) -> Result<()> {
    let attesta = Deployment::start().await?;
    attesta.postgres().sql("CREATE DATABASE dbos");
    let url = format!("{}dbos", attesta.postgres().url().trim_end_matches("postgres"));
    for load in [Load { at_once: 1, each: 3 }, Load { at_once: 64, each: 1 }] {
        report.round(
            &format!("{}: dbos", load.at_once),
            python::steps("dbos_steps.py", &url, attesta.postmaster(), load)?,
        );
        report.round(&format!("{}: temporal", load.at_once), python::temporal(load)?);
    }
    Ok(())
}

pub async fn commands(options: &Options, report: &mut Report) -> Result<()> {
    let attesta = Deployment::start().await?;
    attesta.postgres().sql("CREATE DATABASE stock");
    let url = format!("{}stock", attesta.postgres().url().trim_end_matches("postgres"));
    sqlx::query(cqrs::SCHEMA).execute(&sqlx::PgPool::connect(&url).await?).await?;
    let load = Load { at_once: 64, each: 100 };
    for _ in 0..options.rounds() {
        let assessments = try_join_all((0..load.at_once).map(|_| attesta.at_gate())).await?;
        report.round("64: attesta, signed commands", attesta.commands(load, &assessments).await?);
        report.round(
            "64: cqrs-es in process",
            cqrs::commands(&url, attesta.postmaster(), load).await?,
        );
    }
    report.round(
        "1: cqrs-es in process",
        cqrs::commands(&url, attesta.postmaster(), Load { at_once: 1, ..load }).await?,
    );
    report.compare(
        "commands_64",
        "64: attesta, signed commands",
        "64: cqrs-es in process",
        AtLeast(2.0),
    );

    let long = [attesta.at_gate().await?];
    attesta.commands(Load { at_once: 1, each: 2000 }, &long).await?;
    for _ in 0..options.rounds() {
        let (few, new) = (Load { at_once: 1, each: 100 }, [attesta.at_gate().await?]);
        report.round("1: attesta, new stream", attesta.commands(few, &new).await?);
        report.round("1: attesta, 2,000 events", attesta.commands(few, &long).await?);
    }
    let median_ms = |system: &str| report.systems[system].p50_ms;
    let ratio = median_ms("1: attesta, 2,000 events") / median_ms("1: attesta, new stream");
    report.ratio("long_stream", ratio, AtMost(1.2));
    Ok(())
}
