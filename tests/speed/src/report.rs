//! What a run found, as a table or as JSON.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use crate::measure::{Sample, median};

#[derive(Default, Serialize)]
pub struct Report {
    pub ratios: BTreeMap<&'static str, f64>,
    pub goals: BTreeMap<&'static str, Goal>,
    /// The median of each column over the rounds.
    pub systems: BTreeMap<String, Sample>,
    /// Everything else that was measured, with its unit in its name.
    pub figures: BTreeMap<String, f64>,
    #[serde(skip)]
    rounds: BTreeMap<String, Vec<Sample>>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

impl Report {
    pub fn round(&mut self, system: &str, sample: Sample) {
        eprintln!("{system}: {:.0} a second", sample.per_second);
        let rounds = self.rounds.entry(system.into()).or_default();
        rounds.push(sample);
        let column = |of: fn(&Sample) -> f64| median(rounds.iter().map(of).collect());
        let medians = Sample {
            per_second: column(|it| it.per_second),
            p50_ms: column(|it| it.p50_ms),
            p99_ms: column(|it| it.p99_ms),
            cpu_us_per_step: column(|it| it.cpu_us_per_step),
            peak_mb: sample.peak_mb,
        };
        self.systems.insert(system.into(), medians);
    }

    /// The ratio of two systems' median rates.
    pub fn compare(&mut self, name: &'static str, ours: &str, theirs: &str, goal: Goal) {
        self.ratio(name, self.systems[ours].per_second / self.systems[theirs].per_second, goal);
    }

    pub fn ratio(&mut self, name: &'static str, ratio: f64, goal: Goal) {
        self.ratios.insert(name, ratio);
        self.goals.insert(name, goal);
    }

    pub fn figure(&mut self, name: &str, value: f64) -> f64 {
        eprintln!("{name}: {value:.2}");
        self.figures.insert(name.into(), value);
        value
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{:36}{:>10}{:>9}{:>9}{:>13}{:>9}",
            "", "a second", "p50 ms", "p99 ms", "CPU µs each", "peak MB"
        )?;
        for (name, Sample { per_second, p50_ms, p99_ms, cpu_us_per_step, peak_mb }) in &self.systems
        {
            writeln!(
                f,
                "{name:36}{per_second:10.0}{p50_ms:9.2}{p99_ms:9.2}{cpu_us_per_step:13.0}{peak_mb:9.0}"
            )?;
        }
        writeln!(f)?;
        for (name, value) in &self.figures {
            writeln!(f, "{name:72}{value:12.2}")?;
        }
        writeln!(f)?;
        for (name, ratio) in &self.ratios {
            let (goal, holds) = match self.goals[name] {
                Goal::AtLeast(goal) => (format!("at least {goal}"), *ratio >= goal),
                Goal::AtMost(goal) => (format!("at most {goal}"), *ratio <= goal),
            };
            writeln!(
                f,
                "{name:24}{ratio:8.2}  {goal:14}{}",
                if holds { "reached" } else { "MISSED" }
            )?;
        }
        Ok(())
    }
}
