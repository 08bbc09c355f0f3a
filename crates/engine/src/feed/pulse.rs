//! When each consumer last moved or had nothing to do, for readiness.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use attesta_store::Consumer;

use crate::Engine;

/// Longer than it takes to replace connections that have gone silent.
const STALL: Duration = Duration::from_secs(15);

/// Only of the consumers that this process keeps going.
#[derive(Default)]
pub(crate) struct Pulses(Mutex<BTreeMap<&'static str, Instant>>);

impl Pulses {
    fn last(&self) -> MutexGuard<'_, BTreeMap<&'static str, Instant>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub(super) fn expect(&self, consumer: Consumer) {
        self.last().insert(consumer.into(), Instant::now());
    }

    pub(super) fn beat(&self, consumer: Consumer) {
        self.last().entry(consumer.into()).and_modify(|last| *last = Instant::now());
    }
}

impl Engine {
    /// The names of the consumers that are behind the feed and do not move, here or elsewhere.
    pub fn stalled_consumers(&self) -> Vec<&'static str> {
        let last = self.pulses.last();
        last.iter().filter(|(_, at)| at.elapsed() > STALL).map(|(name, _)| *name).collect()
    }
}
