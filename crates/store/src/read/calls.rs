//! The projection of tool calls. It runs when it is read: a run's stream holds its calls in their
//! order, so a copy would only double each step's writes, and lag.

use std::collections::HashMap;

use attesta_domain::{
    RunId, Tenant,
    chain::{Metadata, Record, stream_id},
    run::{AgentRun, Intent, ToolCall},
    trail::AuditTrail,
    views::ToolCallView,
};
use cqrs_es::Aggregate;

use super::{Page, Paging};
use crate::{
    Result, Store,
    db::sql,
    events::{CALL_BEGAN, CALL_ENDED, COLUMNS, EventRow, TOOL_CALLED},
};

/// Cursors from here on are places in the tenant's audit stream.
const LATE: u64 = 1 << 48;
/// A call's number within its run. One that never began before its run ended has 0.
const NUMBER: &str = "CAST(payload->>'call' AS BIGINT)";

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
             AND sequence > $3 AND event_type IN ('{TOOL_CALLED}', '{CALL_BEGAN}') \
             ORDER BY sequence LIMIT $4"
        );
        let own = sql!(own, AgentRun::TYPE, stream_id(tenant, of), after, wanted);
        let mut rows: Vec<EventRow> = self.db.all(own).await?;
        if (rows.len() as u64) < wanted {
            rows.extend(self.late(tenant, of, "= 0", after.saturating_sub(LATE), wanted).await?);
        }
        let records = rows.into_iter().map(Record::try_from).collect::<Result<Vec<_>, _>>()?;
        let mut outcomes = self.call_outcomes(tenant, of, &records).await?;
        let call = |record: &Record| {
            let Metadata { command_id, trace_id, at, .. } = record.metadata;
            let view = if record.event_type == CALL_BEGAN {
                let intent: Intent = record.event()?;
                let outcome = outcomes.remove(&intent.call);
                intent.view(outcome, of, command_id, trace_id, at)
            } else {
                record.event::<ToolCall>()?.view(of, command_id, trace_id, at)
            };
            let is_own = record.aggregate_type == AgentRun::TYPE;
            Ok((record.sequence + if is_own { 0 } else { LATE }, view))
        };
        Ok(Page::of(records.iter().map(call).collect::<Result<_>>()?, limit))
    }

    /// The outcomes on record of the calls that began among a stretch of the run's `records`, by
    /// the calls' numbers.
    pub async fn call_outcomes(
        &self,
        tenant: &Tenant,
        of: RunId,
        records: &[Record],
    ) -> Result<HashMap<u32, ToolCall>> {
        let begun: Vec<_> = records.iter().filter(|it| it.event_type == CALL_BEGAN).collect();
        let (Some(first), Some(last)) = (begun.first(), begun.last()) else {
            return Ok(HashMap::new());
        };
        let number = |record: &Record| record.event().map(|it: Intent| u64::from(it.call));
        let (least, most, stream) = (number(first)?, number(last)?, stream_id(tenant, of));
        let wanted = begun.len() as u64;
        let text = format!(
            "SELECT {COLUMNS} FROM events WHERE aggregate_type = $1 AND aggregate_id = $2 \
             AND sequence > $3 AND event_type = '{CALL_ENDED}' AND {NUMBER} BETWEEN $4 AND $5 \
             ORDER BY sequence LIMIT $6"
        );
        let ended = sql!(text, AgentRun::TYPE, stream, first.sequence, least, most, wanted);
        let mut rows: Vec<EventRow> = self.db.all(ended).await?;
        if (rows.len() as u64) < wanted {
            let among = format!("BETWEEN {least} AND {most}");
            rows.extend(self.late(tenant, of, &among, 0, wanted).await?);
        }
        // A late one may tell again of an end whose commit went unanswered, so the run's own wins.
        let outcomes = rows.iter().rev().map(|row| serde_json::from_str(&row.payload));
        outcomes.map(|call| Ok(call.map(|call: ToolCall| (call.call, call))?)).collect()
    }

    /// How many of the run's calls began, and have no outcome on record.
    pub async fn unknown_calls(&self, tenant: &Tenant, of: RunId) -> Result<u64> {
        let text = format!(
            "SELECT count(*) FILTER (WHERE event_type = '{CALL_BEGAN}') \
             - count(*) FILTER (WHERE event_type = '{CALL_ENDED}') \
             FROM events WHERE aggregate_type = $1 AND aggregate_id = $2"
        );
        match self.db.one(sql!(text, AgentRun::TYPE, stream_id(tenant, of))).await? {
            Some((open @ 1_i64..,)) => {
                let open = open as u64;
                Ok(open - self.late(tenant, of, "> 0", 0, open).await?.len() as u64)
            }
            _ => Ok(0),
        }
    }

    /// The events from `first` on at which the run stored exactly this input.
    pub async fn calls_with_input(
        &self,
        tenant: &Tenant,
        of: RunId,
        first: u64,
        input: &[u8],
    ) -> Result<Vec<u64>> {
        let text = "SELECT sequence FROM payloads WHERE run = $1 AND sequence >= $2 AND input = $3";
        let query = sql!(text, stream_id(tenant, of), first, input.to_vec());
        let rows: Vec<(i64,)> = self.db.all(query).await?;
        Ok(rows.into_iter().map(|(sequence,)| sequence as u64).collect())
    }

    /// What the tenant's audit stream has of the run's calls whose number meets the condition.
    async fn late(
        &self,
        tenant: &Tenant,
        of: RunId,
        numbered: &str,
        after: u64,
        limit: u64,
    ) -> Result<Vec<EventRow>> {
        let text = format!(
            "SELECT {COLUMNS} FROM events WHERE aggregate_type = $1 AND aggregate_id = $2 \
             AND sequence IN (SELECT sequence FROM late_calls WHERE tenant_id = $3 \
             AND agent_run_id = $4 AND sequence > $5) AND {NUMBER} {numbered} \
             ORDER BY sequence LIMIT $6"
        );
        let trail = stream_id(tenant, AuditTrail::ID);
        self.db.all(sql!(text, AuditTrail::TYPE, trail, tenant, of.to_string(), after, limit)).await
    }
}
