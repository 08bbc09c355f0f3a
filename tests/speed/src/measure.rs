//! Driving a load, and what is read off it.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::try_join_all;
use serde::Serialize;

/// How many go at once, and how many each of them does in a row.
#[derive(Clone, Copy)]
pub struct Load {
    pub at_once: usize,
    pub each: usize,
}

pub const STEPS_PER_WORKFLOW: usize = 100;

impl Load {
    pub fn total(self) -> usize {
        self.at_once * self.each
    }

    /// Runs the lanes side by side, and gives how long each piece of work took.
    pub async fn drive<L>(
        self,
        lanes: &mut [L],
        work: impl AsyncFn(&mut L, usize) -> Result<()>,
    ) -> Result<Vec<Duration>> {
        let work = &work;
        let lanes = lanes[..self.at_once].iter_mut().map(|lane| async move {
            let mut took = Vec::new();
            for turn in 0..self.each {
                let started = Instant::now();
                work(lane, turn).await?;
                took.push(started.elapsed());
            }
            anyhow::Ok(took)
        });
        Ok(try_join_all(lanes).await?.concat())
    }
}

/// One round. Latencies are per step: a workflow's time over its steps.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sample {
    pub per_second: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    /// Of the whole machine, so databases, brokers and this driver are in it.
    pub cpu_us_per_step: f64,
    pub peak_mb: f64,
}

pub struct Stopwatch(Instant, Duration);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now(), machine_cpu())
    }

    /// `servers` are the processes whose memory counts, with their children.
    pub fn stop(self, mut took: Vec<Duration>, steps_each: usize, servers: &[u32]) -> Sample {
        let (elapsed, cpu) = (self.0.elapsed(), machine_cpu() - self.1);
        let steps = (took.len() * steps_each) as f64;
        took.sort();
        let quantile = |share: f64| {
            took[((took.len() - 1) as f64 * share).round() as usize].as_secs_f64() * 1e3
                / steps_each as f64
        };
        Sample {
            per_second: steps / elapsed.as_secs_f64(),
            p50_ms: quantile(0.5),
            p99_ms: quantile(0.99),
            cpu_us_per_step: cpu.as_secs_f64() * 1e6 / steps,
            peak_mb: servers.iter().map(|server| memory_mb(*server)).sum(),
        }
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

const TICK: Duration = Duration::from_millis(10);

fn machine_cpu() -> Duration {
    let stat = std::fs::read_to_string("/proc/stat").expect("the benchmark runs on Linux");
    let ticks: Vec<u32> =
        stat.split_whitespace().skip(1).take(7).filter_map(|it| it.parse().ok()).collect();
    let [user, nice, system, _idle, _waiting, interrupts, soft] = ticks[..] else {
        return Duration::ZERO;
    };
    TICK * (user + nice + system + interrupts + soft)
}

pub fn process_cpu(process: u32) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let after_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    TICK * after_name.skip(11).take(2).filter_map(|ticks| ticks.parse::<u32>().ok()).sum()
}

pub fn memory_field_mb(process: u32, file: &str, field: &str) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default();
    let kilobytes = text
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(0.0) / 1024.0
}

/// The process's peak, and its children's present share, since Postgres's share their buffers.
fn memory_mb(process: u32) -> f64 {
    let children = std::fs::read_to_string(format!("/proc/{process}/task/{process}/children"));
    let children = children.unwrap_or_default();
    let children = children.split_whitespace().filter_map(|child| child.parse().ok());
    memory_field_mb(process, "status", "VmHWM:")
        + children.map(|child| memory_field_mb(child, "smaps_rollup", "Pss:")).sum::<f64>()
}
