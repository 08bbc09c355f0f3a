//! Commands that test a workflow, a config or the search. None of them writes to the data folder.

mod evaluate;
mod release;
mod scenario;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};
use clap::Subcommand;
use serde::de::DeserializeOwned;
use serde_saphyr::{MessageFormatter, UserMessageFormatter};

use crate::{context::Context, render};

#[derive(Subcommand)]
pub enum Command {
    /// Play scenario files, and compare each transcript with its snapshot
    Scenario(scenario::Scenarios),
    /// Give one verdict on the policy files, prompts and workflows before they go live
    ReleaseCheck(release::ReleaseCheck),
    /// Score the search, or a language model, on documents that somebody has labelled
    Evaluate(evaluate::Evaluate),
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Scenario(command) => command.run(context).await,
            Self::ReleaseCheck(command) => command.run(context).await,
            Self::Evaluate(command) => command.run(context).await,
        }
    }
}

/// What a folder holds, by name.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> =
        listed.with_context(|| format!("cannot read {} (check the path)", folder.display()))?;
    paths.sort();
    Ok(paths)
}

fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_yaml = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && (name.ends_with(".yml") || name.ends_with(".yaml"))
    };
    Ok(entries(folder)?.into_iter().filter(is_yaml).collect())
}

/// An error names the file and the line.
fn parse_yaml<T: DeserializeOwned>(path: &Path, yaml: &str) -> Result<T> {
    // Text pasted from a web page has no-break spaces, which YAML takes for letters.
    let written: Option<T> =
        serde_saphyr::from_str(&yaml.replace('\u{a0}', " ")).map_err(|error| {
            let line = error.location().map(|at| format!(":{}", at.line())).unwrap_or_default();
            let message = UserMessageFormatter.format_message(error.original_error());
            anyhow!("{}{line}: {message}", path.display())
        })?;
    written.with_context(|| format!("{} is empty; `attesta init` writes examples", path.display()))
}

fn indented(text: &str) -> String {
    render::block(text).lines().map(|line| format!("    {line}\n")).collect()
}
