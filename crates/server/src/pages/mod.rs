//! The pages. The server renders them from embedded templates, and their script sends the same
//! commands as any other client, under a session cookie.

mod approval;
mod artifacts;
mod assets;
mod bodies;
mod commands;
mod deliverables;
mod documents;
mod edits;
mod failure;
mod figures;
mod guard;
mod history;
mod live;
mod overview;
mod proof;
mod refusal;
mod render;
mod review;
mod runs;
mod sign_in;
mod start;
mod visitor;
mod wording;

use axum::{
    Router,
    http::Uri,
    middleware,
    response::Redirect,
    routing::{any, get, post},
};

use self::failure::Failure;
pub use self::sign_in::{person, sign_in_link};
use crate::Site;

pub fn router(site: &Site) -> Router {
    let assessment = Router::new()
        .route("/", get(overview::overview))
        .route("/live", get(live::changes))
        .route("/commands", post(commands::submit))
        .route("/uploads", post(commands::upload))
        .route("/frameworks", get(start::frameworks))
        .route("/documents", get(documents::list))
        .route("/documents/{document}", get(documents::read))
        .route("/documents/{document}/original", get(documents::original))
        .route("/search", get(documents::search))
        .route("/control", get(artifacts::control))
        .route("/evidence", get(artifacts::evidence))
        .route("/poam", get(artifacts::poam))
        .route("/poam/item", get(artifacts::item))
        .route("/report", get(artifacts::report))
        .route("/review/{artifact}", get(review::page))
        .route("/review/{artifact}/rows", get(review::rows))
        .route("/approval", get(approval::page))
        .route("/deliverables", get(deliverables::page))
        .route("/deliverables/{format}", get(deliverables::download))
        .route("/edits", post(edits::preview))
        .route("/runs", get(runs::list))
        .route("/runs/{run}", get(runs::calls))
        .route("/history", get(history::story))
        .route("/replay", get(history::replay))
        .route("/why", get(history::why))
        .route("/proof", get(proof::page))
        .route("/verification", post(proof::verify))
        .route("/receipt", get(proof::receipt))
        .route("/bundle", get(proof::bundle));
    Router::new()
        .route("/", get(start::list))
        .route("/new", get(start::new))
        .route("/catalogs", get(start::catalogs).post(start::import))
        .route("/sign-in", get(sign_in::page).post(sign_in::enter))
        .route("/sign-out", post(sign_in::leave))
        .route("/assets/{*path}", get(assets::serve))
        .route("/{*unknown}", any(unknown))
        .nest("/assessments/{assessment}", assessment)
        .route_layer(middleware::from_fn_with_state(site.clone(), guard::guard))
        .with_state(site.clone())
}

/// No page's path ends in a slash, but a typed or pasted address may.
async fn unknown(uri: Uri) -> Result<Redirect, Failure> {
    // Browsers take `//host` and `/\host` for another site.
    let path = uri.path().trim_matches('/');
    if !uri.path().ends_with('/') || path.contains('\\') {
        return Err(Failure::not_found("page"));
    }
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Ok(Redirect::permanent(&format!("/{path}{query}")))
}
