//! The artifacts that are read as pages, and not decided row by row.

use std::collections::BTreeMap;

use attesta_domain::artifact::{Evidence, Poam, PoamItem, Report};
use attesta_reports::charts;
use axum::extract::Query;
use chrono::Utc;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    failure::{Answer, Failure},
    visitor::Opened,
};

/// An id goes in the query, since it may hold a slash.
#[derive(Deserialize)]
pub(super) struct ById {
    pub id: String,
}

pub(super) async fn control(opened: Opened, Query(ById { id }): Query<ById>) -> Answer {
    let catalog = opened.view.catalog().await?;
    let control = catalog.control(&id).ok_or(Failure::not_found("control"))?;
    let requests = control.evidence_requests.iter().filter_map(|id| catalog.evidence_item(id));
    opened
        .page("control", json!({ "control": control, "requests": requests.collect::<Vec<_>>() }))
        .await
}

pub(super) async fn evidence(opened: Opened) -> Answer {
    let draft = opened.view.typed::<Evidence>().await?.map(|draft| {
        let Evidence { controls, requirements, requests, unreadable } = draft.body;
        let own =
            requirements.iter().map(|it| (format!("{} {}", it.framework, it.id), &it.citations));
        let rows = own.chain(controls.iter().map(|it| (it.id.clone(), &it.citations)));
        // Each quote once, with the rows against which it speaks.
        let mut against = BTreeMap::<_, (_, Vec<_>)>::new();
        for (key, quotes) in rows {
            for it in quotes.iter().filter(|it| it.is_against()) {
                let place = (it.document_id, it.place, &it.quote);
                against.entry(place).or_insert((it, Vec::new())).1.push(key.clone());
            }
        }
        json!({
            "controls": controls.len(),
            "cited": controls.iter().filter(|control| !control.citations.is_empty()).count(),
            "against": against.values().collect::<Vec<_>>(),
            "requests": requests,
            "unreadable": unreadable,
        })
    });
    opened.page("evidence", json!({ "draft": draft })).await
}

/// The item, and how it stands today.
fn standing(item: &PoamItem) -> Value {
    let today = Utc::now().date_naive();
    let now = item.current();
    json!({ "item": item, "now": now, "status": now.status_on(today), "today": today })
}

pub(super) async fn poam(opened: Opened) -> Answer {
    let draft = opened.view.typed::<Poam>().await?.map(|mut draft| {
        draft.body.items.sort_by_key(|item| (item.severity, item.due));
        json!({
            "chart": charts::poam_timeline(&draft.body.current(), Utc::now().date_naive()),
            "rows": draft.body.items.iter().map(standing).collect::<Vec<_>>(),
            "dropped": draft.body.dropped,
        })
    });
    opened.page("poam", json!({ "draft": draft })).await
}

pub(super) async fn item(opened: Opened, Query(ById { id }): Query<ById>) -> Answer {
    let plan = opened.view.typed::<Poam>().await?.map(|draft| draft.body).unwrap_or_default();
    let item = plan.items.iter().chain(&plan.dropped).find(|item| item.id == id);
    let row = standing(item.ok_or(Failure::not_found("item"))?);
    let others = plan.items.iter().filter(|it| it.id != id);
    let merged = plan.dropped.iter().filter(|it| it.merged_into.as_ref() == Some(&id));
    let named = |it: &PoamItem| json!({ "id": it.id, "title": it.title });
    let context = json!({
        "row": row,
        "others": others.map(named).collect::<Vec<_>>(),
        "merged": merged.map(named).collect::<Vec<_>>(),
    });
    opened.page("item", context).await
}

pub(super) async fn report(opened: Opened) -> Answer {
    let draft = opened.view.typed::<Report>().await?;
    opened.page("report", json!({ "draft": draft })).await
}
