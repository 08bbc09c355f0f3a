use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result};
use attesta_catalog::{Catalog, MAX_WORKBOOK_BYTES};
use attesta_domain::catalog::{CatalogRef, Guide};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::{
    context::Context,
    input::read_file,
    render::{block, count, line, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Import the SCF workbook from https://securecontrolsframework.com, an OSCAL catalog (JSON),
    /// or a checklist (CSV or XLSX) with the columns `id` and `title`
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
    /// A file to import, an import's version or hash, `built-in` or `sample` [default: the newest
    /// import that has the frameworks, or else built-in]
    #[arg(long, value_name = "FILE|VERSION")]
    catalog: Option<String>,
}

impl Which {
    pub async fn with_frameworks(
        &self,
        context: &Context,
        frameworks: &[String],
        earlier: Option<&CatalogRef>,
    ) -> Result<Arc<Catalog>> {
        let engine = context.engine().await?;
        Ok(match self.named(context).await? {
            Some(named) => named,
            None if frameworks.is_empty() => engine.newest_catalog().await?,
            None => engine.catalog_for(frameworks, earlier).await?,
        })
    }

    /// The named catalog, or the first that `fits`, or else the newest.
    async fn fitting(
        &self,
        context: &Context,
        fits: impl Fn(&Catalog) -> bool,
    ) -> Result<Arc<Catalog>> {
        if let Some(named) = self.named(context).await? {
            return Ok(named);
        }
        let engine = context.engine().await?;
        match engine.first_catalog(fits).await? {
            Some(catalog) => Ok(catalog),
            None => Ok(engine.newest_catalog().await?),
        }
    }

    /// A file is read, and not yet imported.
    pub async fn named(&self, context: &Context) -> Result<Option<Arc<Catalog>>> {
        let Some(name) = &self.catalog else { return Ok(None) };
        let path = Path::new(name);
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_like_a_file =
            name.contains(['/', '\\']) || ["xlsx", "csv", "json"].iter().any(|it| ending == *it);
        if !path.is_file() {
            match context.engine().await?.find_catalog(name).await {
                Err(_) if is_like_a_file => {}
                found => return Ok(Some(found?)),
            }
        }
        read_catalog(context, path).await.map(Some)
    }
}

async fn read_catalog(context: &Context, path: &Path) -> Result<Arc<Catalog>> {
    let bytes = read_file(path, MAX_WORKBOOK_BYTES as u64)?;
    let catalog = context.engine().await?.read_catalog(path.display().to_string(), bytes).await;
    catalog.with_context(|| format!("cannot import {}", path.display()))
}

fn guidance(guide: &Guide) -> String {
    let listed = |heading: &str, items: &[String]| {
        let lines: String = items.iter().map(|it| format!("\n  - {}", line(it))).collect();
        if items.is_empty() { lines } else { format!("\n\n{heading}:{lines}") }
    };
    let evidence = [&guide.documents[..], &guide.records].concat();
    block(&guide.asks).to_string()
        + &listed("An assessor looks for", &guide.points)
        + &listed("Usually shown by", &evidence)
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (engine, output) = (context.engine().await?, &context.output);
        match self {
            Self::Import { file } => {
                let catalog = read_catalog(context, &file).await?;
                context.require_operator().await?;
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
                    let name = line(&summary.name);
                    match catalog.only_framework() {
                        None => format!("Imported {name}: {controls}, {frameworks}, {mappings}.{warnings}"),
                        Some(_) => format!(
                            "Imported {name}: {}.{warnings}\nAssess against it with: attesta assess DIR --catalog {}",
                            count(summary.controls, "requirement"),
                            summary.hash.short()
                        ),
                    }
                })
            }
            Self::List => {
                let catalogs = engine.imported_catalogs().await?;
                let rows = catalogs.iter().map(|it| [it.version.clone(), it.hash.short()]);
                output.result(&catalogs, || table(["version", "hash"], rows))
            }
            Self::Frameworks { words, which } => {
                let (words, aliases) = (words.join(" "), engine.aliases()?);
                let listed = match which.named(context).await? {
                    Some(named) => named.frameworks(&words, &aliases),
                    None => engine.offered_frameworks(&words).await?,
                };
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
                let catalog = which.fitting(context, |it| it.control(&id).is_some()).await?;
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
                let named = std::slice::from_ref(&framework);
                let catalog = which.with_frameworks(context, named, None).await?;
                let requirement = catalog.requirement(&framework, &id, &engine.aliases()?)?;
                output.result(&requirement, || {
                    let controls = requirement.controls.iter().filter_map(|id| catalog.control(id));
                    let about = [&requirement.id]
                        .into_iter()
                        .chain(&requirement.title)
                        .chain(&requirement.flag);
                    let about = about.map(|text| line(text)).collect::<Vec<_>>().join("  ");
                    let rows = controls.map(|it| [it.id.clone(), it.title.clone()]);
                    let mapped =
                        (!requirement.is_control).then(|| table(["control", "title"], rows));
                    let parts = [Some(about), requirement.guide.as_ref().map(guidance), mapped];
                    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
                })
            }
        }
    }
}
