//! Keeps an assessment and its runs in step. It looks at their states and not at single events,
//! so it can be run at any time, twice, or after any crash.

use std::collections::HashSet;

use attesta_domain::{
    AssessmentId, RunId, Tenant,
    actor::Actor,
    assessment::{self, Assessment, OpenRun},
    run::{self, AgentRun, Assignment},
};
use attesta_store::{Backlog, Folded};
use cqrs_es::Aggregate;
use futures::{StreamExt, TryStreamExt, stream};

use crate::{
    Engine, Error, Result,
    bus::Task,
    engine::{now, stamp},
};

const AT_ONCE: usize = 32;

impl Engine {
    pub(super) async fn react(&self, backlog: &Backlog) -> Result<()> {
        let mut touched = HashSet::new();
        for span in backlog.spans.iter().rev().filter(|span| !span.calls_only) {
            if span.aggregate_type == Assessment::TYPE {
                let (tenant, id) = span.owner()?;
                let seen = self.store.load_through::<Assessment>(&tenant, id, span.last).await?;
                touched.extend((!seen.open_runs.is_empty()).then_some((tenant, id)));
            } else if span.aggregate_type == AgentRun::TYPE {
                let (tenant, id) = span.owner::<RunId>()?;
                let run = self.store.load_through::<AgentRun>(&tenant, id, span.last).await?;
                let ended = run.assignment.as_ref().filter(|_| run.status.has_ended());
                touched.extend(ended.map(|assignment| (tenant, assignment.assessment_id)));
            }
        }
        let reconcile = |(tenant, id)| async move {
            match self.reconcile(&tenant, id).await {
                Err(error) if !error.is_transient() => {
                    // One damaged assessment must not stop the feed for all the others.
                    tracing::error!(%tenant, assessment_id = %id, %error, "cannot reconcile");
                    Ok(())
                }
                outcome => outcome.map(drop),
            }
        };
        stream::iter(touched).map(reconcile).buffer_unordered(AT_ONCE).try_collect::<()>().await?;
        Ok(self.store.advance(backlog).await?)
    }

    /// Queues the runs that were requested, cancels the abandoned ones, and reports those that ended.
    pub(crate) async fn reconcile(
        &self,
        tenant: &Tenant,
        id: AssessmentId,
    ) -> Result<Folded<Assessment>> {
        loop {
            let assessment = self.store.load::<Assessment>(tenant, id).await?;
            let mut reported = false;
            for open in &assessment.open_runs {
                let run = self.keep_up(&assessment, open).await?;
                let Some(ending) = run.ending() else { continue };
                let report = assessment::Command::ReportRun {
                    run: open.request.run,
                    head: run.head,
                    ending,
                };
                let stamp = stamp(Actor::system(), open.request.trace_id);
                let appender = self.store.appender::<Assessment>(tenant, id).await?;
                appender.execute((report, stamp.clone()), &stamp, |_, _| {}).await??;
                reported = true;
            }
            if !reported {
                return Ok(assessment);
            }
        }
    }

    async fn keep_up(&self, assessment: &Assessment, open: &OpenRun) -> Result<Folded<AgentRun>> {
        let (charter, request) = (&assessment.charter, &open.request);
        let mut run = self.store.load::<AgentRun>(&charter.tenant_id, request.run).await?;
        if run.assignment.is_none() {
            let assignment = Assignment {
                tenant_id: charter.tenant_id.clone(),
                organization_id: charter.organization_id,
                assessment_id: charter.assessment_id,
                catalog_version: charter.catalog.version.clone(),
                request: request.clone(),
                at: now(),
            };
            run = self
                .tell_run(&assignment, run::Command::Queue(Box::new(assignment.clone())))
                .await?;
            if open.awaited
                && let Err(error) = self.offer(&run).await
            {
                tracing::warn!(run = %request.run, "the run stays queued in the database, since {error}");
            }
        }
        match run.assignment.as_deref().filter(|_| !open.awaited && !run.status.has_ended()) {
            Some(assignment) => self.tell_run(assignment, run::Command::Cancel).await,
            None => Ok(run),
        }
    }

    /// Sends a run one of Attesta's own commands.
    pub(crate) async fn tell_run(
        &self,
        to: &Assignment,
        command: run::Command,
    ) -> Result<Folded<AgentRun>> {
        let stamp = stamp(Actor::system(), to.request.trace_id);
        let appender = self.store.appender::<AgentRun>(&to.tenant_id, to.request.run).await?;
        appender.execute((command, stamp.at), &stamp, |_, _| {}).await?.map_err(Error::from)
    }

    /// Puts a run on the bus if it is a worker's to take now, and says whether it is. If the bus
    /// is down, the sweeper offers it again.
    pub(super) async fn offer(&self, run: &AgentRun) -> Result<bool> {
        let due = |it: &&Assignment| !it.request.outside && it.request.not_before <= now();
        let Some(Assignment { tenant_id, request, .. }) = run.assignment.as_deref().filter(due)
        else {
            return Ok(false);
        };
        let task = Task { tenant: tenant_id.clone(), run: request.run, claims: run.claim };
        self.bus.offer(task).await.map(|()| true)
    }
}
