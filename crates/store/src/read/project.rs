//! The projections. They run after the commit, off the feed, and move their cursor in the same
//! transaction as their rows, so each event counts exactly once.

use std::collections::HashMap;

use attesta_domain::{
    AssessmentId, RunId,
    assessment::Assessment,
    chain::{Metadata, Record},
    run::{self, AgentRun},
    trail::{self, AuditTrail},
};
use cqrs_es::Aggregate;
use serde_json::json;

use super::{ASSESSMENTS, AssessmentRow, RUNS, TOOL_CALLS};
use crate::{
    Backlog, Result, Span, Store, StoreError,
    db::{Param, Rows, Writes},
};

impl Store {
    /// Brings the read models up to the end of the backlog.
    pub async fn project(&self, backlog: &Backlog) -> Result<()> {
        let (mut assessments, mut runs) = (Vec::new(), Vec::new());
        for span in merged(&backlog.spans) {
            match span.aggregate_type.as_str() {
                Assessment::TYPE => assessments.push(self.assessment_row(&span).await?),
                AgentRun::TYPE => runs.extend(self.run_row(&span).await?),
                _ => {}
            }
        }
        let with_calls =
            |span: &&Span| [AgentRun::TYPE, AuditTrail::TYPE].contains(&&*span.aggregate_type);
        let events =
            self.events_of(&backlog.spans.iter().filter(with_calls).collect::<Vec<_>>()).await?;
        let calls =
            events.iter().filter_map(|(ordinal, record)| call_row(*ordinal, record).transpose());
        let calls = calls.collect::<Result<Vec<_>>>()?;
        let inserts = [(&ASSESSMENTS, &assessments), (&RUNS, &runs), (&TOOL_CALLS, &calls)];
        let inserts =
            inserts.map(|(table, rows)| Rows { table, rows: rows.iter().collect() }).into();
        match self
            .db
            .write(Writes { guard: Some(backlog.advance()), inserts, statements: vec![] })
            .await
        {
            // Another process projected the same commits first.
            Err(StoreError::Conflict) => Ok(()),
            outcome => outcome,
        }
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
fn merged(spans: &[Span]) -> impl Iterator<Item = Span> + use<> {
    let mut streams = HashMap::<(&str, &str), Span>::new();
    for span in spans {
        let stream = streams.entry((&span.aggregate_type, &span.stream));
        stream.or_insert_with(|| span.clone()).last = span.last;
    }
    streams.into_values().collect::<Vec<_>>().into_iter()
}

fn call_row(ordinal: u64, record: &Record) -> Result<Option<Vec<Param>>> {
    let Some((tenant, id)) = record.owner() else { return Ok(None) };
    let (run, call) = if record.aggregate_type == AuditTrail::TYPE {
        let trail::Event::LateCallRefused { run, call } = record.event()?;
        (run, call)
    } else if let (run::Event::ToolCalled(call), Ok(run)) = (record.event()?, id.parse()) {
        (run, *call)
    } else {
        return Ok(None);
    };
    let place = [("tenant_id", json!(tenant)), ("ordinal", json!(ordinal))];
    let Metadata { command_id, trace_id, at, .. } = record.metadata;
    TOOL_CALLS.row(&call.view(run, command_id, trace_id, at), &place).map(Some)
}
