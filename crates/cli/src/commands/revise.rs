//! Bringing edited rows back from a file.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use attesta_domain::{
    artifact::{ArtifactKind, Draft},
    effect::Voided,
    wire::{ApprovalIds, Command, Outcome, Revise, Verdict},
};
use attesta_engine::{Error, Session, Submission, View, audit::Point};
use attesta_reports::{Brought, MAX_EDITS_BYTES, read_edits};
use clap::Args;
use serde_json::json;

use super::sending;
use crate::{
    context::Context,
    input::{one_of, read_file},
    render,
};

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
    /// Replace what was decided on this row since the file was made, as the refusal names it
    #[arg(long, value_name = "ROW@MARK", value_parser = replacement)]
    replace: Vec<(String, String)>,
    /// Agree to void this approval, as the refusal names it
    #[arg(long, value_name = "APPROVAL")]
    void: Vec<String>,
}

fn replacement(text: &str) -> Result<(String, String), &'static str> {
    let (row, mark) =
        text.rsplit_once('@').ok_or("copy it from the refusal, as in IAC-01@b0r12")?;
    Ok((row.into(), mark.into()))
}

impl Revision {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (output, bytes) = (&context.output, read_file(&self.file, MAX_EDITS_BYTES as u64)?);
        let (session, view) = context.open(&self.id).await?;
        let current = view.shown(self.artifact, None).await?;
        let brought = read_edits(view.id, &current, &self.file.to_string_lossy(), &bytes)?;
        brought.left_out.iter().for_each(|part| output.note(&render::line(part)));
        let mut command = Command::Revise(self.command(&session, &view, &brought).await?);

        let preview = session.preview(view.id, command.clone()).await?;
        // On a terminal, voiding is asked about below.
        let is_asked = output.may_ask() && preview.outcome.code == "APPROVALS_AT_STAKE";
        if preview.outcome.status == Verdict::Refused && !is_asked {
            return Err(refusal(&brought, &preview.outcome, &current));
        }
        let preview = match is_asked {
            true => {
                command.voids_mut().into_iter().for_each(|voids| *voids = None);
                session.preview(view.id, command.clone()).await?
            }
            false => preview,
        };
        let changes = preview.rows.iter().flat_map(|row| row.fields.iter().map(|it| (&row.id, it)));
        let cells =
            changes.clone().map(|(id, it)| [id, it.field, &it.from, &it.to].map(String::from));
        let table = render::table(["row", "field", "from", "to"], cells);
        if self.dry_run {
            sending::tell(context, &preview.outcome.effect, true);
            let changes = changes.map(
                |(id, it)| json!({ "id": id, "field": it.field, "from": it.from, "to": it.to }),
            );
            return output.result(&changes.collect::<Vec<_>>(), || table);
        }
        if !preview.rows.is_empty() {
            output.note(&table);
            if output.may_ask() {
                sending::agreed("Apply these changes? [y/N] ", "changed")?;
            }
        }
        sending::ask_before_voiding(context, &session, view.id, &mut command).await?;
        let outcome = session.submit(Submission::new(view.id, command)).await?;
        if outcome.status == Verdict::Refused {
            let current =
                session.view(view.id).await?.draft(self.artifact, None).await?.unwrap_or(current);
            return Err(refusal(&brought, &outcome, &current));
        }
        sending::report(context, &session, outcome, &brought.left_out).await
    }

    async fn command(&self, session: &Session, view: &View, brought: &Brought) -> Result<Revise> {
        let mut revise = Revise { bulk: self.bulk, ..Revise::new(brought.edits.clone()) };
        for (row, mark) in &self.replace {
            let edit = revise.edits.rows.iter_mut().find(|it| it.key().to_string() == *row);
            edit.ok_or(anyhow!("--replace names {row}, which the file does not change"))?.seen =
                Some(mark.clone());
        }
        // Whoever exported a workbook saw the approvals that stood then, and no later one.
        let mut agreed = self.void.clone();
        if let Some(event) = brought.exported_at {
            let then = session.view_at(view.id, Point::Sequence(event.min(view.head().sequence)));
            agreed.extend(then.await?.standing_approvals().map(|it| Voided::from(it).id));
        }
        let names_any = brought.exported_at.is_some() || !self.void.is_empty();
        revise.voids = names_any.then_some(ApprovalIds(agreed));
        Ok(revise)
    }
}

/// With the options that would overrule it.
fn refusal(brought: &Brought, outcome: &Outcome, current: &Draft) -> anyhow::Error {
    let (mut message, effect) = (brought.refusal(outcome, current), &outcome.effect);
    if effect.faults.is_empty() && !effect.clashes.is_empty() {
        message += "\nDelete those rows from the file, or replace what is there now with";
        message
            .extend(effect.clashes.iter().map(|it| format!(" --replace '{}@{}'", it.row, it.seen)));
    } else if !effect.voided.is_empty() {
        message += "\nTo agree, add";
        message.extend(effect.voided.iter().map(|it| format!(" --void '{}'", it.id)));
    }
    Error::refused(&outcome.code, message).into()
}
