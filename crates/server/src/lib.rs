//! Attesta's HTTP API, MCP server and pages.

pub mod api;
mod edge;
mod firm;
pub mod health;
pub mod mcp;
pub mod pages;
mod watcher;

use std::sync::Arc;

use attesta_engine::Engine;
use axum::{Router, middleware};
use tokio_util::sync::CancellationToken;

use self::{edge::Edge, watcher::Watcher};
pub use self::{
    edge::{most_connections, serve},
    firm::firm_of,
};

/// What every route shares.
#[derive(Clone)]
pub struct Site {
    pub engine: Engine,
    /// Where people reach the server, such as `https://attesta.example`, with no slash at the end.
    pub public_url: String,
    /// Ends the answers that would otherwise stream for ever, when the server drains.
    pub stop: CancellationToken,
    watcher: Arc<Watcher>,
}

impl Site {
    pub fn new(engine: Engine, public_url: String, stop: CancellationToken) -> Self {
        let watcher = Watcher::start(engine.store.clone(), stop.clone());
        Self { engine, public_url, stop, watcher }
    }
}

pub fn router(site: &Site) -> Router {
    let parts = [health::router, api::router, mcp::router, pages::router];
    let edge = Edge::new(site.engine.settings.home.clone());
    let edge = middleware::from_fn_with_state(edge, edge::attend);
    parts.iter().fold(Router::new(), |router, part| router.merge(part(site))).layer(edge)
}
