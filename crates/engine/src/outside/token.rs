//! A run's own token: `attesta_TENANT.SECRET.RUN`. Only its hash is stored, in the run's claim.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use attesta_domain::{Hash, RunId, Tenant, directory::Directory};
use quick_cache::sync::Cache;

use super::OutsideRun;
use crate::{Engine, Error, Result};

const PREFIX: &str = "attesta_";
/// How long a run's token may outlive the revocation or rotation of whoever started the run.
const DIRECTORY_LIFE: Duration = Duration::from_secs(1);

pub(super) fn mint(tenant: &Tenant, run: RunId) -> String {
    format!("{PREFIX}{tenant}.{}.{run}", Hash(rand::random()))
}

/// What is stored. It covers the starter's own token, so it ends when that is rotated.
pub(super) fn digest(token: &str, starter: &str, directory: &Directory) -> Hash {
    let own = directory.principals.get(starter).map(|it| it.credentials.token_hash.0);
    Hash::of(&[token.as_bytes(), own.as_ref().map_or(&[], |hash| hash)].concat())
}

/// A bearer token in the shape of a run's, and not yet believed.
pub struct RunToken<'a> {
    text: &'a str,
    tenant: Tenant,
    run: RunId,
}

impl<'a> RunToken<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut parts = text.strip_prefix(PREFIX)?.splitn(3, '.');
        Some(Self { text, tenant: parts.next()?.parse().ok()?, run: parts.nth(1)?.parse().ok()? })
    }
}

/// Checks runs' tokens from memory, so that a tool call waits for no read of the database.
pub struct RunTokens {
    engine: Engine,
    directories: Cache<Tenant, (Instant, Arc<Directory>)>,
}

impl RunTokens {
    pub fn new(engine: Engine) -> Self {
        Self { engine, directories: Cache::new(512) }
    }

    pub async fn admit(&self, token: RunToken<'_>, id: RunId) -> Result<OutsideRun> {
        let refused = |why| Error::refused("UNAUTHENTICATED", why);
        let foreign = || refused("the token is not this run's");
        if token.run != id {
            return Err(foreign());
        }
        let run = self.engine.claimed_run(&token.tenant, id).await?;
        let stored = run.claimant.as_ref().and_then(|it| it.token).ok_or_else(foreign)?;
        let run = OutsideRun::new(&self.engine, run)?;
        let fits =
            |directory: &Directory| digest(token.text, run.started_by(), directory) == stored;
        let mut directory = self.directory(&token.tenant).await?;
        // The starter may be newer than what is remembered.
        if !fits(&directory) {
            self.directories.remove(&token.tenant);
            directory = self.directory(&token.tenant).await?;
        }
        match directory.principals.get(run.started_by()) {
            _ if !fits(&directory) => {
                Err(refused("the token is not this run's, or its starter's was replaced"))
            }
            Some(starter) if starter.revoked => Err(refused("the run's starter was revoked")),
            _ => Ok(run),
        }
    }

    async fn directory(&self, tenant: &Tenant) -> Result<Arc<Directory>> {
        let recent = self.directories.get(tenant).filter(|(at, _)| at.elapsed() < DIRECTORY_LIFE);
        if let Some((_, directory)) = recent {
            return Ok(directory);
        }
        let (at, directory) = (Instant::now(), self.engine.directory(tenant).await?);
        self.directories.insert(tenant.clone(), (at, directory.clone()));
        Ok(directory)
    }
}
