//! Prometheus metrics. No label names a tenant, a person or an assessment.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard},
};

use attesta_store::{Consumer, cluster::Census};
use strum::VariantArray;

use crate::{
    Engine, Result,
    bus::nats::streams::{COMMANDS, TASKS},
    engine::now,
};

/// What this process has seen since it started.
#[derive(Default)]
pub(crate) struct Counters {
    /// By any interface, once it is known who sent them.
    pub commands: Codes,
    pub nats_results: Codes,
}

#[derive(Default)]
pub(crate) struct Codes(Mutex<BTreeMap<String, i64>>);

impl Codes {
    fn counts(&self) -> MutexGuard<'_, BTreeMap<String, i64>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub fn count(&self, code: &str) {
        *self.counts().entry(code.into()).or_default() += 1;
    }
}

#[derive(Default)]
struct Exposition(String);

impl Exposition {
    fn family(&mut self, name: &str, help: &str) {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        self.0 += &format!("# HELP attesta_{name} {help}\n# TYPE attesta_{name} {kind}\n");
    }

    fn single(&mut self, name: &str, help: &str, value: i64) {
        self.family(name, help);
        self.0 += &format!("attesta_{name} {value}\n");
    }

    /// The label's values are Attesta's own words, and so need no escaping.
    fn labelled<'a>(
        &mut self,
        (name, label): (&str, &str),
        help: &str,
        values: impl IntoIterator<Item = (&'a str, i64)>,
    ) {
        self.family(name, help);
        for (of, value) in values {
            self.0 += &format!("attesta_{name}{{{label}=\"{of}\"}} {value}\n");
        }
    }
}

impl Engine {
    /// In the text format. What an outage hides is left out, and `attesta_up` says so.
    pub async fn metrics(&self) -> String {
        let mut out = Exposition::default();
        let mut up = vec![("database", self.measure_store(&mut out).await.is_ok().into())];
        if let Some(nats) = self.bus.nats() {
            let depths = tokio::try_join!(nats.depth(COMMANDS), nats.depth(TASKS));
            up.push(("nats", depths.is_ok().into()));
            if let Ok((commands, tasks)) = depths {
                let depths = [("commands", commands as i64), ("tasks", tasks as i64)];
                out.labelled(("queue_depth", "queue"), "Messages waiting or in hand.", depths);
            }
        }
        out.labelled(("up", "service"), "Whether the service answers.", up);
        out.single("runs_in_hand", "Runs that this process works on.", self.shift.len() as i64);
        let help = "Times that the database was found to have lost commits.";
        out.single("database_setbacks_total", help, self.store.setbacks() as i64);
        let Counters { commands, nats_results } = &self.counters;
        for (name, help, codes) in [
            ("commands_total", "Commands decided here. Any code but OK is a refusal.", commands),
            ("nats_commands_total", "Results sent over NATS, to strangers too.", nats_results),
        ] {
            let counts = codes.counts();
            out.labelled((name, "code"), help, counts.iter().map(|(code, it)| (&**code, *it)));
        }
        out.0
    }

    async fn measure_store(&self, out: &mut Exposition) -> Result<()> {
        let mut lags = Vec::new();
        for &consumer in Consumer::VARIANTS {
            if consumer != Consumer::Relay || self.bus.nats().is_some() {
                lags.push((<&str>::from(consumer), self.store.lag(consumer).await? as i64));
            }
        }
        out.labelled(("feed_lag", "consumer"), "Commits that are yet to be handled.", lags);
        let Census { runs, gates, parked } = self.store.census().await?;
        let count = |wanted| runs.iter().find(|(status, _)| status == wanted).map_or(0, |it| it.1);
        let runs = ["queued", "running"].map(|status| (status, count(status)));
        out.labelled(("runs", "status"), "Runs that have not ended.", runs);
        let open = gates.iter().map(|open| (open.gate.as_str(), open.count));
        out.labelled(("gates_open", "gate"), "Assessments that await an approval.", open);
        out.labelled(
            ("gate_wait_seconds", "gate"),
            "The longest that an assessment has stood unchanged at the gate.",
            gates.iter().map(|open| (open.gate.as_str(), (now() - open.since).num_seconds())),
        );
        out.single("parked_commands", "Commands that await the operator.", parked);
        Ok(())
    }
}
