//! `attesta scenario`: plays scenario files, and holds each transcript against its snapshot.

mod play;
mod script;
mod story;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use futures::{StreamExt, stream};
use serde::Serialize;
use similar::TextDiff;

pub use self::play::Venue;
use self::script::Script;
use super::yaml_files;
use crate::{context::Context, input::read_text, render, saving};

const AT_ONCE: usize = 4;

#[derive(Args)]
#[command(after_help = "`attesta init DIR` writes examples to DIR/config/workflows/scenarios.")]
pub struct Scenarios {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Write each transcript to its snapshot, NAME.snap beside the file
    #[arg(long)]
    update: bool,
    /// Run on ATTESTA_DATABASE_URL and ATTESTA_NATS_URL, which no worker may be using, and leave a
    /// tenant there for each scenario
    #[arg(long)]
    on_servers: bool,
}

#[derive(Serialize)]
pub struct Verdict {
    pub file: PathBuf,
    pub status: Status,
    pub transcript: Option<String>,
    /// What is wrong, and the way on.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Passed,
    Updated,
    /// It has no snapshot.
    New,
    Changed,
    /// A step did not end as it expects.
    Failed,
    /// It could not be read or played.
    Error,
}

impl Scenarios {
    pub async fn run(self, context: &Context) -> Result<()> {
        let mut venue = Venue { config: context.options.config()?, ..Default::default() };
        if self.on_servers {
            let settings = context.settings()?;
            (venue.database_url, venue.nats_url) = (settings.database_url, settings.nats_url);
            venue.home = Some(settings.home);
            ensure!(venue.database_url.is_some(), "--on-servers needs ATTESTA_DATABASE_URL");
        }
        let mut files = Vec::new();
        for path in self.paths {
            let found = if path.is_dir() { yaml_files(&path)? } else { vec![path.clone()] };
            ensure!(!found.is_empty(), "{} holds no .yml file; check the path", path.display());
            files.extend(found);
        }
        let verdicts = judge_all(context, &venue, files, self.update).await;
        let failed = verdicts.iter().filter(|verdict| verdict.problem.is_some()).count();
        let result = serde_json::json!({ "passed": failed == 0, "scenarios": verdicts });
        context.output.result(&result, || verdicts.iter().map(Verdict::text).collect())?;
        ensure!(
            failed == 0,
            "{failed} of {} did not pass",
            render::count(verdicts.len(), "scenario")
        );
        Ok(())
    }
}

pub async fn judge_all(
    context: &Context,
    venue: &Venue,
    files: Vec<PathBuf>,
    update: bool,
) -> Vec<Verdict> {
    let total = files.len();
    let verdicts = stream::iter(files).enumerate().map(async |(index, file)| {
        context.output.progress(&format!("Scenarios: {} of {total}", index + 1));
        judge(venue, &file, update).await.unwrap_or_else(|error| {
            let problem = Some(format!("{error:#}"));
            Verdict { file, status: Status::Error, transcript: None, problem }
        })
    });
    verdicts.buffered(AT_ONCE).collect().await
}

async fn judge(venue: &Venue, file: &Path, update: bool) -> Result<Verdict> {
    let (name, snapshot) = (file.display().to_string(), file.with_extension("snap"));
    let played = venue.play(&Script::read(file)?, &name).await?;
    let transcript = played.transcript;
    let kept = snapshot.exists().then(|| read_text(&snapshot)).transpose()?.map(|it| body(&it));
    let (status, problem) = match kept {
        _ if !played.surprises.is_empty() => {
            let each = played.surprises.iter().map(|(line, it)| format!("{name}:{line}: {it}\n"));
            (Status::Failed, Some(each.collect()))
        }
        Some(kept) if kept == transcript => (Status::Passed, None),
        _ if update => {
            let source = file.file_name().unwrap_or_default().to_string_lossy();
            let source = serde_json::to_string(&source)?;
            saving::replace(
                &snapshot,
                format!("---\nsource: {source}\n---\n{transcript}").as_bytes(),
            )
            .with_context(|| format!("cannot write {}", snapshot.display()))?;
            (Status::Updated, None)
        }
        Some(kept) => {
            let diff = TextDiff::from_lines(&kept, &transcript);
            let diff = diff.unified_diff().header("snapshot", "now").to_string();
            (
                Status::Changed,
                Some(format!("{diff}If that is right, run `attesta scenario --update`.")),
            )
        }
        None => {
            let way_on = "It has no snapshot. If this is right, run `attesta scenario --update`.";
            (Status::New, Some(format!("{transcript}{way_on}")))
        }
    };
    Ok(Verdict { file: file.into(), status, transcript: Some(transcript), problem })
}

/// A snapshot without the header that insta gives it, whatever its line ends.
fn body(snapshot: &str) -> String {
    let snapshot = snapshot.replace("\r\n", "\n");
    let headed = snapshot.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    format!("{}\n", headed.map_or(&*snapshot, |(_, body)| body).trim())
}

impl Verdict {
    fn text(&self) -> String {
        let details = super::indented(self.problem.as_deref().unwrap_or_default());
        format!("{:<8}{}\n{details}", self.status, self.file.display())
    }
}
