//! What the gateway's tools read and write, scoped to one run.

use std::{
    collections::BTreeSet,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use async_trait::async_trait;
use attesta_catalog::Catalog;
use attesta_domain::{
    Source,
    artifact::{ArtifactKind, Draft},
    catalog::Framework,
    run::AgentRun,
    tools::{ArtifactVersion, State, ToolError, ToolErrorCode},
    views::ToolCallView,
};
use attesta_knowledge::Library;
use attesta_store::Folded;
use attesta_tools::{Begun, CallRecord, Caller, Earlier, Exchanged, Host};

use super::Run;
use crate::{Error, Result, View};

impl From<Error> for ToolError {
    fn from(error: Error) -> Self {
        let code = if error.is_transient() {
            ToolErrorCode::Unavailable
        } else {
            ToolErrorCode::ToolFailed
        };
        Self::new(code, error.to_string())
    }
}

impl Run {
    pub(super) async fn view(&self) -> Result<View> {
        self.engine.view(&self.assignment.tenant_id, self.assignment.assessment_id).await
    }

    pub(super) async fn state_now(&self) -> Result<Folded<AgentRun>> {
        let (tenant, seen) = (&self.assignment.tenant_id, self.seen.load(Relaxed));
        Ok(self.engine.store.load_through(tenant, self.caller.run, seen).await?)
    }
}

#[async_trait]
impl Host for Run {
    fn caller(&self) -> &Caller {
        &self.caller
    }

    async fn state(&self) -> Result<State, ToolError> {
        let (view, stage) = (self.view().await?, self.caller.stage);
        let artifacts =
            view.stages().filter_map(|(_, stage)| stage.current()).map(|it| ArtifactVersion {
                artifact: it.id.artifact,
                version: it.id.version,
                draft: it.id.draft,
                approved: it.approved,
            });
        Ok(State {
            stage,
            period: view.charter.period,
            today: self.assignment.at.date_naive(),
            catalog: view.charter.catalog.clone(),
            frameworks: view.frameworks().to_vec(),
            maturity_target: view.charter.maturity_target,
            artifacts: artifacts.collect(),
            follows_version: stage
                .and_then(|kind| Some(view.stages.get(&kind)?.versions.last()?.id.version)),
            scope: view.scope().await?,
            approvals: view.approvals().await?,
            feedback: match stage {
                Some(stage) => view.feedback(stage).await?,
                None => Vec::new(),
            },
        })
    }

    async fn draft(
        &self,
        kind: ArtifactKind,
        version: Option<u32>,
    ) -> Result<Option<Arc<Draft>>, ToolError> {
        // Last year's words must not get into this run's record, which no erasure there reaches.
        let view = self.view().await?;
        match view.stages.get(&kind).and_then(|stage| stage.version(version)) {
            Some(version) => Ok(Some(view.own_draft(*version).await?)),
            None => Ok(None),
        }
    }

    async fn catalog(&self) -> Result<Arc<Catalog>, ToolError> {
        let load = || async { self.view().await?.catalog().await };
        Ok(self.catalog.get_or_try_init(load).await?.clone())
    }

    async fn frameworks(&self) -> Result<Arc<Vec<Framework>>, ToolError> {
        Ok(Arc::new(self.view().await?.resolved_frameworks().await?))
    }

    async fn library(&self) -> Result<Arc<Library>, ToolError> {
        Ok(self.view().await?.library().await?)
    }

    async fn sources_read(&self) -> Result<BTreeSet<Source>, ToolError> {
        Ok(BTreeSet::clone(&self.state_now().await?.sources))
    }

    async fn earlier_calls(&self) -> Result<Vec<Earlier>, ToolError> {
        Ok(self.calls_so_far().await?)
    }

    async fn exchanged(&self, earlier: &Earlier) -> Result<Option<Exchanged>, ToolError> {
        Ok(self.payload_of(earlier).await?)
    }

    async fn begin(&self, record: CallRecord) -> Result<Begun, ToolError> {
        self.record_intent(record).await
    }

    async fn record(&self, record: CallRecord) -> Result<ToolCallView, ToolError> {
        self.record_outcome(record).await
    }
}
