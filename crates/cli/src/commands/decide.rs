//! What a person does at a gate.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use attesta_domain::{
    artifact::ArtifactKind,
    assessment::Phase,
    wire::{self, Revise},
};
use attesta_reports::{MAX_EDITS_BYTES, read_edits};
use clap::{Args, Subcommand};

use super::audit;
use crate::{
    context::Context,
    input::{one_of, read_file},
    render, review, saving,
};

#[derive(Subcommand)]
pub enum Command {
    /// Look, approve or reject at each gate in turn, on a terminal
    Review { id: String },
    /// Approve the draft at the gate, and run to the next
    Approve(Approval),
    /// Reject the draft at the gate: the agent drafts again, with your reason as feedback
    Reject(Verdict),
    /// Apply edited rows from an XLSX, CSV or JSON file, as a new version
    Revise(Revision),
}

#[derive(Args)]
pub struct Verdict {
    id: String,
    /// The hash of the draft that you saw, from `status` or `show`
    #[arg(long, value_name = "HASH")]
    draft: String,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
}

#[derive(Args)]
pub struct Approval {
    #[command(flatten)]
    verdict: Verdict,
    /// Write your receipt here. With it an auditor can tell that no history was cut short
    #[arg(long, value_name = "FILE")]
    receipt: Option<PathBuf>,
}

#[derive(Args)]
#[command(after_help = "Example, with the columns id, status and reason in decisions.csv:
  attesta revise 3f2a gaps decisions.csv")]
pub struct Revision {
    id: String,
    #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
    artifact: ArtifactKind,
    file: PathBuf,
    /// Record the rows as one decision, and not as reviewed one by one
    #[arg(long)]
    bulk: bool,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (id, command) = match self {
            Self::Approve(approval) => return approval.run(context).await,
            Self::Reject(Verdict { id, draft, reason }) => {
                (id, wire::Command::Reject { draft, reason })
            }
            Self::Revise(revision) => return revision.run(context).await,
            Self::Review { id } => {
                ensure!(
                    context.output.may_ask(),
                    "`review` needs a terminal; use `approve` or `reject` in a script"
                );
                let (session, view) = context.open(&id).await?;
                return super::conclude(context, &review::at_gates(context, &session, view).await?)
                    .await;
            }
        };
        let (session, view) = context.open(&id).await?;
        super::send(context, &session, view.id, command).await
    }
}

impl Approval {
    async fn run(self, context: &Context) -> Result<()> {
        let Verdict { id, draft, reason } = self.verdict;
        let file = self.receipt.as_deref().map(saving::beside).transpose()?;
        let (session, view) = context.open(&id).await?;
        let receipt =
            audit::sealed(&session, view.id, wire::Command::Approve { draft, reason }).await?;
        if let Some((file, path)) = file.zip(self.receipt) {
            audit::write_receipt(file, &path, &receipt).with_context(|| {
                let id = render::short(view.id);
                format!("the approval is recorded, and `attesta receipt {id}` prints its receipt")
            })?;
        }
        let view = context.carry_on(&session, view.id).await?;
        let status = view.status().await?;
        if status.state == Phase::Failed {
            return super::conclude(context, &view).await;
        }
        let mut result = serde_json::to_value(&status)?;
        result["receipt"] = serde_json::to_value(&receipt)?;
        let said = || format!("{}\n\n{}", review::approved(&receipt), render::status(&status));
        context.output.result(&result, said)
    }
}

impl Revision {
    async fn run(self, context: &Context) -> Result<()> {
        let (output, bytes) = (&context.output, read_file(&self.file, MAX_EDITS_BYTES as u64)?);
        let (session, view) = context.open(&self.id).await?;
        let current = view.require_draft(self.artifact, None).await?;
        let changes = read_edits(&current, &self.file.to_string_lossy(), &bytes)?;
        let rows = (changes.preview.iter()).map(|change| {
            [change.id.clone(), change.field.to_string(), change.from.clone(), change.to.clone()]
        });
        let preview = render::table(["row", "field", "from", "to"], rows);
        if self.dry_run {
            return output.result(&changes.preview, || preview);
        }
        output.note(&preview);
        if current.approved && !view.status().await?.closed {
            output.note(&format!(
                "{} is approved: this opens its gate again, and supersedes what rests on it.",
                self.artifact
            ));
        }
        if output.may_ask() {
            let answer = review::ask("Apply these changes? [y/N] ")?.unwrap_or_default();
            ensure!(answer.to_lowercase().starts_with('y'), "nothing was changed");
        }
        // The file was held against this version, so it must still be the current one.
        let revise = Revise {
            bulk: self.bulk,
            draft: Some(current.draft.to_string()),
            ..Revise::new(changes.edits)
        };
        super::send(context, &session, view.id, wire::Command::Revise(revise)).await
    }
}
