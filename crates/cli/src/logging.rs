//! Logs go to stderr: as JSON lines from a service, and only warnings from other commands.

mod json_lines;

use std::{
    io::{BufWriter, Stderr, Write},
    sync::{LazyLock, Mutex},
    time::Duration,
};

use tracing::Level;
use tracing_subscriber::{
    EnvFilter,
    fmt::{MakeWriter, writer::MakeWriterExt},
};

use self::json_lines::JsonLines;
use crate::output::Output;

/// A service logs each tool call, and a write for each line would cost as much as the call. A crash
/// can lose this much of the routine lines, which the database has anyway.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

static ROUTINE: LazyLock<Mutex<BufWriter<Stderr>>> =
    LazyLock::new(|| Mutex::new(BufWriter::with_capacity(64 << 10, std::io::stderr())));

pub fn start(is_service: bool, output: &Output) {
    let default = if is_service { "info,async_nats=warn,sqlx=error" } else { "error,attesta=warn" };
    let filter = EnvFilter::try_from_env("ATTESTA_LOG").unwrap_or_else(|_| EnvFilter::new(default));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).log_internal_errors(false);
    if is_service {
        let at_once = || {
            flush();
            std::io::stderr()
        };
        let writer = at_once.with_max_level(Level::WARN).or_else(|| ROUTINE.make_writer());
        logs.event_format(JsonLines).with_writer(writer).init();
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(FLUSH_INTERVAL);
                flush();
            }
        });
    } else {
        let output = output.clone();
        let writer = move || {
            output.end_progress();
            std::io::stderr()
        };
        logs.without_time().with_target(false).with_ansi(false).with_writer(writer).init();
    }
}

pub fn flush() {
    // With stderr gone there is nobody to tell.
    let _ = ROUTINE.lock().map(|mut lines| lines.flush());
}
