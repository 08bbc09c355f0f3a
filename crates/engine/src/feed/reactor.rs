//! Keeps an assessment and its runs in step. It looks at their states and not at single events,
//! so it can be run at any time, twice, or after any crash.

use std::{collections::HashSet, panic::AssertUnwindSafe};

use attesta_domain::{
    AssessmentId, RunId, Tenant,
    actor::Actor,
    assessment::{self, Assessment, Charter, OpenRun},
    run::{self, AgentRun, Assignment},
};
use attesta_store::{Backlog, Damage, Era, Folded, Span, StoreError, around_damage};
use cqrs_es::Aggregate;
use futures::{FutureExt, StreamExt, TryStreamExt, future::BoxFuture, stream};
use tokio::task::JoinSet;

use super::{REACTOR_DELAY, senseless};
use crate::{
    Engine, Error, Result,
    bus::Task,
    engine::{now, stamp},
};

const AT_ONCE: usize = 32;

impl Engine {
    /// Reacts to this process's own commits, from its cache and without waiting for the feed.
    pub(super) async fn react_at_once(self) {
        let (mut hints, mut reactions) = (self.store.hints(), JoinSet::new());
        loop {
            let Ok(span) = hints.recv().await else { continue };
            while reactions.try_join_next().is_some() {}
            if let Some((tenant, id)) = self.touched_by_hint(&span) {
                let (engine, era) = (self.clone(), self.store.era());
                let known = self.store.cached(&tenant, id);
                reactions.spawn(async move {
                    if let Err(error) = engine.settle(&era, known).await {
                        tracing::debug!(assessment_id = %id, %error, "the feed will bring it again");
                    }
                });
            }
        }
    }

    /// Whoever starts or ends an outside run reconciles before they answer.
    fn touched_by_hint(&self, span: &Span) -> Option<(Tenant, AssessmentId)> {
        if span.aggregate_type == Assessment::TYPE {
            let (tenant, id) = span.owner().ok()?;
            let assessment = self.store.cached::<Assessment>(&tenant, id);
            let mut ours =
                assessment.open_runs.iter().filter(|it| !(it.request.outside && it.awaited));
            return ours.any(|open| self.may_need_telling(&tenant, open)).then_some((tenant, id));
        }
        let is_end = span.aggregate_type == AgentRun::TYPE && !span.is_quiet;
        let (tenant, id) = span.owner::<RunId>().ok().filter(|_| is_end)?;
        let run = self.store.cached::<AgentRun>(&tenant, id);
        let assignment = run.assignment.as_ref().filter(|it| !it.request.outside)?;
        Some((tenant, assignment.assessment_id))
    }

    /// A run that is awaited and queued needs nothing until it ends, which is a commit of its own.
    fn may_need_telling(&self, tenant: &Tenant, open: &OpenRun) -> bool {
        !open.awaited
            || self.store.cached::<AgentRun>(tenant, open.request.run).assignment.is_none()
    }

    async fn touched_by(
        &self,
        spans: Vec<Span>,
    ) -> Result<Vec<(Tenant, AssessmentId)>, StoreError> {
        let mut touched = Vec::new();
        for (span, seen) in self.store.load_past::<Assessment>(&spans).await? {
            let (tenant, id) = span.owner()?;
            let is_due = seen.open_runs.iter().any(|open| self.may_need_telling(&tenant, open));
            touched.extend(is_due.then_some((tenant, id)));
        }
        let is_end = |span: &&Span| span.aggregate_type == AgentRun::TYPE && !span.is_quiet;
        for span in spans.iter().filter(is_end) {
            let (tenant, run) = span.owner::<RunId>()?;
            let opening = self.store.load_opening::<AgentRun>(&tenant, run).await?;
            let Some(id) = opening.assignment.as_ref().map(|it| it.assessment_id) else { continue };
            let known = self.store.cached::<Assessment>(&tenant, id);
            if !known.ended_runs.iter().rev().any(|ended| ended.run == run) {
                touched.push((tenant, id));
            }
        }
        Ok(touched)
    }

    pub(super) async fn react(&self, backlog: &Backlog) -> Result<()> {
        let (touched, damaged) = around_damage(&backlog.spans, |it| self.touched_by(it)).await?;
        damaged.iter().for_each(Damage::log);
        let touched: HashSet<_> = touched.into_iter().collect();
        let reconcile = |(tenant, id)| async move {
            let reconciling = AssertUnwindSafe(self.reconcile(&tenant, id)).catch_unwind();
            match reconciling.await.unwrap_or_else(|_| Err(senseless())) {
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
    pub(crate) fn reconcile<'a>(
        &'a self,
        tenant: &'a Tenant,
        id: AssessmentId,
    ) -> BoxFuture<'a, Result<Folded<Assessment>>> {
        Box::pin(async move {
            let era = self.store.era();
            self.settle(&era, self.store.load(tenant, id).await?).await
        })
    }

    /// What one stream says is written into another, so both must be of one `era`.
    async fn settle(
        &self,
        era: &Era,
        mut assessment: Folded<Assessment>,
    ) -> Result<Folded<Assessment>> {
        loop {
            let mut reported = None;
            for open in &assessment.open_runs {
                let run = self.keep_up(era, &assessment, open).await?;
                let Some(ending) = run.ending() else { continue };
                let report = assessment::Command::ReportRun {
                    run: open.request.run,
                    head: run.head,
                    ending,
                };
                let stamp = stamp(Actor::system(), open.request.trace_id);
                let Charter { tenant_id, assessment_id, .. } = &*assessment.charter;
                let appender = self.store.appender::<Assessment>(tenant_id, assessment_id).await;
                let command = (report, stamp.clone());
                let reporting =
                    appender.execute(command, &stamp, |_, it| it.commit.decided_in(era));
                reported = Some(reporting.await??);
            }
            match reported {
                Some(later) => assessment = later,
                None => return Ok(assessment),
            }
        }
    }

    async fn keep_up(
        &self,
        era: &Era,
        assessment: &Assessment,
        open: &OpenRun,
    ) -> Result<Folded<AgentRun>> {
        let (charter, request) = (&assessment.charter, &open.request);
        // Nobody else is at a run so new, and if they are, queueing it again changes nothing.
        let age = (now() - request.not_before).to_std();
        let mut run = self.store.cached::<AgentRun>(&charter.tenant_id, request.run);
        if run.assignment.is_some() || !age.is_ok_and(|age| age < REACTOR_DELAY) {
            run = self.store.outline(&charter.tenant_id, request.run).await?;
        }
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
                .tell_run_in(era, &assignment, run::Command::Queue(Box::new(assignment.clone())))
                .await?;
            if open.awaited
                && let Err(error) = self.offer(&run).await
            {
                tracing::warn!(run = %request.run, "the run stays queued in the database, since {error}");
            }
        }
        match run.assignment.as_deref().filter(|_| !open.awaited && !run.status.has_ended()) {
            Some(assignment) => self.tell_run_in(era, assignment, run::Command::Cancel).await,
            None => Ok(run),
        }
    }

    /// Sends a run one of Attesta's own commands.
    pub(crate) async fn tell_run(
        &self,
        to: &Assignment,
        command: run::Command,
    ) -> Result<Folded<AgentRun>> {
        self.tell_run_in(&self.store.era(), to, command).await
    }

    async fn tell_run_in(
        &self,
        era: &Era,
        to: &Assignment,
        command: run::Command,
    ) -> Result<Folded<AgentRun>> {
        let stamp = stamp(Actor::system(), to.request.trace_id);
        let appender = self.store.appender::<AgentRun>(&to.tenant_id, to.request.run).await;
        let telling =
            appender.execute((command, stamp.at), &stamp, |_, it| it.commit.decided_in(era));
        telling.await?.map_err(Error::from)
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
