use anyhow::Result;
use clap::Subcommand;

use crate::{context::Context, render};

#[derive(Subcommand)]
pub enum Command {
    /// List the tenant's parked commands, with why each failed
    List,
    /// Run a parked command again, and publish its result
    Retry { id: String },
    /// Delete a parked command
    Discard { id: String },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (session, output) = (context.session().await?, &context.output);
        match self {
            Self::List => {
                let parked = session.parked().await?;
                let rows = parked.iter().map(|it| {
                    let at = it.parked_at.format("%F %T").to_string();
                    let (id, assessment) = (render::short(it.id), render::short(it.assessment_id));
                    [id, assessment, it.kind.clone(), at, it.error.clone()]
                });
                output.result(&parked, || match parked.is_empty() {
                    true => format!("No command of the tenant {} is parked.", session.tenant()),
                    false => render::table(["id", "assessment", "type", "parked", "error"], rows),
                })
            }
            Self::Retry { id } => super::send::report(context, session.retry_parked(&id).await?),
            Self::Discard { id } => {
                let parked = session.discard_parked(&id).await?;
                output.result(&parked, || format!("Discarded {} {}.", parked.kind, parked.id))
            }
        }
    }
}
