//! Getting into the pages, and out of them.

use std::io::IsTerminal;

use anyhow::{Context as _, Result};
use attesta_domain::{actor::role, views::Method};
use attesta_engine::sessions::{Holder, PassKind};
use attesta_server::{Site, pages};
use clap::Subcommand;
use serde_json::json;

use crate::{
    context::{Context, operator},
    input::web_address,
};

#[derive(Subcommand)]
pub enum Command {
    /// Print a one-time link that signs you, or a person principal, in to the pages
    SignIn {
        name: Option<String>,
        /// Where people reach the server [default: that of the last `serve`]
        #[arg(long, env = "ATTESTA_PUBLIC_URL", value_name = "URL", value_parser = web_address)]
        public_url: Option<String>,
    },
    /// End all your sessions and links of the pages, or those of a person principal
    SignOut { name: Option<String> },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let engine = context.engine().await?;
        match self {
            Self::SignIn { name, public_url } => {
                let holder = holder(context, name).await?;
                let url = public_url.or(engine.store.site_url(&engine.tagger().await?).await?);
                let url = url.context("no server has run yet, or not since the key changed; start one with `attesta serve`, or give --public-url")?;
                let link = pages::sign_in_link(engine, &url, &holder).await?;
                context.output.note(&invitation(&holder));
                context.output.result(&json!({ "name": holder.name, "url": link }), || link.clone())
            }
            Self::SignOut { name } => {
                let holder = holder(context, name).await?;
                engine.store.end_passes_of(&holder).await?;
                let said = || format!("{} is signed out everywhere.", holder.name);
                context.output.result(&json!({ "name": holder.name }), said)
            }
        }
    }
}

/// Only an admin acts for somebody else.
async fn holder(context: &Context, name: Option<String>) -> Result<Holder> {
    let session = context.session().await?;
    let (actor, tenant) = (session.actor(), session.tenant());
    if name.as_ref().is_some_and(|name| *name != actor.name) {
        actor.require_role(&[role::ADMIN])?;
    }
    match name.or((actor.method == Method::Token).then(|| actor.name.clone())) {
        Some(name) => Ok(pages::person(session.engine(), tenant, &name).await?),
        None => Ok(the_operator(context)),
    }
}

fn the_operator(context: &Context) -> Holder {
    let (tenant, name) = (context.options.tenant(), operator(Method::Page).name);
    Holder { tenant, name, token_hash: None }
}

fn invitation(holder: &Holder) -> String {
    let minutes = PassKind::Link.lifetime().num_minutes();
    format!("Sign in as {} with this link, which works once within {minutes} minutes:", holder.name)
}

/// Prints the link with which the operator signs in to a server that has just started.
pub async fn greet(context: &Context, site: &Site) -> Result<()> {
    site.engine.store.save_site_url(&site.engine.tagger().await?, &site.public_url).await?;
    // A team server's output goes to logs, whose readers must not be able to pass a gate.
    if site.engine.settings.database_url.is_some() && !std::io::stdout().is_terminal() {
        tracing::info!(url = site.public_url, "`attesta sign-in` prints a link to the pages");
        return Ok(());
    }
    let holder = the_operator(context);
    let link = pages::sign_in_link(&site.engine, &site.public_url, &holder).await?;
    let text =
        || format!("{}\n\n  {link}\n\n`attesta sign-in` prints another.", invitation(&holder));
    context.output.result(&json!({ "name": holder.name, "url": link }), text)
}
