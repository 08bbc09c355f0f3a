//! The engine and the session that the options select, and how far a command carries on.

use std::{io::IsTerminal, sync::Arc};

use anyhow::{Context as _, Result, ensure};
use attesta_agents::ModelSettings;
use attesta_domain::{
    AssessmentId,
    actor::{Actor, role},
    assessment::Phase,
    views::Method,
};
use attesta_engine::{Engine, Error, Listed, Page, Paging, Patience, Session, Settings, View};
use tokio::sync::OnceCell;

use crate::{options::Options, output::Output, render};

pub struct Context {
    pub options: Options,
    pub output: Output,
    is_service: bool,
    engine: OnceCell<Engine>,
}

impl Context {
    pub fn new(options: Options, output: Output, is_service: bool) -> Self {
        Self { options, output, is_service, engine: OnceCell::new() }
    }

    pub fn settings(&self) -> Result<Settings> {
        let output = self.output.clone();
        let announce = Arc::new(move |line: &str| output.progress(line));
        Ok(Settings { announce, ..self.options.settings()? })
    }

    /// A broken policy file must not keep anybody from reading, verifying or revoking.
    pub async fn engine(&self) -> Result<&Engine> {
        self.engine_with(|settings| settings.needs_policy = self.is_service).await
    }

    /// Fails when the policy files or the model's settings keep agents from working here.
    pub fn require_work(&self) -> Result<()> {
        if let Some(fault) = self.engine.get().and_then(|engine| engine.policy.last_error()) {
            return Err(Error::from(fault)).context("no agent works until this is mended");
        }
        ModelSettings::from_env().map(drop).context("no agent works until this is mended")
    }

    /// Opens the engine with adjusted settings. It must be the first use of the engine.
    pub async fn engine_with(&self, adjust: impl FnOnce(&mut Settings)) -> Result<&Engine> {
        let open = || async {
            let mut settings = self.settings()?;
            adjust(&mut settings);
            Ok(Engine::open(settings).await?)
        };
        self.engine.get_or_try_init(open).await
    }

    /// The operator's session, or that of the principal whose token is in `ATTESTA_TOKEN`.
    pub async fn session(&self) -> Result<Session> {
        let engine = self.engine().await?;
        if let Some(token) = token()? {
            let session = engine.session_of_token(&token, Method::Token).await?;
            let (own, named) = (session.tenant(), self.options.named_tenant.as_ref());
            let way_on = "unset it to act as the operator in another";
            ensure!(
                named.is_none_or(|it| it == own),
                "ATTESTA_TOKEN is of the tenant {own}; {way_on}"
            );
            return Ok(session);
        }
        let method = if std::io::stdin().is_terminal() { Method::Terminal } else { Method::Script };
        Ok(engine.session(self.options.tenant(), operator(method)))
    }

    /// For what is the operator's to do. With a token, it takes an admin of the tenant `default`.
    pub async fn require_operator(&self) -> Result<()> {
        if token()?.is_some() {
            let session = self.session().await?;
            session.actor().require_role(&[role::ADMIN]).map_err(Error::from)?;
            let is_own = *session.tenant() == Default::default();
            ensure!(
                is_own,
                "this reaches every tenant, so it takes an admin of the tenant `default`"
            );
        }
        Ok(())
    }

    /// The assessment that `id` is a prefix of, once it has carried on from wherever it stopped.
    pub async fn open(&self, id: &str) -> Result<(Session, View)> {
        let session = self.session().await?;
        let view = self.resume(&session, session.assessment_id(id).await?).await?;
        Ok((session, view))
    }

    /// Goes on after a command that was accepted, which a failure here must not seem to undo.
    pub async fn carry_on(&self, session: &Session, id: AssessmentId) -> Result<View> {
        let went_on = async {
            let view = session.carry_on(id, self.patience()).await?;
            if self.options.patience() == Patience::Work && view.phase().0 == Phase::Running {
                self.require_work()?;
            }
            anyhow::Ok(view)
        };
        went_on.await.with_context(|| {
            let id = render::short(id);
            format!("the command is recorded, and `attesta status {id}` will carry on from it")
        })
    }

    /// What was interrupted can wait, so an assessment is still shown when it cannot go on.
    async fn resume(&self, session: &Session, id: AssessmentId) -> Result<View> {
        let works = self.patience() == Patience::Work;
        let patience = if works { Patience::Resume } else { Patience::Detach };
        let (view, hindrance) = match session.carry_on(id, patience).await {
            Err(error) if error.is_transient() => (session.view(id).await?, Some(error.into())),
            view => (view?, self.require_work().err()),
        };
        if let Some(cause) = hindrance.filter(|_| view.phase().0 == Phase::Running) {
            let said = format!("warning: {} cannot go on: {cause:#}", render::short(id));
            self.output.note(&render::block(&said));
        }
        Ok(view)
    }

    /// The newest assessments, once those that were interrupted have carried on.
    pub async fn list(&self, paging: Paging) -> Result<Page<Listed>> {
        let session = self.session().await?;
        let listed = session.assessments(paging).await?;
        // On a shared database they are the workers' to resume, and there may be thousands.
        let is_local = session.engine().settings.database_url.is_none();
        let running = listed.items.iter().filter(|it| is_local && it.row.state == Phase::Running);
        for interrupted in running.clone() {
            self.resume(&session, interrupted.row.id).await?;
        }
        Ok(if running.count() > 0 { session.assessments(paging).await? } else { listed })
    }

    /// How far to go after a command that changes something.
    pub fn patience(&self) -> Patience {
        match self.options.patience() {
            // The runs stay queued, where under a closed policy they would use up their attempts.
            Patience::Work if self.require_work().is_err() => Patience::Detach,
            asked => asked,
        }
    }

    pub async fn close(&self) {
        self.output.end_progress();
        if let Some(engine) = self.engine.get() {
            engine.close().await;
        }
    }
}

/// One that is set to nothing is most likely a script's failed look-up, and must not act as the operator.
pub fn token() -> Result<Option<String>> {
    let token = std::env::var_os("ATTESTA_TOKEN").map(|it| it.to_string_lossy().trim().to_owned());
    let way_on = "give it a token, or unset it to act as the operator";
    ensure!(token.as_deref() != Some(""), "ATTESTA_TOKEN is set, but empty; {way_on}");
    Ok(token)
}

/// Whoever holds the data folder, under their account's name.
pub fn operator(method: Method) -> Actor {
    let name = whoami::fallible::username().unwrap_or_else(|_| "operator".into());
    Actor::operator(&name, method)
}
