//! What an operator does to a running installation.

mod parked;
mod principal;
mod send;

use anyhow::{Result, ensure};
use attesta_engine::{Consumer, Engine};
use clap::Subcommand;
use serde_json::json;

use crate::context::Context;

#[derive(Subcommand)]
pub enum Command {
    /// Manage the people, services and agents of a tenant
    #[command(subcommand)]
    Principal(principal::Command),
    /// Sign a command, publish it to NATS and await its result
    Send(send::Send),
    /// See to commands from NATS that failed on the server
    #[command(subcommand)]
    Parked(parked::Command),
    /// Make the read models again from the log, while servers go on serving
    Rebuild,
    /// Have the servers publish every event to NATS again
    Republish,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Principal(command) => command.run(context).await,
            Self::Send(command) => command.run(context).await,
            Self::Parked(command) => command.run(context).await,
            Self::Rebuild => rebuild(context).await,
            Self::Republish => {
                as_admin(context).await?.store.rewind_relay().await?;
                let said = "The servers will publish every event again, under the same ids.";
                context.output.result(&json!({ "republishing": true }), || said.into())
            }
        }
    }
}

/// These commands reach every tenant, so they are for an admin of the operator's own.
async fn as_admin(context: &Context) -> Result<&Engine> {
    context.require_operator().await?;
    ensure!(
        context.options.tenant() == Default::default(),
        "this reaches every tenant; run it in the tenant `default`"
    );
    context.engine().await
}

async fn rebuild(context: &Context) -> Result<()> {
    let engine = as_admin(context).await?;
    engine.catch_up(Consumer::Projections).await?;
    context.output.progress("Rebuilding the read models");
    let before = engine.store.read_models_digest().await?;
    let damaged = engine.store.rebuild_read_models().await?;
    let after = engine.store.read_models_digest().await?;
    ensure!(
        damaged.is_empty(),
        "rebuilt the read models of all streams but these, which are damaged; restore their events \
         from a backup, then run `attesta rebuild` and `attesta republish`:{}",
        damaged.iter().map(|damage| format!("\n  {damage}")).collect::<String>()
    );
    let result = json!({ "before": before, "after": after, "identical": before == after });
    context.output.result(&result, || match before == after {
        true => format!("Rebuilt the read models. They came out identical ({}).", after.short()),
        false => "Rebuilt the read models. They changed: they were wrong, or work went on.".into(),
    })
}
