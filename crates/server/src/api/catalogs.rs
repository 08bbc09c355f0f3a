//! Importing catalogs, and look-ups in them.

use std::{collections::BTreeMap, sync::Arc};

use attesta_catalog::{Catalog, Listing, MAX_WORKBOOK_BYTES, Summary};
use attesta_domain::catalog::{CatalogRef, Control, Requirement};
use attesta_engine::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    input::{Json, Query, Upload},
    output::Created,
    problem::not_found,
    route::Call,
};

pub async fn list(call: Call, (): ()) -> Result<Json<Vec<CatalogRef>>> {
    call.engine().offered_catalogs().await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AboutCatalog {
    /// The file's name, after which a checklist is named.
    #[serde(default)]
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Imported {
    #[serde(flatten)]
    catalog: CatalogRef,
    controls: usize,
    frameworks: usize,
    mappings: usize,
    /// Faults in the file's own data, and what was left out.
    warnings: Vec<String>,
}

pub async fn import(call: Call, file: Upload<AboutCatalog>) -> Result<Created<Imported>> {
    let (Upload(AboutCatalog { name }, body), transfer) = (file, call.transfer());
    let bytes = transfer.load_workbook(transfer.receive(body, MAX_WORKBOOK_BYTES).await?).await?;
    let catalog = call.engine().read_catalog(name, bytes).await?;
    call.engine().save_catalog(&catalog).await?;
    let Summary { controls, frameworks, mappings, warnings, .. } = catalog.summary();
    Ok(Created(Imported { catalog: catalog.reference(), controls, frameworks, mappings, warnings }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Words {
    /// Only those whose alias or header has all of these.
    #[serde(default)]
    words: String,
}

#[derive(Serialize, JsonSchema)]
pub struct FrameworkListing {
    id: String,
    name: String,
    /// False for a column of the workbook.
    alias: bool,
    requirements: usize,
    controls: usize,
}

pub async fn frameworks(call: Call, query: Query<Words>) -> Result<Json<Vec<FrameworkListing>>> {
    let listed = catalog(&call).await?.frameworks(&query.0.words, &call.engine().aliases()?);
    let listed = listed.into_iter().map(|Listing { id, name, alias, requirements, controls }| {
        FrameworkListing { id, name, alias, requirements, controls }
    });
    Ok(Json(listed.collect()))
}

#[derive(Serialize, JsonSchema)]
pub struct MappedControl {
    #[serde(flatten)]
    control: Control,
    /// The requirements that it maps to, by the workbook's column.
    mappings: BTreeMap<String, Vec<String>>,
}

pub async fn control(call: Call, (): ()) -> Result<Json<MappedControl>> {
    let (catalog, id) = (catalog(&call).await?, call.param::<String>("control")?);
    let control = catalog.control(&id).ok_or(not_found("control"))?.clone();
    Ok(Json(MappedControl { control, mappings: catalog.mappings_of(&id).into_iter().collect() }))
}

pub async fn requirement(call: Call, (): ()) -> Result<Json<Requirement>> {
    let (framework, id) =
        (call.param::<String>("framework")?, call.param::<String>("requirement")?);
    let found = catalog(&call).await?.requirement(&framework, &id, &call.engine().aliases()?);
    found.map(Json).map_err(|error| Error::refused("NOT_FOUND", error))
}

async fn catalog(call: &Call) -> Result<Arc<Catalog>> {
    let found = call.engine().find_catalog(&call.param::<String>("catalog")?).await;
    found.map_err(|error| match error {
        Error::Refused { message, .. } => Error::refused("NOT_FOUND", message),
        other => other,
    })
}
