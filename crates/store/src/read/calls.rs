//! The projection of tool calls. It runs when it is read: a run's stream holds its calls in their
//! order, so a copy would only double each step's writes, and lag.

use attesta_domain::{
    RunId, Tenant,
    chain::{Record, stream_id},
    run::AgentRun,
    trail::AuditTrail,
    views::ToolCallView,
};
use cqrs_es::Aggregate;

use super::{Page, Paging};
use crate::{
    Result, Store,
    db::sql,
    events::{COLUMNS, EventRow, TOOL_CALLED},
};

/// Cursors from here on are places in the tenant's audit stream.
const LATE: u64 = 1 << 48;

impl Store {
    /// The run's own calls, and then those that were refused as too late.
    pub async fn tool_calls(
        &self,
        tenant: &Tenant,
        of: RunId,
        Paging { after, limit }: Paging,
    ) -> Result<Page<ToolCallView>> {
        let (after, wanted) = (after.unwrap_or(0), u64::from(limit) + 1);
        let own = format!(
            "SELECT {COLUMNS} FROM events WHERE aggregate_type = $1 AND aggregate_id = $2 \
             AND sequence > $3 AND event_type = '{TOOL_CALLED}' ORDER BY sequence LIMIT $4"
        );
        let own = sql!(own, AgentRun::TYPE, stream_id(tenant, of), after, wanted);
        let mut rows: Vec<EventRow> = self.db.all(own).await?;
        if (rows.len() as u64) < wanted {
            let late = format!(
                "SELECT {COLUMNS} FROM events WHERE aggregate_type = $1 AND aggregate_id = $2 \
                 AND sequence IN (SELECT sequence FROM late_calls WHERE tenant_id = $3 \
                 AND agent_run_id = $4 AND sequence > $5 ORDER BY sequence LIMIT $6) \
                 ORDER BY sequence"
            );
            let (trail, after) = (stream_id(tenant, AuditTrail::ID), after.saturating_sub(LATE));
            let late = sql!(late, AuditTrail::TYPE, trail, tenant, of.to_string(), after, wanted);
            rows.extend(self.db.all(late).await?);
        }
        let call = |row: EventRow| {
            let record = Record::try_from(row)?;
            let (metadata, is_own) = (&record.metadata, record.event_type == TOOL_CALLED);
            let call: attesta_domain::run::ToolCall = record.event()?;
            let view = call.view(of, metadata.command_id, metadata.trace_id, metadata.at);
            Ok((record.sequence + if is_own { 0 } else { LATE }, view))
        };
        Ok(Page::of(rows.into_iter().map(call).collect::<Result<_>>()?, limit))
    }
}
