//! Who acts. An actor is made from a credential by the command path, never from a message's body.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hash, Refusal, views::Method};

pub mod role {
    /// Creates assessments, drives their stages and edits rows.
    pub const ASSESSOR: &str = "assessor";
    /// Decides at the gates of the shipped workflows, and edits rows.
    pub const APPROVER: &str = "approver";
    /// Only reads.
    pub const AUDITOR: &str = "auditor";
    /// Manages principals, and may do what an assessor may.
    pub const ADMIN: &str = "admin";

    pub const ALL: [&str; 4] = [ASSESSOR, APPROVER, AUDITOR, ADMIN];
}

vocabulary! {
    pub enum ActorKind {
        Person,
        Service,
        Agent,
        /// Attesta itself. No credential gives this kind.
        System,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Actor {
    pub name: String,
    pub kind: ActorKind,
    pub roles: BTreeSet<String>,
    pub method: Method,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<Signature>,
}

/// A principal's own signature of a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Signature {
    /// The public NKey.
    pub key: String,
    /// Unpadded base64url.
    pub signature: String,
    /// The commitment to what was signed: the subject, a line feed and the body.
    pub message: Hash,
}

/// Proof that an actor is a person. Whatever takes one cannot be handed an agent or a service.
#[derive(Clone, Copy)]
pub struct Person<'a>(&'a Actor);

impl Actor {
    /// Whoever holds the data folder.
    pub fn operator(name: &str, method: Method) -> Self {
        let roles = role::ALL.map(String::from).into();
        Self { name: name.into(), kind: ActorKind::Person, roles, method, signature: None }
    }

    pub fn system() -> Self {
        Self::without_roles("attesta", ActorKind::System)
    }

    pub fn without_roles(name: &str, kind: ActorKind) -> Self {
        let (roles, method) = Default::default();
        Self { name: name.into(), kind, roles, method, signature: None }
    }

    /// `act` completes "only a person can …".
    pub fn person(&self, act: &'static str) -> Result<Person<'_>, Refusal> {
        (self.kind == ActorKind::Person).then_some(Person(self)).ok_or(Refusal::PersonRequired(act))
    }

    pub fn require_role(&self, any_of: &[impl AsRef<str>]) -> Result<(), Refusal> {
        if any_of.iter().any(|role| self.roles.contains(role.as_ref())) {
            return Ok(());
        }
        let roles: Vec<_> = any_of.iter().map(AsRef::as_ref).collect();
        Err(Refusal::RoleRequired(roles.join(" or ")))
    }
}

impl std::ops::Deref for Person<'_> {
    type Target = Actor;

    fn deref(&self) -> &Actor {
        self.0
    }
}
