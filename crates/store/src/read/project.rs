//! The projections. They run after the commit, off the feed, and move their cursor in the same
//! transaction as their rows, so each event counts exactly once.

use std::collections::HashMap;

use attesta_domain::{
    AssessmentId, RunId,
    assessment::Assessment,
    chain::Record,
    run::{AgentRun, ToolCall},
    trail::AuditTrail,
};
use chrono::SecondsFormat;
use cqrs_es::Aggregate;
use serde_json::json;

use super::{ASSESSMENTS, AssessmentRow, RUNS, TOOL_CALLS};
use crate::{
    Backlog, Result, Span, Store, StoreError,
    db::{Param, Rows, Writes},
};

/// The rows that some spans of the feed give.
pub(super) struct Projected {
    assessments: Vec<Vec<Param>>,
    runs: Vec<Vec<Param>>,
    calls: Vec<Vec<Param>>,
}

impl Projected {
    pub fn inserts(&self) -> Vec<Rows<'_>> {
        [(&ASSESSMENTS, &self.assessments), (&RUNS, &self.runs), (&TOOL_CALLS, &self.calls)]
            .map(|(table, rows)| Rows { table, rows: rows.iter().collect() })
            .into()
    }

    /// Each run that has calls here, with their first and last ordinal.
    pub fn call_keys(&self) -> impl Iterator<Item = (&str, (i64, i64))> {
        let mut ranges = HashMap::<&str, (i64, i64)>::new();
        for row in &self.calls {
            if let [_, Param::Text(Some(run)), .., Param::Int(Some(ordinal))] = &row[..] {
                ranges.entry(run).or_insert((*ordinal, *ordinal)).1 = *ordinal;
            }
        }
        ranges.into_iter()
    }
}

impl Store {
    /// Brings the read models up to the end of the backlog.
    pub async fn project(&self, backlog: &Backlog) -> Result<()> {
        let rows = self.rows_of(&backlog.spans, &merged(&backlog.spans)).await?;
        let writes =
            Writes { guard: Some(backlog.advance()), inserts: rows.inserts(), statements: vec![] };
        match self.db.write(writes).await {
            // Another process projected the same commits first.
            Err(StoreError::Conflict) => Ok(()),
            outcome => outcome,
        }
    }

    /// The calls within `spans`, and a row for each of `streams`.
    pub(super) async fn rows_of(&self, spans: &[Span], streams: &[Span]) -> Result<Projected> {
        let (mut assessments, mut runs) = (Vec::new(), Vec::new());
        for span in streams {
            match span.aggregate_type.as_str() {
                Assessment::TYPE => assessments.push(self.assessment_row(span).await?),
                AgentRun::TYPE => runs.extend(self.run_row(span).await?),
                _ => {}
            }
        }
        let has_calls =
            |span: &&Span| [AgentRun::TYPE, AuditTrail::TYPE].contains(&&*span.aggregate_type);
        let events = self.events_of(&spans.iter().filter(has_calls).collect::<Vec<_>>()).await?;
        let calls =
            events.iter().filter_map(|(ordinal, record)| call_row(*ordinal, record).transpose());
        Ok(Projected { assessments, runs, calls: calls.collect::<Result<_>>()? })
    }

    async fn assessment_row(&self, span: &Span) -> Result<Vec<Param>> {
        let (tenant_id, id) = span.owner::<AssessmentId>()?;
        let assessment = self.load_through::<Assessment>(&tenant_id, id, span.last).await?;
        let (state, stage) = assessment.phase();
        let gate = assessment.open_gate().map(|gate| gate.draft);
        let row = AssessmentRow {
            tenant_id,
            id,
            organization_id: assessment.charter.organization_id,
            scope: assessment.charter.scope,
            state,
            stage,
            gate: gate.map(|gate| gate.artifact),
            draft: gate.map(|gate| gate.draft),
            created_at: assessment.charter.created_at,
            updated_at: assessment.updated_at,
        };
        ASSESSMENTS.row(
            &row,
            &[("ordinal", json!(span.ordinal)), ("sequence", json!(assessment.head.sequence))],
        )
    }

    async fn run_row(&self, span: &Span) -> Result<Option<Vec<Param>>> {
        let (tenant, id) = span.owner::<RunId>()?;
        let run = self.load_through::<AgentRun>(&tenant, id, span.last).await?;
        let place = [("ordinal", json!(span.ordinal)), ("sequence", json!(run.head.sequence))];
        run.view().map(|view| RUNS.row(&view, &place)).transpose()
    }
}

/// One span for each stream: from its first ordinal to its last event.
pub(super) fn merged(spans: &[Span]) -> Vec<Span> {
    let mut streams = HashMap::<(&str, &str), Span>::new();
    for span in spans {
        let stream = streams.entry((&span.aggregate_type, &span.stream));
        stream.or_insert_with(|| span.clone()).last = span.last;
    }
    streams.into_values().collect()
}

/// Written out by hand, since there is one for every durable step.
fn call_row(ordinal: u64, record: &Record) -> Result<Option<Vec<Param>>> {
    let Some((tenant, id)) = record.aggregate_id.split_once('/') else { return Ok(None) };
    let run = match record.event_type.as_str() {
        "tool_called" => id.to_owned(),
        "late_call_refused" => record.event::<LateCall>()?.run,
        _ => return Ok(None),
    };
    let (call, metadata): (ToolCall, _) = (record.event()?, &record.metadata);
    let text = |value: Option<String>| Param::Text(value);
    Ok(Some(vec![
        tenant.into(),
        run.into(),
        metadata.command_id.to_string().into(),
        call.tool.into(),
        call.action.into(),
        call.input_hash.into(),
        text(call.output_hash.map(|hash| hash.to_string())),
        call.risk.to_string().into(),
        call.status.to_string().into(),
        text(call.code.map(|code| code.to_string())),
        text(call.reason),
        Param::Real(Some(call.duration_us as f64 / 1000.0)),
        call.policy_hash.into(),
        metadata.trace_id.to_string().into(),
        metadata.at.to_rfc3339_opts(SecondsFormat::Millis, true).into(),
        ordinal.into(),
    ]))
}

#[derive(serde::Deserialize)]
struct LateCall {
    run: String,
}
