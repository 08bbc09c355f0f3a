//! What only time brings about: deadlines, backoff, and runs whose worker or task was lost.

use std::{collections::HashMap, time::Duration};

use attesta_domain::{
    Tenant,
    run::{AgentRun, Command},
    views::{RunStatus, RunView},
};
use attesta_store::{Paging, Unused};
use chrono::TimeDelta;

use crate::{Engine, Result, engine::now};

const INTERVAL: Duration = Duration::from_secs(1);
const TIDYING_INTERVAL: Duration = Duration::from_secs(3600);
/// Only the front of a tenant's queue is offered again, so a long queue does not multiply.
const OFFERS_PER_TENANT: usize = 256;
const PARKED_DAYS: i64 = 7;

impl Engine {
    pub(super) async fn sweep_forever(&self) {
        loop {
            if let Err(error) = self.sweep().await {
                tracing::warn!(%error, "the sweeper will try again");
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    pub(super) async fn tidy_forever(&self) {
        loop {
            if let Err(error) = self.tidy().await {
                tracing::warn!(%error, "cannot tidy the store this hour");
            }
            tokio::time::sleep(TIDYING_INTERVAL).await;
        }
    }

    async fn sweep(&self) -> Result<()> {
        let (mut paging, mut offers) = (Paging { after: None, limit: 500 }, HashMap::new());
        loop {
            let page = self.store.open_runs(paging).await?;
            for run in &page.items {
                match self.look_after(run, &mut offers).await {
                    Err(error) if !error.is_transient() => {
                        // One damaged run must not keep the others from their deadlines.
                        tracing::error!(run = %run.agent_run_id, %error, "cannot look after a run");
                    }
                    outcome => outcome?,
                }
            }
            paging.after = page.next;
            if page.next.is_none() {
                return Ok(());
            }
        }
    }

    async fn look_after(&self, row: &RunView, offers: &mut HashMap<Tenant, usize>) -> Result<()> {
        let (tenant, id) = (&row.tenant_id, row.agent_run_id);
        if row.status == RunStatus::Queued {
            // An offer is only a hint, so what the cache remembers of the run will do for it.
            let run = self.store.load_through::<AgentRun>(tenant, id, 1).await?;
            if !run.is_overdue(now()) {
                let offered = offers.entry(tenant.clone()).or_default();
                if run.status == RunStatus::Queued && *offered < OFFERS_PER_TENANT {
                    *offered += usize::from(self.offer_again(&run).await);
                }
                return Ok(());
            }
        }
        // Asked first: a run that leaves our hands after this has recorded its end before it left.
        let in_hand = self.shift.holds(id);
        let run = self.store.load::<AgentRun>(tenant, id).await?;
        let Some(assignment) = run.assignment.as_deref().filter(|_| !run.status.has_ended()) else {
            return Ok(());
        };
        let holder = run.claimant.as_ref().and_then(|claimant| claimant.worker);
        if run.is_overdue(now()) {
            self.tell_run(assignment, Command::Expire).await?;
        } else if holder == Some(self.store.worker()) {
            if !in_hand && !self.shift.holds(id) {
                // Others see this process alive, so only it can give the run up.
                let error = "its worker lost the database".into();
                let fail = Command::Fail { claim: run.claim, error, worth_retrying: true };
                self.tell_run(assignment, fail).await?;
            }
        } else if self.is_orphan(&run).await? {
            self.offer_again(&run).await;
        }
        Ok(())
    }

    /// Deadlines hold while NATS is away, which whoever keeps the streams reports.
    async fn offer_again(&self, run: &AgentRun) -> bool {
        self.offer(run).await.unwrap_or(true)
    }

    /// Deletes what crashes and clients left behind, and what is past its retention.
    pub async fn tidy(&self) -> Result<()> {
        self.store.discard_uploads(Unused::Before(now() - TimeDelta::days(1))).await?;
        self.store.unpark_older_than(now() - TimeDelta::days(PARKED_DAYS)).await?;
        self.store.forget_workers_silent_for(Duration::from_secs(86_400)).await?;
        self.expire_payloads().await.map(drop)
    }
}
