//! Logs go to stderr: as JSON lines from a service, and from other commands only warnings and the
//! audit of their tool calls.

mod audit_log;
mod json_lines;

use std::{
    io::{BufWriter, Stderr, Write},
    path::PathBuf,
    sync::{LazyLock, Mutex},
    time::Duration,
};

use tracing::Level;
use tracing_subscriber::{
    EnvFilter,
    filter::filter_fn,
    fmt::{self, MakeWriter},
    prelude::*,
};

use self::{audit_log::AuditLog, json_lines::JsonLines};
use crate::{commands::Command, output::Output};

/// A service logs each tool call, and a write for each line would cost as much as the call. A crash
/// can lose this much of the routine lines, which the database has anyway.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

static ROUTINE: LazyLock<Mutex<BufWriter<Stderr>>> =
    LazyLock::new(|| Mutex::new(BufWriter::with_capacity(64 << 10, std::io::stderr())));

const AUDIT: &str = "tool_audit";

pub fn start(command: &Command, home: Option<PathBuf>, output: &Output) {
    let default = match command {
        _ if command.is_service() => "info,async_nats=warn,sqlx=error",
        // These rehearse in stores of their own, which they then throw away.
        Command::Checks(_) => "error,attesta=warn",
        _ => "error,attesta=warn,tool_audit=info",
    };
    let chosen = std::env::var("ATTESTA_LOG").ok().filter(|filter| !filter.trim().is_empty());
    let filter = chosen.and_then(|filter| EnvFilter::try_new(filter).ok());
    let logs = tracing_subscriber::registry().with(filter.unwrap_or_else(|| default.into()));
    let json = fmt::layer().log_internal_errors(false).event_format(JsonLines);
    if command.is_service() {
        let at_once = || {
            flush();
            std::io::stderr()
        };
        let writer = at_once.with_max_level(Level::WARN).or_else(|| ROUTINE.make_writer());
        logs.with(json.with_writer(writer)).init();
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
        let plain = fmt::layer().log_internal_errors(false).without_time().with_target(false);
        let plain = plain.with_ansi(false).with_writer(writer);
        let audit = json.with_writer(AuditLog::in_folder(home));
        logs.with(audit.with_filter(filter_fn(|record| record.target() == AUDIT)))
            .with(plain.with_filter(filter_fn(|record| record.target() != AUDIT)))
            .init();
    }
}

pub fn flush() {
    // With stderr gone there is nobody to tell.
    let _ = ROUTINE.lock().map(|mut lines| lines.flush());
}
