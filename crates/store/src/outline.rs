//! A run without its tool calls, for those who only follow its status.

use attesta_domain::{RunId, Tenant, chain::stream_id, run::AgentRun};
use cqrs_es::Aggregate;

use crate::{
    Folded, Result, Store,
    events::{EventRow, TOOL_CALLED},
};

/// Refused calls are counted by folding them. The pattern finds those without parsing the rest.
const TELLING: &str =
    r#"(event_type <> 'tool_called' OR CAST(payload AS TEXT) LIKE '%"refused"%')"#;

impl Store {
    /// The run as of its last change of status. It counts its calls, and may lack their sources.
    pub async fn outline(&self, tenant: &Tenant, id: RunId) -> Result<Folded<AgentRun>> {
        self.outlines(&[(tenant.clone(), id)]).await?.remove(0)
    }

    /// The [outline](Self::outline) of each run, in their order, from one query at most. One
    /// that is unreadable does not hide the others.
    pub async fn outlines(
        &self,
        runs: &[(Tenant, RunId)],
    ) -> Result<Vec<Result<Folded<AgentRun>>>> {
        let (mut outlines, mut unknown) = (Vec::with_capacity(runs.len()), Vec::new());
        for (tenant, id) in runs {
            let cached = self.cached::<AgentRun>(tenant, id);
            if !cached.status.has_ended() {
                unknown.push((outlines.len(), stream_id(tenant, id)));
            }
            outlines.push(Ok(cached));
        }
        let whole: Vec<_> =
            unknown.iter().map(|(_, id)| (AgentRun::TYPE, &**id, 1, u64::MAX)).collect();
        for ((index, _), rows) in unknown.iter().zip(self.stretches(&whole, TELLING).await?) {
            outlines[*index] = fold(&rows);
        }
        Ok(outlines)
    }
}

fn fold(rows: &[EventRow]) -> Result<Folded<AgentRun>> {
    let is_status = |row: &EventRow| row.event_type != TOOL_CALLED;
    let rows = &rows[..rows.iter().rposition(is_status).map_or(0, |last| last + 1)];
    let mut run = Folded::<AgentRun>::default();
    run.fold(rows)?;
    let statuses = rows.iter().filter(|row| is_status(row)).count() as u64;
    std::sync::Arc::make_mut(&mut run.state).calls = (run.head.sequence - statuses) as u32;
    Ok(run)
}
