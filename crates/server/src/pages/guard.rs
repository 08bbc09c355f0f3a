//! What every request to the pages passes: the checks of its host and origin, and the headers that
//! confine the answer.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use serde_json::json;
use url::{Host, Url, form_urlencoded};

use super::{
    failure::{Answer, CODE, Failure},
    render, wording,
};
use crate::Site;

const CONFINEMENT: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer` a form's `Origin` would be null.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];
const MAX_MESSAGE_BYTES: usize = 1 << 20;

pub(super) async fn guard(State(site): State<Site>, request: Request, next: Next) -> Response {
    let navigates = text(request.headers(), header::ACCEPT).contains("text/html");
    let uri = request.uri().clone();
    let mut response = match admit(&site.public_url, request.method().is_safe(), request.headers())
    {
        Ok(()) => next.run(request).await,
        Err(failure) => failure.into_response(),
    };
    let failed = response.status() >= StatusCode::BAD_REQUEST;
    let is_message =
        failed && text(response.headers(), header::CONTENT_TYPE).starts_with("text/plain");
    // Only the framework's own rejections have no code, and they speak of types and parsers.
    if is_message && !response.headers().contains_key(CODE) {
        response = (response.status(), Failure::invalid(wording::UNREADABLE)).into_response();
    }
    if navigates && is_message {
        response = as_page(response, &uri).await.into_response();
    }
    for (name, value) in CONFINEMENT {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A name that is not ours may have been pointed at this machine by another site, which an address
/// or `localhost` cannot be. Browsers name the origin of every request that changes something, and
/// no page can forge that, so it does the work of a CSRF token.
fn admit(public_url: &str, only_reads: bool, headers: &HeaderMap) -> Answer<()> {
    let public = Url::parse(public_url).map_err(Failure::internal)?;
    let asked = Url::parse(&format!("http://{}", text(headers, header::HOST))).ok();
    let direct = asked.as_ref().filter(|url| {
        matches!(url.host(), Some(Host::Ipv4(_) | Host::Ipv6(_) | Host::Domain("localhost")))
    });
    if direct.is_none() && asked.as_ref().is_none_or(|url| url.host() != public.host()) {
        let message =
            "this server does not go by that name; its operator sets one with --public-url";
        return Err(Failure::refused("UNKNOWN_HOST", message));
    }
    let is_sender = |url: &Url| url.origin().ascii_serialization() == text(headers, header::ORIGIN);
    if only_reads || is_sender(&public) || direct.is_some_and(is_sender) {
        return Ok(());
    }
    let message =
        format!("the request did not come from these pages; open {public_url} and try there");
    Err(Failure::refused("CROSS_ORIGIN", message))
}

fn text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

async fn as_page(failed: Response, uri: &Uri) -> Answer {
    let status = failed.status();
    if status == StatusCode::UNAUTHORIZED {
        let mut target =
            form_urlencoded::Serializer::for_suffix(String::from("/sign-in?"), "/sign-in?".len());
        return Ok(
            Redirect::to(&target.append_pair("next", &uri.to_string()).finish()).into_response()
        );
    }
    let message = axum::body::to_bytes(failed.into_body(), MAX_MESSAGE_BYTES).await;
    let message = message.map_err(Failure::internal)?;
    let title = match status {
        StatusCode::NOT_FOUND => "Not found",
        StatusCode::FORBIDDEN => "Not allowed",
        _ => "That did not work",
    };
    let page = json!({ "title": title, "message": String::from_utf8_lossy(&message) });
    Ok((status, render::page("failure", [page])?).into_response())
}
