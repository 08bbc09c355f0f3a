use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub async fn run(self, _: &Context) -> Result<()> {
        match self {}
    }
}

/// Prints the link with which the operator signs in to a server that has just started.
pub async fn greet(_: &Context, _: &attesta_server::Site) -> Result<()> {
    Ok(())
}
