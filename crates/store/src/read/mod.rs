//! The read models: their tables, and the queries that users make of them.

mod calls;
mod project;
mod rebuild;

use attesta_domain::{
    AssessmentId, Hash, OrganizationId, Tenant,
    artifact::ArtifactKind,
    assessment::Phase,
    run::AgentRun,
    views::{RunStatus, RunView},
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Result, RunAt, Store,
    db::{Column::*, Param, Sql, Table, sql},
};

static ASSESSMENTS: Table = Table {
    name: "assessments",
    columns: &[
        ("tenant_id", Text),
        ("id", Text),
        ("organization_id", Text),
        ("scope", Text),
        ("state", Text),
        ("stage", Text),
        ("gate", Text),
        ("draft", Text),
        ("created_at", Text),
        ("updated_at", Text),
        ("ordinal", Int),
        ("sequence", Int),
    ],
    on_conflict: "ON CONFLICT (tenant_id, id) DO UPDATE SET state = excluded.state, \
        stage = excluded.stage, gate = excluded.gate, draft = excluded.draft, \
        updated_at = excluded.updated_at, sequence = excluded.sequence \
        WHERE excluded.sequence > assessments.sequence",
};

static RUNS: Table = Table {
    name: "agent_runs",
    columns: &[
        ("tenant_id", Text),
        ("agent_run_id", Text),
        ("organization_id", Text),
        ("assessment_id", Text),
        ("agent_id", Text),
        ("stage", Text),
        ("attempt", Int),
        ("agent_version", Text),
        ("prompt_version", Text),
        ("prompt_hash", Text),
        ("model", Text),
        ("input_hash", Text),
        ("output_hash", Text),
        ("confidence_score", Real),
        ("trace_id", Text),
        ("status", Text),
        ("error", Text),
        ("tool_calls", Int),
        ("refused_calls", Int),
        ("input_tokens", Int),
        ("output_tokens", Int),
        ("created_at", Text),
        ("started_at", Text),
        ("completed_at", Text),
        ("ordinal", Int),
        ("sequence", Int),
    ],
    on_conflict: "ON CONFLICT (tenant_id, agent_run_id) DO UPDATE SET \
        agent_version = excluded.agent_version, prompt_version = excluded.prompt_version, \
        prompt_hash = excluded.prompt_hash, model = excluded.model, \
        input_hash = excluded.input_hash, output_hash = excluded.output_hash, \
        confidence_score = excluded.confidence_score, status = excluded.status, \
        error = excluded.error, tool_calls = excluded.tool_calls, \
        refused_calls = excluded.refused_calls, input_tokens = excluded.input_tokens, \
        output_tokens = excluded.output_tokens, started_at = excluded.started_at, \
        completed_at = excluded.completed_at, sequence = excluded.sequence \
        WHERE excluded.sequence > agent_runs.sequence",
};

static LATE_CALLS: Table = Table {
    name: "late_calls",
    columns: &[("tenant_id", Text), ("agent_run_id", Text), ("sequence", Int)],
    on_conflict: "ON CONFLICT DO NOTHING",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssessmentRow {
    pub tenant_id: Tenant,
    pub id: AssessmentId,
    pub organization_id: OrganizationId,
    /// The commitment to the organization's name and scope.
    pub scope: Hash,
    pub state: Phase,
    pub stage: Option<ArtifactKind>,
    pub gate: Option<ArtifactKind>,
    pub draft: Option<Hash>,
    pub created_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
}

/// Which part of a list to give. `after` is the `next` of the page before.
#[derive(Clone, Copy, Debug)]
pub struct Paging {
    pub after: Option<u64>,
    pub limit: u32,
}

impl Paging {
    pub const ALL: Self = Self { after: None, limit: u32::MAX };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next: Option<u64>,
}

impl<T> Page<T> {
    /// From rows with their cursors, of which one past `limit` says that there are more.
    fn of(mut rows: Vec<(u64, T)>, limit: u32) -> Self {
        let more = rows.len() > limit as usize;
        rows.truncate(limit as usize);
        let next = rows.last().filter(|_| more).map(|(cursor, _)| *cursor);
        Self { items: rows.into_iter().map(|(_, item)| item).collect(), next }
    }
}

impl Store {
    /// Newest first.
    pub async fn assessments(
        &self,
        tenant: &Tenant,
        paging: Paging,
    ) -> Result<Page<AssessmentRow>> {
        let filter = "tenant_id = $3 AND ordinal < $1 ORDER BY ordinal DESC";
        let after = paging.after.unwrap_or(u64::MAX);
        self.paged(&ASSESSMENTS, filter, after, paging.limit, [tenant.into()]).await
    }

    pub async fn runs(
        &self,
        tenant: &Tenant,
        of: AssessmentId,
        paging: Paging,
    ) -> Result<Page<RunView>> {
        let filter = "tenant_id = $3 AND assessment_id = $4 AND ordinal > $1 ORDER BY ordinal";
        let keys = [tenant.into(), of.to_string().into()];
        let after = paging.after.unwrap_or(0);
        let mut page = self.paged::<RunView>(&RUNS, filter, after, paging.limit, keys).await?;
        // A row changes with its run's status, and not with each call.
        for row in page.items.iter_mut().filter(|row| row.status == RunStatus::Running) {
            if let Some(now) = self.load::<AgentRun>(tenant, row.agent_run_id).await?.view() {
                *row = now;
            }
        }
        Ok(page)
    }

    /// Every tenant's queued and running runs, oldest first, for the sweeper.
    pub async fn open_runs(&self, paging: Paging) -> Result<Page<RunAt>> {
        let filter = "status IN ('queued', 'running') AND ordinal > $1 ORDER BY ordinal";
        self.paged(&RUNS, filter, paging.after.unwrap_or(0), paging.limit, []).await
    }

    /// Up to `limit` ids of the tenant's aggregates that start with `prefix`. It asks the events
    /// themselves, so it never lags.
    pub async fn ids_starting<A: cqrs_es::Aggregate>(
        &self,
        tenant: &Tenant,
        prefix: &str,
        limit: u64,
    ) -> Result<Vec<String>> {
        let text = "SELECT aggregate_id FROM events WHERE aggregate_type = $1 AND aggregate_id >= $2 \
                    AND aggregate_id < $3 AND sequence = 1 ORDER BY aggregate_id LIMIT $4";
        let from = attesta_domain::chain::stream_id(tenant, prefix);
        let streams: Vec<(String,)> =
            self.db.all(sql!(text, A::TYPE, from.as_str(), format!("{from}~"), limit)).await?;
        let own_id = |(stream,): (String,)| stream[tenant.as_str().len() + 1..].to_owned();
        Ok(streams.into_iter().map(own_id).collect())
    }

    async fn paged<T: DeserializeOwned>(
        &self,
        table: &Table,
        filter: &str,
        after: u64,
        limit: u32,
        keys: impl IntoIterator<Item = Param>,
    ) -> Result<Page<T>> {
        let text = format!("{} WHERE {filter} LIMIT $2", table.select(&self.db));
        let params = [after.into(), (u64::from(limit) + 1).into()].into_iter().chain(keys);
        Ok(Page::of(self.db.views(Sql::new(text, params.collect())).await?, limit))
    }
}
