//! For auditors: the history, its proof, and erasure.

mod erase;
mod history;
mod key;
mod proof;
mod why;

use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context as _, Result, bail};
use attesta_audit::{Bundle, Point, Replay, Trust, Verification};
use attesta_domain::{
    AssessmentId,
    actor::role,
    effect::Effect,
    seal::Seal,
    wire::{self, Verdict},
};
use attesta_engine::{Session, Submission, audit::Rereader};
use clap::Subcommand;
use serde_json::json;

pub use self::proof::write_receipt;
use crate::{context::Context, options::reader, render::count, saving};

#[derive(Subcommand)]
pub enum Command {
    /// Tell an assessment's story, event by event
    History(history::History),
    /// Show an assessment as it stood at any point, or what changed between two
    Replay(history::Rewind),
    /// Trace a finding to its quotes, runs, edits and approval
    Why {
        id: String,
        /// A control, or a requirement such as A.5.18 or iso-27001:A.5.18
        control: String,
    },
    /// Write one zip from which an auditor can verify and replay an assessment
    Bundle(proof::Pack),
    /// Check that a history is intact. Exits 0 only when it is
    Verify(proof::Verify),
    /// Print the latest seal of an assessment, to keep as a receipt
    Receipt {
        id: String,
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Print the public sealing key, for auditors, or change it
    Key(key::Key),
    /// Remove a document and every trace of it, for good
    Erase(erase::Erase),
    /// Apply retention.yml now, as a server does every hour
    Expire,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let output = &context.output;
        match self {
            Self::History(command) => command.run(context).await,
            Self::Replay(command) => command.run(context).await,
            Self::Bundle(command) => command.run(context).await,
            Self::Verify(command) => command.run(context).await,
            Self::Erase(command) => command.run(context).await,
            Self::Why { id, control } => {
                let why = context.open(&id).await?.1.why(&control).await?;
                output.result(&why, || why::text(&why))
            }
            Self::Receipt { id, out } => {
                let session = context.session().await?;
                let receipt = session.receipt(session.assessment_id(&id).await?).await?;
                let receipt = receipt.context("nothing is sealed yet; approve or export first")?;
                if let Some(path) = out {
                    write_receipt(saving::beside(&path)?, &path, &receipt)?;
                }
                output.result(&receipt, || format!("{:#}", json!(receipt)))
            }
            Self::Key(command) => command.run(context).await,
            Self::Expire => {
                let session = context.session().await?;
                session.actor().require_role(&[role::ADMIN])?;
                let expired = session.engine().expire_payloads().await?;
                let (prompts, runs) =
                    (count(expired.prompts, "prompt"), count(expired.runs, "run"));
                output.result(&expired, || {
                    format!("Removed {prompts} and the tool payloads of {runs}.")
                })
            }
        }
    }
}

/// Sends a command that is always sealed, and gives its receipt.
pub async fn sealed(
    context: &Context,
    session: &Session,
    id: AssessmentId,
    command: wire::Command,
) -> Result<(Seal, Effect)> {
    let outcome = session.submit(Submission::new(id, command)).await?;
    if outcome.status == Verdict::Refused {
        return Err(attesta_engine::Error::from(outcome).into());
    }
    super::sending::tell(context, &outcome.effect, false);
    Ok((*outcome.receipt.context("the command was accepted, but not sealed")?, outcome.effect))
}

/// What `ID|BUNDLE` names. A bundle needs no data folder, and none is made for it.
enum Subject {
    Live(Session, AssessmentId),
    Bundle(Box<Bundle<BufReader<File>>>),
}

impl Subject {
    async fn open(context: &Context, name: &str) -> Result<Self> {
        let could_be_id = name.trim().chars().all(|it| it.is_ascii_hexdigit() || it == '-');
        if could_be_id && !Path::new(name).is_file() {
            let session = context.session().await?;
            // A whole id is taken as it is, since the event that it is looked up by may be gone.
            let id = match name.parse() {
                Ok(id) => id,
                Err(_) => session.assessment_id(name).await?,
            };
            return Ok(Self::Live(session, id));
        }
        let file =
            File::open(name).with_context(|| format!("cannot read {name} (check the path)"))?;
        let bundle = Bundle::open(BufReader::new(file)).context(name.to_owned())?;
        Ok(Self::Bundle(Box::new(bundle.with_reader(Arc::new(Rereader(reader()?))))))
    }

    async fn verify(&mut self, trust: &Trust) -> Result<Verification> {
        Ok(match self {
            Self::Live(session, id) => session.verify(*id, trust).await?,
            Self::Bundle(bundle) => bundle.verify(trust)?,
        })
    }

    /// Of a history that is intact.
    async fn verified_replay(&mut self, point: Point) -> Result<Replay> {
        let trust = Trust::default();
        let (found, replay) = match self {
            Self::Live(session, id) => {
                let (found, replay) =
                    tokio::join!(session.verify(*id, &trust), session.replay(*id, point));
                (found?, Some(replay))
            }
            Self::Bundle(bundle) => (bundle.verify(&trust)?, None),
        };
        match (found.fault, replay) {
            (Some(fault), _) => bail!("the history is not intact, so it is not replayed: {fault}"),
            (None, Some(replay)) => Ok(replay?),
            (None, None) => self.replay(point).await,
        }
    }

    async fn replay(&mut self, point: Point) -> Result<Replay> {
        Ok(match self {
            Self::Live(session, id) => session.replay(*id, point).await?,
            Self::Bundle(bundle) => bundle.replay(point)?,
        })
    }
}
