//! A run without its tool calls, for those who only follow its status.

use attesta_domain::{RunId, Tenant, chain::stream_id, run::AgentRun};
use cqrs_es::Aggregate;
use serde::Deserialize;

use crate::{
    Folded, Result, Store,
    events::{CALL_BEGAN, CALL_ENDED, EventRow, TOOL_CALLED, is_of_call},
};

/// A run, up to an event that changed its status.
#[derive(Clone, Debug, Deserialize)]
pub struct RunAt {
    pub tenant_id: Tenant,
    pub agent_run_id: RunId,
    pub sequence: u64,
}

impl Store {
    /// The run as of its last change of status. It counts its calls, and may lack their sources.
    pub async fn outline(&self, tenant: &Tenant, id: RunId) -> Result<Folded<AgentRun>> {
        let latest = RunAt { tenant_id: tenant.clone(), agent_run_id: id, sequence: u64::MAX };
        self.outlines(&[latest]).await?.remove(0)
    }

    /// The outline of each run at that event or a later change of status, from one query at most.
    /// One that is unreadable does not hide the others.
    pub async fn outlines(&self, runs: &[RunAt]) -> Result<Vec<Result<Folded<AgentRun>>>> {
        let (mut outlines, mut unknown) = (Vec::with_capacity(runs.len()), Vec::new());
        for RunAt { tenant_id, agent_run_id, sequence } in runs {
            let cached = self.cached::<AgentRun>(tenant_id, agent_run_id);
            if !cached.status.has_ended() && cached.head.sequence != *sequence {
                unknown.push((outlines.len(), stream_id(tenant_id, agent_run_id), *sequence));
            }
            outlines.push(Ok(cached));
        }
        let wanted = unknown.iter().map(|(_, id, last)| (AgentRun::TYPE, &**id, 1, *last));
        // Refused calls are counted by folding them. The pattern finds those without parsing the rest.
        let telling = format!(
            r#"(event_type NOT IN ('{TOOL_CALLED}', '{CALL_BEGAN}')
                OR CAST(payload AS TEXT) LIKE '%"refused"%')"#
        );
        let found = self.stretches(&wanted.collect::<Vec<_>>(), &telling).await?;
        for ((index, ..), rows) in unknown.iter().zip(found) {
            outlines[*index] = fold(&rows);
        }
        Ok(outlines)
    }
}

fn fold(rows: &[EventRow]) -> Result<Folded<AgentRun>> {
    let is_status = |row: &EventRow| !is_of_call(&row.event_type);
    let rows = &rows[..rows.iter().rposition(is_status).map_or(0, |last| last + 1)];
    let mut run = Folded::<AgentRun>::default();
    run.fold(rows)?;
    let others = rows.iter().filter(|row| is_status(row) || row.event_type == CALL_ENDED).count();
    std::sync::Arc::make_mut(&mut run.state).calls =
        run.head.sequence.saturating_sub(others as u64) as u32;
    Ok(run)
}
