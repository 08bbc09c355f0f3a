use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result};
use attesta_catalog::{Catalog, MAX_WORKBOOK_BYTES};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{
    context::Context,
    input::read_file,
    render::{block, count, line, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Import a workbook, downloaded from https://securecontrolsframework.com
    Import { file: PathBuf },
    /// List the imported catalogs
    List,
    /// List the frameworks whose alias or header has these words
    Frameworks {
        words: Vec<String>,
        #[command(flatten)]
        which: Which,
    },
    /// Show a control and what it maps to
    Control {
        id: String,
        #[command(flatten)]
        which: Which,
    },
    /// List the controls that a framework's requirement maps to
    Requirement {
        framework: String,
        id: String,
        #[command(flatten)]
        which: Which,
    },
}

#[derive(Args)]
pub struct Which {
    /// A workbook, an imported version, or `sample` [default: the newest imported]
    #[arg(long, value_name = "FILE|VERSION")]
    catalog: Option<String>,
}

impl Which {
    /// A workbook is read, and not yet imported.
    pub async fn catalog(&self, context: &Context) -> Result<Arc<Catalog>> {
        let is_file = |name: &&str| {
            Path::new(name).is_file()
                || name.contains(['/', '\\'])
                || name.to_lowercase().ends_with(".xlsx")
        };
        match self.catalog.as_deref().filter(is_file) {
            Some(path) => read_workbook(context, path.as_ref()).await,
            None => Ok(context.engine().await?.find_catalog(self.catalog.as_deref()).await?),
        }
    }
}

async fn read_workbook(context: &Context, path: &Path) -> Result<Arc<Catalog>> {
    let workbook = read_file(path, MAX_WORKBOOK_BYTES as u64)?;
    let catalog = context.engine().await?.read_workbook(workbook).await;
    catalog.with_context(|| format!("cannot import {}", path.display()))
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (engine, output) = (context.engine().await?, &context.output);
        match self {
            Self::Import { file } => {
                let catalog = read_workbook(context, &file).await?;
                engine.save_catalog(&catalog).await?;
                let summary = catalog.summary();
                output.result(&summary, || {
                    let warnings: String =
                        summary.warnings.iter().map(|it| format!("\n  - {}", line(it))).collect();
                    let (controls, frameworks) = (
                        count(summary.controls, "control"),
                        count(summary.frameworks, "framework"),
                    );
                    let mappings = count(summary.mappings, "mapping");
                    format!(
                        "Imported SCF {}: {controls}, {frameworks}, {mappings}.{warnings}",
                        summary.version
                    )
                })
            }
            Self::List => {
                let catalogs = engine.imported_catalogs().await?;
                let rows = catalogs.iter().map(|it| [it.version.clone(), it.hash.short()]);
                output.result(&catalogs, || table(["version", "hash"], rows))
            }
            Self::Frameworks { words, which } => {
                let listed =
                    which.catalog(context).await?.frameworks(&words.join(" "), &engine.aliases()?);
                let rows = (listed.iter()).map(|it| {
                    [
                        it.id.clone(),
                        it.requirements.to_string(),
                        it.controls.to_string(),
                        it.name.clone(),
                    ]
                });
                output.result(&listed, || {
                    table(["framework", "requirements", "controls", "name"], rows)
                })
            }
            Self::Control { id, which } => {
                let catalog = which.catalog(context).await?;
                let version = catalog.reference().version;
                let control = catalog.control(id.trim());
                let way_on = "check the id, or name another with --catalog";
                let control = control
                    .with_context(|| format!("catalog {version} has no control {id}; {way_on}"))?;
                let mappings = catalog.mappings_of(&control.id);
                let mut value = json!(control);
                value["mappings"] =
                    mappings.iter().map(|(column, ids)| (column.clone(), json!(ids))).collect();
                output.result(&value, || {
                    let heading = format!(
                        "{} {} ({}, weight {})",
                        control.id, control.title, control.domain, control.weight
                    );
                    let rows =
                        mappings.iter().map(|(column, ids)| [column.clone(), ids.join(", ")]);
                    format!(
                        "{}\n\n{}\n\n{}",
                        line(&heading),
                        block(&control.description),
                        table(["framework", "requirements"], rows)
                    )
                })
            }
            Self::Requirement { framework, id, which } => {
                let catalog = which.catalog(context).await?;
                let requirement = catalog.requirement(&framework, &id, &engine.aliases()?)?;
                output.result(&requirement, || {
                    let controls = requirement.controls.iter().filter_map(|id| catalog.control(id));
                    let about = [&requirement.id]
                        .into_iter()
                        .chain(&requirement.title)
                        .chain(&requirement.flag);
                    let about = about.map(|text| line(text)).collect::<Vec<_>>().join("  ");
                    format!(
                        "{about}\n\n{}",
                        table(
                            ["control", "title"],
                            controls.map(|it| [it.id.clone(), it.title.clone()])
                        )
                    )
                })
            }
        }
    }
}
