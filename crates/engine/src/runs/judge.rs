//! A language model for one run: reached through the guarded client, and paid for once.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use attesta_agents::{Exchange, Judge, Ledger, LedgerError, Reply, Transport, TransportError};
use attesta_domain::{AssessmentId, Hash, Tenant};
use attesta_governance::{GuardedClient, HttpError, redact_json};
use serde_json::Value;

use super::Run;
use crate::{Engine, Error, Result};

/// A model on the operator's own processor can take minutes over one answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(600);

impl Run {
    /// Nothing, unless the operator has configured a model and the agent has a prompt.
    pub(super) fn judge(&self) -> Result<Option<Judge>> {
        let policy = self.engine.policy.current();
        let (Some(model), Some(prompt)) =
            (&self.engine.settings.model, policy.prompt(&self.caller.agent_id))
        else {
            return Ok(None);
        };
        let client = GuardedClient::for_provider(model.endpoint().as_str(), ANSWER_TIMEOUT);
        let client =
            client.map_err(|denial| Error::Setup(format!("the model's address: {denial}")))?;
        let client = match &model.proxy {
            Some(proxy) => (client.through_proxy(&proxy.0))
                .map_err(|error| Error::Setup(format!("ATTESTA_MODEL_PROXY: {error}")))?,
            None => client,
        };
        let ledger = Exchanges {
            engine: self.engine.clone(),
            tenant: self.assignment.tenant_id.clone(),
            assessment: self.assignment.assessment_id,
        };
        Ok(Some(Judge::new(
            model.clone(),
            Arc::new(Provider(client)),
            Arc::new(ledger),
            prompt.text.clone(),
        )))
    }
}

struct Provider(GuardedClient);

#[async_trait]
impl Transport for Provider {
    async fn post_json(
        &self,
        url: &str,
        headers: &[(&'static str, String)],
        body: &Value,
    ) -> Result<Reply, TransportError> {
        let mut body = body.clone();
        redact_json(&mut body);
        let headers =
            headers.iter().map(|(name, value)| Some((name.parse().ok()?, value.parse().ok()?)));
        let headers = headers.collect::<Option<_>>().ok_or(TransportError::NotAllowed)?;
        let fetched = self.0.post_json(url, headers, &body).await.map_err(|error| match error {
            HttpError::Denied(_) => TransportError::NotAllowed,
            _ => TransportError::Unreachable,
        })?;
        let headers = fetched
            .headers
            .iter()
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())));
        let body = String::from_utf8_lossy(&fetched.body).into_owned();
        Ok(Reply { status: fetched.status.as_u16(), headers: headers.collect(), body })
    }
}

struct Exchanges {
    engine: Engine,
    tenant: Tenant,
    assessment: AssessmentId,
}

#[async_trait]
impl Ledger for Exchanges {
    async fn answer(&self, request: Hash) -> Result<Option<String>, LedgerError> {
        let Ok(tagger) = self.engine.tagger().await else { return Ok(None) };
        let answer = self.engine.store.answer(&tagger, &self.tenant, self.assessment, request);
        answer.await.map_err(|_| LedgerError)
    }

    async fn record(&self, exchange: Exchange) -> Result<(), LedgerError> {
        let Exchange { request_hash, request, answer, input_tokens, output_tokens, documents } =
            exchange;
        let tokens = input_tokens + output_tokens;
        let exchange = attesta_store::Exchange { request_hash, request, answer, documents, tokens };
        let tagger = self.engine.tagger().await.ok();
        (self.engine.store)
            .save_exchange(tagger.as_ref(), &self.tenant, self.assessment, exchange)
            .await
            .map_err(|_| LedgerError)
    }

    async fn tokens_spent(&self) -> Result<u64, LedgerError> {
        self.engine.store.tokens_spent(&self.tenant, self.assessment).await.map_err(|_| LedgerError)
    }
}
