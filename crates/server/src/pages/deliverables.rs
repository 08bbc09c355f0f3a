//! The files that the client gets.

use attesta_domain::{artifact::ArtifactKind, assessment::Act, views::Dossier};
use attesta_engine::Session;
use attesta_reports::{Edition, File, Format, oscal_paths};
use axum::{
    extract::Query,
    http::header,
    response::{Html, IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::json;
use tokio::task::spawn_blocking;
use url::form_urlencoded::byte_serialize;

use super::{
    failure::{Answer, Failure},
    visitor::{Named, Opened},
};
use crate::firm_of;

/// The report carries its own styles, so it is shown apart from the pages' origin and runs nothing.
const REPORT_POLICY: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

async fn render(
    session: Session,
    dossier: Dossier,
    format: Format,
    annex: bool,
) -> Answer<Vec<File>> {
    let files = spawn_blocking(move || {
        attesta_reports::render(&dossier, Edition { firm: &firm_of(&session)?, annex }, format)
            .map_err(Failure::internal)
    });
    files.await.map_err(Failure::internal)?
}

pub(super) async fn page(opened: Opened) -> Answer {
    let has = |kind| opened.view.current(kind).is_some();
    let plan = opened.view.draft(ArtifactKind::Poam, None).await?;
    let has_items = plan.is_some_and(|plan| plan.body.tally().rows > 0);
    let oscal = oscal_paths(has(ArtifactKind::Soa), has(ArtifactKind::Gaps), has_items);
    let act = |kind| if kind == ArtifactKind::Poam { Act::WorkOnPlan } else { Act::Revise };
    let stages = opened.view.stages().map(|(rule, _)| rule.kind);
    let editable: Vec<_> =
        stages.filter(|it| !it.fields().is_empty() && has(*it) && opened.may(act(*it))).collect();
    let context =
        json!({ "oscal": oscal, "editable": editable, "has_soa": has(ArtifactKind::Soa) });
    opened.page("deliverables", context).await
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
    #[serde(default)]
    annex: bool,
}

pub(super) async fn download(
    Opened { visitor, view }: Opened,
    Named(OfFormat { format }): Named<OfFormat>,
    Query(Wanted { path, inline, annex }): Query<Wanted>,
) -> Answer {
    let format = format.parse().map_err(|_| Failure::not_found("format"))?;
    visitor.transfer.take_turn_to_render(0).await?;
    let dossier = visitor.session.export(view.id).await?;
    let mut files = render(visitor.session.clone(), dossier, format, annex).await?.into_iter();
    let file = files.find(|file| path.as_ref().is_none_or(|path| *path == file.path));
    let File { path, bytes } = file.ok_or(Failure::not_found("deliverable yet"))?;
    Ok(if inline && format == Format::Html {
        ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(bytes)).into_response()
    } else {
        attachment(&path, bytes)
    })
}

/// A download that no browser takes for a page, whatever is in it or in its name.
pub(super) fn attachment(path: &str, bytes: impl IntoResponse) -> Response {
    let name = path.rsplit('/').next().unwrap_or(path);
    let name = byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20");
    ([(header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}"))], bytes)
        .into_response()
}
