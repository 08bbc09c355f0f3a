//! The HTTP API.

mod access;
mod assessments;
mod audit;
mod catalogs;
mod commands;
mod input;
mod live;
mod openapi;
mod output;
mod problem;
mod route;
mod runs;
mod table;

use std::sync::Arc;

use attesta_engine::{Error, outside::RunTokens};
use axum::{Router, http::HeaderMap, routing::any};

pub(crate) use self::{
    access::session_of, input::parse, problem::Problem, route::trace_id, runs::MAX_CALL_MIB,
};
use crate::Site;

pub(crate) const PREFIX: &str = "/api/v1";

struct Api {
    site: Site,
    run_tokens: RunTokens,
}

pub fn router(site: &Site) -> Router {
    let api = Arc::new(Api { site: site.clone(), run_tokens: RunTokens::new(site.engine.clone()) });
    let mut router = Router::new();
    for route in table::routes() {
        router = router.route(&format!("{PREFIX}{}", route.path), (route.serve)(api.clone()));
    }
    router = router.method_not_allowed_fallback(async |headers: HeaderMap| {
        refuse("METHOD_NOT_ALLOWED", "this path takes other methods; see `Allow`", &headers)
    });
    let unknown = any(async |headers: HeaderMap| {
        refuse("NOT_FOUND", "there is no such route; /api/v1/openapi.json lists them", &headers)
    });
    let elsewhere = ["/api", "/api/", "/api/{*rest}"].into_iter();
    elsewhere.fold(router, |router, path| router.route(path, unknown.clone()))
}

fn refuse(code: &str, message: &str, headers: &HeaderMap) -> Problem {
    Problem::new(&Error::refused(code, message), trace_id(headers))
}
