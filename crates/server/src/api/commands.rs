//! Changing an assessment: commands, and the uploads that they add.

use attesta_domain::{
    AssessmentId, CommandId, Hash,
    assessment::Status,
    wire::{Command, Creation, Outcome, Verdict},
};
use attesta_engine::{Preview, Result, Submission};
use axum::{body::Body, http::request::Parts};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;
use uuid::Uuid;

use super::{
    input::{Input, Json, MAX_UPLOAD_BYTES, Unparsed, Upload, misfit},
    openapi::Operation,
    output::Created,
    route::Call,
};

const IDEMPOTENCY_KEY: &str = "Idempotency-Key";
const MAX_KEY_BYTES: usize = 255;
const MAX_COMMAND_MIB: usize = 16;
const MAX_NAME_CHARS: usize = 4096;

/// A body with the key, if any, under which it is safe to send it again.
pub struct Keyed<T> {
    key: Option<Vec<u8>>,
    body: Unparsed<T, MAX_COMMAND_MIB>,
}

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Input for Keyed<T> {
    async fn take(head: &Parts, body: Body) -> Result<Self> {
        let key = head.headers.get(IDEMPOTENCY_KEY).map(|key| key.as_bytes().to_vec());
        if key.as_ref().is_some_and(|key| !(1..=MAX_KEY_BYTES).contains(&key.len())) {
            return Err(misfit(format!("an {IDEMPOTENCY_KEY} has 1 to {MAX_KEY_BYTES} bytes")));
        }
        Ok(Self { key, body: Unparsed::take(head, body).await? })
    }

    fn describe(operation: &mut Operation) {
        let key = json!({ "type": "string", "minLength": 1, "maxLength": MAX_KEY_BYTES });
        operation.header(IDEMPOTENCY_KEY, key);
        Json::<T, MAX_COMMAND_MIB>::describe(operation);
    }
}

impl<T: DeserializeOwned + Send + 'static> Keyed<T> {
    async fn parse(self, call: &Call) -> Result<(CommandId, T)> {
        self.body.0.require_author(call.caller.actor())?;
        Ok((self.command_id(call), self.body.parse().await?))
    }

    /// A UUID is the command's id, as it is over NATS. Any other key is its sender's own.
    fn command_id(&self, call: &Call) -> CommandId {
        let Some(key) = &self.key else { return CommandId(Uuid::new_v4()) };
        let sender = format!("{}/{}/", call.caller.tenant(), call.caller.actor().name);
        let derived = |_| Uuid::new_v5(&Uuid::NAMESPACE_OID, &[sender.as_bytes(), key].concat());
        CommandId(Uuid::try_parse_ascii(key).unwrap_or_else(derived))
    }
}

pub async fn create(call: Call, creation: Keyed<Creation>) -> Result<Created<Status>> {
    let (id, creation) = creation.parse(&call).await?;
    let assessment = AssessmentId(Uuid::new_v5(&id.0, b"assessment"));
    submit(&call, id, assessment, Command::CreateAssessment(Box::new(creation))).await?;
    Ok(Created(call.caller.view(assessment).await?.status().await?))
}

pub async fn send(call: Call, command: Keyed<Command>) -> Result<Json<Outcome>> {
    let (id, command) = command.parse(&call).await?;
    submit(&call, id, call.param("assessment")?, command).await.map(Json)
}

/// A refusal is an answer here, with `status` and `code` saying so.
pub async fn preview(call: Call, command: Json<Command, MAX_COMMAND_MIB>) -> Result<Json<Preview>> {
    call.caller.preview(call.view().await?.id, command.0).await.map(Json)
}

async fn submit(call: &Call, id: CommandId, to: AssessmentId, command: Command) -> Result<Outcome> {
    let submission = Submission { id, trace_id: call.trace_id, ..Submission::new(to, command) };
    let outcome = call.caller.submit(submission).await?;
    if outcome.status == Verdict::Accepted { Ok(outcome) } else { Err(outcome.into()) }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AboutFile {
    /// The path within the client's folder.
    #[schemars(length(min = 1, max = MAX_NAME_CHARS))]
    name: String,
    /// A person's account of an image or a scan, which then stands for its text.
    description: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Uploaded {
    /// Give it to `add_document` within a day.
    upload: Hash,
    name: String,
    size: u64,
}

pub async fn upload(call: Call, file: Upload<AboutFile>) -> Result<Created<Vec<Uploaded>>> {
    let Upload(AboutFile { name, description }, body) = file;
    let (id, name) = (call.view().await?.id, name.trim().replace('\\', "/"));
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Err(misfit(format!(
            "`name` is the file's path, of 1 to {MAX_NAME_CHARS} characters"
        )));
    }
    let name = attesta_governance::redact(&name).into_owned();
    let contents = call.transfer().receive(body, MAX_UPLOAD_BYTES).await?;
    let files = call.transfer().unpack(name, Ok(contents)).await?;
    let stored = call.caller.upload(id, files, description.as_deref()).await?.into_iter();
    Ok(Created(
        stored.map(|(it, name)| Uploaded { upload: it.label, name, size: it.size }).collect(),
    ))
}
