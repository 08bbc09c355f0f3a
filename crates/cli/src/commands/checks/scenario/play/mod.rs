//! Plays a script on the real engine, with the sample company, in a tenant of its own.

mod worker;

use std::{collections::HashMap, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use attesta_domain::{
    AssessmentId, RunId, Tenant,
    actor::{Actor, ActorKind},
    artifact::Gaps,
    assessment::{Assessment, Event, RunRequest},
    views::Method,
    wire::{Command, Creation},
};
use attesta_engine::{Engine, Error, Patience, Run, Session, Settings, Signed, Submission, View};
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD};

use super::{
    script::{Action, Kind, Script, Step},
    story::{Outcome, Refused, Story},
};
use crate::sample;

/// No worker of a scenario renews its lease in this time, or is taken for dead.
const LONG_LEASE: Duration = Duration::from_secs(3600);

/// Where scenarios run. By default that is a temporary local store, under the shipped config.
#[derive(Clone, Default)]
pub struct Venue {
    pub config: Option<PathBuf>,
    pub database_url: Option<String>,
    pub nats_url: Option<String>,
    /// With the servers' sealing key. Otherwise each scenario gets a data folder of its own.
    pub home: Option<PathBuf>,
}

pub struct Played {
    pub transcript: String,
    /// Each expectation that did not hold, with its line.
    pub surprises: Vec<(u64, String)>,
}

struct Play<'a> {
    script: &'a Script,
    venue: &'a Venue,
    home: PathBuf,
    /// Reads for the story, and runs the stages that no worker takes by hand.
    narrator: Session,
    id: AssessmentId,
    told: u64,
    story: Story,
    /// Each claim is made by an engine of its own, as by another process.
    engines: Vec<Engine>,
    claims: HashMap<String, (RunId, Box<Run>)>,
}

impl Venue {
    async fn engine(&self, home: PathBuf, lease: Duration) -> Result<Engine> {
        let Self { config, database_url, nats_url, .. } = self.clone();
        let (announce, local) = (Arc::new(|_: &str| {}), Settings::local(home));
        let settings = Settings { config, database_url, nats_url, lease, announce, ..local };
        Ok(Engine::open(settings).await?)
    }

    pub async fn play(&self, script: &Script, file: &str) -> Result<Played> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let home = self.home.clone().unwrap_or_else(|| scratch.path().into());
        let engine = self.engine(home.clone(), LONG_LEASE).await?;
        let id = AssessmentId(uuid::Uuid::new_v4());
        let tenant: Tenant = format!("scenario-{id}").parse()?;
        let mut play = Play {
            script,
            venue: self,
            home,
            narrator: engine.session(tenant, Actor::operator("narrator", Method::Script)),
            id,
            told: 0,
            story: Story::default(),
            engines: vec![engine],
            claims: HashMap::new(),
        };
        let played = play.through(file).await;
        for engine in &play.engines {
            engine.close().await;
        }
        played
    }
}

impl Play<'_> {
    async fn through(&mut self, file: &str) -> Result<Played> {
        let mut surprises = Vec::new();
        for step in &self.script.steps {
            let outcome = self.step(step).await.with_context(|| format!("{file}:{}", step.line))?;
            surprises.extend(surprise(step, &outcome).map(|surprise| (step.line, surprise)));
        }
        let ending = match self.view().await?.map(|view| view.phase()) {
            Some((phase, Some(stage))) => {
                format!("{} at {stage}", phase.to_string().replace('_', " "))
            }
            Some((phase, None)) => phase.to_string().replace('_', " "),
            None => "never created".into(),
        };
        Ok(Played {
            transcript: self.story.transcript(&format!("In the end: {ending}")),
            surprises,
        })
    }

    async fn step(&mut self, step: &Step) -> Result<Outcome> {
        let outcome = match self.act(step).await {
            Ok(said) => Ok(said),
            Err(error) => Err(refusal(error)?),
        };
        if step.unheard {
            let unheard = |_: &_| Ok(Some("the assessment has not heard yet".into()));
            let told = outcome.as_ref().map_or_else(|refused| Err(refused.clone()), unheard);
            self.story.tell(&step.actor, &step.words, &told, &[]);
            return Ok(outcome);
        }
        self.tell(&step.actor, &step.words, &outcome).await?;
        while let Some(RunRequest { run, agent_id, stage: Some(stage), .. }) =
            self.awaited().await?
            && !self.script.by_hand.contains(&stage)
        {
            self.claim(self.narrator.engine(), run, false).await?.work().await?;
            self.tell(&agent_id, &format!("draft {stage}"), &Ok(None)).await?;
        }
        Ok(outcome)
    }

    async fn tell(&mut self, actor: &str, words: &str, outcome: &Outcome) -> Result<()> {
        self.view().await?;
        let (store, tenant) = (&self.narrator.engine().store, self.narrator.tenant());
        let records =
            store.records::<Assessment>(tenant, self.id, self.told, u32::MAX.into()).await?;
        self.told += records.len() as u64;
        let events: Result<Vec<Event>, _> = records.iter().map(|record| record.event()).collect();
        self.story.tell(actor, words, outcome, &events?);
        Ok(())
    }

    /// The assessment, once it and its runs are in step. Nothing before it is created.
    async fn view(&self) -> Result<Option<View>> {
        match self.narrator.carry_on(self.id, Patience::Detach).await {
            Err(error) if error.code() == "NOT_FOUND" => Ok(None),
            view => Ok(Some(view?)),
        }
    }

    async fn created(&self) -> Result<View> {
        self.view().await?.context("there is no assessment yet; start with `create`")
    }

    async fn awaited(&self) -> Result<Option<RunRequest>> {
        let open = self.view().await?.map(|view| view.open_runs.clone()).unwrap_or_default();
        Ok(open.into_iter().find(|open| open.awaited).map(|open| open.request))
    }

    async fn act(&mut self, step: &Step) -> Result<Option<String>> {
        let command = match &step.action {
            Action::Work(task) => return self.work(&step.actor, task).await,
            Action::Show(control) => return self.show(control).await.map(Some),
            Action::Send(command) => command.clone(),
            Action::Create => {
                let Script { automatic, workflow_name, .. } = self.script;
                let sample = sample::creation(&self.narrator, self.id).await?;
                Command::CreateAssessment(Box::new(Creation {
                    automatic: *automatic,
                    workflow: workflow_name.clone(),
                    frameworks: if *automatic { sample.frameworks.clone() } else { Vec::new() },
                    ..sample
                }))
            }
            Action::Decide { approves, artifact, version, reason } => {
                let view = self.created().await?;
                let seen = view.stages.get(artifact).and_then(|stage| stage.version(*version));
                let seen = seen.with_context(|| format!("{artifact} has no such draft by now"))?;
                let (draft, reason) = (seen.id.draft.to_string(), reason.clone());
                match approves {
                    true => Command::Approve { draft, reason },
                    false => Command::Reject { draft, reason, voids: None },
                }
            }
        };
        self.send(step, command).await.map(|()| None)
    }

    async fn send(&self, Step { actor, cast, .. }: &Step, command: Command) -> Result<()> {
        let kind = match cast.kind {
            Kind::Person => ActorKind::Person,
            Kind::Agent => ActorKind::Agent,
            Kind::Service | Kind::Worker => ActorKind::Service,
        };
        let method = if cast.signs { Method::Signed } else { Method::Script };
        let actor =
            Actor { roles: cast.roles.clone(), method, ..Actor::without_roles(actor, kind) };
        let signed = cast.signs.then(|| sign(&command)).transpose()?;
        let workflow = self.script.workflow.clone();
        let session = self.narrator.engine().session(self.narrator.tenant().clone(), actor);
        Ok(session
            .insist(Submission { signed, workflow, ..Submission::new(self.id, command) })
            .await?)
    }

    /// An agent's proposal goes untold, as it depends on how search ranks.
    async fn show(&self, control: &str) -> Result<String> {
        let gaps = self.created().await?.typed::<Gaps>().await?.context("there are no gaps yet")?;
        let row = gaps.body.controls.iter().find(|row| row.id == control);
        let row = row.with_context(|| format!("the gaps have no control {control}"))?;
        let decided = row.decision.as_ref().map(|it| format!("{}, by {}", row.status, it.by));
        Ok(format!("in gaps v{} it is {}", gaps.version, decided.unwrap_or("undecided".into())))
    }
}

/// Keeps a refusal's cause, and drops the way on, which may name a hash. Other errors end the play.
fn refusal(error: anyhow::Error) -> Result<Refused> {
    match error.downcast::<Error>()? {
        Error::Refused { code, message, .. } => {
            let cause = message.split_once("; ").map_or(&*message, |(cause, _)| cause);
            Ok(Refused { code, message: cause.into() })
        }
        other => Err(other.into()),
    }
}

fn surprise(step: &Step, outcome: &Outcome) -> Option<String> {
    let (expected, Step { actor, words, .. }) = (step.expect.as_deref()?, step);
    let got = outcome.as_ref().map_or_else(|refused| &*refused.code, |_| "accepted");
    let holds = expected.eq_ignore_ascii_case(got) || expected == "refused" && outcome.is_err();
    (!holds).then(|| format!("`{actor} {words}` expects {expected}, and got {got}"))
}

fn sign(command: &Command) -> Result<Signed> {
    let (key, message) = (nkeys::KeyPair::new_user(), serde_json::to_vec(command)?);
    let signature = BASE64_URL_SAFE_NO_PAD.encode(key.sign(&message)?);
    Ok(Signed { key: key.public_key(), signature, message })
}
