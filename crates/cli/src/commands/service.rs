//! The commands that run until they are stopped.

use std::net::SocketAddr;

use anyhow::{Context as _, Result};
use attesta_server::Site;
use axum::serve::ListenerExt;
use clap::Subcommand;
use tokio_util::sync::CancellationToken;

use crate::context::Context;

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
        #[arg(long, env = "ATTESTA_PUBLIC_URL", value_name = "URL")]
        public_url: Option<String>,
    },
    /// Work on the agents' runs
    Worker,
}

const RUNS_AT_ONCE: usize = 16;

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let announce = std::sync::Arc::new(|line: &str| tracing::info!("{line}"));
        let engine = context.engine_with(|settings| settings.announce = announce).await?;
        engine.policy.watch();
        let stop = CancellationToken::new();
        let works = matches!(self, Self::Worker) || !context.options.no_work;
        let working = async {
            if works {
                engine.work(RUNS_AT_ONCE, stop.clone()).await;
            }
        };
        let serving = async {
            let _stops_the_rest = stop.drop_guard_ref();
            let Self::Serve { listen, public_url } = self else {
                return Ok(tokio::signal::ctrl_c().await?);
            };
            let listener = tokio::net::TcpListener::bind(listen).await;
            let listener = listener.with_context(|| {
                format!("cannot listen on {listen} (name another with --listen)")
            })?;
            let public_url = public_url.unwrap_or(format!("http://{}", listener.local_addr()?));
            let site = Site {
                engine: engine.clone(),
                public_url: public_url.trim_end_matches('/').into(),
                stop: stop.clone(),
            };
            super::sign_in::greet(context, &site).await?;
            let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
            tokio::select! {
                served = axum::serve(listener, attesta_server::router(&site)) => Ok(served?),
                signalled = tokio::signal::ctrl_c() => Ok(signalled?),
            }
        };
        tokio::join!(serving, working, engine.follow(stop.clone())).0
    }
}
