//! What only time brings about: deadlines, backoff, and runs whose worker or task was lost.

use std::time::Duration;

use attesta_domain::{
    run::{AgentRun, Command},
    views::{RunStatus, RunView},
};
use attesta_store::{Paging, Unused};
use chrono::TimeDelta;

use crate::{Engine, Result, engine::now};

const INTERVAL: Duration = Duration::from_secs(1);
const SWEEPS_BETWEEN_TIDYING: u64 = 3600;

impl Engine {
    pub(super) async fn sweep_forever(&self) {
        for sweep in 0.. {
            let tidy = async {
                if sweep % SWEEPS_BETWEEN_TIDYING == 0 { self.tidy().await } else { Ok(()) }
            };
            if let Err(error) = self.sweep().await.and(tidy.await) {
                tracing::warn!(%error, "the sweeper will try again");
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    async fn sweep(&self) -> Result<()> {
        let mut paging = Paging { after: None, limit: 500 };
        loop {
            let page = self.store.open_runs(paging).await?;
            for run in &page.items {
                self.look_after(run).await?;
            }
            paging.after = page.next;
            if page.next.is_none() {
                return Ok(());
            }
        }
    }

    async fn look_after(&self, row: &RunView) -> Result<()> {
        // Asked first: a run that leaves our hands after this has recorded its end before it left.
        let in_hand = self.shift.holds(row.agent_run_id);
        let run = self.store.load::<AgentRun>(&row.tenant_id, row.agent_run_id).await?;
        let Some(assignment) = run.assignment.as_deref().filter(|_| !run.status.has_ended()) else {
            return Ok(());
        };
        let holder = run.claimant.as_ref().and_then(|claimant| claimant.worker);
        if run.is_overdue(now()) {
            self.tell_run(assignment, Command::Expire).await?;
        } else if holder == Some(self.store.worker()) {
            if !in_hand && !self.shift.holds(row.agent_run_id) {
                // Others see this process alive, so only it can give the run up.
                let error = "its worker lost the database".into();
                let fail = Command::Fail { claim: run.claim, error, worth_retrying: true };
                self.tell_run(assignment, fail).await?;
            }
        } else if run.status == RunStatus::Queued || self.is_orphan(&run).await? {
            self.offer(&run).await;
        }
        Ok(())
    }

    /// Deletes what crashes and clients left behind more than a day ago.
    pub async fn tidy(&self) -> Result<()> {
        self.store.discard_uploads(Unused::Before(now() - TimeDelta::days(1))).await?;
        Ok(self.store.forget_workers_silent_for(Duration::from_secs(86_400)).await?)
    }
}
