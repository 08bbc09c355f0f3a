//! Rate and concurrency, counted per tenant, agent and tool within this process.

use std::{
    collections::{HashMap, VecDeque},
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex, PoisonError},
};

use attesta_domain::{Tenant, tools::ToolErrorCode};
use attesta_governance::Limits;

use crate::refusal::Refusal;

const WINDOW_SECONDS: u64 = 60;

/// It outlives any one policy, so a reload resets no count.
#[derive(Default)]
pub(crate) struct Meters {
    /// Keying by a secret-seeded hash spares each call from copying three names.
    keys: RandomState,
    meters: Mutex<HashMap<u64, Meter>>,
}

#[derive(Default)]
struct Meter {
    /// Calls admitted in each second. A token bucket would let twice the limit into one minute.
    seconds: VecDeque<(u64, u64)>,
    in_window: u64,
    /// Each running call holds a clone.
    running: Arc<()>,
}

/// A place among a tool's concurrent calls, free again once it is dropped.
#[derive(Debug)]
pub(crate) struct Slot {
    _held: Arc<()>,
}

impl Meters {
    /// `second` counts from any fixed moment.
    pub fn admit(
        &self,
        key: (&Tenant, &str, &str),
        limits: &Limits,
        second: u64,
    ) -> Result<Slot, Refusal> {
        let key = self.keys.hash_one(key);
        let mut meters = self.meters.lock().unwrap_or_else(PoisonError::into_inner);
        let meter = meters.entry(key).or_default();
        while let Some((_, calls)) = meter.seconds.pop_front_if(|it| it.0 + WINDOW_SECONDS < second)
        {
            meter.in_window -= calls;
        }
        if meter.in_window >= limits.rate_limit_rpm {
            let oldest = meter.seconds.front().map_or(second, |it| it.0);
            let (limit, wait) = (limits.rate_limit_rpm, oldest + WINDOW_SECONDS + 1 - second);
            let reason = format!("Over `rate_limit_rpm` of {limit}; try again in {wait} s");
            return Err(Refusal::new(ToolErrorCode::RateLimitExceeded, reason));
        }
        if Arc::strong_count(&meter.running) as u64 > limits.concurrency {
            let reason = format!("Over `concurrency` of {}; let a call end", limits.concurrency);
            return Err(Refusal::new(ToolErrorCode::ConcurrencyLimitExceeded, reason));
        }
        match meter.seconds.back_mut() {
            Some((latest, calls)) if *latest >= second => *calls += 1,
            _ => meter.seconds.push_back((second, 1)),
        }
        meter.in_window += 1;
        Ok(Slot { _held: meter.running.clone() })
    }
}
