//! A command as it travels: signing it, checking the signature and reading the body.

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use async_nats::HeaderMap;
use attesta_domain::{AssessmentId, CommandId, Hash, Tenant, TraceId, wire::Envelope};
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use nkeys::KeyPair;
use quick_cache::sync::Cache;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::cloud_event::traceparent;
use crate::{Error, Result};

pub(super) const KEY: &str = "Attesta-Key";
pub(super) const SIGNATURE: &str = "Attesta-Signature";
pub(super) const TRACEPARENT: &str = "traceparent";
/// The last token of the result's subject, for a message with no usable id.
const NO_ID: &str = "unknown";
const MAX_MESSAGE_CHARS: usize = 600;

/// Unpacking a public key is a ninth of checking a signature.
static KEYS: LazyLock<Cache<String, Arc<KeyPair>>> = LazyLock::new(|| Cache::new(1024));

/// Nothing in it can be trusted before [`SignedMessage::verify`].
#[derive(Clone)]
pub struct SignedMessage {
    pub(super) key: String,
    pub(super) signature: String,
    /// The subject, a line feed and the body.
    pub(super) signed: Vec<u8>,
    pub(super) trace_id: TraceId,
}

pub fn key_pair(seed: &str) -> Result<KeyPair> {
    KeyPair::from_seed(seed.trim()).map_err(|_| {
        Error::Setup(
            "the key is not a seed, which starts with SU; `principal add` shows one".into(),
        )
    })
}

fn joined(subject: &str, body: &[u8]) -> Vec<u8> {
    [subject.as_bytes(), b"\n", body].concat()
}

impl SignedMessage {
    pub fn new(key: &KeyPair, tenant: &Tenant, to: AssessmentId, body: &[u8]) -> Result<Self> {
        let signed = joined(&format!("attesta.cmd.{tenant}.{to}"), body);
        let signature = key.sign(&signed).map_err(|error| Error::Setup(error.to_string()))?;
        let (key, signature) = (key.public_key(), URL_SAFE_NO_PAD.encode(signature));
        Ok(Self { key, signature, signed, trace_id: TraceId(rand::random()) })
    }

    pub fn traced(self, trace_id: Option<TraceId>) -> Self {
        Self { trace_id: trace_id.unwrap_or(self.trace_id), ..self }
    }

    pub(super) fn received(message: &async_nats::Message) -> Self {
        // Clients differ in how they case a header's name.
        let header = |wanted: &str| {
            let mut headers = message.headers.iter().flat_map(HeaderMap::iter);
            let named = |name: &str| name.eq_ignore_ascii_case(wanted);
            let (_, values) = headers.find(|(name, _)| named(name.as_ref()))?;
            Some(values.first()?.as_str())
        };
        let trace_id = header(TRACEPARENT).and_then(TraceId::from_traceparent);
        Self {
            key: header(KEY).unwrap_or_default().into(),
            signature: header(SIGNATURE).unwrap_or_default().into(),
            signed: joined(&message.subject, &message.payload),
            trace_id: trace_id.unwrap_or_else(|| TraceId(rand::random())),
        }
    }

    pub fn headers(&self) -> HeaderMap {
        let mut headers = HeaderMap::new();
        headers.insert(KEY, self.key.as_str());
        headers.insert(SIGNATURE, self.signature.as_str());
        headers
            .insert(TRACEPARENT, traceparent(self.trace_id, Hash::of(self.signature.as_bytes())));
        headers
    }

    pub fn subject(&self) -> &str {
        let line = self.signed.split(|byte| *byte == b'\n').next();
        line.and_then(|line| str::from_utf8(line).ok()).unwrap_or_default()
    }

    pub fn body(&self) -> &[u8] {
        &self.signed[self.subject().len() + 1..]
    }

    /// Names this very message, so that no other's result passes for its own.
    pub fn digest(&self) -> Hash {
        let parts = [self.key.as_bytes(), self.signature.as_bytes(), &self.signed];
        Hash::of(&parts.join(&b'\n'))
    }

    fn token(&self, index: usize) -> &str {
        self.subject().split('.').nth(index).unwrap_or_default()
    }

    pub(super) fn tenant(&self) -> Result<Tenant> {
        self.token(2).parse().map_err(Error::invalid)
    }

    pub(super) fn assessment(&self) -> Result<AssessmentId> {
        let fault = "the subject must end with the assessment's id, which is a UUID";
        self.token(3).parse().map_err(|_| Error::invalid(fault))
    }

    /// The command's id and where its result goes, even if the body is broken further on.
    pub fn address(&self) -> (Option<CommandId>, String) {
        let mut spelled = String::new();
        // Reading stops at the id, and whatever else is wrong is for `envelope` to say.
        let _ = serde_json::Deserializer::from_slice(self.json()).deserialize_map(Id(&mut spelled));
        let id = spelled.parse().ok();
        let last = if id.is_some() { &spelled } else { NO_ID };
        (id, format!("attesta.result.{}.{last}", self.token(2)))
    }

    fn json(&self) -> &[u8] {
        self.body().strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.body())
    }

    pub(super) fn verify(&self) -> Result<()> {
        if self.key.is_empty() || self.signature.is_empty() {
            let fault = format!("a command needs the headers {KEY} and {SIGNATURE}");
            return Err(Error::refused("UNSIGNED", fault));
        }
        let signature = URL_SAFE_NO_PAD.decode(&self.signature).unwrap_or_default();
        let key = KEYS
            .get_or_insert_with(&self.key, || KeyPair::from_public_key(&self.key).map(Arc::new));
        key.and_then(|key| key.verify(&self.signed, &signature)).map_err(|_| {
            let fault = "the signature is not this key's, in unpadded base64url, \
                         of the subject, a line feed and the body";
            Error::refused("BAD_SIGNATURE", fault)
        })
    }

    pub(super) fn envelope(&self) -> Result<Envelope> {
        let json = self.json();
        let may_have_nul = json.contains(&b'\\') && json.windows(6).any(|it| it == br"\u0000");
        let parsed = may_have_nul.then(|| serde_json::from_slice(json).ok()).flatten();
        if let Some(place) = parsed.as_ref().and_then(nul_in) {
            let way_on = "remove it, or send a binary file as `base64`";
            return Err(Error::invalid(format!("`{place}` holds a NUL character; {way_on}")));
        }
        serde_json::from_slice(json).map_err(|error| {
            let cause: String = error.to_string().chars().take(MAX_MESSAGE_CHARS).collect();
            Error::invalid(match error.is_data() {
                true => format!("the body is not a command: {cause}"),
                false if cause.starts_with("recursion limit") => {
                    "the body is nested more than 127 levels deep, which no command is".into()
                }
                false => format!("the body is not JSON: {cause}"),
            })
        })
    }
}

/// The JSON pointer of the first string with a NUL in it.
fn nul_in(value: &Value) -> Option<String> {
    let within = |name: &dyn fmt::Display, value| Some(format!("/{name}{}", nul_in(value)?));
    match value {
        Value::String(text) => text.contains('\0').then(String::new),
        Value::Array(items) => items.iter().enumerate().find_map(|(at, it)| within(&at, it)),
        Value::Object(members) => members.iter().find_map(|(name, it)| within(name, it)),
        _ => None,
    }
}

struct Id<'a>(&'a mut String);

impl<'de> Visitor<'de> for Id<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a command")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut members: M) -> Result<(), M::Error> {
        while let Some(name) = members.next_key::<String>()? {
            if name == "id" {
                *self.0 = members.next_value()?;
                break;
            }
            members.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
