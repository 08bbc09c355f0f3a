//! Looking back: the story, the assessment at any point of it, and why a finding is what it is.

use std::str::FromStr;

use attesta_engine::{
    Paging,
    audit::{HistoryFilter, Point, time_span},
};
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    artifacts::ById,
    failure::{Answer, Failure},
    visitor::Opened,
};

const EVENTS_SHOWN: u32 = 200;

/// A field of a form, which is empty when it is not wanted.
fn given<T: FromStr<Err: ToString>>(field: &str) -> Answer<Option<T>> {
    let text = Some(field.trim()).filter(|text| !text.is_empty());
    text.map(str::parse).transpose().map_err(Failure::invalid)
}

fn point(field: &str) -> Answer<Point> {
    Ok(given(field)?.unwrap_or_default())
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Filters {
    kind: String,
    actor: String,
    artifact: String,
    since: String,
    until: String,
    after: Option<u64>,
}

pub(super) async fn story(opened: Opened, Query(filters): Query<Filters>) -> Answer {
    let span = |day: &str| match day {
        "" => Ok(None),
        _ => time_span(day).map(Some).ok_or(Failure::invalid("a day is written 2026-06-30")),
    };
    let filter = HistoryFilter {
        types: given(&filters.kind)?.into_iter().collect(),
        actor: given(&filters.actor)?,
        artifact: given(&filters.artifact)?,
        since: span(&filters.since)?.map(|(start, _)| start),
        until: span(&filters.until)?.map(|(_, end)| end),
        run: None,
    };
    let paging = Paging { after: filters.after, limit: EVENTS_SHOWN };
    let page = opened.visitor.session.history(opened.view.id, &filter, paging).await?;
    let context = json!({ "filters": filters, "events": page.items, "next": page.next });
    opened.page("history", context).await
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Points {
    at: String,
    /// An earlier point to compare it with.
    from: String,
    artifact: String,
}

pub(super) async fn replay(opened: Opened, Query(points): Query<Points>) -> Answer {
    let (session, id) = (&opened.visitor.session, opened.view.id);
    let mut then = session.replay(id, point(&points.at)?).await?;
    let comparison = match given(&points.from)? {
        Some(from) => Some(session.replay(id, from).await?.compare(&then)),
        None => None,
    };
    let shown = given(&points.artifact)?.or(then.artifacts.keys().last().copied());
    let draft = shown.and_then(|kind| then.artifacts.remove(&kind));
    let context = json!({
        "points": points,
        "then": { "status": then.status, "at": then.at, "approvals": then.approvals },
        "draft": draft,
        "comparison": comparison,
    });
    opened.page("replay", context).await
}

pub(super) async fn why(opened: Opened, Query(ById { id }): Query<ById>) -> Answer {
    opened.page("why", json!({ "why": opened.view.why(&id).await? })).await
}
