//! Governing agents, and opening the runtime to the user's own assistant.

mod policy;

use anyhow::Result;
use attesta_domain::artifact::ArtifactKind;
use attesta_engine::{Paging, outside::AgentDecision};
use clap::Subcommand;

use crate::{
    context::Context,
    input::one_of,
    render::{or_dash, short, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Ask the policy what an agent or a tool may do
    #[command(subcommand)]
    Policy(policy::Command),
    /// List each row that an agent proposed, and what people did with it
    Decisions {
        id: String,
        /// Only the rows of this artifact
        #[arg(long, value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
        artifact: Option<ArtifactKind>,
    },
    /// Serve MCP on stdin and stdout, so that your AI assistant can draft a stage
    Mcp,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Policy(command) => command.run(context),
            Self::Decisions { id, artifact } => {
                let view = context.open(&id).await?.1;
                let rows = view.agent_decisions(artifact, Paging::ALL).await?.items;
                let header =
                    ["run", "artifact", "row", "confidence", "review", "by", "draft", "proposed"];
                context.output.result(&rows, || table(header, rows.iter().map(decision_row)))
            }
            Self::Mcp => {
                let session = context.session().await?;
                session.engine().policy.watch();
                attesta_server::mcp::serve_stdio(session, crate::context::token()?).await
            }
        }
    }
}

fn decision_row(row: &AgentDecision) -> [String; 8] {
    let changed = row.decided.as_ref().filter(|decided| **decided != row.proposed);
    let brief = |value: &str| console::truncate_str(value, 40, "…").into_owned();
    let changed = changed.map(|to| format!(" → {}", brief(to))).unwrap_or_default();
    [
        short(row.agent_run_id),
        row.artifact.to_string(),
        row.id.clone(),
        format!("{:.2}", row.confidence.value()),
        row.review.to_string(),
        or_dash(row.decision.as_ref().map(|decision| &decision.by)),
        row.draft_outcome.to_string(),
        brief(&row.proposed) + &changed,
    ]
}
