//! Commands that move an assessment along between its gates.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use attesta_domain::{
    DocumentId,
    artifact::{ArtifactKind, DocumentStatus, Documents},
    wire,
};
use attesta_engine::View;
use clap::{Args, Subcommand};

use super::soc2::Soc2Options;
use crate::{context::Context, input::one_of, render};

#[derive(Subcommand)]
pub enum Command {
    /// Add documents to an assessment
    Add {
        id: String,
        /// Folders, files or zip files
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// What an image or a scan shows, which then stands for its text
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
    },
    /// Take late evidence into use, and analyse the evidence again
    Admit(Late),
    /// Leave late evidence out of this assessment
    Defer(Late),
    /// Choose the frameworks
    Select {
        id: String,
        #[arg(long = "framework", value_name = "NAME", required = true)]
        frameworks: Vec<String>,
        #[command(flatten)]
        soc2: Soc2Options,
    },
    /// Start a stage of an assessment that is driven by commands
    Start {
        id: String,
        #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
        stage: ArtifactKind,
    },
    /// Run a failed stage again
    Retry { id: String },
    /// End an assessment without a result
    Cancel {
        id: String,
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// Close an assessment that is driven by commands, once every gate is passed
    Close { id: String },
}

#[derive(Args)]
pub struct Late {
    id: String,
    /// Ids such as d17 [default: all that wait]
    documents: Vec<DocumentId>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (id, command) = match self {
            Self::Add { id, paths, description } => {
                return add(context, &id, &paths, description).await;
            }
            Self::Admit(Late { id, documents, reason }) => {
                (id, wire::Command::Admit { documents, reason, seen: None, voids: None })
            }
            Self::Defer(Late { id, documents, reason }) => {
                (id, wire::Command::Defer { documents, reason, seen: None })
            }
            Self::Select { id, frameworks, soc2 } => {
                let session = context.session().await?;
                let view = session.view(session.assessment_id(&id).await?).await?;
                let (catalog, aliases) = (view.catalog().await?, session.engine().aliases()?);
                let known = frameworks.iter().flat_map(|name| catalog.framework(name, &aliases));
                // Adding another framework must not widen SOC 2 again.
                let earlier = view.resolved_frameworks().await?.into_iter().find_map(|it| it.soc2);
                let soc2 = soc2.choice(context, &known.collect::<Vec<_>>(), earlier)?;
                (id, wire::Command::SelectFrameworks { frameworks, soc2, voids: None })
            }
            Self::Start { id, stage } => {
                ensure!(
                    stage != ArtifactKind::Mappings,
                    "the mappings follow from `attesta select`"
                );
                (id, serde_json::from_value(serde_json::json!({ "type": stage.command() }))?)
            }
            Self::Retry { id } => (id, wire::Command::Retry {}),
            Self::Cancel { id, reason } => (id, wire::Command::Cancel { reason }),
            Self::Close { id } => (id, wire::Command::Close {}),
        };
        // No stage is resumed first: the person may be cancelling it.
        let session = context.session().await?;
        super::send(context, &session, session.assessment_id(&id).await?, command).await
    }
}

async fn add(
    context: &Context,
    id: &str,
    paths: &[PathBuf],
    description: Option<String>,
) -> Result<()> {
    let (files, session) = (attesta_reading::gather(paths)?, context.session().await?);
    let before = session.view(session.assessment_id(id).await?).await?;
    let documents = session.upload_documents(before.id, files, description.as_deref()).await?;
    let brought = documents.len();
    session.send(before.id, wire::Command::AddDocuments { documents }).await?;
    let view = context.carry_on(&session, before.id).await?;
    let added = view.documents.len() - before.documents.len();
    context.output.note(&match brought.saturating_sub(added) {
        0 => format!("Added {}.", render::count(added, "document")),
        known => format!(
            "Added {}; the assessment had {known} already.",
            render::count(added, "document")
        ),
    });
    warn_of_unreadable(context, &view).await?;
    super::conclude(context, &view).await
}

/// A file that could not be read must not pass for a lack of evidence.
pub async fn warn_of_unreadable(context: &Context, view: &View) -> Result<()> {
    const SHOWN: usize = 10;
    let documents =
        view.typed::<Documents>().await?.map(|draft| draft.body.documents).unwrap_or_default();
    let unreadable: Vec<_> =
        documents.iter().filter(|row| row.status == DocumentStatus::Unreadable).collect();
    for row in unreadable.iter().take(SHOWN) {
        let reason = row.reason.as_deref().unwrap_or_default();
        context.output.note(&render::line(&format!("Unreadable: {} ({reason})", row.name)));
    }
    if unreadable.len() > SHOWN {
        let (more, id) = (unreadable.len() - SHOWN, render::short(view.id));
        context.output.note(&format!("And {more} more: see `attesta show {id} documents`."));
    }
    Ok(())
}
