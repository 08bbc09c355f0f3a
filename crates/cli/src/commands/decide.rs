//! What a person does at a gate.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use attesta_domain::{assessment::Phase, wire};
use clap::{Args, Subcommand};

use super::{audit, revise::Revision};
use crate::{context::Context, render, review, saving};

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

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (id, command) = match self {
            Self::Approve(approval) => return approval.run(context).await,
            Self::Reject(Verdict { id, draft, reason }) => {
                (id, wire::Command::Reject { draft, reason, voids: None })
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
        let (receipt, effect) =
            audit::sealed(context, &session, view.id, wire::Command::Approve { draft, reason })
                .await?;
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
        if effect.masked {
            result["masked"] = true.into();
        }
        let said = || format!("{}\n\n{}", review::approved(&receipt), render::status(&status));
        context.output.result(&result, said)
    }
}
