//! Looking back: the story, the assessment at any point of it, and why a finding is what it is.

use std::{collections::HashMap, str::FromStr};

use attesta_domain::{DocumentId, assessment::Event, count};
use attesta_engine::{
    Error, Paging,
    audit::{HistoryEntry, HistoryFilter, Point, time_span},
};
use axum::extract::Query;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    artifacts::ById,
    failure::{Answer, Failure},
    visitor::Opened,
};

const EVENTS_SHOWN: u32 = 200;

/// A field of a form, which is empty when it is not wanted.
fn given<T: FromStr<Err: ToString>>(field: &str) -> Result<Option<T>, Error> {
    let text = Some(field.trim()).filter(|text| !text.is_empty());
    text.map(str::parse).transpose().map_err(Error::invalid)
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
        types: filters.kind.split_whitespace().map(Into::into).collect(),
        actor: given(&filters.actor)?,
        artifact: given(&filters.artifact)?,
        since: span(&filters.since)?.map(|(start, _)| start),
        until: span(&filters.until)?.map(|(_, end)| end),
        run: None,
    };
    let paging = Paging { after: filters.after, limit: EVENTS_SHOWN };
    let page = opened.visitor.session.history(opened.view.id, &filter, paging).await?;
    let names =
        opened.view.documents.iter().map(|it| it.id).zip(opened.view.document_names().await?);
    let names: HashMap<_, _> = names.collect();
    let events: Vec<_> = page.items.into_iter().map(|entry| naming(entry, &names)).collect();
    let context = json!({ "filters": filters, "events": events, "next": page.next });
    opened.page("history", context).await
}

/// The story gives documents by their ids, which only the command line asks for.
fn naming(mut entry: HistoryEntry, names: &HashMap<DocumentId, String>) -> HistoryEntry {
    let (ids, named) = match Event::deserialize(&entry.event) {
        Ok(Event::DocumentAdded { document, .. } | Event::DocumentAttached { document, .. }) => {
            (format!("{document}, "), String::new())
        }
        Ok(
            Event::DocumentsAdmitted { documents, .. } | Event::DocumentsDeferred { documents, .. },
        ) => {
            let named: Vec<_> = documents.iter().filter_map(|id| Some(&**names.get(id)?)).collect();
            (listed(&documents), named.join(", "))
        }
        Ok(Event::DocumentErased(erasure)) => {
            (listed(&erasure.documents), count(erasure.documents.len(), "document"))
        }
        _ => return entry,
    };
    entry.text = entry.text.replacen(&ids, &named, 1);
    entry
}

fn listed(documents: &[DocumentId]) -> String {
    documents.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Points {
    at: String,
    /// An earlier point to compare it with.
    from: String,
    artifact: String,
}

/// A point that cannot be replayed is said beside the form, which keeps what was typed.
pub(super) async fn replay(opened: Opened, Query(points): Query<Points>) -> Answer {
    let context = match replayed(&opened, &points).await {
        Err(Error::Refused { message, .. }) => json!({ "points": points, "mistake": message }),
        replayed => replayed?,
    };
    opened.page("replay", context).await
}

async fn replayed(opened: &Opened, points: &Points) -> Result<Value, Error> {
    let (session, id) = (&opened.visitor.session, opened.view.id);
    let mut then = session.replay(id, given::<Point>(&points.at)?.unwrap_or_default()).await?;
    let comparison = match given(&points.from)? {
        Some(from) => Some(session.replay(id, from).await?.compare(&then)),
        None => None,
    };
    let shown = given(&points.artifact)?.or(then.artifacts.keys().last().copied());
    let draft = shown.and_then(|kind| then.artifacts.remove(&kind));
    Ok(json!({
        "points": points,
        "then": { "status": then.status, "at": then.at, "approvals": then.approvals },
        "draft": draft,
        "comparison": comparison,
    }))
}

pub(super) async fn why(opened: Opened, Query(ById { id }): Query<ById>) -> Answer {
    opened.page("why", json!({ "why": opened.view.why(&id).await? })).await
}
