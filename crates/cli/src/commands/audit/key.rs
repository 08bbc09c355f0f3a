//! `key`: the deployment's sealing key, its earlier ones, and changing it.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use serde_json::json;

use crate::context::Context;

#[derive(Args)]
pub struct Key {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Print every key that the deployment has had, in a form that `verify --key` takes
    List,
    /// Seal with a new key from now on. The old one is not needed, and its seals stay valid
    Rotate {
        /// Make the key in this file, for when the one in use cannot be written
        #[arg(long, value_name = "FILE")]
        to: Option<PathBuf>,
    },
}

impl Key {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (engine, output) = (context.engine().await?, &context.output);
        match self.action {
            None => {
                let key = engine.sealing_key().await?.public();
                output.result(&json!({ "key": key }), || key.clone())
            }
            Some(Action::List) => {
                if engine.store.sealing_keys().await?.is_empty() {
                    engine.sealing_key().await?;
                }
                let keys = engine.store.sealing_keys().await?;
                let lines = keys
                    .iter()
                    .map(|it| format!("{}  since {}", it.key, it.since.format("%F %R UTC")));
                output.result(&json!({ "keys": keys }), || lines.collect::<Vec<_>>().join("\n"))
            }
            Some(Action::Rotate { to }) => {
                let keys = context.session().await?.rotate_key(to.as_deref()).await?;
                let key = keys.last().map(|it| it.key.clone()).unwrap_or_default();
                output.note(
                    "Back the new key's file up, and give a copy to every other process: none seals \
                     until it has one. Give auditors the output of `attesta key list`.",
                );
                output.result(&json!({ "key": key, "keys": keys }), || key.clone())
            }
        }
    }
}
