//! Logs go to stderr: as JSON lines from a service, and only warnings from other commands.

use tracing_subscriber::EnvFilter;

use crate::output::Output;

pub fn start(is_service: bool, output: &Output) {
    let default = if is_service { "info,async_nats=warn,sqlx=error" } else { "error,attesta=warn" };
    let filter = EnvFilter::try_from_env("ATTESTA_LOG").unwrap_or_else(|_| EnvFilter::new(default));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).log_internal_errors(false);
    if is_service {
        logs.json().flatten_event(true).with_span_list(false).with_writer(std::io::stderr).init();
    } else {
        let output = output.clone();
        let writer = move || {
            output.end_progress();
            std::io::stderr()
        };
        logs.without_time().with_target(false).with_ansi(false).with_writer(writer).init();
    }
}
