//! The peers, each on loopback with its telemetry off and durability on.

pub mod cqrs;
pub mod python;
pub mod restate;

use std::path::PathBuf;

/// Where `tests/bench` installs them.
pub fn installed(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ATTESTA_PEERS").expect("tests/bench sets ATTESTA_PEERS"))
        .join(path)
}
