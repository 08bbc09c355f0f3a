//! The options that every command shares, and the settings that they give.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use attesta_agents::ModelSettings;
use attesta_domain::Tenant;
use attesta_engine::{Patience, Search, Settings, cluster::NatsAccess};
use attesta_reading::Reader;
use clap::{Args, ValueEnum, builder::BoolishValueParser};
use etcetera::BaseStrategy;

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
    /// The tenant to work in [default: that of ATTESTA_TOKEN, or else `default`]
    #[arg(long = "tenant", global = true, env = "ATTESTA_TENANT", value_name = "TENANT")]
    pub named_tenant: Option<Tenant>,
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

impl Options {
    pub fn home(&self) -> Result<PathBuf> {
        let platform = || Ok(platform_folders()?.data_dir().join("attesta"));
        self.home.clone().map_or_else(platform, Ok)
    }

    pub fn tenant(&self) -> Tenant {
        self.named_tenant.clone().unwrap_or_default()
    }

    pub fn config(&self) -> Result<Option<PathBuf>> {
        let default = || Ok(Some(self.home()?.join("config")).filter(|folder| folder.is_dir()));
        self.config.clone().map_or_else(default, |folder| Ok(Some(folder)))
    }

    /// Where the config is, or would be.
    pub fn config_folder(&self) -> Result<PathBuf> {
        self.config.clone().map_or_else(|| Ok(self.home()?.join("config")), Ok)
    }

    /// The servers' URLs, if there is a NATS, and how to get in.
    pub fn nats(&self) -> (Option<String>, NatsAccess) {
        let Self { nats_url, nats_creds, nats_nkey, nats_ca, nats_cert, nats_key, .. } = self;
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
        let search = match (self.search, &self.models) {
            (SearchMode::Keywords, _) => Search::Keywords,
            (mode, models) => Search::Hybrid {
                models: match models {
                    Some(folder) => folder.clone(),
                    None => platform_folders()?.cache_dir().join("attesta/models"),
                },
                download: mode == SearchMode::Hybrid,
            },
        };
        let (nats_url, nats) = self.nats();
        Ok(Settings {
            database_url: given(&self.database_url),
            nats_url,
            nats,
            config: self.config()?,
            search,
            reader: reader()?,
            // No agent works while these are wrong: see `require_work`.
            model: ModelSettings::from_env().unwrap_or_default(),
            ..Settings::local(self.home()?)
        })
    }

    pub fn patience(&self) -> Patience {
        match self {
            Self { detach: true, .. } => Patience::Detach,
            Self { no_work: true, .. } => Patience::Wait,
            _ => Patience::Work,
        }
    }
}

/// A value that is blank counts as not given.
pub fn given(value: &Option<String>) -> Option<String> {
    value.clone().filter(|value| !value.trim().is_empty())
}

fn platform_folders() -> Result<impl BaseStrategy> {
    etcetera::base_strategy::choose_native_strategy()
        .context("this account has no home folder; set ATTESTA_HOME and ATTESTA_MODELS")
}

/// Parses in child processes of this program.
pub fn reader() -> Result<std::sync::Arc<Reader>> {
    Ok(Reader::isolated(std::env::current_exe()?, vec!["read-files".into()]).into())
}
