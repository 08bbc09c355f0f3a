//! Attesta's HTTP API, MCP server and pages.

pub mod api;
pub mod health;
pub mod mcp;
pub mod pages;

use attesta_engine::Engine;
use axum::Router;
use tokio_util::sync::CancellationToken;

/// What every route shares.
#[derive(Clone)]
pub struct Site {
    pub engine: Engine,
    /// Where people reach the server, such as `https://attesta.example`, with no slash at the end.
    pub public_url: String,
    /// Ends the answers that would otherwise stream for ever, when the server drains.
    pub stop: CancellationToken,
}

pub fn router(site: &Site) -> Router {
    let parts = [health::router, api::router, mcp::router, pages::router];
    parts.iter().fold(Router::new(), |router, part| router.merge(part(site)))
}
