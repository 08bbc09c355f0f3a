//! Claiming a run, and working through those of one assessment as the command line does.

use std::time::Duration;

use attesta_domain::{
    AssessmentId, RunId, Tenant,
    run::{AgentRun, Claimant, Command},
    views::RunStatus,
};

use super::{Run, shift::Hold};
use crate::{Engine, Error, Result, Session, View, engine::now};

const WAITING_POLL: Duration = Duration::from_millis(25);

pub enum Attempt {
    Claimed(Box<Run>, Hold),
    /// A worker or an outside agent has it.
    Elsewhere,
    /// It is backing off after a failure.
    NotYet,
    /// It has ended, or there is no such run.
    Over,
}

/// How far [`Session::carry_on`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Works on stages, and waits for those that others have, until a person is needed.
    Work,
    /// Works on what nobody has, and waits for nobody.
    Resume,
    /// Leaves the work to workers, and waits for them.
    Wait,
    /// Hands the work to workers, and returns.
    Detach,
}

impl Session {
    /// Moves the assessment on from wherever it stopped.
    pub async fn carry_on(&self, id: AssessmentId, patience: Patience) -> Result<View> {
        let (engine, mut announced) = (&self.engine, None);
        self.require_reader()?;
        loop {
            let view = engine.view_of(&self.tenant, id, engine.reconcile(&self.tenant, id).await?);
            let ours =
                view.open_runs.iter().map(|open| &open.request).find(|request| !request.outside);
            let Some(request) = ours.filter(|_| patience != Patience::Detach) else {
                return self.view(id).await;
            };
            if let Some(stage) =
                request.stage.filter(|_| announced.replace(request.run) != Some(request.run))
            {
                (engine.settings.announce)(&format!(
                    "{}: {} at work",
                    stage.title(),
                    request.agent_id
                ));
            }
            let attempt = match patience {
                Patience::Wait => Attempt::Elsewhere,
                _ => engine.attempt(&self.tenant, request.run).await?,
            };
            match attempt {
                Attempt::Claimed(run, _hold) => run.work().await?,
                Attempt::Over => {}
                Attempt::Elsewhere if patience == Patience::Resume => return Ok(view),
                Attempt::Elsewhere | Attempt::NotYet => tokio::time::sleep(WAITING_POLL).await,
            }
        }
    }
}

impl Engine {
    /// Claims the run for this process, if it is due and nobody who is alive has it.
    pub async fn attempt(&self, tenant: &Tenant, id: RunId) -> Result<Attempt> {
        let run = self.store.load::<AgentRun>(tenant, id).await?;
        let Some(assignment) = run.assignment.as_deref().filter(|_| !run.status.has_ended()) else {
            return Ok(Attempt::Over);
        };
        if run.is_overdue(now()) {
            return self.tell_run(assignment, Command::Expire).await.map(|_| Attempt::Over);
        }
        if assignment.request.not_before > now() {
            return Ok(Attempt::NotYet);
        }
        let free = run.status == RunStatus::Queued || self.is_orphan(&run).await?;
        let hold = if free && !assignment.request.outside { self.hold(id).await? } else { None };
        let Some(hold) = hold else { return Ok(Attempt::Elsewhere) };
        let claimant = Box::new(self.built_in(&assignment.request.agent_id));
        match self.tell_run(assignment, Command::Claim { after: run.claim, claimant }).await {
            Ok(run) if run.status.has_ended() => Ok(Attempt::Over),
            Ok(run) => Ok(Run::of(self, &run)
                .map_or(Attempt::Over, |run| Attempt::Claimed(Box::new(run), hold))),
            Err(Error::Refused { .. }) => Ok(Attempt::Elsewhere),
            Err(error) => Err(error),
        }
    }

    fn built_in(&self, agent: &str) -> Claimant {
        let policy = self.policy.current();
        let prompt = policy.prompt(agent);
        Claimant {
            worker: Some(self.store.worker()),
            agent_version: policy.contract(agent).map(|it| it.version.clone()).unwrap_or_default(),
            prompt_version: prompt.map(|prompt| prompt.version.clone()),
            prompt_hash: prompt.map(|prompt| prompt.hash),
            model: "none".into(),
            input: None,
            token: None,
        }
    }

    /// Whether the worker that claimed the run has died or gone silent.
    pub(crate) async fn is_orphan(&self, run: &AgentRun) -> Result<bool> {
        match run.claimant.as_ref().and_then(|claimant| claimant.worker) {
            Some(worker) => Ok(!self.store.is_alive(worker, self.settings.lease).await?),
            None => Ok(false),
        }
    }
}
