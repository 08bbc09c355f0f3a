use std::path::PathBuf;

use anyhow::Result;
use attesta_domain::{
    AssessmentId,
    actor::Actor,
    artifact::{Body, Gaps},
    views::Method,
    wire::{Command, Revise},
};
use attesta_engine::{Patience, Search};
use clap::Args;

use super::export;
use crate::{context::Context, render, sample};

#[derive(Args)]
pub struct Demo {
    /// Where the report goes
    #[arg(long, value_name = "DIR", default_value = "attesta-demo")]
    out: PathBuf,
}

impl Demo {
    /// The script decides only on the assessment that it creates here, which is marked as a sample.
    pub async fn run(self, context: &Context) -> Result<()> {
        // It needs no network, and spends nobody's tokens.
        let engine =
            context.engine_with(|it| (it.search, it.model) = (Search::Keywords, None)).await?;
        context.require_operator().await?;
        let reviewer = Actor::operator("sample-reviewer", Method::Script);
        let session = engine.session(context.options.tenant(), reviewer);
        let patience = if context.options.no_work { Patience::Wait } else { Patience::Work };
        let id = AssessmentId(uuid::Uuid::new_v4());
        session
            .send(id, Command::CreateAssessment(Box::new(sample::creation(&session, id).await?)))
            .await?;

        let mut view = session.carry_on(id, patience).await?;
        while let Some(artifact) = view.open_gate().map(|gate| gate.draft.artifact) {
            if let Some(edits) = sample::review(artifact)? {
                let rows = render::count(edits.rows.len(), "row");
                session.send(id, Command::Revise(Revise::new(edits))).await?;
                context.output.note(&format!("The sample reviewer decides {rows} of {artifact}."));
            }
            let draft = session.view(id).await?.require_draft(artifact, None).await?;
            if let Some(gaps) = Gaps::of(&draft.body) {
                let adoption = gaps.adoption("Its mapped controls cover it, and all are judged.");
                session.send(id, Command::Revise(adoption)).await?;
            }
            let draft = session.view(id).await?.require_draft(artifact, None).await?;
            let reason = "Approved by the demo's script, for a fictional company.".into();
            session.send(id, Command::Approve { draft: draft.draft.to_string(), reason }).await?;
            context
                .output
                .note(&format!("The sample reviewer approves {artifact} v{}.", draft.version));
            view = session.carry_on(id, patience).await?;
        }
        export::write(&session, &view, &self.out, false).await?;
        super::conclude(context, &view).await?;
        context.output.note(&format!(
            "\nOpen {} to read the report.",
            self.out.join("report.html").display()
        ));
        Ok(())
    }
}
