//! Large calls. The protocol's library would parse one whole, several times over, before anybody
//! knew whether it is allowed. So it gets the call without its arguments, which wait here.

use std::sync::Arc;

use attesta_engine::{Result, outside::Unread};
use axum::body::Body;
use rmcp::model::JsonObject;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    api::{MAX_CALL_MIB, parse},
    edge::{JsonBody, MIB, SMALL_BYTES, Transfer, too_large},
};

#[derive(Clone)]
pub struct Bulk(Arc<JsonBody>);

#[derive(Deserialize, Serialize)]
struct Call<Arguments> {
    jsonrpc: String,
    id: Box<RawValue>,
    method: String,
    params: Params<Arguments>,
}

#[derive(Deserialize, Serialize)]
struct Params<Arguments> {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    _meta: Option<Box<RawValue>>,
    arguments: Arguments,
}

#[derive(Deserialize, Serialize)]
struct OnlyRun {
    agent_run_id: Option<String>,
}

/// The message for the library, and what was kept back of it.
pub async fn receive(transfer: &Transfer, body: Body) -> Result<(String, Option<Bulk>)> {
    let body = transfer.receive_json(body, MAX_CALL_MIB * MIB).await?;
    let call = body.glance::<Call<OnlyRun>>().await?.filter(|call| call.method == "tools/call");
    let outline = call.and_then(|call| serde_json::to_string(&call).ok());
    match outline.filter(|outline| outline.len() <= SMALL_BYTES) {
        Some(outline) => Ok((outline, Some(Bulk(body.into())))),
        None if body.size() > MIB => Err(too_large(MIB)),
        None => Ok((body.parse_with(str::to_owned).await?, None)),
    }
}

impl Bulk {
    pub fn unread(&self) -> Unread {
        self.0.unread()
    }

    pub async fn arguments(&self) -> Result<JsonObject> {
        Ok(self.0.parse_with(parse::<Call<JsonObject>>).await??.params.arguments)
    }
}
