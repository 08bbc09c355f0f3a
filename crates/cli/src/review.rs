//! At a gate, on a terminal: what is being approved, and the choice to look, approve or reject.

use std::{
    io::Write,
    process::{Command as Process, Stdio},
};

use anyhow::Result;
use attesta_domain::{
    assessment::Phase,
    seal::Seal,
    views::Head,
    wire::{Command, Verdict},
};
use attesta_engine::{Error, Session, Submission, View};

use crate::{context::Context, render};

/// Asks at each gate in turn, until the person leaves or nobody is needed.
pub async fn at_gates(context: &Context, session: &Session, mut view: View) -> Result<View> {
    let output = &context.output;
    while let Some(gate) = view.open_gate().filter(|_| view.phase().0 == Phase::AwaitingApproval) {
        if gate.stage.standing_approvals().iter().any(|given| given.by.name == session.actor().name)
        {
            break;
        }
        let draft = view.require_draft(gate.draft.artifact, None).await?;
        output.print(&format!("\n{}", render::gate(&draft)))?;
        let changes = view.changes(gate.draft.artifact, None).await?;
        if let Some(since) = changes.since {
            let rows = render::count(changes.rows.len(), "row");
            output.print(&format!("{rows} changed since v{since}: answer c to see only those."))?;
        }
        let hash = draft.draft.to_string();
        let command = loop {
            match ask("[l]ook at the rows, [a]pprove, [r]eject, or [q]uit for now? ")?
                .map(|it| it.to_lowercase())
                .as_deref()
            {
                Some("l" | "look") => page(context, &render::artifact(&draft))?,
                Some("c" | "changes") => page(context, &render::changes(&changes))?,
                Some("a" | "approve") => {
                    if let Some(reason) = ask_reason("Why do you approve it? ")? {
                        break Command::Approve { draft: hash, reason };
                    }
                }
                Some("r" | "reject") => {
                    if let Some(reason) = ask_reason("What should the agent do differently? ")? {
                        break Command::Reject { draft: hash, reason, voids: None };
                    }
                }
                Some("q" | "quit") | None => return Ok(view),
                Some(_) => {}
            }
        };
        let outcome = session.submit(Submission::new(view.id, command)).await?;
        if outcome.status == Verdict::Refused {
            output.note(&format!("Refused: {}", Error::from(outcome)));
            view = session.carry_on(view.id, context.patience()).await?;
            continue;
        }
        crate::commands::sending::tell(context, &outcome.effect, false);
        if let Some(receipt) = outcome.receipt {
            let (said, json) = (approved(&receipt), serde_json::to_string(&receipt)?);
            output
                .print(&format!("{said}\nKeep this receipt in a file, for the auditor:\n{json}"))?;
        }
        view = context.carry_on(session, view.id).await?;
    }
    Ok(view)
}

pub fn approved(receipt: &Seal) -> String {
    let Head { sequence, hash } = receipt.head;
    format!("Approved, and sealed at event {sequence}: {hash}")
}

/// Nothing, once the input has ended.
pub fn ask(question: &str) -> Result<Option<String>> {
    write!(std::io::stdout(), "{question}")?;
    std::io::stdout().flush()?;
    let mut answer = String::new();
    let read = tokio::task::block_in_place(|| std::io::stdin().read_line(&mut answer))?;
    Ok((read > 0).then(|| answer.trim().to_owned()))
}

/// An empty answer goes back to the choice.
fn ask_reason(question: &str) -> Result<Option<String>> {
    Ok(ask(question)?.filter(|reason| !reason.is_empty()))
}

fn page(context: &Context, text: &str) -> Result<()> {
    let pager = std::env::var("PAGER").unwrap_or_else(|_| "less -FRX".into());
    let mut words = pager.split_whitespace();
    let started =
        words.next().map(|program| Process::new(program).args(words).stdin(Stdio::piped()).spawn());
    let Some(Ok(mut pager)) = started else { return context.output.print(text) };
    // The person may quit the pager before it has read everything.
    let _ = pager.stdin.take().map(|mut input| input.write_all(text.as_bytes()));
    pager.wait()?;
    Ok(())
}
