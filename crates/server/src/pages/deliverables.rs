//! The files that the client gets, and an edited workbook coming back.

use attesta_domain::{
    artifact::ArtifactKind,
    views::Dossier,
    wire::{Command, Revise},
};
use attesta_reports::{File, Format, MAX_EDITS_BYTES, oscal_paths, read_edits};
use axum::{
    body::Body,
    extract::Query,
    http::{HeaderMap, header},
    response::{Html, IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::json;
use tokio::task::spawn_blocking;
use url::form_urlencoded::byte_serialize;

use super::{
    commands,
    failure::{Answer, Failure},
    visitor::{Named, Opened, REVIEWERS},
};

/// The report carries its own styles, so it is shown apart from the pages' origin and runs nothing.
const REPORT_POLICY: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

async fn render(dossier: Dossier, format: Format) -> Answer<Vec<File>> {
    let files = spawn_blocking(move || attesta_reports::render(&dossier, format));
    files.await.map_err(Failure::internal)?.map_err(Failure::internal)
}

pub(super) async fn page(opened: Opened) -> Answer {
    let has = |kind| opened.view.current(kind).is_some();
    let plan = opened.view.draft(ArtifactKind::Poam, None).await?;
    let has_items = plan.is_some_and(|plan| plan.body.tally().rows > 0);
    let oscal = oscal_paths(has(ArtifactKind::Soa), has(ArtifactKind::Gaps), has_items);
    opened.page("deliverables", json!({ "oscal": oscal })).await
}

#[derive(Deserialize)]
pub(super) struct OfFormat {
    format: String,
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    /// For a format that has several files.
    path: Option<String>,
    #[serde(default)]
    inline: bool,
}

pub(super) async fn download(
    Opened { visitor, view }: Opened,
    Named(OfFormat { format }): Named<OfFormat>,
    Query(Wanted { path, inline }): Query<Wanted>,
) -> Answer {
    let format = format.parse().map_err(|_| Failure::not_found("format"))?;
    let mut files = render(visitor.session.export(view.id).await?, format).await?.into_iter();
    let file = files.find(|file| path.as_ref().is_none_or(|path| *path == file.path));
    let File { path, bytes } = file.ok_or(Failure::not_found("deliverable yet"))?;
    Ok(if inline && format == Format::Html {
        ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(bytes)).into_response()
    } else {
        attachment(&path, bytes)
    })
}

/// A download that no browser takes for a page, whatever is in it or in its name.
pub(super) fn attachment(path: &str, bytes: Vec<u8>) -> Response {
    let name = path.rsplit('/').next().unwrap_or(path);
    let name = byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20");
    ([(header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}"))], bytes)
        .into_response()
}

#[derive(Deserialize)]
pub(super) struct Edited {
    artifact: ArtifactKind,
}

/// Changes nothing: the answer holds the command that would, tied to the draft that it was held against.
pub(super) async fn preview(
    opened: Opened,
    Query(Edited { artifact }): Query<Edited>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    opened.visitor.session.actor().require_role(&REVIEWERS)?;
    let draft = opened.view.require_draft(artifact, None).await?;
    let (hash, bytes) = (draft.draft, commands::file(body, MAX_EDITS_BYTES).await?);
    let name = commands::about_file(&headers, "attesta-name").unwrap_or_default();
    let changes = spawn_blocking(move || read_edits(&draft, &name, &bytes));
    let changes = changes.await.map_err(Failure::internal)?.map_err(Failure::invalid)?;
    let rows = changes.edits.ids().len();
    let revise = Revise { draft: Some(hash.to_string()), ..Revise::new(changes.edits) };
    let context = json!({
        "artifact": artifact,
        "rows": rows,
        "preview": changes.preview,
        "command": json!(Command::Revise(revise)).to_string(),
    });
    opened.page("edits", context).await
}
