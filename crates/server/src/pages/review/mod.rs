//! The review page. It gets all rows once, and afterwards only those that somebody has edited.

mod background;
mod choices;
mod rows;

use attesta_domain::{
    artifact::{ArtifactKind, Body},
    effect::Voided,
};
use axum::{Json, extract::Query, response::IntoResponse};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::{background::Sources, rows::Shown};
use super::{
    failure::{Answer, Failure},
    refusal::AtStake,
    visitor::{Named, Opened},
};

#[derive(Deserialize)]
pub(super) struct OfArtifact {
    artifact: ArtifactKind,
}

pub(super) async fn page(
    opened: Opened,
    Named(OfArtifact { artifact }): Named<OfArtifact>,
) -> Answer {
    let choices = choices::of(artifact).ok_or(Failure::not_found("page"))?;
    let field = artifact.fields()[0].name;
    let catalog = opened.view.catalog().await?;
    let addable =
        catalog.controls().iter().filter(|it| artifact == ArtifactKind::Soa && !it.deprecated);
    let addable: Vec<_> = addable.map(|it| [&it.id, &it.title]).collect();
    let context =
        json!({ "artifact": artifact, "field": field, "choices": choices, "addable": addable });
    opened.page("review", context).await
}

/// How far a page has read.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Known {
    /// Any row may differ in another edition: after a rerun, or an erasure.
    edition: String,
    revisions: u32,
}

#[derive(Serialize)]
struct Sheet<'a> {
    #[serde(flatten)]
    known: Known,
    at_stake: Vec<AtStake>,
    rows: Vec<Shown<'a>>,
    /// The rows that differ from the last approved version. It comes only with all the rows.
    changed: Vec<String>,
}

/// Null while there is no draft.
pub(super) async fn rows(
    Opened { view, .. }: Opened,
    Named(OfArtifact { artifact }): Named<OfArtifact>,
    Query(known): Query<Known>,
) -> Answer {
    let Some(draft) = view.draft(artifact, None).await? else {
        return Ok(Json(()).into_response());
    };
    let stage = &view.stages[&artifact];
    let edition = format!("{} {}", draft.run, view.erasures.len());
    let is_whole = edition != known.edition;
    let mut changed = Vec::new();
    if is_whole && !draft.approved && stage.versions.iter().any(|version| version.approved) {
        changed.extend(view.changes(artifact, None).await?.rows.into_iter().map(|row| row.id));
    }
    let earlier = async |kind| match kind < artifact {
        true => view.draft(kind, None).await,
        false => Ok(None),
    };
    let (soa, gaps) = (earlier(ArtifactKind::Soa).await?, earlier(ArtifactKind::Gaps).await?);
    let (catalog, frameworks) = (view.catalog().await?, view.resolved_frameworks().await?);
    let sources = Sources::new(
        &catalog,
        &frameworks,
        soa.as_ref().and_then(|it| Body::of(&it.body)),
        gaps.as_ref().and_then(|it| Body::of(&it.body)),
    );
    let rows = sources.rows(&draft.body, (!is_whole).then_some(known.revisions));
    let at_stake = view.standing_approvals().filter(|it| it.draft.artifact >= artifact);
    let at_stake = at_stake.map(|it| AtStake::from(&Voided::from(it))).collect();
    let known = Known { edition, revisions: stage.revisions.len() as u32 };
    Ok(Json(Sheet { known, at_stake, rows, changed }).into_response())
}
