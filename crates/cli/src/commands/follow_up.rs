//! What an engagement needs after the first pass: differences, last year's decisions, and the plan.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use attesta_domain::{
    artifact::{ArtifactKind, ItemStatus, Severity},
    revision::{Edits, PoamEdit},
    scope::parse_day,
    wire::{self, Revise},
};
use chrono::NaiveDate;
use clap::{Args, Subcommand};

use crate::{context::Context, input::one_of, render};

#[derive(Subcommand)]
pub enum Command {
    /// Show what changed in an artifact since its last approved version, or else the one before
    Changes {
        id: String,
        #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
        artifact: ArtifactKind,
        /// The version to hold it against
        #[arg(long, value_name = "N")]
        since: Option<u32>,
    },
    /// Confirm, in bulk, the earlier assessment's decisions whose control and documents are unchanged
    Confirm {
        id: String,
        #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
        artifact: ArtifactKind,
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// Work on an item of the POA&M, also after the assessment has closed
    Item(Box<Item>),
}

#[derive(Args)]
#[command(after_help = "Example:
  attesta item 3f2a FIX-IAC-06 --status closed --reason \"MFA is enforced\" \\
      --evidence \"Settings export of 3 March\" --attach mfa.pdf")]
pub struct Item {
    id: String,
    item: String,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    #[arg(long, value_parser = one_of::<ItemStatus>(), ignore_case = true)]
    status: Option<ItemStatus>,
    #[arg(long, value_parser = one_of::<Severity>(), ignore_case = true)]
    severity: Option<Severity>,
    #[arg(long, value_name = "ROLE")]
    owner: Option<String>,
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    due: Option<NaiveDate>,
    /// When an accepted risk is open again
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    expires: Option<NaiveDate>,
    /// What shows that a closed item was done
    #[arg(long, value_name = "TEXT")]
    evidence: Option<String>,
    /// A file to keep with that evidence
    #[arg(long, value_name = "FILE", requires = "evidence")]
    attach: Vec<PathBuf>,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Changes { id, artifact, since } => {
                let changes = context.open(&id).await?.1.changes(artifact, since).await?;
                context.output.result(&changes, || render::changes(&changes))
            }
            Self::Confirm { id, artifact, reason } => {
                let (session, view) = context.open(&id).await?;
                let revise =
                    view.require_draft(artifact, None).await?.confirmation(&reason).context(
                        "no unchanged earlier decision waits there; `attesta assess --previous ID` \
                     brings them",
                    )?;
                let rows = render::count(revise.edits.ids().len(), "row");
                context.output.note(&format!("Confirming {rows}."));
                super::send(context, &session, view.id, wire::Command::Revise(revise)).await
            }
            Self::Item(item) => item.run(context).await,
        }
    }
}

impl Item {
    async fn run(self, context: &Context) -> Result<()> {
        let Self { id, item, reason, status, severity, owner, due, expires, evidence, attach } =
            self;
        let (session, view) = context.open(&id).await?;
        let attachments = match &attach[..] {
            [] => Vec::new(),
            paths => {
                session.upload_documents(view.id, attesta_reading::gather(paths)?, None).await?
            }
        };
        let edit = PoamEdit {
            id: item,
            reason,
            action: None,
            severity,
            owner,
            due,
            status,
            expires,
            evidence,
        };
        let revise = Revise { attachments, ..Revise::new(Edits::Poam(vec![edit])) };
        super::send(context, &session, view.id, wire::Command::Revise(revise)).await
    }
}
