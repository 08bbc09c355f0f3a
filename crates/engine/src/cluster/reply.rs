use async_nats::HeaderMap;
use attesta_domain::{
    AssessmentId, CommandId, Hash,
    effect::Effect,
    seal::Seal,
    wire::{Outcome, Verdict},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SignedMessage, cloud_event::traceparent, message::TRACEPARENT};
use crate::{
    Error, Result,
    bus::nats::{Nats, unavailable},
};

/// The answer to one message on a command subject.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reply {
    pub id: Option<CommandId>,
    pub assessment_id: Option<AssessmentId>,
    pub status: Verdict,
    /// `OK`, or the stable code of the refusal.
    pub code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The assessment's last event once the command was accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sequence: Option<u64>,
    /// The seal of an approval, an erasure or a close. Keep it: it proves this history to an auditor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub receipt: Option<Box<Seal>>,
    #[serde(flatten)]
    pub effect: Effect,
    /// True when this is the command's result for good. False when only this message was turned
    /// away, which says nothing of another message with the same id.
    pub recorded: bool,
    /// The SHA-256 of the message's key, signature, subject and body, joined by line feeds.
    pub digest: Hash,
}

impl Reply {
    pub(super) fn to(message: &SignedMessage, answer: Result<Outcome>) -> Self {
        let digest = message.digest();
        match answer {
            Ok(Outcome { id, assessment_id, status, code, message, sequence, receipt, effect }) => {
                Self {
                    id: Some(id),
                    assessment_id: Some(assessment_id),
                    status,
                    recorded: code != "COMMAND_ID_REUSED",
                    code,
                    message,
                    sequence,
                    receipt,
                    effect,
                    digest,
                }
            }
            Err(error) => Self {
                id: message.address().0,
                assessment_id: message.assessment().ok(),
                status: Verdict::Refused,
                code: error.code().into(),
                message: Some(match error {
                    Error::Refused { message, .. } => message,
                    _ => "the server's log has the cause".into(),
                }),
                sequence: None,
                receipt: None,
                effect: Effect::default(),
                recorded: false,
                digest,
            },
        }
    }

    pub(super) async fn publish(&self, nats: &Nats, to: &SignedMessage) -> Result<()> {
        let mut headers = HeaderMap::new();
        headers.insert(TRACEPARENT, traceparent(to.trace_id, self.digest));
        let body = serde_json::to_vec(self).expect("a reply serializes");
        let (client, _) = nats.connection().await?;
        client.publish_with_headers(to.address().1, headers, body.into()).await.map_err(unavailable)
    }

    /// A refusal, as an error.
    pub fn accepted(self) -> Result<()> {
        match self.status {
            Verdict::Accepted => Ok(()),
            Verdict::Refused => Err(Error::refused(&self.code, self.message.unwrap_or_default())),
        }
    }
}
