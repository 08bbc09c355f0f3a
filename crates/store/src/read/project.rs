//! The stored projections. They run after the commit, off the feed, and move their cursor in the
//! same transaction as their rows, so each event counts exactly once.

use std::collections::HashMap;

use attesta_domain::{
    AssessmentId,
    assessment::Assessment,
    run::AgentRun,
    trail::{self, AuditTrail},
};
use cqrs_es::Aggregate;
use serde_json::json;

use super::{ASSESSMENTS, AssessmentRow, LATE_CALLS, RUNS};
use crate::{
    Backlog, Damage, Folded, Result, RunAt, Span, Store, StoreError, around_damage,
    db::{Param, Rows, Table, Writes},
};

/// A row of a read model.
pub(super) type Projected = (&'static Table, Vec<Param>);

pub(super) fn inserts(rows: &[Projected]) -> Vec<Rows<'_>> {
    let of = |table: &'static Table| {
        let own = rows.iter().filter(|(of, _)| of.name == table.name);
        Rows { table, rows: own.map(|(_, row)| row).collect() }
    };
    [&ASSESSMENTS, &RUNS, &LATE_CALLS].map(of).into()
}

impl Store {
    /// Brings the read models up to the end of the backlog. A damaged stream keeps the row it had.
    pub async fn project(&self, backlog: &Backlog) -> Result<()> {
        let read = |spans: Vec<Span>| async move { self.rows_of(&spans, &merged(&spans)).await };
        let (rows, damaged) = around_damage(&backlog.spans, read).await?;
        damaged.iter().for_each(Damage::log);
        match self.db.write(Writes { inserts: inserts(&rows), ..backlog.advance() }).await {
            // Another process projected the same commits first.
            Err(StoreError::Conflict) => Ok(()),
            outcome => outcome,
        }
    }

    /// The late calls within `spans`, and a row for each of `streams`.
    pub(super) async fn rows_of(&self, spans: &[Span], streams: &[Span]) -> Result<Vec<Projected>> {
        let tables = [
            (&ASSESSMENTS, self.assessment_rows(streams).await?),
            (&RUNS, self.run_rows(streams).await?),
            (&LATE_CALLS, self.late_call_rows(spans).await?),
        ];
        let rows = tables.map(|(table, rows)| rows.into_iter().map(move |row| (table, row)));
        Ok(rows.into_iter().flatten().collect())
    }

    async fn assessment_rows(&self, streams: &[Span]) -> Result<Vec<Vec<Param>>> {
        let row = |(span, assessment): (&Span, Folded<Assessment>)| {
            let (tenant_id, id) = span.owner::<AssessmentId>()?;
            if !assessment.exists() {
                return Err(StoreError::Corrupt("its first event is missing".into()));
            }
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
            let sequence = json!(assessment.head.sequence);
            ASSESSMENTS.row(&row, &[("ordinal", json!(span.ordinal)), ("sequence", sequence)])
        };
        self.load_past(streams).await?.into_iter().map(row).collect()
    }

    /// A row shows its run as of the last change of status, whenever it is projected.
    async fn run_rows(&self, streams: &[Span]) -> Result<Vec<Vec<Param>>> {
        let spans = || streams.iter().filter(|span| span.aggregate_type == AgentRun::TYPE);
        let at_its_end = |span: &Span| {
            let (tenant_id, agent_run_id) = span.owner()?;
            Ok(RunAt { tenant_id, agent_run_id, sequence: span.last })
        };
        let runs = spans().map(at_its_end).collect::<Result<Vec<_>>>()?;
        let runs = self.outlines(&runs).await?.into_iter().collect::<Result<Vec<_>>>()?;
        let rows = spans().zip(runs).filter_map(|(span, run)| {
            let place = [("ordinal", json!(span.ordinal)), ("sequence", json!(run.head.sequence))];
            Some(RUNS.row(&run.view()?, &place))
        });
        rows.collect()
    }

    async fn late_call_rows(&self, spans: &[Span]) -> Result<Vec<Vec<Param>>> {
        let trails = spans.iter().filter(|span| span.aggregate_type == AuditTrail::TYPE);
        let mut rows = Vec::new();
        for record in self.events_of(&trails.collect::<Vec<_>>()).await? {
            let trail::Event::LateCallRefused { run, .. } = record.event()?;
            let row = |(tenant, _)| {
                vec![Param::from(&tenant), run.to_string().into(), record.sequence.into()]
            };
            rows.extend(record.owner().map(row));
        }
        Ok(rows)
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
