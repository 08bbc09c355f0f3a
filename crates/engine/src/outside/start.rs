//! Who may run as which agent, where there is work for them, and starting a run.

use attesta_domain::{
    AssessmentId, Refusal, TraceId,
    actor::{ActorKind, role},
    artifact::ArtifactKind,
    assessment::{self, Assessment, Phase},
    content::{Content, ContentKind},
    run::{self, AgentRun, Claimant},
    scope::Scope,
    tools::Context,
    views::RunView,
};
use attesta_governance::{AgentContract, is_plain_id, redact, redact_json};
use attesta_store::{AssessmentRow, Consumer, Page, Paging};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{OutsideRun, token};
use crate::{Error, Result, Session, engine::stamp};

const MAX_ID_BYTES: usize = 128;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRun {
    /// The agent whose contract and policy govern the run.
    pub agent_id: String,
    /// The contract's version when left out.
    pub agent_version: Option<String>,
    pub prompt_version: Option<String>,
    /// What does the work, as an id with no spaces. `none` when left out.
    pub model: Option<String>,
    /// Whatever the agent was started with. It is redacted and kept, and the run records its hash.
    #[serde(default)]
    pub input: Value,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct StartedRun {
    #[serde(flatten)]
    pub run: RunView,
    /// Works for this run alone, until it ends. It is shown once.
    pub token: String,
    /// The fields that every tool input carries.
    pub context: Context,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Opening {
    pub assessment_id: AssessmentId,
    /// Null for an agent, which reads it through `assessment_state_read`.
    pub organization: Option<String>,
    pub state: Phase,
    pub stage: Option<ArtifactKind>,
    /// The agents that draft this stage, and that the caller may run as.
    pub agents: Vec<String>,
}

impl Session {
    pub fn require_starter(&self) -> Result<()> {
        match self.actor.kind {
            ActorKind::Agent => Ok(()),
            _ => Ok(self.actor.require_role(&[role::ASSESSOR, role::ADMIN])?),
        }
    }

    /// The ids under which this actor may start a run, each with the artifact that it drafts.
    pub fn agents(&self) -> Vec<(String, Option<ArtifactKind>)> {
        let (actor, policy) = (&self.actor, self.engine.policy.current());
        let is_granted = |contract: &&AgentContract| match actor.kind {
            ActorKind::Agent => {
                contract.id == actor.name || actor.roles.contains(&contract.id.to_lowercase())
            }
            _ => self.require_starter().is_ok(),
        };
        let granted = policy.contracts().iter().filter(is_granted);
        let mut agents: Vec<_> = granted.map(|it| (it.id.clone(), it.drafts)).collect();
        if actor.kind == ActorKind::Agent && policy.contract(&actor.name).is_none() {
            agents.push((actor.name.clone(), None));
        }
        agents
    }

    /// Newest first. An agent sees only the assessments that stand at a stage that it drafts.
    pub async fn openings(&self, mut paging: Paging) -> Result<Page<Opening>> {
        let (agents, is_reader) = (self.agents(), self.require_reader().is_ok());
        self.engine.catch_up(Consumer::Projections).await?;
        let mut items = Vec::new();
        loop {
            let page = self.engine.store.assessments(&self.tenant, paging).await?;
            for row in &page.items {
                let drafting = agents.iter().filter(|(_, it)| it.is_some() && *it == row.stage);
                let agents: Vec<_> = drafting.map(|(id, _)| id.clone()).collect();
                if is_reader || !agents.is_empty() {
                    let organization =
                        if is_reader { Some(self.organization(row).await?) } else { None };
                    let AssessmentRow { id: assessment_id, state, stage, .. } = *row;
                    items.push(Opening { assessment_id, organization, state, stage, agents });
                }
            }
            if page.next.is_none() || !items.is_empty() {
                return Ok(Page { items, next: page.next });
            }
            paging.after = page.next;
        }
    }

    async fn organization(&self, row: &AssessmentRow) -> Result<String> {
        let shelf = self.engine.store.shelf(&self.tenant, row.id, &[row.scope]).await?;
        Ok(shelf.json::<Scope>(row.scope)?.organization)
    }

    /// The run takes its agent's stage when that is open to it. Otherwise it only reads.
    pub async fn start_run(
        &self,
        id: AssessmentId,
        mut new: NewRun,
        trace_id: TraceId,
    ) -> Result<StartedRun> {
        self.require_starter()?;
        let (engine, tenant) = (&self.engine, &self.tenant);
        engine.view(tenant, id).await?;
        let drafts = self.drafts_as(&new.agent_id)?;
        let claimant = self.claimant(&new)?;
        let stamp = stamp(self.actor.clone(), trace_id);
        let start = assessment::Command::StartOutsideRun { agent_id: new.agent_id, drafts };
        let appender = engine.store.appender::<Assessment>(tenant, id).await;
        let assessment = appender.execute((start, stamp.clone()), &stamp, |_, _| {}).await??;
        let requested = assessment.open_runs.iter().rfind(|open| open.request.outside);
        let run = requested.ok_or(Refusal::NotFound("run"))?.request.run;
        engine.reconcile(tenant, id).await?;

        redact_json(&mut new.input);
        let input = new.input.to_string().into_bytes();
        let input = Content::whole(ContentKind::RunInput, rand::random(), input);
        let token = token::mint(tenant, run);
        let directory = engine.directory(tenant).await?;
        let token_hash = Some(token::digest(&token, &self.actor.name, &directory));
        let claimant = Claimant { input: Some(input.hash), token: token_hash, ..claimant };
        let claim = (run::Command::Claim { after: 0, claimant: Box::new(claimant) }, stamp.at);
        let appender = engine.store.appender::<AgentRun>(tenant, run).await;
        let claimed = appender
            .execute(claim, &stamp, |_, pending| pending.commit.content(tenant, id, input.clone()))
            .await??;
        let run = claimed.view().ok_or(Refusal::NotFound("run"))?;
        Ok(StartedRun { token, context: OutsideRun::new(engine, claimed)?.context().clone(), run })
    }

    fn drafts_as(&self, agent: &str) -> Result<Option<ArtifactKind>> {
        let agents = self.agents();
        if let Some((_, drafts)) = agents.iter().find(|(id, _)| id == agent) {
            return Ok(*drafts);
        }
        let choice = agents.into_iter().map(|(id, _)| id).collect::<Vec<_>>().join(", ");
        Err(match self.actor.kind {
            ActorKind::Agent => Error::refused(
                "ROLE_REQUIRED",
                format!("this needs a role named after that agent; you may run as {choice}"),
            ),
            _ => Error::refused(
                "UNKNOWN_AGENT",
                format!("that agent has no contract in agents.yml; choose from {choice}"),
            ),
        })
    }

    fn claimant(&self, new: &NewRun) -> Result<Claimant> {
        let policy = self.engine.policy.current();
        let contracted = policy.contract(&new.agent_id).map_or("none", |it| &it.version);
        Ok(Claimant {
            agent_version: plain("agent_version", &new.agent_version)?.unwrap_or(contracted.into()),
            prompt_version: plain("prompt_version", &new.prompt_version)?,
            model: plain("model", &new.model)?.unwrap_or("none".into()),
            ..Claimant::default()
        })
    }
}

/// Events keep these for ever, so none may be prose or a secret. Models' names have `/` and `@`.
fn plain(field: &str, id: &Option<String>) -> Result<Option<String>> {
    let is_plain = |id: &str| {
        id.len() <= MAX_ID_BYTES && id.split(['/', '@', '+']).all(is_plain_id) && redact(id) == id
    };
    if id.as_deref().is_none_or(is_plain) {
        return Ok(id.clone());
    }
    Err(Error::invalid(format!(
        "`{field}` is an id of up to {MAX_ID_BYTES} letters, digits or `_-.:/@+`, with at most 64 between two of `/@+`, and no secret"
    )))
}
