//! `verify`, `bundle` and receipts.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use attesta_audit::{CheckedApproval, Trust, Verification};
use attesta_domain::seal::Seal;
use clap::Args;
use serde_json::json;
use tempfile::NamedTempFile;

use super::Subject;
use crate::{
    context::Context,
    input::read_text,
    render::{count, line},
    saving::{beside, keep, unwritable},
};

#[derive(Args)]
#[command(after_help = "Example:
  attesta verify audit.zip --key operator.pub --receipt report-approval.json")]
pub struct Verify {
    #[arg(value_name = "ID|BUNDLE")]
    subject: String,
    /// The public sealing key that you trust, or a file with it. Repeat it for each key that was used
    #[arg(long = "key", value_name = "KEY")]
    keys: Vec<String>,
    /// The latest receipt that an approver kept
    #[arg(long, value_name = "FILE")]
    receipt: Option<PathBuf>,
}

impl Verify {
    pub async fn run(self, context: &Context) -> Result<()> {
        let mut trust = Trust::default();
        for key in &self.keys {
            let text = if Path::new(key).exists() { read_text(key.as_ref())? } else { key.clone() };
            trust.add_keys(&text).context("--key is no key, and no file with one")?;
        }
        if let Some(path) = &self.receipt {
            let read = trust.set_receipt(&read_text(path)?);
            read.with_context(|| format!("cannot use {}", path.display()))?;
        }
        let found = Subject::open(context, &self.subject).await?.verify(&trust).await?;
        context.output.result(&found, || verified(&found))?;
        match found.fault {
            Some(fault) => bail!("the history is not intact: {fault}"),
            None => Ok(()),
        }
    }
}

fn verified(found: &Verification) -> String {
    let id = found.assessment_id;
    if let Some(fault) = &found.fault {
        return format!(
            "Assessment {id} is NOT INTACT.\nFirst fault: {}",
            line(&fault.to_string())
        );
    }
    let mut text = format!(
        "Assessment {id} is intact.\nHead: event {}, {}\nChecked: {} with {}, {}, {}, {} and {}\n",
        found.head.sequence,
        found.head.hash,
        count(found.events, "event"),
        count(found.runs, "run"),
        count(found.seals, "seal"),
        count(found.contents, "content item"),
        count(found.payloads, "tool payload"),
        count(found.quotes, "quote"),
    );
    text.extend(found.keys.iter().map(|key| format!("Sealed with: {key}\n")));
    text.extend(found.erased.iter().map(|document| format!("Erased on the record: {document}\n")));
    let mut list = |title: &str, lines: Vec<String>| {
        text.extend((!lines.is_empty()).then(|| format!("\n{title}\n  {}\n", lines.join("\n  "))));
    };
    list("Approvals:", found.approvals.iter().map(approval).collect());
    list("Not proved:", found.not_proved.iter().map(|it| line(it)).collect());
    text
}

fn approval(it: &CheckedApproval) -> String {
    let CheckedApproval { sequence, gate, version, by, method, .. } = it;
    let (by, how, since) =
        (line(by), method.describe(), if it.stands { "" } else { "; superseded" });
    format!("event {sequence}: {gate} v{version} by {by}, {how}{since}")
}

#[derive(Args)]
pub struct Pack {
    id: String,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Pack {
    pub async fn run(self, context: &Context) -> Result<()> {
        let session = context.session().await?;
        let id = session.assessment_id(&self.id).await?;
        let (file, found) = session.bundle(id, beside(&self.out)?).await?;
        keep(file, &self.out)?;
        let (key, path) = (session.engine().sealing_key().await?.public(), self.out.display());
        let (head, events) = (found.head, found.events);
        let result =
            json!({ "id": id, "file": self.out, "head": head, "events": events, "key": key });
        context.output.result(&result, || {
            let events = count(events, "event");
            format!("Wrote {path}, with {events}.\n  attesta verify {path} --key {key}")
        })
    }
}

pub fn write_receipt(file: NamedTempFile, path: &Path, receipt: &Seal) -> Result<()> {
    serde_json::to_writer_pretty(&file, receipt).with_context(|| unwritable(path))?;
    keep(file, path)
}
