//! The two providers' requests and answers.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{ModelError, ModelSettings, Provider, Unanswered, dialect::Dialect};

pub struct Completion {
    pub text: Result<String, Unanswered>,
    pub usage: Option<Usage>,
}

#[derive(Clone, Copy)]
pub struct Usage {
    /// With those that the provider read from its cache or wrote to it.
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Usage {
    pub fn total(self) -> u64 {
        self.input_tokens.saturating_add(self.output_tokens)
    }
}

pub fn headers(settings: &ModelSettings) -> Vec<(&'static str, String)> {
    let key = settings.api_key.iter().map(|key| key.0.clone());
    match settings.provider {
        Provider::OpenaiCompatible => {
            // Azure's dated API takes a key only as `api-key`, and a signed token only as a bearer.
            let is_azure_key = |key: &String| settings.is_azure() && !key.starts_with("eyJ");
            let for_azure = key.clone().filter(is_azure_key).map(|key| ("api-key", key));
            key.map(|key| ("authorization", format!("Bearer {key}"))).chain(for_azure).collect()
        }
        Provider::Anthropic => {
            let version = ("anthropic-version", "2023-06-01".into());
            key.map(|key| ("x-api-key", key)).chain([version]).collect()
        }
    }
}

/// All that differs between a run's requests is in the last message, so the rest can be cached.
pub fn request(
    settings: &ModelSettings,
    dialect: Dialect,
    prompt: &str,
    question: &str,
    schema: &Value,
) -> Value {
    let question = json!({ "role": "user", "content": question });
    let (tokens, effort) = (settings.answer_tokens(dialect), settings.reasoning_effort);
    if settings.provider == Provider::Anthropic {
        let mut body = json!({
            "model": settings.model,
            "max_tokens": tokens,
            "system": [{ "type": "text", "text": prompt, "cache_control": { "type": "ephemeral" } }],
            "messages": [question],
            "output_config": { "format": { "type": "json_schema", "schema": schema } },
        });
        if let Some(effort) = effort {
            body["output_config"]["effort"] = effort.to_string().into();
        }
        return body;
    }
    let mut body = json!({
        "model": settings.model,
        "messages": [{ "role": "system", "content": prompt }, question],
        "response_format": {
            "type": "json_schema",
            "json_schema": { "name": "proposal", "strict": true, "schema": schema },
        },
    });
    if let Some(effort) = effort {
        body["reasoning_effort"] = effort.to_string().into();
    }
    if dialect == Dialect::Marked {
        let explicit = json!({ "mode": "explicit" });
        body["messages"][0]["content"] =
            json!([{ "type": "text", "text": prompt, "prompt_cache_breakpoint": explicit }]);
        body["prompt_cache_options"] = explicit;
    }
    let limit = match dialect {
        Dialect::Reasoning | Dialect::Marked => "max_completion_tokens",
        Dialect::Local | Dialect::Plain => "max_tokens",
    };
    body[limit] = tokens.into();
    if dialect == Dialect::Local {
        body["temperature"] = 0.into();
        bound(&mut body["response_format"]["json_schema"]["schema"]);
    }
    body
}

/// A small model repeats itself until it is cut off, unless the server's grammar ends each text and
/// list for it. Hosted providers take only part of JSON Schema, so they do not get these keywords.
fn bound(schema: &mut Value) {
    match schema["type"].as_str() {
        Some("string") if schema.get("enum").is_none() => schema["maxLength"] = 500.into(),
        Some("array") => {
            schema["maxItems"] = 6.into();
            bound(&mut schema["items"]);
        }
        Some("object") => {
            let properties = schema["properties"].as_object_mut().into_iter();
            properties.flat_map(|properties| properties.values_mut()).for_each(bound);
        }
        _ => {}
    }
}

pub fn completion(provider: Provider, body: &str) -> Result<Completion, ModelError> {
    let completion = match provider {
        Provider::OpenaiCompatible => serde_json::from_str(body).ok().and_then(Chat::completion),
        Provider::Anthropic => serde_json::from_str(body).ok().map(Message::completion),
    };
    completion.ok_or(ModelError::NotACompletion)
}

#[derive(Deserialize)]
struct Chat {
    choices: Vec<Choice>,
    usage: Option<ChatUsage>,
}

/// A server may send both providers' names. Here the prompt's count includes what was cached.
#[derive(Deserialize)]
struct ChatUsage {
    prompt_tokens: u64,
    completion_tokens: u64,
}

#[derive(Deserialize)]
struct Choice {
    message: ChatMessage,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct ChatMessage {
    content: Option<String>,
    refusal: Option<String>,
}

impl Chat {
    fn completion(self) -> Option<Completion> {
        let Choice { message, finish_reason } = self.choices.into_iter().next()?;
        let text = match finish_reason.as_deref() {
            _ if message.refusal.is_some_and(|it| !it.is_empty()) => Err(Unanswered::Refused),
            Some("content_filter") => Err(Unanswered::Refused),
            Some("length") => Err(Unanswered::Truncated),
            _ => Ok(message.content.unwrap_or_default()),
        };
        let usage = (self.usage).map(|it| Usage {
            input_tokens: it.prompt_tokens,
            output_tokens: it.completion_tokens,
        });
        Some(Completion { text, usage })
    }
}

#[derive(Deserialize)]
struct Message {
    content: Vec<Block>,
    stop_reason: Option<String>,
    usage: Option<MessageUsage>,
}

/// Here `input_tokens` leaves out what was cached.
#[derive(Deserialize)]
struct MessageUsage {
    input_tokens: u64,
    cache_creation_input_tokens: Option<u64>,
    cache_read_input_tokens: Option<u64>,
    output_tokens: u64,
}

/// Thinking blocks have no `text`.
#[derive(Deserialize)]
struct Block {
    text: Option<String>,
}

impl Message {
    fn completion(self) -> Completion {
        let text = match self.stop_reason.as_deref() {
            Some("refusal") => Err(Unanswered::Refused),
            Some("max_tokens" | "model_context_window_exceeded") => Err(Unanswered::Truncated),
            _ => Ok(self.content.into_iter().filter_map(|block| block.text).collect()),
        };
        let usage = self.usage.map(|it| {
            let cached = [it.cache_creation_input_tokens, it.cache_read_input_tokens];
            Usage {
                input_tokens: cached
                    .into_iter()
                    .flatten()
                    .fold(it.input_tokens, u64::saturating_add),
                output_tokens: it.output_tokens,
            }
        });
        Completion { text, usage }
    }
}

pub fn proposal<P: DeserializeOwned>(text: &str, schema: &Value) -> serde_json::Result<P> {
    let mut answer = Value::Object(serde_json::from_str(text)?);
    lower_choices(&mut answer, schema);
    serde_json::from_value(answer)
}

/// Anthropic does not hold a choice to the letter case of the schema's, which is lower.
fn lower_choices(value: &mut Value, schema: &Value) {
    match value {
        Value::String(choice) if schema.get("enum").is_some() => choice.make_ascii_lowercase(),
        Value::Array(items) => items.iter_mut().for_each(|it| lower_choices(it, &schema["items"])),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, it)| lower_choices(it, &schema["properties"][name]));
        }
        _ => {}
    }
}

/// An object schema as both providers' strict modes want it: closed, with every field required.
///
/// Its keys are sent in alphabetical order and a model writes them so. Names are chosen to put
/// the reasoning before the verdict.
pub fn object(properties: Value) -> Value {
    let required: Vec<_> = properties.as_object().into_iter().flat_map(|it| it.keys()).collect();
    json!({
        "type": "object",
        "required": required,
        "properties": properties,
        "additionalProperties": false,
    })
}
