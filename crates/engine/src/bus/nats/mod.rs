//! The bus of the deployed profile.

mod fitting;
pub(crate) mod streams;
mod tasks;

use std::{path::PathBuf, time::Duration};

use async_nats::{
    Client, ConnectOptions, ServerAddr,
    connection::State,
    jetstream::{Context, context::ContextBuilder},
};
use percent_encoding::percent_decode_str;
use tokio::sync::OnceCell;

use crate::{Error, Result};

/// How often a process looks for tenants whose queues it is not yet reading.
pub(crate) const DISCOVERY: Duration = Duration::from_millis(500);
/// How long a process goes on reading a tenant's queue that brings nothing.
pub(crate) const IDLE: Duration = Duration::from_secs(600);
const TIMEOUT: Duration = Duration::from_secs(2);

/// What a NATS server may ask for, besides a user and password or a token in its URL.
#[derive(Clone, Debug, Default)]
pub struct NatsAccess {
    /// A `.creds` file, with a user's JWT and seed.
    pub credentials: Option<PathBuf>,
    /// A file with a user's seed.
    pub nkey: Option<PathBuf>,
    /// Takes the place of the system's certificate authorities, and makes TLS a must.
    pub authority: Option<PathBuf>,
    /// A client certificate and its key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

pub(crate) struct Nats {
    urls: String,
    access: NatsAccess,
    /// Connected on first use, since most of the command line only reads the database.
    connected: OnceCell<(Client, Context)>,
    target: std::sync::Mutex<streams::Target>,
}

pub(crate) fn unavailable(error: impl ToString) -> Error {
    Error::Bus(error.to_string())
}

impl Nats {
    /// `urls` are separated by commas.
    pub fn new(urls: String, access: NatsAccess) -> Self {
        Self { urls, access, connected: OnceCell::new(), target: Default::default() }
    }

    /// Fails at once while the connection is down, where the library would queue and time out.
    pub async fn connection(&self) -> Result<&(Client, Context)> {
        let connection = self.connected.get_or_try_init(|| Box::pin(self.connect())).await?;
        match connection.0.connection_state() {
            State::Disconnected => Err(unavailable("the connection is down")),
            _ => Ok(connection),
        }
    }

    pub async fn jetstream(&self) -> Result<&Context> {
        Ok(&self.connection().await?.1)
    }

    /// Gives what was published without an acknowledgement its chance to leave.
    pub async fn flush(&self) {
        if let Some((client, _)) = self.connected.get()
            && !matches!(tokio::time::timeout(TIMEOUT, client.flush()).await, Ok(Ok(())))
        {
            tracing::debug!("cannot flush the connection to NATS");
        }
    }

    async fn connect(&self) -> Result<(Client, Context)> {
        // The parser's message could quote a password.
        let servers = self.urls.split(',').map(|url| url.trim().parse::<ServerAddr>());
        let servers: Vec<_> = servers.collect::<Result<_, _>>().map_err(|_| {
            Error::Setup("ATTESTA_NATS_URL is not a list of URLs like nats://host:4222".into())
        })?;
        let options = self.options(&servers).await?;
        let client = options.connect(&servers[..]).await.map_err(|error| {
            unavailable(format!("{error}; check ATTESTA_NATS_URL and the credentials"))
        })?;
        let jetstream = ContextBuilder::new().timeout(TIMEOUT).ack_timeout(TIMEOUT);
        Ok((client.clone(), jetstream.build(client)))
    }

    async fn options(&self, servers: &[ServerAddr]) -> Result<ConnectOptions> {
        let NatsAccess { credentials, nkey, authority, identity } = self.access.clone();
        let mut options = (ConnectOptions::new().name("attesta").connection_timeout(TIMEOUT))
            .ping_interval(TIMEOUT)
            .reconnect_delay_callback(|tries| Duration::from_millis(25 * tries.min(12) as u64))
            .require_tls(authority.is_some() || identity.is_some());
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let in_url = servers.iter().find_map(|url| Some((url.username()?, url.password())));
        options = match in_url {
            Some((user, Some(password))) => {
                options.user_and_password(decoded(user), decoded(password))
            }
            Some((token, None)) => options.token(decoded(token)),
            None => options,
        };
        let unusable = |path: &PathBuf, error: std::io::Error| {
            Error::Setup(format!("cannot use {} to connect to NATS: {error}", path.display()))
        };
        if let Some(path) = credentials {
            options = options.credentials_file(&path).await.map_err(|it| unusable(&path, it))?;
        }
        if let Some(path) = nkey {
            let seed = tokio::fs::read_to_string(&path).await.map_err(|it| unusable(&path, it))?;
            options = options.nkey(seed.trim().into());
        }
        if let Some(path) = authority {
            options = options.add_root_certificates(path);
        }
        if let Some((certificate, key)) = identity {
            options = options.add_client_certificate(certificate, key);
        }
        Ok(options)
    }
}
