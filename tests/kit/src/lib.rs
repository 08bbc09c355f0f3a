//! Starts servers on free loopback ports, and drives the `attesta` binary as a user does.

mod attesta;
mod nats;
mod postgres;
mod process;
mod proxy;

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use self::{
    attesta::{Attesta, Server},
    nats::Nats,
    postgres::Postgres,
    process::{Process, free_port},
    proxy::Proxy,
};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the kit is in tests/").into()
}

/// The public test data, which is no part of the repository.
pub fn shared_data() -> PathBuf {
    std::env::var_os("ATTESTA_TEST_DATA").expect("ATTESTA_TEST_DATA names the test data").into()
}

/// Polls until `probe` finds something. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let limit = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < limit, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}
