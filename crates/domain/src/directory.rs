//! A tenant's principals. Every change of key is an event, so an auditor can tell whose key
//! signed an approval on the day that it did.

use std::collections::{BTreeMap, BTreeSet};

use cqrs_es::{Aggregate, event_sink::EventSink};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Hash, Refusal,
    actor::{Actor, ActorKind, role},
    views::Method,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Directory {
    pub principals: BTreeMap<String, Principal>,
    /// Every key that was ever registered, and whose it is or was.
    keys: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Principal {
    pub name: String,
    pub kind: ActorKind,
    pub roles: BTreeSet<String>,
    #[serde(flatten)]
    pub credentials: Credentials,
    pub revoked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Credentials {
    /// A public NKey.
    pub public_key: String,
    /// The SHA-256 of a random bearer token.
    pub token_hash: Hash,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "DirectoryEvent")]
pub enum Event {
    PrincipalAdded(Principal),
    KeyRotated {
        name: String,
        #[serde(flatten)]
        credentials: Credentials,
    },
    PrincipalRevoked {
        name: String,
    },
}

crate::chain::domain_event!(Event);

impl Principal {
    pub fn acting(&self, method: Method) -> Actor {
        let Self { name, kind, roles, .. } = self.clone();
        Actor { name, kind, roles, method, signature: None }
    }
}

impl Directory {
    /// Each tenant has one, under this id.
    pub const ID: &str = "principals";

    pub fn active(&self, name: &str) -> Result<&Principal, Refusal> {
        let principal = self.principals.get(name).filter(|principal| !principal.revoked);
        principal.ok_or(Refusal::NotFound("active principal; `attesta principal list` lists them"))
    }

    pub fn by_key(&self, key: &str) -> Option<&Principal> {
        self.active(self.keys.get(key)?).ok().filter(|it| it.credentials.public_key == key)
    }

    pub fn by_token_hash(&self, hash: Hash) -> Option<&Principal> {
        self.principals.values().find(|it| !it.revoked && it.credentials.token_hash == hash)
    }

    /// A name or a key is never used twice, so that history stays unambiguous.
    fn allow(&self, change: &Event, by: &Actor) -> Result<(), Refusal> {
        by.require_role(&[role::ADMIN])?;
        let unused = |Credentials { public_key, .. }: &Credentials| {
            let refusal = Refusal::AlreadyExists("a principal with that key");
            (!self.keys.contains_key(public_key)).then_some(()).ok_or(refusal)
        };
        match change {
            Event::PrincipalAdded(principal) => {
                principal.check()?;
                if self.principals.keys().any(|name| name.eq_ignore_ascii_case(&principal.name)) {
                    return Err(Refusal::AlreadyExists("a principal of that name"));
                }
                unused(&principal.credentials)
            }
            Event::KeyRotated { name, credentials } => self.active(name).and(unused(credentials)),
            Event::PrincipalRevoked { name } => self.active(name).map(drop),
        }
    }
}

impl Principal {
    fn check(&self) -> Result<(), Refusal> {
        let is_name = |name: &String| {
            let allowed = |letter: char| letter.is_alphanumeric() || "._-@+".contains(letter);
            (1..=100).contains(&name.len()) && name.chars().all(allowed)
        };
        let fault = if !is_name(&self.name) || !self.roles.iter().all(is_name) {
            "a name or a role is 1 to 100 letters, digits or `._-@+`"
        } else if self.kind == ActorKind::System {
            "a principal is a person, a service or an agent"
        } else if self.kind != ActorKind::Person && self.roles.contains(role::ADMIN) {
            // An admin can make a person's credentials, and so pass a gate.
            "only a person can be an admin"
        } else {
            return Ok(());
        };
        Err(Refusal::InvalidCommand(fault.into()))
    }
}

impl Aggregate for Directory {
    const TYPE: &'static str = "directory";
    /// The change that somebody asks for, and who asks.
    type Command = (Event, Actor);
    type Event = Event;
    type Error = Refusal;
    type Services = ();

    async fn handle(
        &mut self,
        (change, by): Self::Command,
        _: &(),
        sink: &EventSink<Self>,
    ) -> Result<(), Refusal> {
        self.allow(&change, &by)?;
        sink.write(change, self).await;
        Ok(())
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::PrincipalAdded(principal) => {
                self.keys.insert(principal.credentials.public_key.clone(), principal.name.clone());
                self.principals.insert(principal.name.clone(), principal);
            }
            Event::KeyRotated { name, credentials } => {
                self.keys.insert(credentials.public_key.clone(), name.clone());
                self.principals.entry(name).and_modify(|it| it.credentials = credentials);
            }
            Event::PrincipalRevoked { name } => {
                self.principals.entry(name).and_modify(|principal| principal.revoked = true);
            }
        }
    }
}
