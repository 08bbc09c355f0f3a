//! A run under one claim. Once another worker has taken it over, nothing done here is recorded.

use std::{
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use async_trait::async_trait;
use attesta_catalog::Catalog;
use attesta_domain::{
    actor::{Actor, ActorKind},
    artifact::Notes,
    chain::Stamp,
    content::{Content, ContentKind},
    revision::Carried,
    run::{AgentRun, Assignment, Command, Output},
    tools::{Answer, Context, ToolError, Toolbox},
    views::RunView,
};
use attesta_store::{Folded, Pending};
use attesta_tools::{Called, Caller};
use futures::{FutureExt, future::BoxFuture};
use serde_json::Value;
use tokio::sync::OnceCell;

use crate::{
    Engine, Error, Result,
    engine::{now, stamp},
    feed::RETRY_PAUSE,
};

/// How long a run waits for a database that is restarting, before it gives its work up.
const DATABASE_PATIENCE: Duration = Duration::from_secs(30);

pub struct Run {
    pub(super) engine: Engine,
    pub(super) assignment: Arc<Assignment>,
    pub(super) claim: u32,
    pub(super) caller: Caller,
    pub(super) catalog: OnceCell<Arc<Catalog>>,
    /// The last of the run's events that its holder knows of.
    pub(super) seen: AtomicU64,
}

/// What did a run's work.
#[derive(Default)]
pub struct Usage {
    pub model: Option<String>,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Run {
    /// Acts under the run's latest claim. Once the run has ended, each call is refused on the record.
    pub(crate) fn of(engine: &Engine, run: &Folded<AgentRun>) -> Option<Self> {
        let assignment = run.assignment.clone()?;
        let request = &assignment.request;
        let caller = Caller {
            run: request.run,
            agent_id: request.agent_id.clone(),
            user_id: request.requested_by.clone(),
            stage: request.stage,
            context: Context {
                tenant_id: assignment.tenant_id.clone(),
                organization_id: assignment.organization_id,
                assessment_id: assignment.assessment_id,
                framework_id: None,
                scf_version_id: assignment.catalog_version.clone(),
                trace_id: request.trace_id,
            },
        };
        Some(Self {
            engine: engine.clone(),
            assignment,
            claim: run.claim,
            caller,
            catalog: OnceCell::new(),
            seen: run.head.sequence.into(),
        })
    }

    /// One governed call, durable before it returns.
    pub async fn call_tool(
        &self,
        tool: &str,
        action: &str,
        input: Value,
    ) -> Result<Called, ToolError> {
        self.engine.gateway.call(self, tool, action, input).await
    }

    /// Lets the built-in agent do the run, and records how that ended.
    pub fn work(&self) -> BoxFuture<'_, Result<()>> {
        Box::pin(self.engine.store.unless_set_back(async move {
            let ended = match self.draft().await {
                Ok((notes, usage)) => self.finish(&notes, usage).await,
                Err((error, worth_retrying)) => self.fail(error, worth_retrying).await,
            };
            match ended {
                // It was cancelled or taken over meanwhile, and so is no longer ours to end.
                Ok(_) | Err(Error::Refused { .. }) => Ok(()),
                Err(error) => Err(error),
            }
        }))
    }

    /// The agent's checked output, or why there is none and whether another attempt may do better.
    async fn draft(&self) -> Result<(Notes, Usage), (String, bool)> {
        let request = &self.assignment.request;
        let judge = self.judge().map_err(|error| (error.to_string(), false))?;
        let working =
            AssertUnwindSafe(attesta_agents::run(&request.agent_id, self, judge.as_ref()));
        let deadline = Duration::from_secs(request.deadline_seconds.into());
        let outcome = match tokio::time::timeout(deadline, working.catch_unwind()).await {
            Ok(Ok(outcome)) => {
                outcome.map_err(|error| (error.to_string(), error.is_transient()))?
            }
            Ok(Err(_)) => {
                return Err(("the agent crashed; the worker's log has the cause".into(), true));
            }
            Err(_) => return Err(("it passed its deadline".into(), true)),
        };
        let notes = self.check_output(serde_json::json!(outcome.notes)).await;
        let attesta_agents::Outcome { model, input_tokens, output_tokens, .. } = outcome;
        let usage = Usage { model: Some(model), input_tokens, output_tokens };
        Ok((notes.map_err(|error| (error.reason, true))?, usage))
    }

    /// Holds a run's output to the guardrails. A block is recorded, and leaves the run running.
    pub async fn check_output(&self, output: Value) -> Result<Notes, ToolError> {
        // An outside agent may end without a draft, which the assessment counts as a failed attempt.
        let needs_no_draft = self.assignment.request.outside;
        let has_draft = needs_no_draft || self.state_now().await?.staged.is_some();
        self.engine.gateway.check_output(self, output, has_draft).await
    }

    /// Completes the run with output that [`Run::check_output`] passed.
    pub async fn finish(&self, notes: &Notes, usage: Usage) -> Result<RunView> {
        let (carry, (texts, read)) = match self.caller.stage.zip(self.state_now().await?.staged) {
            Some((kind, proposal)) => {
                let view = self.view().await?;
                (view.carry_to(kind, proposal).await?, view.texts_to_keep(kind).await?)
            }
            None => Default::default(),
        };
        let carried = Carried { notes: notes.clone(), carry, texts };
        let content = Content::in_pieces(ContentKind::Notes, &carried, rand::random);
        let Usage { model, input_tokens, output_tokens } = usage;
        let confidence = notes.confidence_score.basis_points();
        let output = Output { notes: content.hash, confidence, model, input_tokens, output_tokens };
        let keep = |_: &str, pending: &mut Pending<AgentRun>| {
            read.iter().chain([&content]).for_each(|it| self.keep(pending, it.clone()));
        };
        let run = self
            .append(Command::Complete { claim: self.claim, output }, &self.stamp(), keep)
            .await?;
        Ok(run.view().expect("a run that completed was assigned"))
    }

    pub async fn fail(&self, error: String, worth_retrying: bool) -> Result<RunView> {
        let fail = Command::Fail { claim: self.claim, error, worth_retrying };
        let run = self.append(fail, &self.stamp(), |_, _| {}).await?;
        Ok(run.view().expect("a run that failed was assigned"))
    }

    pub(crate) fn saw(&self, run: &Folded<AgentRun>) {
        self.seen.fetch_max(run.head.sequence, Relaxed);
    }

    pub(crate) fn stamp(&self) -> Stamp {
        let request = &self.assignment.request;
        stamp(Actor::without_roles(&request.agent_id, ActorKind::Agent), request.trace_id)
    }

    pub(super) fn keep(&self, pending: &mut Pending<AgentRun>, content: Content) {
        pending.commit.content(&self.assignment.tenant_id, self.assignment.assessment_id, content);
    }

    pub(super) async fn append(
        &self,
        command: Command,
        stamp: &Stamp,
        attach: impl Fn(&str, &mut Pending<AgentRun>),
    ) -> Result<Folded<AgentRun>> {
        let Assignment { tenant_id, request, .. } = &*self.assignment;
        loop {
            let appending = async {
                let appender = self.engine.store.appender::<AgentRun>(tenant_id, request.run).await;
                Ok::<_, Error>(
                    appender.execute((command.clone(), stamp.at), stamp, &attach).await??,
                )
            };
            match appending.await {
                Err(error) if error.is_transient() && now() < stamp.at + DATABASE_PATIENCE => {
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
                outcome => {
                    return outcome.inspect(|run| self.saw(run));
                }
            }
        }
    }
}

#[async_trait]
impl Toolbox for Run {
    fn context(&self) -> &Context {
        &self.caller.context
    }

    async fn call(&self, tool: &str, action: &str, input: Value) -> Result<Answer, ToolError> {
        Ok(self.call_tool(tool, action, input).await?.answer)
    }
}
