//! Commands that only read.

use anyhow::{Result, bail};
use attesta_domain::{
    artifact::{Artifact, ArtifactKind, Draft, Status},
    row::Row,
    views::{RunView, ToolCallView},
};
use attesta_engine::{Listed, Paging};
use clap::Subcommand;
use serde_json::json;

use crate::{
    context::Context,
    input::one_of,
    render::{self, or_dash, short, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Say where an assessment stands, or list them all
    Status {
        id: Option<String>,
        /// How many of the newest to list
        #[arg(long, default_value_t = 50, conflicts_with = "id")]
        limit: u32,
    },
    /// Show an artifact
    Show {
        id: String,
        #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
        artifact: ArtifactKind,
        /// Of the gaps, only this row, such as A.5.18 or iso-27001:A.5.18
        #[arg(conflicts_with = "status")]
        row: Option<String>,
        /// An earlier version
        #[arg(long, value_name = "N")]
        version: Option<u32>,
        /// Of the gaps, only the rows with this status
        #[arg(long, value_parser = one_of::<Status>(), ignore_case = true)]
        status: Vec<Status>,
    },
    /// Search an assessment's documents
    Search {
        id: String,
        #[arg(required = true)]
        words: Vec<String>,
        #[arg(long, default_value_t = 10)]
        limit: usize,
    },
    /// List the agents' runs
    Runs { id: String },
    /// List a run's tool calls, refused ones too
    ToolCalls { run: String },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let output = &context.output;
        match self {
            Self::Status { id: None, limit } => list(context, limit).await,
            Self::Status { id: Some(id), .. } => {
                let status = context.open(&id).await?.1.status().await?;
                output.result(&status, || render::status(&status))
            }
            Self::Show { id, artifact, row, version, status } => {
                let mut draft = context.open(&id).await?.1.shown(artifact, version).await?;
                if let Some(row) = row {
                    keep_row(std::sync::Arc::make_mut(&mut draft), &row)?;
                    let rows = Some(render::rows(&draft.body)).filter(|it| !it.is_empty());
                    let elsewhere =
                        "It is not concluded on a row of its own; `why` has its grounds.";
                    return output.result(&draft, || rows.unwrap_or(elsewhere.into()));
                }
                if !status.is_empty() {
                    keep_only(std::sync::Arc::make_mut(&mut draft), &status)?;
                }
                output.result(&draft, || render::artifact(&draft))
            }
            Self::Search { id, words, limit } => {
                let citations = context.open(&id).await?.1.search(&words.join(" "), limit).await?;
                output.result(&citations, || match &citations[..] {
                    [] => "No passage has those words.".into(),
                    found => found.iter().map(render::citation).collect(),
                })
            }
            Self::Runs { id } => {
                let runs = context.open(&id).await?.1.runs(Paging::ALL).await?.items;
                let header = [
                    "run",
                    "agent",
                    "status",
                    "calls",
                    "refused",
                    "ms",
                    "confidence",
                    "model",
                    "error",
                ];
                output.result(&runs, || table(header, runs.iter().map(run_row)))
            }
            Self::ToolCalls { run } => {
                let session = context.session().await?;
                let calls =
                    session.tool_calls(session.run_id(&run).await?, Paging::ALL).await?.items;
                let header = ["time", "tool", "action", "risk", "status", "ms", "reason"];
                output.result(&calls, || table(header, calls.iter().map(call_row)))
            }
        }
    }
}

async fn list(context: &Context, limit: u32) -> Result<()> {
    let listed = context.list(Paging { after: None, limit }).await?;
    let summary = |Listed { organization, row }: &Listed| {
        json!({
            "id": row.id,
            "organization": organization,
            "state": row.state,
            "stage": row.stage,
            "closed": row.state == attesta_domain::assessment::Phase::Closed,
            "gate": row.gate.map(|name| json!({ "name": name, "draft": row.draft })),
            "created_at": row.created_at,
            "updated_at": row.updated_at,
        })
    };
    context.output.result(&listed.items.iter().map(summary).collect::<Vec<_>>(), || {
        let rows = listed.items.iter().map(|Listed { organization, row }| {
            let (state, updated) =
                (row.state.to_string().replace('_', " "), row.updated_at.format("%F %R UTC"));
            [short(row.id), organization.clone(), state, or_dash(row.stage), updated.to_string()]
        });
        match listed.items.len() {
            0 => {
                "There is no assessment yet. Try `attesta demo`, or `attesta assess --help`.".into()
            }
            _ => table(["id", "organization", "state", "stage", "updated"], rows),
        }
    })?;
    if listed.next.is_some() {
        context.output.note(&format!("These are the newest {limit}; raise --limit to see more."));
    }
    Ok(())
}

fn keep_only(draft: &mut Draft, statuses: &[Status]) -> Result<()> {
    let Artifact::Gaps(gaps) = &mut draft.body else {
        bail!("--status is for the gaps; leave it out")
    };
    gaps.controls.retain(|row| statuses.contains(&row.status));
    gaps.requirements.retain(|row| statuses.contains(&row.status));
    Ok(())
}

fn keep_row(draft: &mut Draft, name: &str) -> Result<()> {
    let Artifact::Gaps(gaps) = &mut draft.body else {
        bail!("only the gaps are shown row by row; leave the row out")
    };
    let wanted = name.trim().replacen(':', " ", 1);
    let is_named = |it: &str| it.eq_ignore_ascii_case(&wanted);
    gaps.requirements.retain(|row| is_named(&row.id) || is_named(&row.key().to_string()));
    let same: Vec<_> = gaps.requirements.iter().filter_map(|row| row.stands_for()).collect();
    gaps.controls.retain(|row| is_named(&row.id) || same.contains(&&*row.id));
    if gaps.controls.is_empty() && gaps.requirements.is_empty() {
        bail!("the gaps have no row {}", render::line(name))
    }
    Ok(())
}

fn run_row(run: &RunView) -> [String; 9] {
    let took =
        run.completed_at.zip(run.started_at).map(|(end, start)| (end - start).num_milliseconds());
    [
        short(run.agent_run_id),
        run.agent_id.clone(),
        run.status.to_string(),
        run.tool_calls.to_string(),
        run.refused_calls.to_string(),
        or_dash(took),
        or_dash(run.confidence_score.map(|score| format!("{:.2}", score.value()))),
        or_dash(run.model.as_ref()),
        run.error.clone().unwrap_or_default(),
    ]
}

fn call_row(call: &ToolCallView) -> [String; 7] {
    [
        call.created_at.format("%T%.3f").to_string(),
        call.tool_name.clone(),
        call.action.clone(),
        call.risk_level.to_string(),
        call.status.to_string(),
        format!("{:.1}", call.duration_ms),
        call.reason.clone().unwrap_or_default(),
    ]
}
