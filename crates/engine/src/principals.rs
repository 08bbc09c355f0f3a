//! Principals and their credentials: a bearer token, kept only as a hash, and an NKey pair.

use std::{collections::BTreeSet, convert::Infallible, sync::Arc, time::Instant};

use attesta_domain::{
    Hash, Tenant, TraceId,
    actor::{ActorKind, role},
    directory::{Credentials, Directory, Event, Principal},
    views::Method,
};
use nkeys::{KeyPair, KeyPairType};
use quick_cache::sync::Cache;
use serde::Serialize;
use tokio::sync::Mutex;

use crate::{Engine, Error, Result, Session, engine::stamp};

const TOKEN_PREFIX: &str = "attesta_";

pub struct NewPrincipal {
    pub name: String,
    pub kind: ActorKind,
    /// With none, a person or a service is an assessor. Approving is always granted by name.
    pub roles: BTreeSet<String>,
    /// A pair is made for a principal who brings no key of their own.
    pub public_key: Option<String>,
}

/// Shown once: neither the token nor the seed is stored.
#[derive(Clone, Serialize)]
pub struct Issued {
    pub name: String,
    pub tenant: Tenant,
    pub kind: ActorKind,
    pub roles: BTreeSet<String>,
    pub token: String,
    pub public_key: String,
    pub seed: Option<String>,
}

/// Each tenant's last load of its directory.
pub(crate) struct Directories(Cache<Tenant, Arc<Mutex<Option<Load>>>>);

struct Load {
    began: Instant,
    directory: Arc<Directory>,
}

impl Default for Directories {
    fn default() -> Self {
        Self(Cache::new(512))
    }
}

struct Secrets {
    credentials: Credentials,
    token: String,
    seed: Option<String>,
}

impl Secrets {
    fn new(tenant: &Tenant, public_key: Option<String>) -> Result<Self> {
        let unusable =
            || Error::invalid("the public key is not a user's NKey, which starts with U");
        let pair = match &public_key {
            Some(key) => KeyPair::from_public_key(key.trim())
                .ok()
                .filter(|pair| pair.key_pair_type() == KeyPairType::User)
                .ok_or_else(unusable)?,
            None => KeyPair::new_user(),
        };
        let token = format!("{TOKEN_PREFIX}{tenant}.{}", Hash(rand::random()));
        let token_hash = Hash::of(token.as_bytes());
        let credentials = Credentials { public_key: pair.public_key(), token_hash };
        Ok(Self { credentials, token, seed: pair.seed().ok() })
    }
}

impl Session {
    pub async fn add_principal(&self, new: NewPrincipal) -> Result<Issued> {
        let NewPrincipal { name, kind, roles, public_key } = new;
        let mut roles: BTreeSet<_> = roles.iter().map(|role| role.trim().to_lowercase()).collect();
        if roles.is_empty() && kind != ActorKind::Agent {
            roles.insert(role::ASSESSOR.into());
        }
        let secrets = Secrets::new(&self.tenant, public_key)?;
        let credentials = secrets.credentials.clone();
        let principal = Principal { name: name.clone(), kind, roles, credentials, revoked: false };
        self.issue(&name, Event::PrincipalAdded(principal), secrets).await
    }

    /// Replaces the key and the token. The earlier ones stop working at once.
    pub async fn rotate_principal(&self, name: &str, public_key: Option<String>) -> Result<Issued> {
        let secrets = Secrets::new(&self.tenant, public_key)?;
        let rotated =
            Event::KeyRotated { name: name.into(), credentials: secrets.credentials.clone() };
        self.issue(name, rotated, secrets).await
    }

    pub async fn revoke_principal(&self, name: &str) -> Result<()> {
        self.change_directory(Event::PrincipalRevoked { name: name.into() }).await.map(drop)
    }

    pub async fn principals(&self) -> Result<Vec<Principal>> {
        self.actor.require_role(&[role::ADMIN, role::AUDITOR])?;
        Ok(self.engine.directory(&self.tenant).await?.principals.values().cloned().collect())
    }

    async fn issue(&self, name: &str, change: Event, secrets: Secrets) -> Result<Issued> {
        let directory = self.change_directory(change).await?;
        let Principal { name, kind, roles, credentials, .. } = directory.active(name)?.clone();
        let (tenant, Secrets { token, seed, .. }) = (self.tenant.clone(), secrets);
        Ok(Issued { name, tenant, kind, roles, token, public_key: credentials.public_key, seed })
    }

    async fn change_directory(&self, change: Event) -> Result<Arc<Directory>> {
        let appender = self.engine.store.appender::<Directory>(&self.tenant, Directory::ID).await;
        let stamp = stamp(self.actor.clone(), TraceId(rand::random()));
        Ok(appender.execute((change, self.actor.clone()), &stamp, |_, _| {}).await??.state)
    }
}

impl Engine {
    /// Always the latest, so that a revocation holds at once in every process. Callers that wait
    /// together share a load, but only one that began after they asked.
    pub async fn directory(&self, tenant: &Tenant) -> Result<Arc<Directory>> {
        let (asked, unloaded) = (Instant::now(), || Ok::<_, Infallible>(Arc::default()));
        let Ok(last) = self.directories.0.get_or_insert_with(tenant, unloaded);
        let mut last = last.lock().await;
        if let Some(load) = last.as_ref().filter(|load| load.began > asked) {
            return Ok(load.directory.clone());
        }
        let began = Instant::now();
        let directory = self.store.load::<Directory>(tenant, Directory::ID).await?.state;
        Ok(last.insert(Load { began, directory }).directory.clone())
    }

    /// The session of whoever holds a bearer token. `method` says how they presented it.
    pub async fn session_of_token(&self, token: &str, method: Method) -> Result<Session> {
        let unknown = || {
            let fault = "the token is unknown or was revoked; ask the operator for a new one";
            Error::refused("UNAUTHENTICATED", fault)
        };
        let tenant = token.strip_prefix(TOKEN_PREFIX).and_then(|rest| rest.split_once('.'));
        let tenant: Tenant =
            tenant.and_then(|(tenant, _)| tenant.parse().ok()).ok_or_else(unknown)?;
        let directory = self.directory(&tenant).await?;
        let principal = directory.by_token_hash(Hash::of(token.as_bytes())).ok_or_else(unknown)?;
        Ok(self.session(tenant, principal.acting(method)))
    }
}
