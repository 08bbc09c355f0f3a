//! `erase`.

use anyhow::{Context as _, Result, bail};
use attesta_domain::{
    DocumentId,
    effect::{Effect, Voided},
    seal::Seal,
    wire::{self, Verdict},
};
use attesta_engine::{
    Preview, Session, View,
    audit::{DocumentCopy, ErasureView, Loss},
};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::sealed;
use crate::{
    commands::sending,
    context::Context,
    render::{self, count, line, short},
};

/// In place of a reason that may name another client.
const NEUTRAL_REASON: &str = "The same file was erased wherever it was held.";

#[derive(Args)]
pub struct Erase {
    id: String,
    /// Its name, as `attesta show ID documents` lists it, or its id, such as d7
    document: String,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
    /// Also its duplicates in this assessment
    #[arg(long)]
    with_duplicates: bool,
    /// Also those, and the same file in each of the tenant's other assessments
    #[arg(long, conflicts_with = "only_here")]
    everywhere: bool,
    /// Say what would go and what would stay, and erase nothing
    #[arg(long)]
    dry_run: bool,
    /// What it does anyway
    #[arg(long, hide = true)]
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
    /// Those that went with it, and those that stay.
    also_erased: &'a [DocumentCopy],
    copies: &'a [DocumentCopy],
}

impl Erase {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (session, output) = (context.session().await?, &context.output);
        let view = session.view(session.assessment_id(&self.id).await?).await?;
        let (document, name) = find(&view, &self.document).await?;
        let with_duplicates = self.with_duplicates || self.everywhere;
        let (going, staying): (Vec<_>, Vec<_>) = (session.copies(view.id, document).await?)
            .into_iter()
            .partition(|it| self.everywhere || with_duplicates && it.assessment_id == view.id);
        let plan = listed("These would go with it", &going) + &listed(STAYING, &staying);
        if self.dry_run || output.may_ask() {
            let preview =
                session.preview(view.id, command(document, &self.reason, with_duplicates));
            let Preview { outcome, loss, .. } = preview.await?;
            if outcome.status == Verdict::Refused {
                return Err(attesta_engine::Error::from(outcome).into());
            }
            let (voided, loss) = (outcome.effect.voided, loss.unwrap_or_default());
            let plan = consequences(&loss, &voided) + &plan;
            if self.dry_run {
                let lists = json!({ "also_erased": going, "copies": staying, "loss": loss, "voided": voided });
                return output.result(&lists, || format!("Would erase {}.\n{plan}", line(&name)));
            }
            output.note(&plan);
            sending::agreed(&format!("Erase {} for good? [y/N] ", line(&name)), "erased")?;
        }
        // The others go first, since only the named document leads to them.
        for copy in going.iter().filter(|it| it.assessment_id != view.id) {
            self.erase_copy(context, &session, copy).await?;
        }
        let erase = command(document, &self.reason, with_duplicates);
        let (receipt, effect) = sealed(context, &session, view.id, erase).await?;
        let view = session.carry_on(view.id, context.patience()).await?;
        let (erasures, status) = (view.erased().await?, view.status().await?);
        let erasure = erasures.iter().find(|it| it.documents.contains(&document));
        let erasure = erasure.context("the erasure is not in the history; run `attesta verify`")?;
        if let Ok((other, _)) = find(&view, &name).await {
            output.note(&format!("{other} is another file of that name. It has not been erased."));
        }
        let others = listed("These went with it", &going) + &listed(STAYING, &staying);
        let text = || format!("{}{others}\n{}", told(erasure), render::status(&status));
        let (also_erased, copies) = (&going[..], &staying[..]);
        output.result(
            &Erased { status: &status, erasure, receipt, effect, also_erased, copies },
            text,
        )
    }

    async fn erase_copy(
        &self,
        context: &Context,
        session: &Session,
        copy: &DocumentCopy,
    ) -> Result<()> {
        // It may have gone as the duplicate of an earlier one.
        if session.view(copy.assessment_id).await?.erasable(copy.document_id).is_ok() {
            let reason = if copy.same_organization { &self.reason } else { NEUTRAL_REASON };
            let erase = command(copy.document_id, reason, true);
            sealed(context, session, copy.assessment_id, erase).await?;
        }
        Ok(())
    }
}

fn consequences(loss: &Loss, voided: &[Voided]) -> String {
    let reasons =
        (loss.reasons > 0).then(|| count(loss.reasons, "reason") + " for an approval or the like");
    let lists: [(&str, Vec<String>); 3] = [
        ("Findings that cite it", loss.findings.clone()),
        (
            "People's texts that repeat it, and would go whole",
            loss.edits.iter().cloned().chain(reasons).collect(),
        ),
        ("Approvals that would be voided", voided.iter().map(Voided::describe).collect()),
    ];
    let told = lists.into_iter().filter(|(_, items)| !items.is_empty());
    told.map(|(heading, items)| line(&format!("{heading}: {}", items.join("; "))) + "\n").collect()
}

const STAYING: &str = "These hold the same, and stay until you erase them too";

fn command(document: DocumentId, reason: &str, with_duplicates: bool) -> wire::Command {
    let reason = reason.into();
    wire::Command::Erase { document, reason, with_duplicates, only_here: false, voids: None }
}

fn listed(heading: &str, copies: &[DocumentCopy]) -> String {
    let lines = copies.iter().map(|it| {
        let (state, assessment) = (if it.open { "open" } else { "ended" }, short(it.assessment_id));
        line(&format!(
            "{assessment} {}: {} ({}, {state})",
            it.document_id, it.name, it.organization
        ))
    });
    let lines: String = lines.map(|it| format!("  {it}\n")).collect();
    if lines.is_empty() { lines } else { format!("{heading}:\n{lines}") }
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
        "Erased {}.\nFindings that relied on it: {}\n\
         Outside agents that read it: {}\n{provider}\n\
         Earlier exports, bundles and backups still hold it.\n",
        list(erasure.documents.iter().map(ToString::to_string).collect()),
        line(&list(erasure.findings.clone())),
        line(&list(erasure.outside_agents.iter().cloned().collect())),
    )
}
