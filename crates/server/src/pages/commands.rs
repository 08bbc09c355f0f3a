//! What the script sends: files, and then commands.

use std::collections::BTreeMap;

use attesta_domain::{
    AssessmentId, CommandId,
    artifact::ArtifactKind,
    revision::{Edit, Revision},
    row::Mark,
    wire::{Command, NewDocument, Revise, Verdict},
};
use attesta_engine::{Error, Session, Submission};
use attesta_reading::{Limit, MAX_FILE_BYTES, Unreadable};
use axum::{Json, body::Body, http::HeaderMap, response::IntoResponse};
use serde::Deserialize;
use serde_json::json;

use super::{
    bodies,
    failure::{Answer, Failure},
    refusal::Refused,
    visitor::{InAssessment, Named, REVIEWERS, Visitor},
};

/// A decision on every row of the largest draft fits many times over.
const MAX_COMMAND_BYTES: usize = 32 << 20;

#[derive(Deserialize)]
struct Sent {
    id: CommandId,
    command: Command,
}

pub(super) async fn submit(
    Visitor { session, transfer, .. }: Visitor,
    Named(InAssessment { assessment }): Named<InAssessment>,
    body: Body,
) -> Answer {
    let body = transfer.receive_json(body, MAX_COMMAND_BYTES).await?;
    body.require_author(session.actor())?;
    let Sent { id, command } = bodies::parse(body).await?;
    let (kind, edits) = match &command {
        Command::Revise(Revise { edits, .. }) => (Some(edits.artifact), edits.rows.clone()),
        _ => Default::default(),
    };
    let outcome = session.submit(Submission { id, ..Submission::new(assessment, command) }).await?;
    if outcome.status == Verdict::Refused {
        let draft = match kind {
            Some(kind) => session.view(assessment).await?.draft(kind, None).await?,
            None => None,
        };
        return Ok(Refused::new(outcome, &edits, draft.as_ref().map(|it| &it.body)).into_response());
    }
    let marks = match kind.zip(outcome.effect.revision) {
        Some((kind, revision)) => marks_left(&session, assessment, kind, revision).await?,
        None => BTreeMap::new(),
    };
    Ok(Json(json!({ "marks": marks, "is_idle": outcome.effect.changed == Some(0), "masked": outcome.effect.masked }))
        .into_response())
}

/// The mark that a revision gave each row, for the same tab's next edit to name. They are read from
/// the revision and not from the rows, which somebody else may have changed since.
async fn marks_left(
    session: &Session,
    assessment: AssessmentId,
    kind: ArtifactKind,
    revision: u32,
) -> Result<BTreeMap<String, Mark>, Error> {
    let view = session.view(assessment).await?;
    let hash = view.stages[&kind].revisions[revision as usize - 1];
    let Revision { edits, .. } = view.shelf(&[hash]).await?.json(hash)?;
    let mark = |it: &Edit| (it.key().to_string(), Mark { basis: it.basis.unwrap_or(0), revision });
    Ok(edits.rows.iter().filter(|it| it.may_clash(kind)).map(mark).collect())
}

/// A file's name or description. They come in headers, since proxies log addresses and these must
/// stay erasable.
pub(super) fn about_file(headers: &HeaderMap, name: &str) -> Option<String> {
    let (text, _) = url::form_urlencoded::parse(headers.get(name)?.as_bytes()).next()?;
    Some(text.into_owned())
}

/// The body is one file. A zip file gives a document for each file in it.
pub(super) async fn upload(
    Visitor { session, transfer, .. }: Visitor,
    Named(InAssessment { assessment }): Named<InAssessment>,
    headers: HeaderMap,
    body: Body,
) -> Answer<Json<Vec<NewDocument>>> {
    session.actor().require_role(&REVIEWERS)?;
    let name =
        about_file(&headers, "attesta-name").ok_or(Failure::invalid("the file has no name"))?;
    let description = about_file(&headers, "attesta-description");
    // The page sends only the name of a file that is too large, which is then listed as unreadable.
    let contents = match headers.contains_key("attesta-too-large") {
        true => Err(Unreadable::OverLimit(Limit::FileBytes)),
        false => Ok(bodies::file(&transfer, body, MAX_FILE_BYTES as usize).await?),
    };
    let files = transfer.unpack(name, contents).await?;
    Ok(Json(session.upload_documents(assessment, files, description.as_deref()).await?))
}
