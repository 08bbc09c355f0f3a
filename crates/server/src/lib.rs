//! Attesta's HTTP API, MCP server and pages.

pub mod api;
pub mod health;
pub mod mcp;
pub mod pages;
mod transfers;

use attesta_engine::Engine;
use axum::{Router, middleware};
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
    let turns = middleware::from_fn_with_state(transfers::Budget::default(), transfers::take_turn);
    parts.iter().fold(Router::new(), |router, part| router.merge(part(site))).layer(turns)
}
