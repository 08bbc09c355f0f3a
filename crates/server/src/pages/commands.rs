//! What the script sends: files, and then commands.

use std::collections::BTreeSet;

use attesta_domain::{
    AssessmentId, CommandId,
    assessment::Lifecycle,
    revision::{Edits, Revision},
    wire::{Command, NewDocument, Revise},
};
use attesta_engine::{Session, Submission};
use attesta_reading::{File, MAX_FILE_BYTES, unpack};
use axum::{
    Json,
    body::Body,
    http::{HeaderMap, StatusCode},
};
use serde::Deserialize;

use super::{
    failure::{Answer, Failure},
    review::{OfArtifact, revisions_after, row_keys},
    visitor::{InAssessment, Named, Opened, REVIEWERS, Visitor},
};

#[derive(Deserialize)]
pub(super) struct Sent {
    id: CommandId,
    command: Command,
    /// How many of the artifact's revisions the page showed. Without it, an edit goes over others'.
    seen: Option<usize>,
    /// The person knows that editing an approved artifact opens its gate again.
    #[serde(default)]
    reopen: bool,
}

pub(super) async fn submit(
    Visitor { session, .. }: Visitor,
    Named(InAssessment { assessment }): Named<InAssessment>,
    Json(sent): Json<Sent>,
) -> Answer<StatusCode> {
    if let Command::Revise(Revise { edits, .. }) = &sent.command
        && let Some(warning) = warning(&session, assessment, edits, &sent).await?
        // A command that is sent again gets its first result, whatever has happened since.
        && session.engine().store.receipt(session.tenant(), sent.id).await?.is_none()
    {
        return Err(warning);
    }
    session.insist(Submission { id: sent.id, ..Submission::new(assessment, sent.command) }).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The rules allow these edits, but the person should first hear what happened behind their page.
async fn warning(
    session: &Session,
    assessment: AssessmentId,
    edits: &Edits,
    sent: &Sent,
) -> Answer<Option<Failure>> {
    let (view, kind) = (session.view(assessment).await?, edits.kind());
    let ours = decided_keys(edits);
    let mut theirs = revisions_after(&view, kind, sent.seen.unwrap_or(usize::MAX)).await?;
    theirs.retain(|revision| revision.by != session.actor().name);
    let clash = |revision: &Revision| {
        let shared: Vec<_> = decided_keys(&revision.edits).intersection(&ours).cloned().collect();
        (!shared.is_empty())
            .then(|| format!("{} has just decided {}", revision.by, shared.join(", ")))
    };
    let clashes: Vec<_> = theirs.iter().filter_map(clash).collect();
    if !clashes.is_empty() {
        let message = format!("saving would replace newer work: {}", clashes.join("; "));
        return Ok(Some(Failure::refused("ROW_CHANGED", message)));
    }
    let is_approved = view.stages.get(&kind).is_some_and(|it| !it.standing_approvals().is_empty());
    Ok((is_approved && view.lifecycle == Lifecycle::Open && !sent.reopen).then(|| {
        let message = "this draft has been approved, and saving would void that approval and those that rest on it";
        Failure::refused("DRAFT_APPROVED", message)
    }))
}

/// A note decides nothing, so it clashes with nothing.
fn decided_keys(edits: &Edits) -> BTreeSet<String> {
    let mut edits = edits.clone();
    if let Edits::Gaps(rows) = &mut edits {
        rows.retain(|row| row.status.is_some());
    }
    row_keys(&edits).into_iter().collect()
}

#[derive(Deserialize)]
pub(super) struct Confirmation {
    reason: String,
}

/// Confirms the earlier assessment's decisions whose control and documents are unchanged.
pub(super) async fn confirm(
    Opened { visitor, view }: Opened,
    Named(OfArtifact { artifact }): Named<OfArtifact>,
    Json(Confirmation { reason }): Json<Confirmation>,
) -> Answer<StatusCode> {
    visitor.session.actor().require_role(&REVIEWERS)?;
    let draft = view.require_draft(artifact, None).await?;
    let revise = draft.confirmation(&reason).filter(|_| !draft.approved);
    let revise = revise.ok_or(Failure::invalid("no earlier decision waits here"))?;
    visitor.session.send(view.id, Command::Revise(revise)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// A file's name or description. They come in headers, since proxies log addresses and these must
/// stay erasable.
pub(super) fn about_file(headers: &HeaderMap, name: &str) -> Option<String> {
    let (text, _) = url::form_urlencoded::parse(headers.get(name)?.as_bytes()).next()?;
    Some(text.into_owned())
}

/// The body is one file. A zip file gives a document for each file in it.
pub(super) async fn upload(
    Visitor { session, .. }: Visitor,
    Named(InAssessment { assessment }): Named<InAssessment>,
    headers: HeaderMap,
    body: Body,
) -> Answer<Json<Vec<NewDocument>>> {
    session.actor().require_role(&REVIEWERS)?;
    let name =
        about_file(&headers, "attesta-name").ok_or(Failure::invalid("the file has no name"))?;
    let description = about_file(&headers, "attesta-description");
    let bytes = file(body, MAX_FILE_BYTES as usize).await?;
    let files = unpack(File { name, contents: Ok(bytes) });
    Ok(Json(session.upload_documents(assessment, files, description.as_deref()).await?))
}

pub(super) async fn file(body: Body, max_bytes: usize) -> Answer<Vec<u8>> {
    crate::api::read(body, max_bytes).await.map_err(|error| match error.code() {
        "BODY_TOO_LARGE" => {
            let mib = max_bytes >> 20;
            Failure::refused(
                "TOO_LARGE",
                format!("the file is over {mib} MiB; split it or leave it out"),
            )
        }
        _ => error.into(),
    })
}
