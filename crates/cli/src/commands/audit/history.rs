//! `history` and `replay`.

use anyhow::{Context as _, Result};
use attesta_audit::{Comparison, Moment, Point, Replay, time_span};
use attesta_domain::{artifact::ArtifactKind, changes::Changes, views::ApprovalView};
use attesta_engine::{
    Paging,
    audit::{HistoryEntry, HistoryFilter},
};
use chrono::{DateTime, Utc};
use clap::Args;

use super::Subject;
use crate::{
    context::Context,
    input::one_of,
    render::{self, count, line, or_dash, table},
};

#[derive(Args)]
pub struct History {
    id: String,
    /// Only events of this type, or with this in their type, such as `approval`
    #[arg(long = "type", value_name = "TYPE")]
    types: Vec<String>,
    /// Only what this person, service or agent did
    #[arg(long, value_name = "NAME")]
    actor: Option<String>,
    #[arg(long, value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
    artifact: Option<ArtifactKind>,
    /// From this day or time on, in UTC unless it has an offset
    #[arg(long, value_name = "TIME", value_parser = span)]
    since: Option<Span>,
    /// Up to the end of this day or time
    #[arg(long, value_name = "TIME", value_parser = span)]
    until: Option<Span>,
    /// One run's own events, with its tool calls
    #[arg(long, value_name = "RUN")]
    run: Option<String>,
    /// Print JSON Lines: one event on each
    #[arg(long)]
    jsonl: bool,
}

type Span = (DateTime<Utc>, DateTime<Utc>);

fn span(text: &str) -> Result<Span, &'static str> {
    time_span(text).ok_or("give a day such as 2026-06-30, or a time such as 2026-06-30T14:05:00Z")
}

impl History {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (session, output) = (context.session().await?, &context.output);
        let id = session.assessment_id(&self.id).await?;
        let Self { types, actor, artifact, since, until, .. } = self;
        let (since, until) = (since.map(|(start, _)| start), until.map(|(_, end)| end));
        let run = match &self.run {
            Some(run) => Some(session.run_id(run).await?),
            None => None,
        };
        let filter = HistoryFilter { types, actor, artifact, since, until, run };
        if context.options.json && !self.jsonl {
            return output
                .result(&session.history(id, &filter, Paging::ALL).await?.items, String::new);
        }
        let mut paging = Paging { after: None, limit: 1000 };
        loop {
            let page = session.history(id, &filter, paging).await?;
            let lines = page.items.iter().map(|entry| match self.jsonl {
                true => serde_json::to_string(entry),
                false => Ok(told(entry)),
            });
            match &lines.collect::<Result<Vec<_>, _>>()?[..] {
                [] => output.note("No event matches."),
                lines => output.print(&lines.join("\n"))?,
            }
            paging.after = page.next;
            if page.next.is_none() {
                return Ok(());
            }
        }
    }
}

fn told(HistoryEntry { sequence, at, actor, text, .. }: &HistoryEntry) -> String {
    format!("{sequence:>4}  {}  {:<16} {}", at.format("%FT%TZ"), line(actor), line(text))
}

#[derive(Args)]
#[command(after_help = "Examples:
  attesta replay 3f2a --at 2026-06-30 --artifact gaps
  attesta replay audit.zip --from 41 --at 58")]
pub struct Rewind {
    #[arg(value_name = "ID|BUNDLE")]
    subject: String,
    /// An event's number, or a day or time in UTC [default: the latest]
    #[arg(long, value_name = "SEQUENCE|TIME", visible_alias = "to")]
    at: Option<Point>,
    /// Show what changed since this point
    #[arg(long, value_name = "SEQUENCE|TIME")]
    from: Option<Point>,
    /// Show this artifact's rows
    #[arg(long, value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
    artifact: Option<ArtifactKind>,
}

impl Rewind {
    pub async fn run(self, context: &Context) -> Result<()> {
        let mut subject = Subject::open(context, &self.subject).await?;
        let (then, output) =
            (subject.verified_replay(self.at.unwrap_or_default()).await?, &context.output);
        if let Some(from) = self.from {
            let mut comparison = subject.replay(from).await?.compare(&then);
            comparison.artifacts.retain(|it| self.artifact.is_none_or(|kind| kind == it.artifact));
            return output.result(&comparison, || compared(&comparison));
        }
        let Some(kind) = self.artifact else { return output.result(&then, || replayed(&then)) };
        let sequence = then.status.head.sequence;
        let draft = then.artifacts.get(&kind).with_context(|| {
            format!("{kind} had no draft at event {sequence}; `attesta history` shows when it had")
        })?;
        output.result(draft, || render::artifact(draft))
    }
}

fn replayed(Replay { status, at, artifacts, approvals }: &Replay) -> String {
    let stages = status.stages.iter().map(|stage| {
        let draft = artifacts.get(&stage.name);
        [
            stage.name.to_string(),
            stage.state.to_string().replace('_', " "),
            or_dash(draft.map(|it| format!("v{} {}", it.version, it.draft.short()))),
            or_dash(draft.map(|it| it.body.tally().rows)),
            or_dash(draft.map(|it| it.body.tally().unjudged)),
        ]
    });
    format!(
        "{}\nAssessment {}\nAfter event {} ({}), at {}: {}, with {}\n\n{}\n{}",
        line(&status.organization),
        status.id,
        status.head.sequence,
        status.head.hash.short(),
        at.format("%FT%TZ"),
        status.state.to_string().replace('_', " "),
        count(status.documents, "document"),
        table(["stage", "state", "draft", "rows", "unjudged"], stages),
        approvals.iter().map(approval).collect::<String>(),
    )
}

pub fn approval(it: &ApprovalView) -> String {
    let ApprovalView { gate, version, draft, by, at, method, reason, .. } = it;
    let (draft, by, at, how) = (draft.short(), line(by), at.format("%FT%TZ"), method.describe());
    format!("{gate} v{version} ({draft}) approved by {by} at {at}, {how}: {}\n", line(reason))
}

fn compared(comparison: &Comparison) -> String {
    let moment = |Moment { head, at, state, documents, .. }: &Moment| {
        let (at, state) = (at.format("%FT%TZ"), state.to_string().replace('_', " "));
        format!("event {} at {at}: {state}, with {}", head.sequence, count(*documents, "document"))
    };
    let mut text =
        format!("From {}\nTo   {}\n\n", moment(&comparison.from), moment(&comparison.to));
    for changed in &comparison.artifacts {
        let change = match (changed.from_version, changed.to_version) {
            (since @ Some(_), Some(version)) => {
                let rows = changed.rows.clone();
                render::changes(&Changes { since, version, rows, since_approved: false })
            }
            (None, version) => format!("v{} was drafted.", or_dash(version)),
            (version, None) => format!("v{} is no longer current.", or_dash(version)),
        };
        text += &format!("{}: {}\n", changed.artifact, change.trim_end());
    }
    text.extend(comparison.approvals_given.iter().map(|it| format!("+ {}", approval(it))));
    text.extend(comparison.approvals_superseded.iter().map(|it| format!("- {}", approval(it))));
    text
}
