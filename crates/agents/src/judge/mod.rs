//! Asks a language model, one row at a time. The model proposes, and code decides what stands.

mod account;
mod dialect;
mod error;
mod ports;
mod question;
pub mod retry;
mod settings;
mod wire;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use attesta_domain::{DocumentId, Hash, artifact::Citation};
use futures::{StreamExt, stream};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::{
    account::{account, attributed},
    error::{ModelError, Unanswered},
    ports::{Exchange, Ledger, LedgerError, Reply, Transport, TransportError},
    question::{Question, Quote, withheld},
    settings::{ApiKey, BaseUrl, ModelSettings, Provider, SettingsError},
    wire::object,
};
use self::{dialect::Dialect, wire::Usage};
use crate::{AgentError, prose::count, session::Session};

/// English runs to about four bytes a token. Three leaves room for JSON and other languages.
const BYTES_PER_TOKEN: u64 = 3;

/// A language model with one agent's prompt, for one run.
pub struct Judge {
    settings: ModelSettings,
    transport: Arc<dyn Transport>,
    ledger: Arc<dyn Ledger>,
    prompt: String,
    /// As far as the server has corrected it in this run.
    dialect: Mutex<Dialect>,
}

/// The shape of an answer. Deserializing checks it here, whatever the server enforces.
pub trait Proposal: DeserializeOwned + Send {
    /// Follows the agent's prompt, so that an operator's own need not keep up with the schema.
    const FORM: &str = "";

    /// The same for every question, since providers cache it with the prompt.
    fn schema() -> Value;

    fn control(&self) -> &str;
}

pub struct Answer<P> {
    pub proposal: P,
    /// The passages that went with the question, in the order of their numbers.
    pub shown: Vec<Citation>,
}

/// What the questions of one run share.
#[derive(Default)]
struct Sitting {
    prompt: String,
    room: usize,
    schema: Value,
    withheld: HashSet<DocumentId>,
    /// The assessment's tokens: those spent, and the most that requests in flight may cost.
    committed: AtomicU64,
    input_tokens: AtomicU64,
    output_tokens: AtomicU64,
    /// The questions that lost passages to the context window.
    shortened: AtomicU64,
    failure: OnceLock<ModelError>,
}

impl Judge {
    pub fn new(
        settings: ModelSettings,
        transport: Arc<dyn Transport>,
        ledger: Arc<dyn Ledger>,
        prompt: String,
    ) -> Self {
        Self { dialect: settings.dialect().into(), settings, transport, ledger, prompt }
    }

    pub(crate) fn is_asked_about(&self, id: &str) -> bool {
        self.settings.only_rows.as_ref().is_none_or(|ids| ids.contains(id))
    }

    fn prompt<P: Proposal>(&self) -> String {
        format!("{}\n\n{}", self.prompt, P::FORM).trim_end().into()
    }

    /// How many bytes a question may take.
    pub(crate) fn room<P: Proposal>(&self) -> usize {
        let dialect = self.settings.dialect();
        let tokens = self.settings.window(dialect) - self.settings.answer_tokens(dialect);
        ((tokens * BYTES_PER_TOKEN) as usize).saturating_sub(self.prompt::<P>().len())
    }

    /// One answer for each question, in their order.
    pub(crate) async fn ask<P: Proposal>(
        &self,
        session: &mut Session<'_>,
        questions: Vec<Question<'_>>,
    ) -> Result<Vec<Result<Answer<P>, Unanswered>>, AgentError> {
        let sitting = Sitting {
            prompt: self.prompt::<P>(),
            room: self.room::<P>(),
            schema: P::schema(),
            withheld: withheld(&session.read().await?),
            committed: self.ledger.tokens_spent().await.map_err(ModelError::from)?.into(),
            ..Default::default()
        };
        // If the budget runs out, it has gone to the rows that weigh most.
        let mut questions: Vec<_> = questions.into_iter().enumerate().collect();
        questions.sort_by_key(|(_, question)| Reverse(question.row.weight));
        let mut pending = Vec::new();
        for (place, question) in questions {
            let sitting = &sitting;
            pending
                .push(async move { Some((place, self.unless_failed(sitting, question).await?)) });
        }
        let answers = stream::iter(pending).buffer_unordered(self.settings.parallel_requests());
        let answers: Vec<_> = answers.collect().await;
        if let Some(error) = sitting.failure.into_inner() {
            return Err(error.into());
        }
        let (input, output) =
            (sitting.input_tokens.into_inner(), sitting.output_tokens.into_inner());
        session.used_model(self.settings.model.clone(), input, output);
        if let shortened @ 1.. = sitting.shortened.into_inner() {
            session.limit(format!(
                "The last passages were left out of {} to fit the model's context window, which \
                 ATTESTA_MODEL_CONTEXT_WINDOW sets.",
                count(shortened, "question")
            ));
        }
        let in_order: BTreeMap<_, _> = answers.into_iter().flatten().collect();
        Ok(in_order.into_values().collect())
    }

    /// After a failure nothing new is sent, but requests in flight finish: they are paid for.
    async fn unless_failed<P: Proposal>(
        &self,
        sitting: &Sitting,
        mut question: Question<'_>,
    ) -> Option<Result<Answer<P>, Unanswered>> {
        if sitting.failure.get().is_some() {
            return None;
        }
        let text = self.fit_and_complete(sitting, &mut question).await;
        let text = text.map_err(|error| sitting.failure.set(error)).ok()?;
        Some(text.and_then(|text| match wire::proposal::<P>(&text, &sitting.schema) {
            Ok(proposal) if proposal.control().trim() == question.row.id => {
                Ok(Answer { proposal, shown: question.passages })
            }
            Ok(_) => Err(Unanswered::OtherControl),
            Err(_) => Err(Unanswered::Malformed),
        }))
    }

    async fn fit_and_complete(
        &self,
        sitting: &Sitting,
        question: &mut Question<'_>,
    ) -> Result<Result<String, Unanswered>, ModelError> {
        let found = question.passages.len();
        question.passages.retain(|it| !sitting.withheld.contains(&it.document_id));
        let offered = question.passages.len();
        if offered == 0 && found > 0 {
            return Ok(Err(Unanswered::Instruction));
        }
        while question.text().len() > sitting.room {
            if !question.shorten(1) {
                return Ok(Err(Unanswered::TooLong));
            }
        }
        loop {
            let text = self.in_any_dialect(sitting, question).await?;
            // A server does not say by how much it is too long, and each try is a request.
            let quarter = question.passages.len().div_ceil(4);
            if text != Err(Unanswered::TooLong) || !question.shorten(quarter) {
                let is_shortened = text.is_ok() && question.passages.len() < offered;
                sitting.shortened.fetch_add(is_shortened.into(), Relaxed);
                return Ok(text);
            }
        }
    }

    async fn in_any_dialect(
        &self,
        sitting: &Sitting,
        question: &Question<'_>,
    ) -> Result<Result<String, Unanswered>, ModelError> {
        let shared = || self.dialect.lock().expect("nothing panics under this lock");
        let (mut dialect, mut tried) = (*shared(), Vec::new());
        loop {
            let text = self.complete(sitting, question, dialect).await;
            tried.push(dialect);
            let next = match text {
                Err(ModelError::RefusedParameter(refused)) => dialect.without(refused),
                _ => None,
            };
            let has_dialects = self.settings.provider == Provider::OpenaiCompatible;
            let Some(next) = next.filter(|next| has_dialects && !tried.contains(next)) else {
                return text;
            };
            (dialect, *shared()) = (next, next);
        }
    }

    async fn complete(
        &self,
        sitting: &Sitting,
        question: &Question<'_>,
        dialect: Dialect,
    ) -> Result<Result<String, Unanswered>, ModelError> {
        let Self { settings, ledger, .. } = self;
        let body =
            wire::request(settings, dialect, &sitting.prompt, &question.text(), &sitting.schema);
        let request = body.to_string();
        let request_hash = Hash::of(request.as_bytes());
        if let Some(answer) = ledger.answer(request_hash).await? {
            return Ok(wire::completion(settings.provider, &answer)?.text);
        }

        let at_most = Usage {
            input_tokens: tokens_in(&request),
            output_tokens: settings.answer_tokens(dialect),
        };
        let reserve = |committed: u64| {
            committed.checked_add(at_most.total()).filter(|it| *it <= settings.token_budget)
        };
        if sitting.committed.fetch_update(Relaxed, Relaxed, reserve).is_err() {
            return Ok(Err(Unanswered::OverBudget));
        }
        let (documents, (input_tokens, output_tokens)) = (question.documents(), (0, 0));
        let leaving = Exchange {
            request_hash,
            request,
            answer: None,
            input_tokens,
            output_tokens,
            documents,
        };
        ledger.record(leaving.clone()).await?;
        let sent = retry::send(self, &body, request_hash).await;
        sitting.committed.fetch_sub(at_most.total(), Relaxed);
        let answer = match sent? {
            Ok(answer) => answer,
            Err(unanswered) => return Ok(Err(unanswered)),
        };

        let completion = wire::completion(settings.provider, &answer)?;
        let usage =
            completion.usage.unwrap_or(Usage { output_tokens: tokens_in(&answer), ..at_most });
        let Usage { input_tokens, output_tokens } = usage;
        sitting.committed.fetch_add(usage.total(), Relaxed);
        sitting.input_tokens.fetch_add(input_tokens, Relaxed);
        sitting.output_tokens.fetch_add(output_tokens, Relaxed);
        ledger
            .record(Exchange { answer: Some(answer), input_tokens, output_tokens, ..leaving })
            .await?;
        Ok(completion.text)
    }
}

fn tokens_in(text: &str) -> u64 {
    (text.len() as u64).div_ceil(BYTES_PER_TOKEN)
}
