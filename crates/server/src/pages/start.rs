//! Before the first draft: the list of assessments, a new one, its catalog and its frameworks.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use attesta_catalog::MAX_WORKBOOK_BYTES;
use attesta_domain::{
    AssessmentId, Refusal,
    actor::role,
    artifact::Coverage,
    assessment::{Assessment, Event},
    scope::{Facet, Period},
    workflow::{self, Workflow},
};
use attesta_engine::{Listed, Paging, Session};
use attesta_governance::config_text;
use axum::{body::Body, extract::Query, http::StatusCode};
use chrono::Utc;
use serde::Deserialize;
use serde_json::json;
use strum::VariantArray;

use super::{
    bodies,
    failure::{Answer, Failure},
    visitor::{Opened, Visitor},
};

#[derive(Deserialize)]
pub(super) struct After {
    after: Option<u64>,
}

impl After {
    pub fn paging(self) -> Paging {
        Paging { after: self.after, limit: 100 }
    }
}

pub(super) async fn list(visitor: Visitor, Query(after): Query<After>) -> Answer {
    let page = visitor.session.assessments(after.paging()).await?;
    let line = async |Listed { organization, row }| {
        let period = period_of(&visitor.session, row.id).await?;
        Ok::<_, Failure>(json!({ "organization": organization, "period": period, "row": row }))
    };
    let mut assessments = Vec::new();
    for listed in page.items {
        assessments.push(line(listed).await?);
    }
    visitor.page("list", json!({ "assessments": assessments, "next": page.next }))
}

/// From the first event alone, as folding every listed history would be slow.
async fn period_of(session: &Session, id: AssessmentId) -> Answer<Option<Period>> {
    let first = session.engine().store.records::<Assessment>(session.tenant(), id, 0, 1).await?;
    Ok(match first.first().map(|record| record.event()) {
        Some(Ok(Event::AssessmentCreated(charter))) => Some(charter.period),
        _ => None,
    })
}

#[derive(Deserialize)]
pub(super) struct Start {
    previous: Option<AssessmentId>,
}

pub(super) async fn new(visitor: Visitor, Query(Start { previous }): Query<Start>) -> Answer {
    visitor.session.actor().require_role(&[role::ASSESSOR, role::ADMIN])?;
    let today = Utc::now().date_naive();
    let mut period = Period::year_ending(today);
    let previous = match previous {
        None => None,
        Some(id) => {
            let view = visitor.session.view(id).await?;
            let (status, scope) = (view.status().await?, view.scope().await?);
            period = Period::following(status.period, today);
            Some(
                json!({ "status": status, "scope": scope, "target": view.charter.maturity_target }),
            )
        }
    };
    let facets = Facet::VARIANTS.iter().map(|facet| (facet, facet.absence()));

    let context = json!({
        "id": uuid::Uuid::new_v4(),
        "previous": previous,
        "period": period,
        "facets": facets.collect::<Vec<_>>(),
        "workflows": workflows(visitor.session.engine().settings.config.as_deref()),
        "usual": workflow::DEFAULT,
        "catalogs": visitor.session.engine().imported_catalogs().await?,
    });
    visitor.page("new", context)
}

/// Each workflow's description by its name. The operator's files go before the shipped ones.
fn workflows(config: Option<&Path>) -> BTreeMap<String, String> {
    let shipped = workflow::SHIPPED.map(|(name, yaml)| (name.to_owned(), yaml.to_owned()));
    let files = config.and_then(|config| config.join("workflows").read_dir().ok());
    let own = files.into_iter().flatten().flatten().filter_map(|file| {
        let name = file.path().file_stem()?.to_str()?.to_owned();
        let yaml = config_text(config?, format!("workflows/{name}.yml").as_ref());
        Some((name, yaml.transpose()?.unwrap_or_default()))
    });
    let described = |(name, yaml): (String, String)| {
        (name, Workflow::parse(&yaml).map_or("Its file is not valid.".into(), |it| it.description))
    };
    shipped.into_iter().chain(own).map(described).collect()
}

pub(super) async fn catalogs(visitor: Visitor) -> Answer {
    let engine = visitor.session.engine();
    let mut summaries = Vec::new();
    for imported in engine.imported_catalogs().await? {
        summaries.push(engine.catalog(imported.hash).await?.summary());
    }
    summaries.push(engine.find_catalog(Some("sample")).await?.summary());
    visitor.page("catalogs", json!({ "catalogs": summaries }))
}

pub(super) async fn import(visitor: Visitor, body: Body) -> Answer<StatusCode> {
    if !visitor.may_import_catalogs() {
        return Err(Refusal::RoleRequired("admin, in the tenant `default`".into()).into());
    }
    let engine = visitor.session.engine();
    let workbook = bodies::workbook(&visitor.transfer, body, MAX_WORKBOOK_BYTES).await?;
    let catalog = engine.read_workbook(workbook).await?;
    engine.save_catalog(&catalog).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Each framework on offer, with how many of its controls the documents touch.
pub(super) async fn frameworks(opened: Opened) -> Answer {
    let (catalog, aliases) =
        (opened.view.catalog().await?, opened.visitor.session.engine().aliases()?);
    let coverage = opened.view.typed::<Coverage>().await?.map(|draft| draft.body.domains);
    let domains = coverage.iter().flatten();
    let touched: HashSet<_> = domains.flat_map(|domain| domain.controls.clone()).collect();
    let offers = tokio::task::spawn_blocking(move || {
        let offers = catalog.frameworks("", &aliases).into_iter().filter_map(|listing| {
            let requirements = catalog.framework(&listing.id, &aliases).ok()?.requirements;
            let controls: HashSet<_> = requirements.iter().flat_map(|it| &it.controls).collect();
            Some(json!({
                "id": listing.id,
                "name": listing.name,
                "alias": listing.alias,
                "requirements": requirements.len(),
                "controls": controls.len(),
                "touched": controls.iter().filter(|id| touched.contains(**id)).count(),
            }))
        });
        offers.collect::<Vec<_>>()
    });
    let offers = offers.await.map_err(Failure::internal)?;
    opened.page("frameworks", json!({ "offers": offers, "coverage": coverage })).await
}
