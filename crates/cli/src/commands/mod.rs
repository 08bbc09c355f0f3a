//! Every command, in the order in which `--help` lists them.

mod agents;
mod assess;
mod audit;
mod catalog;
mod checks;
mod decide;
mod demo;
mod examples;
mod export;
mod findings;
mod firm;
mod follow_up;
mod look;
mod operate;
mod revise;
pub mod sending;
mod service;
mod setup;
mod sign_in;
mod soc2;
mod steer;

use anyhow::{Result, bail};
use attesta_domain::assessment::{Phase, Status};
use attesta_engine::View;
use clap::Subcommand;
use serde::Serialize;
use serde_json::Value;

use self::sending::send;
use crate::{context::Context, render};

#[derive(Subcommand)]
#[command(mut_subcommands = examples::attach)]
pub enum Command {
    /// Assess a fictional company with a scripted reviewer, and export the result
    Demo(demo::Demo),
    /// Import the SCF, an OSCAL catalog or a checklist, and look things up
    #[command(subcommand)]
    Catalog(catalog::Command),
    /// Assess a folder of documents, up to the first gate
    Assess(Box<assess::Assess>),
    #[command(flatten)]
    Look(look::Command),
    #[command(flatten)]
    Decide(decide::Command),
    #[command(flatten)]
    Findings(findings::Command),
    #[command(flatten)]
    Steer(steer::Command),
    #[command(flatten)]
    FollowUp(follow_up::Command),
    /// Write the report, the SoA, the workbook, JSON and OSCAL
    Export(export::Export),
    /// Set or show the firm's name, assessor, logo, marking and Word template
    Firm(firm::Firm),
    #[command(flatten)]
    Audit(audit::Command),
    #[command(flatten)]
    Service(service::Command),
    #[command(flatten)]
    Operate(operate::Command),
    #[command(flatten)]
    SignIn(sign_in::Command),
    #[command(flatten)]
    Agents(agents::Command),
    #[command(flatten)]
    Checks(checks::Command),
    #[command(flatten)]
    Setup(setup::Command),
    /// Parse files for another attesta process, which a crash here then cannot harm
    #[command(hide = true)]
    ReadFiles,
}

impl Command {
    /// Whether it runs until it is stopped.
    pub fn is_service(&self) -> bool {
        matches!(self, Self::Service(_) | Self::Agents(agents::Command::Mcp))
    }

    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Demo(command) => command.run(context).await,
            Self::Catalog(command) => command.run(context).await,
            Self::Assess(command) => command.run(context).await,
            Self::Look(command) => command.run(context).await,
            Self::Decide(command) => command.run(context).await,
            Self::Findings(command) => command.run(context).await,
            Self::Steer(command) => command.run(context).await,
            Self::FollowUp(command) => command.run(context).await,
            Self::Export(command) => command.run(context).await,
            Self::Firm(command) => command.run(context).await,
            Self::Audit(command) => command.run(context).await,
            Self::Service(command) => command.run(context).await,
            Self::Operate(command) => command.run(context).await,
            Self::SignIn(command) => command.run(context).await,
            Self::Agents(command) => command.run(context).await,
            Self::Checks(command) => command.run(context).await,
            Self::Setup(command) => command.run(context),
            Self::ReadFiles => unreachable!("`main` serves it before there is a runtime"),
        }
    }
}

/// Prints the status after a change. A script can tell a failed stage by the exit code.
async fn conclude(context: &Context, view: &View) -> Result<()> {
    conclude_with(context, view, Value::Null).await
}

/// The members of `more` stand beside the status's own in JSON.
async fn conclude_with(context: &Context, view: &View, more: Value) -> Result<()> {
    #[derive(Serialize)]
    struct Both<'a> {
        #[serde(flatten)]
        status: &'a Status,
        #[serde(flatten)]
        more: Value,
    }
    let status = view.status().await?;
    context.output.result(&Both { status: &status, more }, || render::status(&status))?;
    if status.state == Phase::Failed {
        let (stage, id) = (render::or_dash(status.stage), render::short(status.id));
        bail!(
            "the {stage} stage failed: {}; then run `attesta retry {id}`",
            status.error.unwrap_or_default()
        );
    }
    Ok(())
}
