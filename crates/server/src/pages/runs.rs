//! The agents' runs and their tool calls.

use attesta_domain::RunId;
use axum::extract::Query;
use serde::Deserialize;
use serde_json::json;

use super::{
    failure::{Answer, Failure},
    start::After,
    visitor::{Named, Opened},
};

pub(super) async fn list(opened: Opened, Query(after): Query<After>) -> Answer {
    let page = opened.view.runs(after.paging()).await?;
    opened.page("runs", json!({ "runs": page.items, "next": page.next })).await
}

#[derive(Deserialize)]
pub(super) struct OfRun {
    run: RunId,
}

pub(super) async fn calls(
    opened: Opened,
    Named(OfRun { run }): Named<OfRun>,
    Query(after): Query<After>,
) -> Answer {
    let session = &opened.visitor.session;
    let (run, calls) = (session.run(run).await?, session.tool_calls(run, after.paging()).await?);
    if run.assessment_id != opened.view.id {
        return Err(Failure::not_found("run"));
    }
    opened.page("run", json!({ "run": run, "calls": calls.items, "next": calls.next })).await
}
