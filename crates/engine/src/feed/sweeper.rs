//! What only time brings about: deadlines, backoff, and runs whose worker or task was lost.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use attesta_domain::{
    Tenant, WorkerId,
    run::{AgentRun, Command},
    views::RunStatus,
};
use attesta_store::{Folded, Paging, RunAt, StoreError};
use futures::{StreamExt, stream};

use crate::{Engine, Error, Result, engine::now};

const INTERVAL: Duration = Duration::from_secs(1);
/// Only the front of a tenant's queue is offered again, so a long queue does not multiply.
const OFFERS_PER_TENANT: usize = 256;

/// What one sweep has done and learnt so far.
#[derive(Default)]
struct Round {
    offers: HashMap<Tenant, usize>,
    alive: HashSet<WorkerId>,
}

impl Engine {
    pub(super) async fn sweep_forever(&self) {
        loop {
            if let Err(error) = self.sweep().await {
                tracing::warn!(%error, "the sweeper will try again");
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    async fn sweep(&self) -> Result<()> {
        let (mut paging, mut round) = (Paging { after: None, limit: 500 }, Round::default());
        loop {
            let page = self.store.open_runs(paging).await?;
            // Asked first: a run that leaves our hands after this has recorded its end before it left.
            let runs = page.items.iter().map(|row| row.agent_run_id);
            let runs: Vec<_> = runs.map(|id| (id, self.shift.holds(id))).collect();
            let outlines = self.outlines_around_damage(&page.items).await?;
            for ((id, in_hand), outline) in runs.into_iter().zip(outlines) {
                let looking = async { self.look_after(&*outline?, in_hand, &mut round).await };
                match looking.await {
                    Err(error) if !error.is_transient() => {
                        // One damaged run must not keep the others from their deadlines.
                        tracing::error!(run = %id, %error, "cannot look after a run");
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

    /// A row that is not even text fails the whole query, so each run is then read by itself.
    async fn outlines_around_damage(
        &self,
        runs: &[RunAt],
    ) -> Result<Vec<Result<Folded<AgentRun>, StoreError>>> {
        match self.store.outlines(runs).await {
            Err(StoreError::Corrupt(_)) => {
                let each = stream::iter(runs)
                    .then(|it| self.store.outline(&it.tenant_id, it.agent_run_id));
                Ok(each.collect().await)
            }
            outlines => Ok(outlines?),
        }
    }

    async fn look_after(&self, run: &AgentRun, in_hand: bool, round: &mut Round) -> Result<()> {
        let Some(assignment) = run.assignment.as_deref().filter(|_| !run.status.has_ended()) else {
            return Ok(());
        };
        if run.is_overdue(now()) {
            return self.tell_run(assignment, Command::Expire).await.map(drop);
        }
        if run.status == RunStatus::Queued {
            let offered = round.offers.entry(assignment.tenant_id.clone()).or_default();
            if *offered < OFFERS_PER_TENANT {
                *offered += usize::from(self.offer_again(run).await);
            }
            return Ok(());
        }
        match run.claimant.as_ref().and_then(|claimant| claimant.worker) {
            Some(holder) if holder == self.store.worker() => {
                if !in_hand && !self.shift.holds(assignment.request.run) {
                    // Others see this process alive, so only it can give the run up.
                    let error = "its worker lost the database".into();
                    let fail = Command::Fail { claim: run.claim, error, worth_retrying: true };
                    match self.tell_run(assignment, fail).await {
                        // It has ended since its row was projected.
                        Ok(_) | Err(Error::Refused { .. }) => {}
                        Err(error) => return Err(error),
                    }
                }
            }
            Some(holder) if !round.alive.contains(&holder) => {
                if self.is_orphan(run).await? {
                    self.offer_again(run).await;
                } else {
                    round.alive.insert(holder);
                }
            }
            Some(_) | None => {}
        }
        Ok(())
    }

    /// Deadlines hold while NATS is away, which whoever keeps the streams reports.
    async fn offer_again(&self, run: &AgentRun) -> bool {
        self.offer(run).await.unwrap_or(true)
    }
}
