//! Where an assessment stands, what it needs next, and its figures.

use attesta_domain::artifact::{ArtifactKind, Documents, Gaps, Maturity, Poam};
use attesta_engine::{
    Paging,
    audit::{Occasion, Seal},
};
use attesta_reports::charts;
use chrono::Utc;
use serde_json::json;

use super::{documents, failure::Answer, figures::Conclusions, visitor::Opened};

pub(super) async fn overview(opened: Opened) -> Answer {
    let view = &opened.view;
    let gaps = view.typed::<Gaps>().await?.map(|draft| {
        json!({
            "approved": draft.approved,
            "conclusions": Conclusions::of(&draft.body),
            "frameworks": charts::readiness_by_framework(&draft.body, view.frameworks()),
            "domains": charts::readiness_by_domain(&draft.body),
        })
    });
    let maturity = view.typed::<Maturity>().await?.map(|draft| {
        json!({ "approved": draft.approved, "chart": charts::maturity_against_target(&draft.body) })
    });
    let poam = view.typed::<Poam>().await?.map(|draft| {
        let chart = charts::poam_timeline(&draft.body.current(), Utc::now().date_naive());
        let has_progress = draft.body.items.iter().any(|item| !item.progress.is_empty());
        json!({ "approved": draft.approved, "chart": chart, "has_progress": has_progress })
    });
    let (approvals, seals) =
        (view.approvals().await?, opened.visitor.session.seals(view.id).await?);
    let receipts = approvals.iter().map(|approval| {
        let covers = |seal: &&Seal| seal.occasion == Occasion::Approval && seal.at >= approval.at;
        seals.iter().find(covers).map(|seal| seal.head.sequence)
    });
    let context = json!({
        "scope": view.scope().await?,
        "previous": view.charter.predecessor.map(|it| it.assessment_id),
        "next_command": view.phase().1.map_or("close", ArtifactKind::command),
        "documents": view.typed::<Documents>().await?.map(|draft| draft.body.documents),
        "aside": documents::set_aside(view).await?,
        "receipts": receipts.collect::<Vec<_>>(),
        "approvals": approvals,
        "runs": view.runs(Paging::ALL).await?.items,
        "required": view.required_information().await?,
        "gaps": gaps,
        "maturity": maturity,
        "poam": poam,
    });
    opened.page("overview", context).await
}
