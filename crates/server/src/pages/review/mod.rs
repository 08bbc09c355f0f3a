//! The review page. It gets all rows once, and afterwards only those that somebody has edited.

mod choices;
mod rows;

use std::collections::HashSet;

use attesta_domain::{
    Hash,
    artifact::ArtifactKind,
    content::BadContent,
    revision::{Edits, Revision},
};
use attesta_engine::{Error, View};
use axum::{Json, extract::Query};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::rows::{Row, Rows, key};
use super::{
    failure::{Answer, Failure},
    visitor::{Named, Opened},
};

#[derive(Deserialize)]
pub(super) struct OfArtifact {
    pub artifact: ArtifactKind,
}

pub(super) async fn page(
    opened: Opened,
    Named(OfArtifact { artifact }): Named<OfArtifact>,
) -> Answer {
    let choices = choices::of(artifact).ok_or(Failure::not_found("page"))?;
    let draft = opened.view.draft(artifact, None).await?;
    let open = draft.as_ref().filter(|draft| !draft.approved);
    let carried = open.and_then(|draft| draft.confirmation(""));
    let context = json!({
        "artifact": artifact,
        "draft": draft.is_some(),
        "choices": choices,
    "erasures": opened.view.erasures.len(),
        "carried": carried.map(|revise| revise.edits.ids().len()),
    });
    opened.page("review", context).await
}

/// How far a page has read.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Known {
    proposal: Hash,
    seen: usize,
}

#[derive(Serialize)]
pub(super) struct Sheet {
    proposal: Hash,
    seen: usize,
    approved: bool,
    rows: Vec<Row>,
    /// The rows that differ from the last approved version. It comes only with all the rows.
    changed: Vec<String>,
}

pub(super) async fn rows(
    Opened { view, .. }: Opened,
    Named(OfArtifact { artifact }): Named<OfArtifact>,
    Query(known): Query<Known>,
) -> Answer<Json<Sheet>> {
    let draft = view.require_draft(artifact, None).await?;
    let stage = &view.stages[&artifact];
    let proposal = stage.current().map(|version| version.proposal).unwrap_or_default();
    let (mut only, mut changed) = (None, Vec::new());
    if known.proposal == proposal {
        let revisions = revisions_after(&view, artifact, known.seen).await?;
        only = Some(revisions.iter().flat_map(|it| row_keys(&it.edits)).collect::<HashSet<_>>());
    } else if !draft.approved && stage.versions.iter().any(|version| version.approved) {
        changed.extend(view.changes(artifact, None).await?.rows.into_iter().map(|row| row.id));
    }
    let gaps = match artifact {
        ArtifactKind::Maturity => view.draft(ArtifactKind::Gaps, None).await?,
        _ => None,
    };
    let catalog = view.catalog().await?;
    let rows = Rows { catalog: &catalog, only }.of(&draft.body, gaps.as_ref().map(|it| &it.body));
    let (seen, approved) = (stage.revisions.len(), !stage.standing_approvals().is_empty());
    Ok(Json(Sheet { proposal, seen, approved, rows, changed }))
}

pub(super) async fn revisions_after(
    view: &View,
    kind: ArtifactKind,
    seen: usize,
) -> Answer<Vec<Revision>> {
    let hashes = view.stages.get(&kind).and_then(|it| it.revisions.get(seen..)).unwrap_or_default();
    let shelf = view.shelf(hashes).await?;
    let revisions: Result<_, BadContent> = hashes.iter().map(|hash| shelf.json(*hash)).collect();
    Ok(revisions.map_err(Error::from)?)
}

pub(super) fn row_keys(edits: &Edits) -> Vec<String> {
    match edits {
        Edits::Soa(rows) => rows.iter().map(|row| key(row.framework.as_ref(), &row.id)).collect(),
        Edits::Gaps(rows) => rows.iter().map(|row| key(row.framework.as_ref(), &row.id)).collect(),
        other => other.ids().into_iter().map(String::from).collect(),
    }
}
