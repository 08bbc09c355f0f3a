use anyhow::{Context as _, Result};
use attesta_domain::actor::ActorKind;
use attesta_engine::{Issued, NewPrincipal};
use clap::{Subcommand, ValueEnum};
use serde_json::json;

use crate::{context::Context, render};

#[derive(Subcommand)]
pub enum Command {
    /// Add a principal, and show its credentials once
    Add {
        name: String,
        /// Only a person can pass a gate
        #[arg(long, ignore_case = true)]
        kind: Kind,
        /// assessor, approver, auditor, admin, or a role of your own workflow [default: assessor]
        #[arg(long = "role", value_name = "ROLE", value_delimiter = ',')]
        roles: Vec<String>,
        /// The principal's own public NKey [default: a new pair]
        #[arg(long, value_name = "KEY")]
        public_key: Option<String>,
    },
    /// List the tenant's principals
    List,
    /// End a principal's key and token, at once and for good
    Revoke { name: String },
    /// Replace a principal's key and token, and show the new ones once
    Rotate {
        name: String,
        /// The principal's own public NKey [default: a new pair]
        #[arg(long, value_name = "KEY")]
        public_key: Option<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Person,
    Service,
    Agent,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (session, output) = (context.session().await?, &context.output);
        let issued = match self {
            Self::Add { name, kind, roles, public_key } => {
                let kind = match kind {
                    Kind::Person => ActorKind::Person,
                    Kind::Service => ActorKind::Service,
                    Kind::Agent => ActorKind::Agent,
                };
                let roles = roles.into_iter().collect();
                session.add_principal(NewPrincipal { name, kind, roles, public_key }).await?
            }
            Self::Rotate { name, public_key } => {
                session.rotate_principal(&name, public_key).await?
            }
            Self::Revoke { name } => {
                session.revoke_principal(&name).await?;
                let result = json!({ "name": name, "revoked": true });
                return output.result(&result, || format!("Revoked {name}."));
            }
            Self::List => {
                let principals = session.principals().await?;
                let listed = principals.iter().map(|it| {
                    json!({
                        "name": it.name, "kind": it.kind, "roles": it.roles,
                        "public_key": it.credentials.public_key, "revoked": it.revoked,
                    })
                });
                let rows = principals.iter().map(|it| {
                    let state = if it.revoked { "revoked" } else { "active" };
                    let key = it.credentials.public_key.clone();
                    [it.name.clone(), it.kind.to_string(), listing(&it.roles), state.into(), key]
                });
                let table =
                    || render::table(["name", "kind", "roles", "state", "public key"], rows);
                return output.result(&listed.collect::<Vec<_>>(), table);
            }
        };
        output.result(&issued, || credentials(&issued)).with_context(|| {
            let name = &issued.name;
            format!("cannot show the credentials (`attesta principal rotate {name}` makes others)")
        })
    }
}

fn listing(roles: &std::collections::BTreeSet<String>) -> String {
    render::or_dash(roles.iter().cloned().reduce(|all, role| format!("{all}, {role}")))
}

fn credentials(Issued { name, tenant, kind, roles, token, public_key, seed }: &Issued) -> String {
    let seed = seed.as_ref().map(|seed| format!("Seed        {seed}\n")).unwrap_or_default();
    format!(
        "{name}: {kind} in the tenant {tenant}, with the roles {}\n\n\
         Token       {token}\nPublic key  {public_key}\n{seed}\n\
         The token is for HTTP and MCP, and the key signs commands for NATS.\n\
         Keep the secrets now: they are not stored, and will not be shown again.",
        listing(roles)
    )
}
