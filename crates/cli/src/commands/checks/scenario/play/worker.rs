//! The steps that a script's workers take by hand.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use attesta_domain::{
    RunId,
    tools::{CallStatus, ToolError, Toolbox},
};
use attesta_engine::{Attempt, Engine, Error, Paging, Run, Usage};
use serde_json::{Value, json};

use super::{super::script::Task, LONG_LEASE, Play};

/// To a worker with this lease, every other one has gone silent.
const SHORT_LEASE: Duration = Duration::from_millis(20);

impl Play<'_> {
    /// Waits out the backoff after a failure, and the silence that allows a takeover.
    pub(super) async fn claim(
        &self,
        engine: &Engine,
        run: RunId,
        takes_over: bool,
    ) -> Result<Box<Run>> {
        loop {
            match engine.attempt(self.narrator.tenant(), run).await? {
                Attempt::Claimed(run, _) => return Ok(run),
                Attempt::Elsewhere if !takes_over => {
                    bail!(Error::refused("RUN_CLAIMED", "another worker has the run"))
                }
                Attempt::Over => bail!(Error::from(attesta_domain::Refusal::AgentRunNotRunning)),
                Attempt::Elsewhere | Attempt::NotYet => tokio::time::sleep(SHORT_LEASE).await,
            }
        }
    }

    pub(super) async fn work(&mut self, worker: &str, task: &Task) -> Result<Option<String>> {
        let held = self.claims.get(worker).with_context(|| format!("{worker} must `claim` first"));
        match task {
            Task::Claim | Task::TakeOver => {
                let request = self.awaited().await?;
                let request = request.context("no run waits; list its stage under `by_hand`")?;
                let takes_over = matches!(task, Task::TakeOver);
                let lease = if takes_over { SHORT_LEASE } else { LONG_LEASE };
                let engine = self.venue.engine(self.home.clone(), lease).await?;
                self.engines.push(engine.clone());
                let run = self.claim(&engine, request.run, takes_over).await?;
                self.claims.insert(worker.into(), (request.run, run));
                return Ok(Some(format!("runs {}", request.agent_id)));
            }
            Task::Work => held?.1.work().await?,
            Task::Fail { error, worth_retrying } => {
                held?.1.fail(error.clone(), *worth_retrying).await?;
            }
            Task::Call { tool, action, input } => {
                let ((id, run), mut whole) = (held?, input.clone());
                let context = json!(run.context());
                for (field, own) in context.as_object().into_iter().flatten() {
                    whole.entry(field).or_insert(own.clone());
                }
                self.on_record(*id, run.call_tool(tool, action, Value::Object(whole))).await?;
                return Ok(Some("answered".into()));
            }
            Task::Complete(output) => {
                let (id, run) = held?;
                let notes = self.on_record(*id, run.check_output(output.clone())).await?;
                run.finish(&notes, Usage::default()).await?;
            }
        }
        Ok(None)
    }

    /// A blocked call's message says whether `tool-calls` now lists one more refusal.
    async fn on_record<T>(
        &self,
        run: RunId,
        call: impl Future<Output = Result<T, ToolError>>,
    ) -> Result<T> {
        let refusals = async || {
            let calls = self.narrator.tool_calls(run, Paging::ALL).await?.items;
            anyhow::Ok(calls.iter().filter(|call| call.status == CallStatus::Refused).count())
        };
        let (before, outcome) = (refusals().await?, call.await);
        let note = if refusals().await? > before { "blocked and recorded: " } else { "" };
        Ok(outcome.map_err(|it| Error::refused(it.code.into(), format!("{note}{}", it.reason)))?)
    }
}
