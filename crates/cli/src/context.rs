//! The options that every command shares, and the engine and session that they select.

use std::{io::IsTerminal, path::PathBuf, sync::Arc};

use anyhow::{Context as _, Result};
use attesta_agents::ModelSettings;
use attesta_domain::{AssessmentId, Tenant, actor::Actor, assessment::Phase, views::Method};
use attesta_engine::{
    Engine, Error, Listed, Page, Paging, Patience, Search, Session, Settings, View,
    cluster::NatsAccess,
};
use attesta_reading::Reader;
use clap::{Args, ValueEnum, builder::BoolishValueParser};
use etcetera::BaseStrategy;
use tokio::sync::OnceCell;

use crate::{output::Output, render};

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Print one JSON value, and never prompt
    #[arg(long, global = true)]
    pub json: bool,
    /// The data folder [default: the platform's]
    #[arg(long, global = true, env = "ATTESTA_HOME", value_name = "DIR")]
    home: Option<PathBuf>,
    /// Your own policy, prompts, aliases and workflows [default: `config` in the data folder]
    #[arg(long, global = true, env = "ATTESTA_CONFIG", value_name = "DIR")]
    config: Option<PathBuf>,
    /// The tenant to work in
    #[arg(long, global = true, env = "ATTESTA_TENANT", default_value = "default")]
    pub tenant: Tenant,
    /// Postgres, in place of SQLite in the data folder
    #[arg(
        long,
        global = true,
        env = "ATTESTA_DATABASE_URL",
        value_name = "URL",
        hide_env_values = true,
        hide_short_help = true
    )]
    database_url: Option<String>,
    /// NATS with JetStream, in place of a queue within the process
    #[arg(
        long,
        global = true,
        env = "ATTESTA_NATS_URL",
        value_name = "URL",
        hide_env_values = true,
        hide_short_help = true
    )]
    nats_url: Option<String>,
    /// A NATS user's credentials file
    #[arg(long, global = true, env = "NATS_CREDS", value_name = "FILE", hide_short_help = true)]
    nats_creds: Option<PathBuf>,
    /// A file with a NATS user's seed
    #[arg(long, global = true, env = "NATS_NKEY", value_name = "FILE", hide_short_help = true)]
    nats_nkey: Option<PathBuf>,
    /// The certificate authority of the NATS servers
    #[arg(long, global = true, env = "NATS_CA", value_name = "FILE", hide_short_help = true)]
    nats_ca: Option<PathBuf>,
    /// A client certificate for NATS
    #[arg(long, global = true, env = "NATS_CERT", value_name = "FILE", hide_short_help = true)]
    nats_cert: Option<PathBuf>,
    /// The key of that certificate
    #[arg(long, global = true, env = "NATS_KEY", value_name = "FILE", hide_short_help = true)]
    nats_key: Option<PathBuf>,
    /// Leave the agents' work to `attesta worker`
    #[arg(long, global = true, env = "ATTESTA_NO_WORK", value_parser = BoolishValueParser::new(), hide_short_help = true)]
    pub no_work: bool,
    /// Return once the command is recorded, without waiting for the next gate
    #[arg(long, global = true, hide_short_help = true)]
    detach: bool,
    /// How evidence is found
    #[arg(
        long,
        global = true,
        env = "ATTESTA_SEARCH",
        default_value = "hybrid",
        hide_short_help = true
    )]
    search: SearchMode,
    /// The folder of the embedding models [default: the platform's cache]
    #[arg(long, global = true, env = "ATTESTA_MODELS", value_name = "DIR", hide_short_help = true)]
    models: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SearchMode {
    /// Keywords and an embedding model, which is downloaded on first use
    Hybrid,
    /// The same, but never download
    Offline,
    /// Keywords alone
    Keywords,
}

pub struct Context {
    pub options: Options,
    pub output: Output,
    is_service: bool,
    engine: OnceCell<Engine>,
}

/// A variable that is set to nothing counts as not set.
fn given(value: &Option<String>) -> Option<String> {
    value.clone().filter(|value| !value.trim().is_empty())
}

impl Context {
    pub fn new(options: Options, output: Output, is_service: bool) -> Self {
        Self { options, output, is_service, engine: OnceCell::new() }
    }

    pub fn home(&self) -> Result<PathBuf> {
        let platform = || Ok(platform_folders()?.data_dir().join("attesta"));
        self.options.home.clone().map_or_else(platform, Ok)
    }

    pub fn config(&self) -> Result<Option<PathBuf>> {
        let default = || Ok(Some(self.home()?.join("config")).filter(|folder| folder.is_dir()));
        self.options.config.clone().map_or_else(default, |folder| Ok(Some(folder)))
    }

    /// The servers' URLs, if there is a NATS, and how to get in.
    pub fn nats(&self) -> (Option<String>, NatsAccess) {
        let Options { nats_url, nats_creds, nats_nkey, nats_ca, nats_cert, nats_key, .. } =
            &self.options;
        // One file may hold both the certificate and its key.
        let with_key =
            |certificate: PathBuf| (certificate.clone(), nats_key.clone().unwrap_or(certificate));
        let access = NatsAccess {
            credentials: nats_creds.clone(),
            nkey: nats_nkey.clone(),
            authority: nats_ca.clone(),
            identity: nats_cert.clone().map(with_key),
        };
        (given(nats_url), access)
    }

    pub fn settings(&self) -> Result<Settings> {
        let options = &self.options;
        let search = match (options.search, &options.models) {
            (SearchMode::Keywords, _) => Search::Keywords,
            (mode, models) => Search::Hybrid {
                models: match models {
                    Some(folder) => folder.clone(),
                    None => platform_folders()?.cache_dir().join("attesta/models"),
                },
                download: mode == SearchMode::Hybrid,
            },
        };
        let (output, (nats_url, nats)) = (self.output.clone(), self.nats());
        Ok(Settings {
            database_url: given(&options.database_url),
            nats_url,
            nats,
            config: self.config()?,
            search,
            reader: Reader::isolated(std::env::current_exe()?, vec!["read-files".into()]),
            // No agent works while these are wrong: see `require_work`.
            model: ModelSettings::from_env().unwrap_or_default(),
            announce: Arc::new(move |line| output.progress(line)),
            ..Settings::local(self.home()?)
        })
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
        if let Some(token) = given(&std::env::var("ATTESTA_TOKEN").ok()) {
            return Ok(engine.session_of_token(token.trim(), Method::Token).await?);
        }
        let method = if std::io::stdin().is_terminal() { Method::Terminal } else { Method::Script };
        Ok(engine.session(self.options.tenant.clone(), operator(method)))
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
            if self.asked_patience() == Patience::Work && view.phase().0 == Phase::Running {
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
        match self.asked_patience() {
            // The runs stay queued, where under a closed policy they would use up their attempts.
            Patience::Work if self.require_work().is_err() => Patience::Detach,
            asked => asked,
        }
    }

    fn asked_patience(&self) -> Patience {
        match &self.options {
            Options { detach: true, .. } => Patience::Detach,
            Options { no_work: true, .. } => Patience::Wait,
            _ => Patience::Work,
        }
    }

    pub async fn close(&self) {
        self.output.end_progress();
        if let Some(engine) = self.engine.get() {
            engine.close().await;
        }
    }
}

/// Whoever holds the data folder, under their account's name.
pub fn operator(method: Method) -> Actor {
    let name = whoami::fallible::username().unwrap_or_else(|_| "operator".into());
    Actor::operator(&name, method)
}

fn platform_folders() -> Result<impl BaseStrategy> {
    etcetera::base_strategy::choose_native_strategy()
        .context("this account has no home folder; set ATTESTA_HOME and ATTESTA_MODELS")
}
