//! Sending a command for a person, and telling them what it did to other people's work.

use anyhow::{Result, ensure};
use attesta_domain::{
    AssessmentId,
    effect::{Effect, Voided},
    wire::{ApprovalIds, Command, Outcome, Verdict},
    words::moment,
};
use attesta_engine::{Error, Session, Submission};
use attesta_governance::MASK;
use serde_json::json;

use crate::{context::Context, render, review};

const REPLACED_SHOWN: usize = 10;

/// Sends the command, runs to where a person is next needed, and prints the status.
pub async fn send(
    context: &Context,
    session: &Session,
    id: AssessmentId,
    mut command: Command,
) -> Result<()> {
    ask_before_voiding(context, session, id, &mut command).await?;
    let outcome = session.submit(Submission::new(id, command)).await?;
    report(context, session, outcome, &[]).await
}

/// On a terminal it is a question of its own, and the answer covers just the approvals it names.
pub async fn ask_before_voiding(
    context: &Context,
    session: &Session,
    id: AssessmentId,
    command: &mut Command,
) -> Result<()> {
    if !context.output.may_ask() || command.voids_mut().is_none() {
        return Ok(());
    }
    let mut trial = command.clone();
    if let Command::Revise(revise) = &mut trial {
        revise.attachments.clear();
    }
    let voided = session.preview(id, trial).await?.outcome.effect.voided;
    if !voided.is_empty() {
        context.output.note(&listed("This would void these approvals:", &voided));
        agreed("Void them? [y/N] ", "changed")?;
    }
    let ids = ApprovalIds(voided.into_iter().map(|it| it.id).collect());
    command.voids_mut().into_iter().for_each(|voids| *voids = Some(ids.clone()));
    Ok(())
}

pub fn agreed(question: &str, done: &str) -> Result<()> {
    let answer = review::ask(question)?.unwrap_or_default();
    ensure!(answer.to_lowercase().starts_with('y'), "nothing was {done}");
    Ok(())
}

pub async fn report(
    context: &Context,
    session: &Session,
    outcome: Outcome,
    left_out: &[String],
) -> Result<()> {
    if outcome.status == Verdict::Refused {
        return Err(Error::from(outcome).into());
    }
    tell(context, &outcome.effect, false);
    let mut more = json!(outcome.effect);
    if !left_out.is_empty() {
        more["left_out"] = json!(left_out);
    }
    super::conclude_with(context, &context.carry_on(session, outcome.assessment_id).await?, more)
        .await
}

pub fn tell(context: &Context, effect: &Effect, is_preview: bool) {
    let [replaced, voided] = match is_preview {
        true => ["This would replace", "This would void these approvals:"],
        false => ["Replaced", "These approvals are now void:"],
    };
    let mut lines = Vec::new();
    if effect.changed == Some(0) {
        lines.push("Nothing differs from the current draft, so nothing is recorded.".into());
    }
    if effect.masked {
        lines.push(format!("Something that you wrote looks like a secret, and is kept as {MASK}."));
    }
    if !effect.replaced.is_empty() {
        lines.push(format!("{replaced} {}:", render::count(effect.replaced.len(), "decision")));
        let shown = effect.replaced.iter().take(REPLACED_SHOWN);
        lines.extend(shown.map(|it| format!("  {}, by {} on {}", it.row, it.by, moment(it.at))));
        let more = effect.replaced.len().saturating_sub(REPLACED_SHOWN);
        lines.extend((more > 0).then(|| format!("  and {more} more")));
    }
    lines.extend(effect.voided.first().map(|_| listed(voided, &effect.voided)));
    lines.iter().for_each(|line| context.output.note(&render::block(line)));
}

fn listed(heading: &str, voided: &[Voided]) -> String {
    let lines = voided.iter().map(|it| format!("\n  {}", render::line(&it.describe())));
    [heading.into()].into_iter().chain(lines).collect()
}
