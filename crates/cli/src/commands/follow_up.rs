//! What an engagement needs after the first pass: differences, last year's decisions, and the plan.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use attesta_domain::{
    artifact::{ArtifactKind, Draft, ItemStatus, Severity},
    revision::{Edit, Edits},
    scope::parse_day,
    wire::{self, Revise},
    words::one_line,
};
use chrono::NaiveDate;
use clap::{Args, Subcommand};

use crate::{context::Context, input::one_of, render};

#[derive(Subcommand)]
pub enum Command {
    /// Show what changed in an artifact since its last approved version, or else the one before
    Changes {
        id: String,
        #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
        artifact: ArtifactKind,
        /// The version to hold it against
        #[arg(long, value_name = "N")]
        since: Option<u32>,
    },
    /// Make stale decisions, or the earlier assessment's, count again
    Confirm {
        id: String,
        #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
        artifact: ArtifactKind,
        /// [default: in bulk, each of the earlier assessment's decisions whose basis is unchanged]
        rows: Vec<String>,
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: String,
    },
    /// Take back a row's decision, or one of its notes or quotes
    Withdraw(Withdrawal),
    /// Work on an item of the POA&M, also after the assessment has closed
    Item(Box<Item>),
}

#[derive(Args)]
#[command(after_help = "Example:
  attesta withdraw 3f2a gaps IAC-06 --quote \"shared accounts\" --reason \"It is about printers\"")]
pub struct Withdrawal {
    id: String,
    #[arg(value_parser = one_of::<ArtifactKind>(), ignore_case = true)]
    artifact: ArtifactKind,
    row: String,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    /// Only this note, by the number that `show` gives it
    #[arg(long, value_name = "N")]
    note: Vec<u32>,
    /// Only the quote that has these words
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    quote: Vec<String>,
}

#[derive(Args)]
#[command(after_help = "Example:
  attesta item 3f2a FIX-IAC-06 --status closed --reason \"MFA is enforced\" \\
      --evidence \"Settings export of 3 March\" --attach mfa.pdf")]
pub struct Item {
    id: String,
    /// Its id, or `new` to add one, with a title, an action, an owner and a due date
    item: String,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    #[arg(long, value_parser = one_of::<ItemStatus>(), ignore_case = true)]
    status: Option<ItemStatus>,
    #[arg(long, value_parser = one_of::<Severity>(), ignore_case = true)]
    severity: Option<Severity>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    action: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    weakness: Option<String>,
    /// Such as "2026-06-30 Hold the first review". Together they replace the item's milestones
    #[arg(long, value_name = "DAY AND TEXT")]
    milestone: Vec<String>,
    /// The item that takes over its findings
    #[arg(long, value_name = "ITEM")]
    merge_into: Option<String>,
    #[arg(long, value_name = "ROLE")]
    owner: Option<String>,
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    due: Option<NaiveDate>,
    /// When an accepted risk is open again
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day)]
    expires: Option<NaiveDate>,
    /// What shows that a closed item was done
    #[arg(long, value_name = "TEXT")]
    evidence: Option<String>,
    /// A file to keep with a closed item
    #[arg(long, value_name = "FILE")]
    attach: Vec<PathBuf>,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Changes { id, artifact, since } => {
                let changes = context.open(&id).await?.1.changes(artifact, since).await?;
                context.output.result(&changes, || render::changes(&changes))
            }
            Self::Confirm { id, artifact, rows, reason } => {
                let (session, view) = context.open(&id).await?;
                let draft = view.require_draft(artifact, None).await?;
                let confirm =
                    |row: &String| Edit { confirm: true, ..edit_of(&draft, row, &reason) };
                let revise = match &rows[..] {
                    [] => draft.confirmation(&reason).context(
                        "no unchanged earlier decision waits there; name each stale row that you \
                         have looked at, or start with `attesta assess --previous ID`",
                    )?,
                    rows => {
                        Revise::new(Edits { artifact, rows: rows.iter().map(confirm).collect() })
                    }
                };
                let rows = render::count(revise.edits.rows.len(), "row");
                context.output.note(&format!("Confirming {rows}."));
                super::send(context, &session, view.id, wire::Command::Revise(revise)).await
            }
            Self::Withdraw(withdrawal) => withdrawal.run(context).await,
            Self::Item(item) => item.run(context).await,
        }
    }
}

/// A requirement may be written as `show` does, after its framework and a space, or a colon.
pub(super) fn edit_of(draft: &Draft, row: &str, reason: &str) -> Edit {
    let mut keys = draft.body.rows().into_iter().map(|it| it.key());
    let key =
        keys.find(|key| key.to_string().eq_ignore_ascii_case(&row.trim().replacen(':', " ", 1)));
    let edit = key.map_or(Edit { id: row.into(), ..Edit::default() }, Edit::of);
    Edit { reason: reason.into(), ..edit }
}

impl Withdrawal {
    async fn run(self, context: &Context) -> Result<()> {
        let Self { id, artifact, row, reason, note, quote } = self;
        let (session, view) = context.open(&id).await?;
        let draft = view.require_draft(artifact, None).await?;
        let withdraw = note.is_empty() && quote.is_empty();
        let mut edit = Edit { withdraw, drop_notes: note, ..edit_of(&draft, &row, &reason) };
        let rows = draft.body.rows();
        // As everywhere, a requirement goes by its bare id unless a control has that too.
        let found = (rows.iter().find(|it| it.key() == edit.key()))
            .or_else(|| rows.iter().find(|it| it.key().id.eq_ignore_ascii_case(edit.id.trim())));
        ensure!(found.is_some() || quote.is_empty(), "the draft has no row {row}");
        for words in quote.iter().map(|words| one_line(words).to_lowercase()) {
            let quotes = found.and_then(|it| it.citations()).into_iter().flatten();
            let has_them = quotes.filter(|it| one_line(&it.quote).to_lowercase().contains(&words));
            let fitting: Vec<_> = has_them.cloned().collect();
            let (number, way_on) = (fitting.len(), "give words that just one has");
            ensure!(number == 1, "{number} of the quotes of {row} have “{words}”; {way_on}");
            edit.drop_citations.extend(fitting);
        }
        let revise = Revise::new(Edits { artifact, rows: vec![edit] });
        super::send(context, &session, view.id, wire::Command::Revise(revise)).await
    }
}

impl Item {
    async fn run(self, context: &Context) -> Result<()> {
        let (session, view) = context.open(&self.id).await?;
        let attachments = match &self.attach[..] {
            [] => Vec::new(),
            paths => {
                session.upload_documents(view.id, attesta_reading::gather(paths)?, None).await?
            }
        };
        let add = self.item.eq_ignore_ascii_case("new");
        let edit = Edit { id: self.item, add, reason: self.reason, ..Edit::default() }
            .with("title", self.title)
            .with("weakness", self.weakness)
            .with("milestones", Some(self.milestone.join("\n")).filter(|it| !it.is_empty()))
            .with("merged_into", self.merge_into)
            .with("status", self.status)
            .with("severity", self.severity)
            .with("action", self.action)
            .with("owner", self.owner)
            .with("due", self.due)
            .with("expires", self.expires)
            .with("evidence", self.evidence);
        let edits = Edits { artifact: ArtifactKind::Poam, rows: vec![edit] };
        let revise = Revise { attachments, ..Revise::new(edits) };
        super::send(context, &session, view.id, wire::Command::Revise(revise)).await
    }
}
