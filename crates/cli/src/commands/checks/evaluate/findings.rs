//! Scores a gap analysis's quotes and statuses against labelled lines.

use std::{
    collections::{BTreeMap, BTreeSet},
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, ensure};
use attesta_agents::ModelSettings;
use attesta_domain::{
    Hash,
    artifact::{GapRow, Gaps, RequirementId, Status},
    catalog::Framework,
};
use attesta_knowledge::evaluation::{Figures, Lines, Marked, Place};
use clap::Args;
use serde::{Deserialize, Serialize};

use super::{
    DOCUMENTS,
    drafting::{self, Plan},
};
use crate::{commands::catalog::Which, context::Context, input::read_text, render::table};

#[derive(Args)]
#[command(next_help_heading = "For files of labelled lines")]
pub struct Options {
    /// The documents: once for all files, or once for each [default: docs/ beside the file]
    #[arg(long, value_name = "DIR")]
    documents: Vec<PathBuf>,
    /// What to assess against [default: the file's name, as in iso-27001.json]
    #[arg(long = "framework", value_name = "NAME")]
    frameworks: Vec<String>,
    /// Score only so many rows of each file, the same ones each time. A model is asked about no others
    #[arg(long, value_name = "ROWS")]
    sample: Option<NonZero<usize>>,
}

#[derive(Deserialize)]
struct Label {
    status: Status,
    /// What an assessor would cite.
    direct: Vec<Place>,
}

#[derive(Serialize)]
struct Scored {
    labels: PathBuf,
    rows: usize,
    evidenced: usize,
    search: String,
    language_model: Option<String>,
    input_tokens: u64,
    output_tokens: u64,
    #[serde(flatten)]
    figures: Figures,
    limitations: Vec<String>,
}

/// Which row of the draft a label is for, and the rows of the search that it draws on.
struct Subject {
    framework: Option<String>,
    searched: Vec<(Option<String>, String)>,
}

impl Options {
    pub fn is_empty(&self) -> bool {
        self.documents.is_empty() && self.frameworks.is_empty() && self.sample.is_none()
    }

    pub async fn run(&self, context: &Context, files: &[PathBuf], which: &Which) -> Result<()> {
        ensure!(
            self.documents.len() <= 1 || self.documents.len() == files.len(),
            "give --documents once, or once for each file of labels"
        );
        let model = ModelSettings::from_env()?.map(|it| it.model);
        let mut scores = Vec::new();
        for (at, file) in files.iter().enumerate() {
            context.output.progress(&format!("Scoring {}", file.display()));
            let named = self.documents.get(at).or(self.documents.first()).cloned();
            let documents = named.unwrap_or_else(|| file.with_file_name(DOCUMENTS));
            let scored = self.score(context, file, &documents, which).await;
            let scored = scored.with_context(|| format!("cannot score {}", file.display()))?;
            scores.push(Scored { language_model: model.clone(), ..scored });
        }
        report(context, &scores)
    }

    async fn score(
        &self,
        context: &Context,
        file: &Path,
        documents: &Path,
        which: &Which,
    ) -> Result<Scored> {
        let (labels, lines) = (self.labels(file)?, lines_in(documents)?);
        let right = labels.iter().map(|(_, label)| lines.labelled(&label.direct));
        let right = right.collect::<Result<Vec<_>, _>>()?;
        let (mut plan, own) = self.plan(context, file, which).await?;
        let subjects = labels.iter().map(|(id, _)| subject(id, own.as_ref(), &plan.frameworks));
        let subjects = subjects.collect::<Result<Vec<_>>>()?;
        for (framework, id) in subjects.iter().flat_map(|it| it.searched.clone()) {
            match framework {
                Some(framework) => plan.requirements.push(RequirementId { framework, id }),
                None => plan.controls.extend([id]),
            }
        }

        let drafted = drafting::draft(context, documents, &plan).await?;
        let mut marked = Vec::new();
        for (((id, label), subject), right) in labels.iter().zip(&subjects).zip(&right) {
            let row = row(&drafted.gaps, subject, id);
            let row = row.with_context(|| format!("the gap analysis has no row {id}"))?;
            let candidates = subject.searched.iter().filter_map(|it| drafted.candidates.get(it));
            marked.push(Marked {
                label: label.status,
                suggested: row.suggested.unwrap_or(row.status),
                confidence: row.confidence.value(),
                quotes: row.citations.iter().map(|it| lines.is_right(it, right)).collect(),
                is_among_candidates: candidates.flatten().any(|it| lines.is_right(it, right)),
            });
        }
        Ok(Scored {
            labels: file.into(),
            rows: marked.len(),
            evidenced: marked.iter().filter(|it| it.label != Status::NotEvidenced).count(),
            search: drafted.search,
            language_model: None,
            input_tokens: drafted.runs.iter().map(|run| run.input_tokens).sum(),
            output_tokens: drafted.runs.iter().map(|run| run.output_tokens).sum(),
            figures: Figures::of(&marked),
            limitations: drafted.limitations,
        })
    }

    /// A sample is taken by the ids' hashes, so that it favours no subject and every model gets the same.
    fn labels(&self, file: &Path) -> Result<Vec<(String, Label)>> {
        let labels: BTreeMap<String, Label> = serde_json::from_str(&read_text(file)?)
            .context("it does not have the form of labelled lines; see --help")?;
        ensure!(!labels.is_empty(), "it labels no row");
        let mut labels = Vec::from_iter(labels);
        labels.sort_by_cached_key(|(id, _)| Hash::of(id.as_bytes()).0);
        labels.truncate(self.sample.map_or(usize::MAX, NonZero::get));
        Ok(labels)
    }

    /// With the framework that the file is named for, if it is.
    async fn plan(
        &self,
        context: &Context,
        file: &Path,
        which: &Which,
    ) -> Result<(Plan, Option<Framework>)> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let names =
            if self.frameworks.is_empty() { vec![name.clone()] } else { self.frameworks.clone() };
        let catalog = which.with_frameworks(context, &names, None).await?;
        let aliases = context.engine().await?.aliases()?;
        let frameworks = names.iter().map(|name| catalog.framework(name, &aliases));
        let frameworks = (frameworks.collect::<Result<Vec<_>, _>>())
            .context("name what the labels are for with --catalog and --framework")?;
        let own = catalog.framework(&name, &aliases).ok();
        let own = own.filter(|own| frameworks.iter().any(|it| it.id == own.id));
        let (controls, requirements) = Default::default();
        Ok((Plan { catalog, frameworks, controls, requirements }, own))
    }
}

/// In a file that is named for a framework, an id is one of its requirements. Elsewhere it is a
/// control, or else any framework's requirement.
fn subject(id: &str, own: Option<&Framework>, frameworks: &[Framework]) -> Result<Subject> {
    let frameworks = own.map_or(frameworks, std::slice::from_ref);
    let mut requirements =
        frameworks.iter().flat_map(|of| of.requirements.iter().map(move |it| (of, it)));
    if own.is_none() && requirements.clone().any(|(_, it)| it.controls.iter().any(|it| it == id)) {
        return Ok(Subject { framework: None, searched: vec![(None, id.into())] });
    }
    let (framework, requirement) = requirements.find(|(_, it)| it.id == id).with_context(|| {
        format!("{id} is not in the frameworks; name those that have it with --framework")
    })?;
    let framework = Some(framework.id.clone());
    let searched = match &requirement.guide {
        Some(guide) if !guide.points.is_empty() && !requirement.is_control => {
            vec![(framework.clone(), id.into())]
        }
        _ => requirement.controls.iter().map(|id| (None, id.clone())).collect(),
    };
    Ok(Subject { framework, searched })
}

fn row<'a>(gaps: &'a Gaps, subject: &Subject, id: &str) -> Option<&'a GapRow> {
    let Some(framework) = &subject.framework else {
        return gaps.controls.iter().find(|row| row.id == id);
    };
    let row = gaps.requirements.iter().find(|row| row.framework == *framework && row.id == id);
    row.map(|row| &row.finding)
}

fn report(context: &Context, scores: &[Scored]) -> Result<()> {
    let mean = Figures::mean(&scores.iter().map(|it| &it.figures).collect::<Vec<_>>());
    context.output.result(&serde_json::json!({ "results": scores, "mean": mean }), || {
        let listed = |heading: String, figures: &Figures| {
            let rows = figures.0.iter().map(|(name, value)| {
                [name.to_string(), value.map_or("-".into(), |it| format!("{it:.3}"))]
            });
            format!("{}\n{}", crate::render::line(&heading), table(["figure", "value"], rows))
        };
        let each = scores.iter().map(|it| {
            let Scored { rows, evidenced, search, input_tokens, output_tokens, .. } = it;
            let judged = it.language_model.as_ref().map(|model| {
                format!(", and {model} for {input_tokens} tokens in and {output_tokens} out")
            });
            let (labels, judged) = (it.labels.display(), judged.unwrap_or_default());
            let heading = format!("{labels}: {evidenced} of {rows} evidenced, by {search}{judged}");
            listed(heading, &it.figures)
        });
        let mean = (scores.len() > 1).then(|| listed("The mean".into(), &mean));
        each.chain(mean).collect::<Vec<_>>().join("\n")
    })?;
    for limitation in scores.iter().flat_map(|it| &it.limitations).collect::<BTreeSet<_>>() {
        context.output.note(limitation);
    }
    Ok(())
}

/// Each text file, by its path within the folder.
fn lines_in(folder: &Path) -> Result<Lines> {
    ensure!(folder.is_dir(), "{} is not a folder; name one with --documents", folder.display());
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(|entry| {
        let parts = entry.path().strip_prefix(folder).ok()?.iter();
        let parts: Vec<_> = parts.map(|it| it.to_string_lossy()).collect();
        Some((parts.join("/"), read_text(entry.path()).ok()?))
    });
    Ok(Lines::new(files))
}
