//! `erase`.

use anyhow::{Context as _, Result, bail, ensure};
use attesta_domain::{DocumentId, effect::Effect, seal::Seal, wire};
use attesta_engine::{View, audit::ErasureView};
use clap::Args;
use serde::Serialize;

use super::sealed;
use crate::{
    context::Context,
    render::{self, count, line, short},
    review,
};

#[derive(Args)]
pub struct Erase {
    id: String,
    /// Its name, as `attesta show ID documents` lists it, or its id, such as d7
    document: String,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    /// Leave the same file in the tenant's other assessments
    #[arg(long)]
    only_here: bool,
}

#[derive(Serialize)]
struct Erased<'a> {
    #[serde(flatten)]
    status: &'a attesta_domain::assessment::Status,
    erasure: &'a ErasureView,
    receipt: Seal,
    #[serde(flatten)]
    effect: Effect,
}

impl Erase {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (session, output) = (context.session().await?, &context.output);
        let view = session.view(session.assessment_id(&self.id).await?).await?;
        let (document, name) = find(&view, &self.document).await?;
        let Self { reason, only_here, .. } = self;
        if output.may_ask() {
            let reach = if only_here { "this assessment" } else { "every assessment that has it" };
            let question = format!("Erase {} from {reach}, for good? [y/N] ", line(&name));
            let answer = review::ask(&question)?.unwrap_or_default();
            ensure!(answer.to_lowercase().starts_with('y'), "nothing was erased");
        }
        let erase = wire::Command::Erase { document, reason, only_here, voids: None };
        let receipt = sealed(&session, view.id, erase).await?;
        let (before, mut effect) = (view, Effect::default());
        let view = session.carry_on(before.id, context.patience()).await?;
        effect.void(&before, &view, None)?;
        crate::commands::sending::tell(context, &effect, false);
        let (erasures, status) = (view.erased().await?, view.status().await?);
        let erasure = erasures.iter().find(|it| it.documents.contains(&document));
        let erasure = erasure.context("the erasure is not in the history; run `attesta verify`")?;
        if let Ok((other, _)) = find(&view, &name).await {
            output.note(&format!("{other} is another file of that name. It has not been erased."));
        }
        let text = || format!("{}\n{}", told(erasure), render::status(&status));
        output.result(&Erased { status: &status, erasure, receipt, effect }, text)
    }
}

type Named = (DocumentId, String);

/// By id, then by the whole name, and then by its end in any case.
async fn find(view: &View, wanted: &str) -> Result<Named> {
    let wanted = wanted.trim().replace('\\', "/");
    let all: Vec<_> =
        view.documents.iter().map(|it| it.id).zip(view.document_names().await?).collect();
    let path = format!("/{}", wanted.to_lowercase());
    let tests: [&dyn Fn(&Named) -> bool; 3] =
        [&|(id, _)| id.to_string() == wanted, &|(_, name)| *name == wanted, &|(_, name)| {
            let name = format!("/{}", name.to_lowercase());
            name.ends_with(&path)
        }];
    let mut matches = tests.iter().map(|test| all.iter().filter(|it| test(it)).collect::<Vec<_>>());
    match &matches.find(|found| !found.is_empty()).unwrap_or_default()[..] {
        [] => bail!(
            "no document is named {wanted:?}, or it has been erased; `attesta history {} --type \
             document` lists them",
            short(view.id)
        ),
        [only] => Ok((*only).clone()),
        several => {
            let listed: Vec<_> = several.iter().map(|(id, name)| format!("{id} {name}")).collect();
            bail!("{wanted:?} could be {}; give its id", listed.join(" or "))
        }
    }
}

fn told(erasure: &ErasureView) -> String {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let provider = match erasure.model_requests {
        0 => "None of it is recorded as sent to a model provider.".into(),
        sent => format!(
            "Some of it went to a model provider, in {}. Ask them to delete it.",
            count(sent, "request")
        ),
    };
    format!(
        "Erased {}.\nFindings that relied on it: {}\nOther assessments that had it: {}\n\
         Outside agents that read it: {}\n{provider}\n\
         Earlier exports, bundles and backups still hold it.\n",
        list(erasure.documents.iter().map(ToString::to_string).collect()),
        line(&list(erasure.findings.clone())),
        list(erasure.elsewhere.iter().map(short).collect()),
        line(&list(erasure.outside_agents.iter().cloned().collect())),
    )
}
