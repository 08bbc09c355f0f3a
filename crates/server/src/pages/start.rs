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
    catalog::{CatalogRef, Category, Framework, Soc2},
    scope::{Facet, Period},
    workflow::{self, Workflow},
};
use attesta_engine::{Listed, Paging, Session, View};
use attesta_governance::config_text;
use axum::{
    body::Body,
    extract::Query,
    http::{HeaderMap, StatusCode},
};
use chrono::Utc;
use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantArray;

use super::{
    bodies, commands,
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
    let catalogs = visitor.session.engine().offered_catalogs().await?;
    // Importing a checklist does not change which catalog is offered first.
    let mut offered = catalogs.iter().find(|it| it.is_scf() || it.is_built_in());
    let previous = match previous {
        None => None,
        Some(id) => {
            let view = visitor.session.view(id).await?;
            let (status, scope) = (view.status().await?, view.scope().await?);
            if !status.catalog.is_scf() {
                offered = catalogs.iter().find(|it| it.version == status.catalog.version);
            }
            period = Period::following(status.period, today);
            let (target, soc2) = (view.charter.maturity_target, soc2_of(&view).await?);
            Some(json!({ "status": status, "scope": scope, "target": target, "soc2": soc2 }))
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
        "catalogs": Vec::from_iter(catalogs.iter().map(|it| option(it, &catalogs, offered))),
    });
    visitor.page("new", context)
}

fn option(catalog: &CatalogRef, all: &[CatalogRef], offered: Option<&CatalogRef>) -> Value {
    let mut name = catalog.name();
    if all.iter().filter(|other| other.version == catalog.version).count() > 1 {
        name += &format!(" ({})", catalog.hash.short());
    }
    // These two are found by name in any release.
    let is_shipped = catalog.sample || catalog.is_built_in();
    let value = if is_shipped { catalog.version.clone() } else { catalog.hash.to_string() };
    json!({ "name": name, "value": value, "scf": catalog.is_scf(), "offered": offered == Some(catalog) })
}

/// What the form for SOC 2 starts with: the type, and each category with whether it is chosen.
async fn soc2_of(view: &View) -> Answer<Value> {
    let chosen = view.resolved_frameworks().await?.into_iter().find_map(|it| it.soc2);
    let Soc2 { report_type, categories } = chosen.unwrap_or_default();
    let is_chosen = |it| categories.is_empty() || categories.contains(it);
    let categories = Category::VARIANTS.iter().map(|it| (it, it.name(), is_chosen(it)));
    Ok(json!({ "type": report_type, "categories": Vec::from_iter(categories) }))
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
    for shipped in [CatalogRef::BUILT_IN, "sample"] {
        summaries.push(engine.find_catalog(shipped).await?.summary());
    }
    visitor.page("catalogs", json!({ "catalogs": summaries }))
}

pub(super) async fn import(visitor: Visitor, headers: HeaderMap, body: Body) -> Answer<StatusCode> {
    if !visitor.may_import_catalogs() {
        return Err(Refusal::RoleRequired("admin, in the tenant `default`".into()).into());
    }
    let engine = visitor.session.engine();
    let workbook = bodies::workbook(&visitor.transfer, body, MAX_WORKBOOK_BYTES).await?;
    let name = commands::about_file(&headers, "attesta-name").unwrap_or_default();
    let catalog = engine.read_catalog(name, workbook).await?;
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
            let Framework { requirements, partial, .. } =
                catalog.framework(&listing.id, &aliases).ok()?;
            let controls: HashSet<_> = requirements.iter().flat_map(|it| &it.controls).collect();
            Some(json!({
                "id": listing.id,
                "name": listing.name,
                "alias": listing.alias,
                "requirements": requirements.len(),
                "partial": partial,
                "controls": controls.len(),
                "touched": controls.iter().filter(|id| touched.contains(**id)).count(),
            }))
        });
        offers.collect::<Vec<_>>()
    });
    let offers = offers.await.map_err(Failure::internal)?;
    let soc2 = soc2_of(&opened.view).await?;
    opened.page("frameworks", json!({ "offers": offers, "coverage": coverage, "soc2": soc2 })).await
}
