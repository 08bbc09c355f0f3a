//! The MCP server, over streamable HTTP and over stdio.

mod assistant;
mod tools;

use std::sync::Arc;

use anyhow::Context;
use attesta_engine::Session;
use axum::{
    Router,
    extract::{Request, State},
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
    api::{MAX_CALL_MIB, MIB, Problem, session_of, trace_id},
};

pub fn router(site: &Site) -> Router {
    Router::new().route("/mcp", any(serve_http)).with_state((site.clone(), settings(site)))
}

/// Serves until the client closes stdin. `token` is the one behind `session`, if any.
pub async fn serve_stdio(session: Session, token: Option<String>) -> anyhow::Result<()> {
    let silence = "no MCP client spoke on stdin; name `attesta mcp` among your assistant's servers";
    let serving = Assistant { session, token }.serve(rmcp::transport::stdio()).await;
    serving.context(silence)?.waiting().await?;
    Ok(())
}

/// There are no sessions, so any server behind a load balancer can answer any request.
async fn serve_http(
    State((site, settings)): State<(Site, StreamableHttpServerConfig)>,
    request: Request,
) -> Response {
    let assistant = match session_of(&site.engine, request.headers()).await {
        Ok(session) => Assistant { session, token: None },
        Err(error) => return Problem::new(&error, trace_id(request.headers())).into_response(),
    };
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(assistant.clone()), sessions, settings);
    service.handle(request).await.into_response()
}

/// Against DNS rebinding, `Host` must be loopback or the public URL's, and any `Origin` its own.
fn settings(site: &Site) -> StreamableHttpServerConfig {
    let mut settings = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(MAX_CALL_MIB * MIB)
        .enforce_origin_validation();
    if let Ok(url) = Url::parse(&site.public_url)
        && let (Some(host), Some(port)) = (url.host_str(), url.port_or_known_default())
    {
        settings.allowed_hosts.push(host.into());
        settings.allowed_origins.push(format!("{}://{host}:{port}", url.scheme()));
    }
    settings
}
