//! The commands that run until they are stopped.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context as _, Result};
use attesta_engine::{Consumer, Engine};
use attesta_server::{Site, most_connections, serve};
use axum::Router;
use clap::{Args, Subcommand};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::{context::Context, input::web_address};

/// For probes and scrapers, within the descriptors that the main listener leaves.
const METRICS_CONNECTIONS: usize = 32;

#[derive(Subcommand)]
pub enum Command {
    /// Serve the pages, the HTTP API and MCP, and take commands from NATS
    Serve {
        #[arg(
            long,
            env = "ATTESTA_LISTEN",
            value_name = "ADDRESS",
            default_value = "127.0.0.1:7437"
        )]
        listen: SocketAddr,
        /// Where people reach the server, when that is through a proxy
        #[arg(long, env = "ATTESTA_PUBLIC_URL", value_name = "URL", value_parser = web_address)]
        public_url: Option<String>,
        #[command(flatten)]
        process: Process,
    },
    /// Work on the agents' runs
    Worker(Process),
}

#[derive(Args)]
pub struct Process {
    /// Serve /healthz, /readyz and /metrics here, to anybody who can reach the address
    #[arg(long, env = "ATTESTA_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<SocketAddr>,
    /// How many runs to work on at once
    #[arg(long, env = "ATTESTA_RUNS", value_name = "COUNT", default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// How long work in hand may take after SIGTERM, before it is left to other processes
    #[arg(long, env = "ATTESTA_DRAIN", value_name = "SECONDS", default_value_t = 25)]
    drain: u64,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let announce = Arc::new(|line: &str| tracing::info!("{line}"));
        let engine = context.engine_with(|settings| settings.announce = announce).await?;
        context.require_work()?;
        engine.sealing_key().await?;
        engine.policy.watch();
        engine.join_cluster().await?;
        let (stop, signalled) = (CancellationToken::new(), stop_signal()?);
        let (process, site) = match self {
            Self::Worker(process) => (process, None),
            Self::Serve { listen, public_url, process } => {
                let listener = bind(listen, "--listen").await?;
                let public_url = public_url.unwrap_or(format!("http://{}", listener.local_addr()?));
                let site = Site::new(engine.clone(), public_url, stop.clone());
                super::sign_in::greet(context, &site).await?;
                (process, Some((listener, attesta_server::router(&site))))
            }
        };
        if let Some(address) = process.metrics_listen {
            let routes = attesta_server::health::open_router(engine, &stop);
            let listener = bind(address, "--metrics-listen").await?;
            // It answers all through the drain, and ends with the process.
            tokio::spawn(serve(listener, routes, METRICS_CONNECTIONS, CancellationToken::new()));
        }
        let works = site.is_none() || !context.options.no_work;
        let runs = works.then_some(process.runs.into());
        tracing::info!(worker = %engine.store.worker(), serves = site.is_some(), works, "started");
        let out_of_time = async {
            signalled.await;
            tracing::info!("draining");
            stop.cancel();
            tokio::select! {
                () = tokio::time::sleep(Duration::from_secs(process.drain)) => {}
                () = stop_signal()? => {}
            }
            tracing::warn!("stopping with work in hand, which another process will take over");
            Ok(())
        };
        tokio::select! {
            drained = operate(engine, site, runs, &stop) => drained,
            given_up = out_of_time => given_up,
        }
    }
}

/// Runs the process's parts until `stop`, and returns once they have finished what they hold.
async fn operate(
    engine: &Engine,
    site: Option<(TcpListener, Router)>,
    runs: Option<usize>,
    stop: &CancellationToken,
) -> Result<()> {
    let (mut parts, drained) = (tokio::task::JoinSet::new(), CancellationToken::new());
    if let Some((listener, routes)) = site {
        let connections = most_connections();
        tracing::info!(connections, "listening");
        parts.spawn(serve(listener, routes, connections, stop.clone()));
        let (engine, stop) = (engine.clone(), stop.clone());
        parts.spawn(async move { engine.take_commands(stop).await });
    }
    if let Some(at_once) = runs {
        let (engine, stop) = (engine.clone(), stop.clone());
        parts.spawn(async move { engine.work(at_once, stop).await });
    }
    let draining = async {
        parts.join_all().await;
        drained.cancel();
    };
    tokio::join!(draining, engine.follow(drained.clone()));
    if let Err(error) = engine.catch_up(Consumer::Reactor).await {
        tracing::warn!(%error, "another process will report the last runs");
    }
    tracing::info!("drained");
    Ok(())
}

async fn bind(address: SocketAddr, option: &str) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).await;
    listener.with_context(|| format!("cannot listen on {address} (name another with {option})"))
}

/// Listens from the moment of the call, not of the first poll.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
