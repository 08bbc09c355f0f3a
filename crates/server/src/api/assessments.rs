//! Reading assessments.

use std::{
    io::{Cursor, Write},
    sync::Arc,
};

use attesta_domain::{
    AssessmentId, Hash, OrganizationId,
    artifact::{ArtifactKind, Citation, Draft},
    assessment::{Phase, Status},
    changes::Changes,
    views::Dossier,
};
use attesta_engine::{Error, Listed, Page, Result, outside::AgentDecision};
use attesta_reports::{Edition, File, Format};
use axum::response::IntoResponse;
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use zip::{ZipWriter, result::ZipResult, write::SimpleFileOptions};

use super::{
    input::{Json, Limit, PageQuery, Query, misfit},
    output::{Attachment, Paged, paged},
    route::Call,
};

const MAX_WORDS_CHARS: usize = 2000;

#[derive(Serialize, JsonSchema)]
pub struct AssessmentSummary {
    id: AssessmentId,
    organization: String,
    organization_id: OrganizationId,
    state: Phase,
    stage: Option<ArtifactKind>,
    closed: bool,
    gate: Option<OpenGate>,
    created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
}

#[derive(Serialize, JsonSchema)]
struct OpenGate {
    name: ArtifactKind,
    draft: Hash,
}

pub async fn list(call: Call, page: Query<PageQuery>) -> Result<Json<Paged<AssessmentSummary>>> {
    let Page { items, next } = call.caller.assessments(page.0.paging()).await?;
    let items = items.into_iter().map(|Listed { organization, row }| AssessmentSummary {
        id: row.id,
        organization,
        organization_id: row.organization_id,
        state: row.state,
        stage: row.stage,
        closed: row.state == Phase::Closed,
        gate: row.gate.zip(row.draft).map(|(name, draft)| OpenGate { name, draft }),
        created_at: row.created_at,
        updated_at: row.updated_at,
    });
    Ok(paged(Page { items: items.collect(), next }))
}

pub async fn status(call: Call, (): ()) -> Result<Json<Status>> {
    call.view().await?.status().await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhichVersion {
    /// The current one when left out.
    version: Option<u32>,
}

pub async fn artifact(call: Call, Query(which): Query<WhichVersion>) -> Result<Json<Arc<Draft>>> {
    call.view().await?.shown(call.param("artifact")?, which.version).await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Since {
    /// When left out, the last version that was approved, or else the one before.
    since: Option<u32>,
}

pub async fn changes(call: Call, Query(Since { since }): Query<Since>) -> Result<Json<Changes>> {
    call.view().await?.changes(call.param("artifact")?, since).await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchQuery {
    #[schemars(length(max = MAX_WORDS_CHARS))]
    words: String,
    #[serde(default)]
    limit: Limit,
}

pub async fn search(call: Call, Query(query): Query<SearchQuery>) -> Result<Json<Vec<Citation>>> {
    if query.words.chars().count() > MAX_WORDS_CHARS {
        return Err(misfit(format!("`words` is over {MAX_WORDS_CHARS} characters; shorten it")));
    }
    call.view().await?.search(&query.words, query.limit.get() as usize).await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DecisionsQuery {
    artifact: Option<ArtifactKind>,
    after: Option<u64>,
    #[serde(default)]
    limit: Limit,
}

pub async fn decisions(
    call: Call,
    Query(DecisionsQuery { artifact, after, limit }): Query<DecisionsQuery>,
) -> Result<Json<Paged<AgentDecision>>> {
    call.view().await?.agent_decisions(artifact, limit.after(after)).await.map(paged)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportQuery {
    /// Follow the report, in HTML or DOCX, with its working papers.
    #[serde(default)]
    annex: bool,
}

pub async fn export(
    call: Call,
    Query(ExportQuery { annex }): Query<ExportQuery>,
) -> Result<Attachment> {
    let format = call.param("format")?;
    call.transfer().take_turn_to_render(0).await?;
    let dossier = call.caller.export(call.param("assessment")?).await?;
    let session = call.caller.clone();
    let render =
        move || render(&dossier, Edition { firm: &crate::firm_of(&session)?, annex }, format);
    let rendered = tokio::task::spawn_blocking(render).await;
    rendered.map_err(|error| Error::Setup(error.to_string()))?
}

/// A format that is a folder of files comes as a zip.
fn render(dossier: &Dossier, edition: Edition, format: Format) -> Result<Attachment> {
    let failed = |error: &dyn std::fmt::Display| Error::Setup(format!("cannot export: {error}"));
    let mut files = attesta_reports::render(dossier, edition, format).map_err(|it| failed(&it))?;
    if let Some(File { path, bytes }) = files.pop_if(|file| !file.path.contains('/')) {
        return Ok(Attachment { name: path, contents: bytes.into_response() });
    } else if files.is_empty() {
        let message = format!("the assessment has not yet reached anything to export as {format}");
        return Err(Error::refused("NO_DRAFT", message));
    }
    let bytes = zipped(&files).map_err(|error| failed(&error))?;
    Ok(Attachment { name: format!("{format}.zip"), contents: bytes.into_response() })
}

fn zipped(files: &[File]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.path, SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
