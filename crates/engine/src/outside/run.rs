//! A run in the hands of the outside agent that holds it.

use std::sync::Arc;

use attesta_domain::{
    Refusal, RunId, Source, Tenant,
    run::{AgentRun, Assignment, Command},
    tools::{Context, ToolError, Toolbox},
    views::{RunView, ToolCallView},
};
use attesta_store::Folded;
use attesta_tools::{Page, Unread};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Engine, Error, Result, Run, Session, Usage, engine::now};

/// A run is queued, and then claimed. No later event changes who holds an outside run.
const CLAIM_SEQUENCE: u64 = 2;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewToolCall {
    pub tool_name: String,
    /// The tool's first action when left out.
    pub action: Option<String>,
    /// The run's `context`, beside the action's own fields.
    #[serde(default)]
    pub input: Value,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AnsweredCall {
    #[serde(flatten)]
    pub record: ToolCallView,
    pub output: Value,
    /// What the call read, and so what the run may now name as its sources.
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Completion {
    /// Judged by the guardrails, so that a fault in it is on the record.
    #[serde(default)]
    #[schemars(with = "attesta_domain::artifact::Notes")]
    pub output: Value,
    #[serde(default)]
    pub input_tokens: u32,
    #[serde(default)]
    pub output_tokens: u32,
}

pub struct OutsideRun {
    engine: Engine,
    assignment: Arc<Assignment>,
    /// Perhaps stale. Then the append that records the call is refused.
    known: Folded<AgentRun>,
    run: Run,
}

impl Engine {
    pub(super) async fn claimed_run(&self, tenant: &Tenant, id: RunId) -> Result<Folded<AgentRun>> {
        Ok(self.store.load_through(tenant, id, CLAIM_SEQUENCE).await?)
    }
}

impl Session {
    /// A run that this actor started.
    pub async fn own_run(&self, id: RunId) -> Result<OutsideRun> {
        let run = OutsideRun::new(&self.engine, self.engine.claimed_run(&self.tenant, id).await?)?;
        if run.assignment.request.outside && run.started_by() == self.actor.name {
            return Ok(run);
        }
        let message = "this needs the run's token, or that of whoever started the run";
        Err(Error::refused("ROLE_REQUIRED", message))
    }
}

impl OutsideRun {
    pub(super) fn new(engine: &Engine, known: Folded<AgentRun>) -> Result<Self> {
        let found = known.assignment.clone().zip(Run::of(engine, &known));
        let (assignment, run) = found.ok_or(Refusal::NotFound("run"))?;
        Ok(Self { engine: engine.clone(), assignment, known, run })
    }

    pub fn context(&self) -> &Context {
        self.run.context()
    }

    pub(super) fn started_by(&self) -> &str {
        &self.assignment.request.requested_by
    }

    pub async fn view(&self) -> Result<RunView> {
        Ok(self.latest().await?.view().ok_or(Refusal::NotFound("run"))?)
    }

    /// Refuses, on the record, a call that is not worth parsing: the run is over, the policy denies
    /// it, or it is far too large.
    pub async fn screen(&self, tool: &str, action: Option<&str>, input: Unread) -> Result<()> {
        let (run, action) = (self.latest().await?, action.unwrap_or_default());
        if run.status.has_ended() || run.is_overdue(now()) {
            let (tool_name, action) = (tool.into(), Some(action.into()));
            let late = NewToolCall { tool_name, action, input: Value::Null };
            return Self::new(&self.engine, run)?.call_tool(late).await.map(drop);
        }
        self.engine.gateway.screen(&self.run, (tool, action), input).await.map_err(refused)
    }

    pub async fn call_tool(self, call: NewToolCall) -> Result<AnsweredCall> {
        let NewToolCall { tool_name, action, input } = call;
        to_its_end(async move {
            let (action, input) = (action.unwrap_or_default(), self.unless_over(input).await?);
            let called = self.run.call_tool(&tool_name, &action, input).await.map_err(refused)?;
            let (output, sources) = (called.answer.output, called.answer.sources);
            Ok(AnsweredCall { record: called.record, output, sources })
        })
        .await
    }

    pub async fn first_page(self, call: NewToolCall) -> Result<Page> {
        let NewToolCall { tool_name, action, input } = call;
        to_its_end(async move {
            let (action, input) = (action.unwrap_or_default(), self.unless_over(input).await?);
            let gateway = &self.engine.gateway;
            gateway.first_page(&self.run, &tool_name, &action, input).await.map_err(refused)
        })
        .await
    }

    pub async fn next_page(self, input: Value) -> Result<Page> {
        to_its_end(async move {
            let input = self.unless_over(input).await?;
            self.engine.gateway.next_page(&self.run, input).await.map_err(refused)
        })
        .await
    }

    /// Blocked output leaves the run running, so that the agent can mend it.
    pub async fn complete(mut self, completion: Completion) -> Result<RunView> {
        let Completion { output, input_tokens, output_tokens } = completion;
        // Its calls may have gone to other servers.
        self.known = self.latest().await?;
        self.run.saw(&self.known);
        let output = self.unless_over(output).await?;
        let notes = self.run.check_output(output).await.map_err(refused)?;
        let (input_tokens, output_tokens) = (input_tokens.into(), output_tokens.into());
        let usage = Usage { model: None, input_tokens, output_tokens };
        self.report(self.run.finish(&notes, usage).await?).await
    }

    /// Counts as one of the stage's attempts.
    pub async fn fail(self) -> Result<RunView> {
        self.report(self.run.fail("the agent gave up".into(), true).await?).await
    }

    /// Once the agent has its answer, the assessment has its draft.
    async fn report(&self, ended: RunView) -> Result<RunView> {
        self.engine.reconcile(&ended.tenant_id, ended.assessment_id).await?;
        Ok(ended)
    }

    /// What comes after the run's end is dropped. The gateway does no work for an empty input, and
    /// records the call as late.
    async fn unless_over(&self, input: Value) -> Result<Value> {
        let has_ended = self.known.status.has_ended();
        let expires = !has_ended && self.known.is_overdue(now());
        if expires {
            self.engine.tell_run(&self.assignment, Command::Expire).await?;
        }
        Ok(if has_ended || expires { Value::Null } else { input })
    }

    async fn latest(&self) -> Result<Folded<AgentRun>> {
        let Assignment { tenant_id, request, .. } = &*self.assignment;
        Ok(self.engine.store.load(tenant_id, request.run).await?)
    }
}

/// A call runs as a task of its own, so that hanging up cannot keep it off the record.
async fn to_its_end<T: Send + 'static>(
    call: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    tokio::spawn(call).await.map_err(|_| Error::Setup("the tool crashed".into()))?
}

fn refused(ToolError { code, reason }: ToolError) -> Error {
    Error::refused(code.into(), reason)
}
