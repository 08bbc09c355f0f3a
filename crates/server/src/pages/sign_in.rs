//! Signing in with a one-time link or a token, and the cookie that then stands for the person.

use attesta_domain::{Hash, Tenant, actor::Actor, views::Method};
use attesta_engine::{
    Engine, Error, Result, Session,
    sessions::{Holder, PassKind},
};
use axum::{
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect},
};
use chrono::Utc;
use cookie::{Cookie, SameSite};
use serde::Deserialize;
use serde_json::json;

use super::{bodies::SmallForm, failure::Answer, render};
use crate::Site;

const SPENT_LINK: &str = "this link has been used or has expired; `attesta sign-in` prints another";

/// The holder of a person principal's passes. Nobody else gets one.
pub async fn person(engine: &Engine, tenant: &Tenant, name: &str) -> Result<Holder> {
    let directory = engine.directory(tenant).await?;
    let principal = directory.active(name)?;
    principal.acting(Method::Page).person("sign in to the pages")?;
    let token_hash = Some(principal.credentials.token_hash);
    Ok(Holder { tenant: tenant.clone(), name: name.into(), token_hash })
}

pub async fn sign_in_link(engine: &Engine, public_url: &str, holder: &Holder) -> Result<String> {
    let secret = issue(engine, PassKind::Link, holder).await?;
    Ok(format!("{}/sign-in?link={secret}", public_url.trim_end_matches('/')))
}

async fn issue(engine: &Engine, kind: PassKind, holder: &Holder) -> Result<String> {
    let secret = Hash(rand::random()).to_string();
    engine.sealing_key().await?;
    let (tagger, hash) = (engine.tagger().await?, Hash::of(secret.as_bytes()));
    engine.store.save_pass(&tagger, kind, hash, holder, Utc::now()).await?;
    Ok(secret)
}

/// The directory is asked every time, so a revocation or a rotation holds at once.
pub(super) async fn redeem(
    engine: &Engine,
    kind: PassKind,
    secret: Hash,
) -> Result<Option<(Holder, Session)>> {
    let mut holder =
        engine.store.pass_holder(&engine.tagger().await?, kind, secret, Utc::now()).await?;
    if holder.is_none() {
        // It may be from a process that has seen a rotation of the key before this one.
        engine.sealing_key().await?;
        holder =
            engine.store.pass_holder(&engine.tagger().await?, kind, secret, Utc::now()).await?;
    }
    let Some(holder) = holder else { return Ok(None) };
    let actor = match holder.token_hash {
        None => Some(Actor::operator(&holder.name, Method::Page)),
        Some(hash) => (engine.directory(&holder.tenant).await?.by_token_hash(hash))
            .map(|principal| principal.acting(Method::Page)),
    };
    Ok(actor.map(|actor| (holder.clone(), engine.session(holder.tenant, actor))))
}

/// Over HTTPS its prefix keeps a sibling domain from setting it.
fn session_cookie(public_url: &str, secret: String) -> Cookie<'static> {
    let secure = public_url.starts_with("https:");
    let name = if secure { "__Host-attesta" } else { "attesta" };
    let cookie = Cookie::build((name, secret)).path("/").http_only(true).secure(secure);
    cookie.same_site(SameSite::Lax).build()
}

/// The hash of the secret in the request's cookie.
pub(super) fn presented(site: &Site, headers: &HeaderMap) -> Option<Hash> {
    let ours = session_cookie(&site.public_url, String::new());
    let lines = headers.get_all(header::COOKIE).iter();
    let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookie =
        lines.flat_map(Cookie::split_parse).flatten().find(|it| it.name() == ours.name())?;
    Some(Hash::of(cookie.value().as_bytes()))
}

#[derive(Deserialize)]
pub(super) struct Entry {
    link: Option<String>,
    #[serde(default)]
    token: String,
    #[serde(default)]
    next: String,
}

/// Only the button spends a link, so a chat program's preview leaves it good.
pub(super) async fn page(
    State(site): State<Site>,
    Query(Entry { link, next, .. }): Query<Entry>,
) -> Answer {
    let Some(link) = link else { return render::page("sign_in", [json!({ "next": next })]) };
    let context = match redeem(&site.engine, PassKind::Link, Hash::of(link.as_bytes())).await? {
        Some((holder, _)) => json!({ "link": link, "name": holder.name }),
        None => json!({ "error": SPENT_LINK }),
    };
    render::page("sign_in", [context])
}

pub(super) async fn enter(
    State(site): State<Site>,
    headers: HeaderMap,
    SmallForm(entry): SmallForm<Entry>,
) -> Answer {
    let holder = match identify(&site.engine, &entry).await {
        Err(Error::Refused { message, .. }) => {
            let page = render::page("sign_in", [json!({ "error": message, "next": entry.next })])?;
            return Ok((StatusCode::FORBIDDEN, page).into_response());
        }
        holder => holder?,
    };
    end_session(&site, &headers).await?;
    let secret = issue(&site.engine, PassKind::Session, &holder).await?;
    let cookie = session_cookie(&site.public_url, secret).to_string();
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to(own_page(&entry.next))).into_response())
}

/// Anything but one of our assessments' pages leads home, and so never to another site.
fn own_page(next: &str) -> &str {
    let is_ours = next.starts_with("/assessments/") && next.bytes().all(|it| it.is_ascii_graphic());
    if is_ours { next } else { "/" }
}

async fn identify(engine: &Engine, entry: &Entry) -> Result<Holder> {
    let Some(link) = &entry.link else {
        let session = engine.session_of_token(entry.token.trim(), Method::Page).await?;
        return person(engine, session.tenant(), &session.actor().name).await;
    };
    let secret = Hash::of(link.as_bytes());
    match redeem(engine, PassKind::Link, secret).await? {
        Some((holder, _)) if engine.store.end_pass(secret).await? => Ok(holder),
        _ => Err(Error::refused("UNAUTHENTICATED", SPENT_LINK)),
    }
}

async fn end_session(site: &Site, headers: &HeaderMap) -> Result<()> {
    if let Some(secret) = presented(site, headers) {
        site.engine.store.end_pass(secret).await?;
    }
    Ok(())
}

pub(super) async fn leave(State(site): State<Site>, headers: HeaderMap) -> Answer {
    end_session(&site, &headers).await?;
    let mut cookie = session_cookie(&site.public_url, String::new());
    cookie.make_removal();
    Ok(([(header::SET_COOKIE, cookie.to_string())], Redirect::to("/sign-in")).into_response())
}
