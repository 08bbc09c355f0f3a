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
