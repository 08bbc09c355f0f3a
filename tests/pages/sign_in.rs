//! Links, sessions and the guards round them.

use attesta_domain::Hash;
use attesta_engine::{
    Store,
    sessions::{Holder, PassKind},
};
use attesta_testkit::{Attesta, Server, eventually};
use chrono::{TimeDelta, Utc};
use reqwest::{
    StatusCode,
    blocking::{Client, RequestBuilder, Response},
    redirect::Policy,
};
use serde_json::json;

/// Requests as a browser on the server's own pages sends them.
struct Browser<'a> {
    server: &'a Server,
    cookie: String,
}

impl<'a> Browser<'a> {
    fn new(server: &'a Server) -> Self {
        Self { server, cookie: String::new() }
    }

    fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let client = Client::builder().redirect(Policy::none()).no_proxy().build().unwrap();
        let url = format!("{}{path}", self.server.url);
        client.request(method.parse().unwrap(), url).header("cookie", &self.cookie)
    }

    fn get(&self, path: &str) -> Response {
        self.request("GET", path).send().unwrap()
    }

    fn post(&self, path: &str) -> RequestBuilder {
        self.request("POST", path).header("origin", &self.server.url)
    }

    fn sign_in(&mut self, field: &str, secret: &str) -> Response {
        let answer = self.post("/sign-in").form(&[(field, secret)]).send().unwrap();
        if let Some(cookie) = answer.headers().get("set-cookie") {
            self.cookie = cookie.to_str().unwrap().split(';').next().unwrap().into();
        }
        answer
    }

    fn is_signed_in(&self) -> bool {
        self.get("/").status() == StatusCode::OK
    }
}

fn link(attesta: &Attesta, more: &[&str]) -> String {
    let printed = attesta.json(&[&["sign-in", "--public-url", "http://localhost"], more].concat());
    printed["url"].as_str().unwrap().split_once("link=").unwrap().1.into()
}

fn principal(attesta: &Attesta, name: &str, tenant: &str, kind: &str, role: &str) -> String {
    let add = ["principal", "add", name, "--tenant", tenant, "--kind", kind, "--role", role];
    attesta.json(&add)["token"].as_str().unwrap().into()
}

#[test]
fn the_link_that_serve_prints_survives_a_preview_and_works_once() {
    let attesta = Attesta::local();
    let server = attesta.serve(&[]);
    let secret = eventually("the link", || {
        Some(server.process.log().split_once("/sign-in?link=")?.1.get(..64)?.to_owned())
    });
    let mut browser = Browser::new(&server);
    let preview = browser.get(&format!("/sign-in?link={secret}"));
    assert!(!preview.headers().contains_key("set-cookie"));
    let policy = preview.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");

    browser.cookie = format!("attesta={secret}");
    assert!(!browser.is_signed_in(), "a link is not a session");
    browser.cookie.clear();
    let entered = browser.sign_in("link", &secret);
    assert!(entered.headers()["set-cookie"].to_str().unwrap().contains("HttpOnly; SameSite=Lax"));
    assert!(browser.is_signed_in());
    assert_eq!(Browser::new(&server).sign_in("link", &secret).status(), StatusCode::FORBIDDEN);

    let session = browser.cookie.split_once('=').unwrap().1;
    for file in ["attesta.db", "attesta.db-wal"] {
        let bytes = std::fs::read(attesta.home().join(file)).unwrap();
        let stored = String::from_utf8_lossy(&bytes);
        assert!(!stored.contains(session) && !stored.contains(&secret), "{file} has a secret");
    }
    browser.post("/sign-out").send().unwrap();
    assert!(!browser.is_signed_in());
}

#[tokio::test]
async fn a_link_expires_after_fifteen_minutes_and_a_session_after_twelve_hours() {
    let folder = tempfile::tempdir().unwrap();
    let (store, now) = (Store::sqlite(folder.path()).await.unwrap(), Utc::now());
    let holder = Holder { tenant: Default::default(), name: "operator".into(), token_hash: None };
    let tagger = &attesta_store::Tagger::new(Hash::default());
    for (kind, minutes) in [(PassKind::Link, 15), (PassKind::Session, 12 * 60)] {
        let (secret, end) = (Hash([minutes as u8; 32]), now + TimeDelta::minutes(minutes));
        store.save_pass(tagger, kind, secret, &holder, now).await.unwrap();
        let just_before =
            store.pass_holder(tagger, kind, secret, end - TimeDelta::seconds(1)).await;
        assert_eq!(just_before.unwrap().as_ref(), Some(&holder));
        assert_eq!(store.pass_holder(tagger, kind, secret, end).await.unwrap(), None);
    }
}

#[test]
fn a_session_that_was_changed_in_the_database_or_outlived_its_key_signs_nobody_in() {
    let attesta = Attesta::local();
    let server = attesta.serve(&[]);
    let mut browser = Browser::new(&server);
    let mut signed_in_anew = || {
        browser.sign_in("link", &link(&attesta, &[]));
        assert!(browser.is_signed_in());
        Browser { server: &server, cookie: browser.cookie.clone() }
    };
    let renamed = signed_in_anew();
    crate::audit::run_sql(&attesta, "UPDATE passes SET name = 'approver'");
    assert!(!renamed.is_signed_in());

    let earlier = signed_in_anew();
    attesta.json(&["key", "rotate"]);
    assert!(!earlier.is_signed_in());
    signed_in_anew();
}

fn servers_share_a_session_until_it_is_ended(attesta: &Attesta) {
    let (first, second) = (attesta.serve(&[]), attesta.serve(&[]));
    let endings: [(_, &[_]); 3] = [
        ("revoked", &["principal", "revoke"]),
        ("rotated", &["principal", "rotate"]),
        ("leaving", &["sign-out"]),
    ];
    for (name, ending) in endings {
        let token = principal(attesta, name, "default", "person", "assessor");
        let (unused, mut browser) = (link(attesta, &[name]), Browser::new(&first));
        browser.sign_in("token", &token);
        browser.server = &second;
        assert!(browser.is_signed_in(), "{name}");
        attesta.text(&[ending, &[name]].concat());
        assert!(!browser.is_signed_in(), "{name}");
        assert_eq!(browser.sign_in("link", &unused).status(), StatusCode::FORBIDDEN, "{name}");
    }
}

#[test]
fn local_servers_share_a_session_until_it_is_ended() {
    servers_share_a_session_until_it_is_ended(&Attesta::local());
}

mod servers {
    #[test]
    #[ignore = "needs Postgres and NATS"]
    fn deployed_servers_share_a_session_until_it_is_ended() {
        super::servers_share_a_session_until_it_is_ended(&attesta_testkit::Attesta::deployed());
    }
}

#[test]
fn only_a_person_signs_in_and_only_as_themselves() {
    let mut attesta = Attesta::local();
    let server = attesta.serve(&[]);
    let service = principal(&attesta, "importer", "default", "service", "assessor");
    let person = principal(&attesta, "reviewer", "default", "person", "assessor");
    principal(&attesta, "client", "default", "person", "approver");
    let mut browser = Browser::new(&server);
    assert!(browser.sign_in("token", &service).text().unwrap().contains("Only a person can"));
    assert!(attesta.refused(&["sign-in", "importer"]).contains("only a person can"));
    let bearer = browser.request("GET", "/").bearer_auth(&person).send().unwrap();
    assert_eq!(bearer.status(), StatusCode::UNAUTHORIZED);

    attesta.set("ATTESTA_TOKEN", person);
    assert!(attesta.refused(&["sign-in", "client"]).contains("admin"));
    browser.sign_in("link", &link(&attesta, &[]));
    assert!(browser.get("/").text().unwrap().contains("<strong>reviewer</strong> · assessor"));
}

#[test]
fn requests_from_other_origins_or_under_other_names_are_refused() {
    let attesta = Attesta::local();
    let server = attesta.serve(&["--public-url", "https://attesta.example"]);
    let mut browser = Browser::new(&server);
    let form = [("link", link(&attesta, &[])), ("next", "//elsewhere.example".into())];
    let entered = browser.post("/sign-in").form(&form).send().unwrap();
    assert_eq!(entered.headers()["location"], "/");
    let cookie = entered.headers()["set-cookie"].to_str().unwrap();
    assert!(cookie.starts_with("__Host-attesta=") && cookie.contains("Secure"), "{cookie}");
    browser.cookie = cookie.split(';').next().unwrap().into();

    let status = |host: &str, origin: &str| {
        let request = browser.request("POST", "/sign-out").header("host", host);
        request.header("origin", origin).send().unwrap().status().as_u16()
    };
    assert_eq!(status("elsewhere.example", "http://elsewhere.example"), 421);
    for origin in ["", "null", "https://elsewhere.example", "http://attesta.example"] {
        assert_eq!(status("attesta.example", origin), 403, "{origin:?}");
    }
    assert_eq!(status("localhost:7437", "http://localhost:3000"), 403);
    assert!(browser.is_signed_in());
    assert_eq!(status("attesta.example", "https://attesta.example"), 303);
    assert!(!browser.is_signed_in());
}

/// Every route of an assessment, as the router's source lists them.
fn routes(id: &str) -> Vec<(&'static str, String)> {
    let source = include_str!("../../crates/server/src/pages/mod.rs");
    let nested = source.split_once("let assessment").unwrap().1.split_once(';').unwrap().0;
    let route = |text: &str| {
        let path = text.split('"').nth(1).unwrap().trim_end_matches('/');
        let named = [("document", "d1"), ("artifact", "soa"), ("format", "json"), ("run", id)];
        let fill = |path: String, (name, value): &(&str, &str)| {
            path.replace(&format!("{{{name}}}"), value)
        };
        let method = if text.contains("post(") { "POST" } else { "GET" };
        (method, format!("/assessments/{id}{}", named.iter().fold(path.into(), fill)))
    };
    nested.split(".route(").skip(1).map(route).collect()
}

#[test]
fn no_route_answers_a_stranger_or_another_tenant_and_none_obeys_an_auditor() {
    let attesta = Attesta::local();
    let id = attesta.assess_sample(&[]);
    let server = attesta.serve(&[]);
    let [stranger, mut neighbour, mut auditor] = [(); 3].map(|()| Browser::new(&server));
    neighbour.sign_in("token", &principal(&attesta, "neighbour", "other", "person", "admin"));
    auditor.sign_in("token", &principal(&attesta, "auditor", "default", "person", "auditor"));
    let command = json!({ "type": "approve", "draft": attesta.draft(&id), "reason": "Fine" });
    let body = json!({ "id": id, "command": command, "reason": "Fine" });
    let head = attesta.json(&["status", &id])["head"].clone();

    let routes = routes(&id);
    assert!(routes.len() > 20);
    for (method, path) in routes {
        let status = |browser: &Browser| {
            let request = browser.request(method, &format!("{path}?artifact=soa"));
            let request = request.header("origin", &server.url).header("attesta-name", "a.md");
            request.json(&body).send().unwrap().status().as_u16()
        };
        assert_eq!(status(&stranger), 401, "{path}");
        // An upload comes before its assessment exists, and stays within the uploader's tenant.
        if !path.ends_with("/uploads") {
            assert_eq!(status(&neighbour), 404, "{path}");
        }
        if method == "POST" && !path.ends_with("/verification") {
            assert_eq!(status(&auditor), 403, "{path}");
        }
    }
    assert_eq!(attesta.json(&["status", &id])["head"], head);
    for browser in [&neighbour, &auditor] {
        assert_eq!(browser.post("/catalogs").send().unwrap().status(), StatusCode::FORBIDDEN);
    }
}
