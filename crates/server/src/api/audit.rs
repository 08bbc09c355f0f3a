//! For auditors: the history, and its proof.

use attesta_domain::{RunId, artifact::ArtifactKind};
use attesta_engine::{
    Result,
    audit::{
        Comparison, DocumentCopy, ErasureView, HistoryEntry, HistoryFilter, Point, Replay, Seal,
        Trust, Verification, Why,
    },
};
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    input::{Json, Limit, Query},
    output::{Attachment, Paged, paged},
    route::Call,
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HistoryQuery {
    /// Event types or parts of them, such as `approval`, with commas between.
    r#type: Option<String>,
    actor: Option<String>,
    artifact: Option<ArtifactKind>,
    since: Option<DateTime<Utc>>,
    until: Option<DateTime<Utc>>,
    /// That run's own events, with its tool calls, in place of the assessment's.
    run: Option<RunId>,
    after: Option<u64>,
    #[serde(default)]
    limit: Limit,
}

pub async fn history(call: Call, query: Query<HistoryQuery>) -> Result<Json<Paged<HistoryEntry>>> {
    let HistoryQuery { r#type, actor, artifact, since, until, run, after, limit } = query.0;
    let types = r#type.iter().flat_map(|types| types.split(',')).map(Into::into).collect();
    let filter = HistoryFilter { types, actor, artifact, since, until, run };
    call.caller.history(call.param("assessment")?, &filter, limit.after(after)).await.map(paged)
}

/// An event's number, a day, or a time. The latest event when left out.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
struct At(#[schemars(with = "String")] Point);

impl TryFrom<String> for At {
    type Error = attesta_audit::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct When {
    #[serde(default)]
    at: At,
}

pub async fn replay(call: Call, Query(When { at }): Query<When>) -> Result<Json<Replay>> {
    call.caller.replay(call.param("assessment")?, at.0).await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Between {
    from: At,
    #[serde(default)]
    to: At,
}

pub async fn compare(call: Call, Query(span): Query<Between>) -> Result<Json<Comparison>> {
    call.caller.compare(call.param("assessment")?, span.from.0, span.to.0).await.map(Json)
}

pub async fn why(call: Call, (): ()) -> Result<Json<Why>> {
    call.view().await?.why(&call.param::<String>("control")?).await.map(Json)
}

pub async fn seals(call: Call, (): ()) -> Result<Json<Vec<Seal>>> {
    call.caller.seals(call.param("assessment")?).await.map(Json)
}

pub async fn copies(call: Call, (): ()) -> Result<Json<Vec<DocumentCopy>>> {
    call.caller.copies(call.view().await?.id, call.param("document")?).await.map(Json)
}

pub async fn erasures(call: Call, (): ()) -> Result<Json<Vec<ErasureView>>> {
    call.view().await?.erased().await.map(Json)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trusted {
    /// The public keys that may have sealed it. With none, its origin is not proved.
    #[serde(default)]
    keys: Vec<String>,
    /// A seal that you were given, to which the history must lead.
    receipt: Option<Seal>,
}

pub async fn verify(call: Call, Json(trusted): Json<Trusted>) -> Result<Json<Verification>> {
    let Trusted { keys, receipt } = trusted;
    let mut trust = Trust { keys: Vec::new(), receipt };
    keys.iter().try_for_each(|key| trust.add_keys(key))?;
    let id = call.param("assessment")?;
    call.transfer().take_turn_to_verify(&call.caller, id).await?;
    call.caller.verify(id, &trust).await.map(Json)
}

pub async fn bundle(call: Call, (): ()) -> Result<Attachment> {
    let id = call.param("assessment")?;
    let contents = call.transfer().bundle(&call.caller, id).await?;
    Ok(Attachment { name: format!("bundle-{id}.zip"), contents })
}
