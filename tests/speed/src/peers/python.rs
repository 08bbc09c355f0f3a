//! The peers whose SDK is Python's. A script says `ready`, and later each workflow's seconds.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result};
use attesta_testkit::{Process, free_port, repository};
use tempfile::TempDir;

use crate::measure::{Load, STEPS_PER_WORKFLOW, Sample, Stopwatch};

pub fn script(name: &str) -> Command {
    let mut python = Command::new(super::installed("venv/bin/python"));
    python.arg(repository().join("tests/speed/python").join(name));
    python
}

pub fn steps(name: &str, server: &str, process: u32, load: Load) -> Result<Sample> {
    let mut command = script(name);
    command.args([server, &load.at_once.to_string(), &load.total().to_string()]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("its output")?).lines();
    let mut line =
        || lines.next().with_context(|| format!("{name} ended early; run it by hand to see why"));
    line()??;
    let watch = Stopwatch::start();
    let seconds: Vec<f64> = serde_json::from_str(&line()??)?;
    let took = seconds.into_iter().map(Duration::from_secs_f64).collect();
    let sample = watch.stop(took, STEPS_PER_WORKFLOW, &[process, child.id()]);
    child.wait()?;
    Ok(sample)
}

/// The development server, on SQLite in WAL mode with full syncs.
pub fn temporal(load: Load) -> Result<Sample> {
    let (port, data) = (free_port(), TempDir::new()?);
    let mut server = Command::new(super::installed("temporal/bin/temporal"));
    server.args([
        "server",
        "start-dev",
        "--headless",
        "--ip",
        "127.0.0.1",
        "--port",
        &port.to_string(),
    ]);
    server.args([
        "--sqlite-pragma",
        "journal_mode=wal",
        "--sqlite-pragma",
        "synchronous=full",
        "--db-filename",
    ]);
    let mut server = Process::start(server.arg(data.path().join("temporal.db")));
    server.await_port(port);
    attesta_testkit::eventually("Temporal", || server.log().contains("Server:").then_some(()));
    steps("temporal_steps.py", &format!("127.0.0.1:{port}"), server.id(), load)
}
