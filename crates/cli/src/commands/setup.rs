//! What travels inside the binary, written out for editing.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;
use include_dir::{Dir, DirEntry, include_dir};

use crate::{
    context::Context,
    sample::{CONFIG, SAMPLE, WORKFLOWS},
    saving,
};

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

#[derive(Subcommand)]
pub enum Command {
    /// Write out the shipped config, workflows, migrations and sample, keeping files that are there
    Init {
        /// [default: the data folder, where the config then takes effect]
        dir: Option<PathBuf>,
    },
    /// Print a completion script for your shell
    Completions { shell: Shell },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Init { dir } => {
                let (root, mut written) =
                    (dir.map_or_else(|| context.options.home(), Ok)?, Vec::new());
                let parts = [
                    ("config", &CONFIG),
                    ("config/workflows", &WORKFLOWS),
                    ("migrations", &MIGRATIONS),
                    ("sample", &SAMPLE),
                ];
                for (name, shipped) in parts {
                    write_new(shipped, &root.join(name), &mut written).with_context(|| {
                        format!("cannot write to {} (name another folder)", root.display())
                    })?;
                }
                let (files, config) =
                    (crate::render::count(written.len(), "file"), root.join("config"));
                let said = || {
                    format!(
                        "Wrote {files} under {}\nUse them with --config {}",
                        root.display(),
                        config.display()
                    )
                };
                context.output.result(&serde_json::json!({ "files": written }), said)
            }
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut visible_commands(), "attesta", &mut script);
                context.output.print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

/// A completion script would offer the hidden ones too.
fn visible_commands() -> clap::Command {
    let all = crate::Cli::command();
    (clap::Command::new("attesta").version(env!("CARGO_PKG_VERSION")))
        .args(all.get_arguments().cloned())
        .subcommands(all.get_subcommands().filter(|command| !command.is_hide_set()).cloned())
}

fn write_new(shipped: &Dir, root: &Path, written: &mut Vec<PathBuf>) -> std::io::Result<()> {
    std::fs::create_dir_all(root.join(shipped.path()))?;
    for entry in shipped.entries() {
        let path = root.join(entry.path());
        match entry {
            DirEntry::Dir(folder) => write_new(folder, root, written)?,
            DirEntry::File(file) if !path.exists() => {
                saving::replace(&path, file.contents())?;
                written.push(path);
            }
            DirEntry::File(_) => {}
        }
    }
    Ok(())
}
