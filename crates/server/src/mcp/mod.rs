//! The MCP server, over streamable HTTP and over stdio.

mod assistant;
mod bulk;
mod prompts;
mod tools;

use std::sync::Arc;

use anyhow::Context;
use attesta_engine::{Result, Session};
use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::{header, request::Parts},
    response::{IntoResponse, Response},
    routing::any,
};
use rmcp::{
    ServiceExt,
    transport::{
        StreamableHttpServerConfig, StreamableHttpService,
        streamable_http_server::session::never::NeverSessionManager,
    },
};
use url::Url;

use self::assistant::Assistant;
use crate::{
    Site,
    api::{Problem, session_of, trace_id},
    edge::Transfer,
};

pub fn router(site: &Site) -> Router {
    Router::new().route("/mcp", any(serve_http)).with_state((site.clone(), settings(site)))
}

/// Serves until the client closes stdin. `token` is the one behind `session`, if any.
pub async fn serve_stdio(session: Session, token: Option<String>) -> anyhow::Result<()> {
    let silence = "no MCP client spoke on stdin; name `attesta mcp` among your assistant's servers";
    let serving = Assistant { session, token, bulk: None }.serve(rmcp::transport::stdio()).await;
    serving.context(silence)?.waiting().await?;
    Ok(())
}

/// There are no sessions, so any server behind a load balancer can answer any request.
async fn serve_http(
    State((site, settings)): State<(Site, StreamableHttpServerConfig)>,
    request: Request,
) -> Response {
    let (mut head, body) = request.into_parts();
    let (assistant, body) = match admit(&site, &head, body).await {
        Ok(admitted) => admitted,
        Err(error) => return Problem::new(&error, trace_id(&head.headers)).into_response(),
    };
    head.headers.remove(header::CONTENT_LENGTH);
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(assistant.clone()), sessions, settings);
    service.handle(Request::from_parts(head, body)).await.into_response()
}

async fn admit(site: &Site, head: &Parts, body: Body) -> Result<(Assistant, Body)> {
    let session = session_of(&site.engine, &head.headers).await?;
    let transfer = Transfer::of(&head.extensions);
    transfer.belongs_to(session.tenant());
    let (message, bulk) = bulk::receive(&transfer, body).await?;
    Ok((Assistant { session, token: None, bulk }, message.into()))
}

/// Against DNS rebinding, `Host` must be loopback or the public URL's, and any `Origin` its own.
fn settings(site: &Site) -> StreamableHttpServerConfig {
    let mut settings = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .enforce_origin_validation();
    if let Ok(url) = Url::parse(&site.public_url)
        && let (Some(host), Some(port)) = (url.host_str(), url.port_or_known_default())
    {
        settings.allowed_hosts.push(host.into());
        settings.allowed_origins.push(format!("{}://{host}:{port}", url.scheme()));
    }
    settings
}
