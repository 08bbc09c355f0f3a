use std::{path::PathBuf, time::Duration};

use anyhow::{Context as _, Result, bail};
use attesta_domain::{AssessmentId, CommandId, TraceId, wire::Verdict};
use attesta_engine::cluster::{Client, Reply, SignedMessage, key_pair};
use chrono::{DateTime, Utc};
use clap::Args;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use uuid::Uuid;

use crate::{context::Context, input::read_text};

#[derive(Args)]
#[command(after_help = r#"Examples:
  echo '{"type": "create_assessment", "organization": "Example Ltd"}' > create.json
  ATTESTA_SEED=SU... attesta send create.json
  attesta send approve.json --assessment UUID --key reviewer.seed"#)]
pub struct Send {
    /// The command as JSON. `id` and `issued_at` are filled in when missing
    #[arg(value_name = "COMMAND.json")]
    file: PathBuf,
    /// The assessment's whole id [default: the file's `assessment_id`, or a new one to create]
    #[arg(long, value_name = "UUID")]
    assessment: Option<AssessmentId>,
    /// A file with the principal's seed [default: the seed in ATTESTA_SEED]
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// How long to wait for the result
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    timeout: u64,
    /// The W3C trace that the command belongs to
    #[arg(long, env = "TRACEPARENT", hide_short_help = true)]
    traceparent: Option<String>,
}

impl Send {
    pub async fn run(self, context: &Context) -> Result<()> {
        let file = self.file.display();
        let mut command: Map<String, Value> = serde_json::from_str(&read_text(&self.file)?)
            .with_context(|| format!("{file} is not a JSON object"))?;
        let id = command.entry("id").or_insert_with(|| json!(Uuid::new_v4()));
        CommandId::deserialize(&*id).context("`id` is not a UUID; leave it out for a new one")?;
        let time = command.entry("issued_at").or_insert_with(|| json!(Utc::now()));
        DateTime::<Utc>::deserialize(&*time)
            .context("`issued_at` is not a time like 2026-06-30T14:05:00Z; leave it out for now")?;
        let assessment = self.assessment(&mut command)?;
        let seed = match &self.key {
            Some(path) => read_text(path)?,
            None => std::env::var("ATTESTA_SEED").ok().context(
                "there is no key to sign with; put a principal's seed in ATTESTA_SEED or name its \
                 file with --key",
            )?,
        };
        let body = serde_json::to_vec(&command)?;
        let message =
            SignedMessage::new(&key_pair(&seed)?, &context.options.tenant(), assessment, &body)?
                .traced(self.traceparent.as_deref().and_then(TraceId::from_traceparent));
        let (urls, access) = context.options.nats();
        let urls = urls.context("there is no NATS to send to; set ATTESTA_NATS_URL")?;
        let client = Client::connect(urls, access).await?;
        let mut reply = client.send(&message, Duration::from_secs(self.timeout)).await?;
        // The body was written anew on one line, so a place in it is no place in the file.
        if let Some(said) = &mut reply.message {
            said.truncate(said.rfind(" at line 1 column ").unwrap_or(said.len()));
        }
        report(context, reply)
    }

    /// Takes the assessment's id out of the command, since it travels in the subject.
    fn assessment(&self, command: &mut Map<String, Value>) -> Result<AssessmentId> {
        let mut named = Vec::from_iter(self.assessment);
        for member in ["assessment_id", "assessment"] {
            let id = command.remove(member).map(serde_json::from_value::<AssessmentId>);
            named
                .extend(id.transpose().with_context(|| format!("`{member}` is not a whole UUID"))?);
        }
        named.dedup();
        match named[..] {
            [id] => Ok(id),
            [one, other, ..] => {
                bail!("both {one} and {other} are named as the assessment; keep one")
            }
            // Derived from the command's id, so that sending it again creates no second one.
            [] if command.get("type") == Some(&json!("create_assessment")) => {
                let id = command["id"].to_string().to_lowercase();
                Ok(AssessmentId(Uuid::new_v5(&Uuid::NAMESPACE_OID, id.as_bytes())))
            }
            [] => bail!("name the assessment with --assessment, or `assessment_id` in the file"),
        }
    }
}

/// Prints the result, and fails if it is a refusal.
pub(super) fn report(context: &Context, reply: Reply) -> Result<()> {
    let (id, assessment) = (reply.id.unwrap_or_default(), reply.assessment_id.unwrap_or_default());
    context.output.result(&reply, || match reply.status {
        Verdict::Accepted => format!("Accepted command {id} for assessment {assessment}."),
        Verdict::Refused => format!("Refused with {}.", reply.code),
    })?;
    Ok(reply.accepted()?)
}
