//! `attesta evaluate`: how well Attesta finds the documents or the lines that somebody has labelled.

mod drafting;
mod findings;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result, ensure};
use attesta_domain::{
    AssessmentId, Tenant,
    views::Method,
    wire::{Command, Creation},
};
use attesta_engine::{Engine, Settings};
use attesta_knowledge::{
    Cache, Library, MemoryCache, Question,
    evaluation::{Evaluation, Labels, evaluate},
};
use clap::Args;
use serde::Serialize;

use super::entries;
use crate::{
    commands::catalog::Which,
    context::{Context, operator},
    input::read_text,
    render::table,
};

const DOCUMENTS: &str = "docs";
/// A set's other label files are for further frameworks.
const MAIN_LABELS: &str = "labels.json";

#[derive(Args)]
#[command(
    after_help = r#"A set is a folder with its documents in docs/, and one or more labels*.json:
  {"framework": "soc2", "requirements": {"CC6.1": ["access-policy.md"]}}

A file of labelled lines, such as iso-27001.json, scores the gap analysis's quotes and statuses. If a
language model is configured, the documents' passages go to it:
  {"A.8.13": {"status": "met", "direct": [{"document": "backups.md", "lines": [12, 14]}]}}"#
)]
pub struct Evaluate {
    /// Labelled sets, or folders of them, or else files of labelled lines
    #[arg(required = true, value_name = "DIR|FILE")]
    sets: Vec<PathBuf>,
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    findings: findings::Options,
}

#[derive(Serialize)]
struct Scored {
    labels: PathBuf,
    framework: String,
    #[serde(flatten)]
    evaluation: Evaluation,
}

#[derive(Serialize)]
struct Mean {
    files: usize,
    ndcg_at_10: f64,
    auroc: f64,
}

impl Evaluate {
    pub async fn run(self, context: &Context) -> Result<()> {
        let home = tempfile::tempdir().context("cannot make a temporary folder")?;
        let engine = context.engine_with(|settings| {
            isolate(settings, home.path());
            settings.model = None;
        });
        let engine = engine.await?;
        let scored = if self.sets.iter().all(|path| path.is_file()) {
            self.findings.run(context, &self.sets, &self.which).await
        } else {
            self.score_documents(context, engine).await
        };
        engine.close().await;
        scored
    }

    async fn score_documents(&self, context: &Context, engine: &Engine) -> Result<()> {
        let is_mixed = self.sets.iter().any(|path| path.is_file());
        ensure!(!is_mixed, "score folders and files of labelled lines in separate runs");
        let sets = self.sets.iter().map(|path| sets_in(path)).collect::<Result<Vec<_>>>()?.concat();
        ensure!(
            self.findings.is_empty(),
            "those options are for files of labelled lines; see --help"
        );
        let labelled = sets.iter().map(|set| labels_of(set)).collect::<Result<Vec<_>>>()?;
        let named = self.which.named(context).await;
        let named = named.context("name the workbook that the labels are for with --catalog")?;
        let (aliases, finder) = (engine.aliases()?, engine.finder.clone());
        let (cache, mut scores) = (Arc::new(MemoryCache::default()) as Arc<dyn Cache>, Vec::new());
        for (set, files) in sets.iter().zip(labelled) {
            let library = read(engine, &set.join(DOCUMENTS)).await?;
            for (path, labels) in files {
                context.output.progress(&format!("Scoring {}", path.display()));
                let place = || format!("cannot score {}", path.display());
                let catalog = match &named {
                    Some(named) => named.clone(),
                    None => {
                        engine.catalog_for(std::slice::from_ref(&labels.framework), None).await?
                    }
                };
                let framework =
                    catalog.framework(&labels.framework, &aliases).with_context(place)?;
                let question = Question {
                    catalog: catalog.reference().hash,
                    controls: catalog.controls(),
                    evidence_items: catalog.evidence_items(),
                    wanted: &[],
                    frameworks: std::slice::from_ref(&framework),
                    requirements: &[],
                    candidates: None,
                };
                let scoring = || evaluate(&labels, library.documents(), &finder, &cache, question);
                let evaluation = tokio::task::block_in_place(scoring).with_context(place)?;
                scores.push(Scored { labels: path, framework: framework.id, evaluation });
            }
        }
        report(context, &scores)
    }
}

/// Keeps an evaluation out of the data folder and off the servers.
fn isolate(settings: &mut Settings, home: &Path) {
    (settings.home, settings.database_url, settings.nats_url) = (home.into(), None, None);
}

fn report(context: &Context, scores: &[Scored]) -> Result<()> {
    let all = Mean::of(scores.iter());
    let main = Mean::of(scores.iter().filter(|it| it.labels.ends_with(MAIN_LABELS)));
    let result = serde_json::json!({ "results": scores, "mean": all, "mean_of_labels_json": main });
    context.output.result(&result, || {
        let figure = |value: f64| format!("{value:.3}");
        let each = scores.iter().map(|Scored { labels, evaluation: it, .. }| {
            let answered = format!("{} of {}", it.answered, it.requirements);
            let name = labels.display().to_string();
            [figure(it.ndcg_at_10), figure(it.auroc), answered, it.model.clone(), name]
        });
        let main = main.as_ref().filter(|main| main.files < scores.len());
        let means = [(all.as_ref(), "mean"), (main, "mean of each set's labels.json")];
        let means = means.into_iter().filter_map(|(mean, name)| {
            let (mean, blank) = (mean?, String::new);
            Some([figure(mean.ndcg_at_10), figure(mean.auroc), blank(), blank(), name.into()])
        });
        table(["ndcg@10", "auroc", "answered", "model", "labels"], each.chain(means))
    })?;
    let limitations = scores.iter().flat_map(|it| &it.evaluation.limitations);
    for limitation in limitations.collect::<std::collections::BTreeSet<_>>() {
        context.output.note(limitation);
    }
    Ok(())
}

impl Mean {
    fn of<'a>(scores: impl Iterator<Item = &'a Scored>) -> Option<Self> {
        let all: Vec<_> = scores.map(|scored| &scored.evaluation).collect();
        let files = all.len();
        let mean =
            |of: fn(&Evaluation) -> f64| all.iter().map(|it| of(it)).sum::<f64>() / files as f64;
        (files > 0).then(|| Self {
            files,
            ndcg_at_10: mean(|it| it.ndcg_at_10),
            auroc: mean(|it| it.auroc),
        })
    }
}

fn sets_in(path: &Path) -> Result<Vec<PathBuf>> {
    let is_set = |folder: &Path| folder.join(DOCUMENTS).is_dir();
    let mut sets = if is_set(path) { vec![path.into()] } else { entries(path)? };
    sets.retain(|folder| is_set(folder));
    ensure!(!sets.is_empty(), "{} has no {DOCUMENTS}/ folder; see --help", path.display());
    Ok(sets)
}

fn labels_of(set: &Path) -> Result<Vec<(PathBuf, Labels)>> {
    let mut paths = entries(set)?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with("labels") && name.ends_with(".json")
    });
    ensure!(!paths.is_empty(), "{} has no {MAIN_LABELS}; see --help", set.display());
    let read = |path: PathBuf| {
        let labels = Labels::parse(read_text(&path)?.as_bytes());
        Ok((path.clone(), labels.with_context(|| format!("cannot use {}", path.display()))?))
    };
    paths.into_iter().map(read).collect()
}

/// The documents as an assessment has them: stored, parsed and redacted.
async fn read(engine: &Engine, folder: &Path) -> Result<Arc<Library>> {
    let session = engine.session(Tenant::default(), operator(Method::Script));
    let id = AssessmentId(uuid::Uuid::new_v4());
    let files = attesta_reading::gather(&[folder.to_owned()])?;
    let creation = Creation {
        organization: "A labelled set".into(),
        documents: session.upload_documents(id, files, None).await?,
        ..Default::default()
    };
    session.send(id, Command::CreateAssessment(Box::new(creation))).await?;
    Ok(session.view(id).await?.library().await?)
}
