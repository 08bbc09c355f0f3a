//! The HTTP API.

use axum::Router;

use crate::Site;

pub fn router(_: &Site) -> Router {
    Router::new()
}
