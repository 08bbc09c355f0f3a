//! Reading an outside run's own calls back from the record.

use attesta_domain::{
    assessment::Assessment,
    run::{AgentRun, Event},
    tools::CallStatus,
    views::RunStatus,
};
use attesta_store::{Folded, StoreError};
use attesta_tools::{Earlier, Exchanged};

use super::Run;
use crate::Result;

impl Run {
    pub(super) async fn calls_so_far(&self) -> Result<Vec<Earlier>> {
        let (store, tenant) = (&self.engine.store, &self.assignment.tenant_id);
        let mut calls = Vec::new();
        for state in self.line().await?.into_iter().rev() {
            let Some(run) = state.assignment.as_ref().map(|it| it.request.run) else { continue };
            for record in store.records::<AgentRun>(tenant, run, 0, state.head.sequence).await? {
                if let Event::ToolCalled(call) | Event::ToolCallEnded(call) =
                    record.event().map_err(StoreError::from)?
                    && call.status == CallStatus::Succeeded
                {
                    calls.push(Earlier { run, sequence: record.sequence, call: *call });
                }
            }
        }
        Ok(calls)
    }

    /// This run, and back from it those that were displaced or ran out of time at the same work:
    /// the same stage, from the same inputs, for the same principal.
    async fn line(&self) -> Result<Vec<Folded<AgentRun>>> {
        let (store, tenant) = (&self.engine.store, &self.assignment.tenant_id);
        let own = &self.assignment.request;
        if !own.outside {
            return Ok(Vec::new());
        }
        let mut line = vec![store.load::<AgentRun>(tenant, own.run).await?];
        let view = self.view().await?;
        let before = Assessment::runs(&view).take_while(|id| own.stage.is_some() && *id != own.run);
        for id in before.collect::<Vec<_>>().into_iter().rev() {
            let run = store.load::<AgentRun>(tenant, id).await?;
            let request = run.assignment.as_ref().map(|it| &it.request);
            let Some(other) = request.filter(|it| it.stage == own.stage) else { continue };
            let was_interrupted = match run.status {
                RunStatus::Completed => false,
                RunStatus::Failed => run.ended_at.is_some_and(|at| run.is_overdue(at)),
                _ => true,
            };
            let is_same_work = other.outside
                && (&other.requested_by, &other.agent_id) == (&own.requested_by, &own.agent_id)
                && other.inputs == own.inputs;
            if !(was_interrupted && is_same_work) {
                break;
            }
            line.push(run);
        }
        Ok(line)
    }

    /// A payload counts only if it is the one to which the call's event commits.
    pub(super) async fn payload_of(&self, earlier: &Earlier) -> Result<Option<Exchanged>> {
        let (Earlier { run, sequence, call }, tenant) = (earlier, &self.assignment.tenant_id);
        let mut stored = self.engine.store.payloads(tenant, *run, *sequence..=*sequence).await?;
        let genuine = stored.pop().map(|(_, payload)| payload).filter(|payload| {
            (payload.input_hash(), payload.output_hash()) == (call.input_hash, call.output_hash)
        });
        Ok(genuine.and_then(|payload| {
            let input = serde_json::from_slice(&payload.input).ok()?;
            Some(Exchanged { input, output: serde_json::from_slice(&payload.output?).ok()? })
        }))
    }
}
