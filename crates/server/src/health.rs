//! Health, readiness and metrics.

use std::time::Duration;

use attesta_domain::{Tenant, actor::role, views::Method};
use attesta_engine::{Engine, Error, Unwritable};
use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get},
};
use serde_json::json;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::Site;

const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
struct Process {
    engine: Engine,
    stop: CancellationToken,
}

/// For the main listener. Metrics count over all tenants, so there they are the operator's alone.
pub fn router(site: &Site) -> Router {
    routes(&site.engine, &site.stop, get(guarded_metrics))
}

/// For a listener that only the operator's own network reaches.
pub fn open_router(engine: &Engine, stop: &CancellationToken) -> Router {
    routes(engine, stop, get(metrics))
}

fn routes(engine: &Engine, stop: &CancellationToken, metrics: MethodRouter<Process>) -> Router {
    Router::new()
        .route("/healthz", get(async || Json(json!({ "alive": true }))))
        .route("/readyz", get(readiness))
        .route("/metrics", metrics)
        .with_state(Process { engine: engine.clone(), stop: stop.clone() })
}

async fn readiness(State(Process { engine, stop }): State<Process>) -> Response {
    let (reading, writing, key, nats) = tokio::join!(
        timeout(PROBE_TIMEOUT, engine.store.ping()),
        timeout(PROBE_TIMEOUT, engine.store.check_writing()),
        timeout(PROBE_TIMEOUT, engine.sealing_key()),
        engine.is_bus_up(),
    );
    let (database, draining) = (matches!(reading, Ok(Ok(()))), stop.is_cancelled());
    let (writing, stalled) =
        (writing.unwrap_or(Err(Unwritable::Failing)), engine.stalled_consumers());
    // Anybody may read these, so they name no tenant, host or path.
    let causes = [
        draining.then(|| "the process is draining".into()),
        (!database).then(|| "the database does not answer".into()),
        writing.err().filter(|_| database).map(|cause| cause.to_string()),
        matches!(key, Ok(Err(Error::Key(_))))
            .then(|| "the process cannot seal: it lacks the deployment's key".into()),
        (nats == Some(false)).then(|| "NATS does not answer".into()),
        (!stalled.is_empty()).then(|| format!("the feed does not move: {}", stalled.join(", "))),
    ];
    let causes: Vec<String> = causes.into_iter().flatten().collect();
    let ready = causes.is_empty();
    let status = if ready { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    let body = json!({
        "ready": ready, "causes": causes, "database": database, "nats": nats, "draining": draining,
    });
    (status, Json(body)).into_response()
}

async fn metrics(State(process): State<Process>) -> Response {
    let kind = [(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")];
    (kind, process.engine.metrics().await).into_response()
}

async fn guarded_metrics(State(process): State<Process>, headers: HeaderMap) -> Response {
    let credential = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let token = credential.and_then(|value| value.strip_prefix("Bearer ")).unwrap_or_default();
    let (status, code) = match process.engine.session_of_token(token, Method::Token).await {
        Ok(session)
            if *session.tenant() == Tenant::default()
                && session.actor().require_role(&[role::ADMIN, role::AUDITOR]).is_ok() =>
        {
            return metrics(State(process)).await;
        }
        Ok(_) => (StatusCode::FORBIDDEN, "ROLE_REQUIRED"),
        Err(error) if error.is_transient() => (StatusCode::SERVICE_UNAVAILABLE, "UNAVAILABLE"),
        Err(_) => (StatusCode::UNAUTHORIZED, "UNAUTHENTICATED"),
    };
    let message = "metrics need the token of an admin or auditor of the tenant `default`, \
                   or a listener of their own (--metrics-listen)";
    let challenge = [(header::WWW_AUTHENTICATE, "Bearer")];
    (status, challenge, Json(json!({ "code": code, "message": message }))).into_response()
}
