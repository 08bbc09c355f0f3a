//! `tool_limits.yml`: how long, how large, how often and how many at once.

use std::{collections::HashMap, num::NonZeroU64, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    bundle::{File, PolicyError},
    yaml::{Entries, OrEmpty},
};

const DEFAULTS: &str = "defaults";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Limits {
    pub timeout_ms: u64,
    pub max_chars_in: u64,
    pub max_bytes_out: u64,
    pub rate_limit_rpm: u64,
    pub concurrency: u64,
}

impl Limits {
    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms)
    }
}

/// Zero is refused, because some would read it as "none" and others as "unlimited".
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    timeout_ms: Option<NonZeroU64>,
    max_chars_in: Option<NonZeroU64>,
    max_bytes_out: Option<NonZeroU64>,
    rate_limit_rpm: Option<NonZeroU64>,
    concurrency: Option<NonZeroU64>,
}

impl Written {
    fn over(self, base: Limits) -> Limits {
        Limits {
            timeout_ms: self.timeout_ms.map_or(base.timeout_ms, u64::from),
            max_chars_in: self.max_chars_in.map_or(base.max_chars_in, u64::from),
            max_bytes_out: self.max_bytes_out.map_or(base.max_bytes_out, u64::from),
            rate_limit_rpm: self.rate_limit_rpm.map_or(base.rate_limit_rpm, u64::from),
            concurrency: self.concurrency.map_or(base.concurrency, u64::from),
        }
    }
}

#[derive(Default)]
pub(crate) struct LimitTable {
    pub by_tool: HashMap<String, Limits>,
    defaults: Limits,
}

impl LimitTable {
    /// A limit that `file` leaves unsaid keeps its shipped value, so no tool is ever unlimited.
    pub fn load(shipped: &File, file: &File) -> Result<Self, PolicyError> {
        Self::default().overlaid(shipped)?.overlaid(file)
    }

    pub fn of(&self, tool: &str) -> Limits {
        self.by_tool.get(tool).copied().unwrap_or(self.defaults)
    }

    fn overlaid(mut self, file: &File) -> Result<Self, PolicyError> {
        let entries = file.parse::<Entries<OrEmpty<Written>>>()?.0;
        let (defaults, tools): (Vec<_>, _) =
            entries.into_iter().partition(|(name, _)| name.value == DEFAULTS);
        for (_, OrEmpty(written)) in defaults {
            for limits in self.by_tool.values_mut().chain([&mut self.defaults]) {
                *limits = written.over(*limits);
            }
        }
        for (tool, OrEmpty(written)) in tools {
            if tool.value.trim_end_matches('s').eq_ignore_ascii_case("default") {
                return Err(file.error_at(&tool, format!("write `{DEFAULTS}` for this key")));
            }
            let limits = written.over(self.of(&tool.value));
            self.by_tool.insert(tool.value, limits);
        }
        Ok(self)
    }
}
