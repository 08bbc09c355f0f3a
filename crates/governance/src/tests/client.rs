//! Every connection here goes to a server that the test started.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use axum::{
    Router,
    extract::Path,
    http::HeaderMap,
    response::Redirect,
    routing::{any, get},
};
use serde_json::json;
use tokio::{io::AsyncWriteExt, net::TcpListener};

use super::load;
use crate::{
    Denial, GuardedClient, HttpError, bundle::File, client::CheckedResolver, network::Allowlist,
};

struct Server {
    port: u16,
    echoes: Arc<AtomicUsize>,
}

impl Server {
    async fn start() -> Self {
        let echoes = Arc::new(AtomicUsize::new(0));
        let count = echoes.clone();
        let echo = async move |headers: HeaderMap, body: String| {
            count.fetch_add(1, Ordering::Relaxed);
            format!("key={} body={body}", headers.contains_key("x-api-key"))
        };
        let forward = async |Path(port): Path<u16>| {
            Redirect::temporary(&format!("http://127.0.0.1:{port}/echo"))
        };
        let routes = Router::new()
            .route("/echo", any(echo))
            .route("/to/{port}", any(forward))
            .route("/loop", get(async || Redirect::temporary("/loop")))
            .route("/large", get(async || "x".repeat(1001)))
            .route("/never", get(std::future::pending::<()>));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { port, echoes }
    }

    fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }
}

fn client(rule: &str, timeout_ms: u64) -> GuardedClient {
    let limits = format!("t: {{timeout_ms: {timeout_ms}, max_bytes_out: 1000}}");
    let files = [("network_allowlist.yml", &*format!("t: {rule}")), ("tool_limits.yml", &limits)];
    load(&files).unwrap().client("t")
}

fn keyed() -> HeaderMap {
    HeaderMap::from_iter([("x-api-key".parse().unwrap(), "k".parse().unwrap())])
}

#[tokio::test]
async fn a_refused_host_is_never_contacted_directly_or_by_redirect() {
    let (listed, other) = (Server::start().await, Server::start().await);
    let provider = GuardedClient::for_provider(&listed.url(""), Duration::from_secs(60)).unwrap();
    let public = client("{allow_any_public: true}", 60_000);
    for refused in [
        provider.get(&other.url("echo"), keyed()).await,
        provider.get(&listed.url(&format!("to/{}", other.port)), keyed()).await,
        public.get(&other.url("echo"), keyed()).await,
    ] {
        assert!(matches!(refused, Err(HttpError::Denied(_))), "{refused:?}");
    }
    assert_eq!(other.echoes.load(Ordering::Relaxed), 0);
    let answer = provider.post_json(&listed.url("echo"), keyed(), &json!([1])).await.unwrap();
    assert_eq!(answer.body, b"key=true body=[1]");
}

#[tokio::test]
async fn headers_and_bodies_follow_a_redirect_only_within_their_origin() {
    let (first, second) = (Server::start().await, Server::start().await);
    let client = client("{hosts: [127.0.0.1]}", 60_000);
    let [within, away] = [first.port, second.port].map(|port| first.url(&format!("to/{port}")));
    let body = json!(1);
    assert_eq!(client.post_json(&within, keyed(), &body).await.unwrap().body, b"key=true body=1");
    assert_eq!(client.post_json(&away, keyed(), &body).await.unwrap().status, 307);
    assert_eq!(client.get(&away, keyed()).await.unwrap().body, b"key=false body=");
}

#[tokio::test]
async fn the_resolved_address_is_checked() {
    let server = Server::start().await;
    let url = format!("http://localhost:{}/echo", server.port);
    assert!(client("{hosts: [localhost]}", 60_000).get(&url, keyed()).await.is_ok());

    // `localhost` stands in for a public name that resolves to a private address.
    let file = File { path: "list".into(), text: "t: {allow_any_public: true}".into() };
    let resolver = CheckedResolver(Arc::new(Allowlist::load(&file).unwrap().reach("t")));
    let http = reqwest::Client::builder().no_proxy().dns_resolver(Arc::new(resolver));
    let error = HttpError::from(http.build().unwrap().get(url).send().await.unwrap_err());
    assert!(matches!(error, HttpError::Denied(Denial::AddressNotAllowed { .. })), "{error}");
    assert_eq!(server.echoes.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn time_size_and_redirects_are_bounded() {
    let server = Server::start().await;
    let fails = async |url: String, timeout_ms| {
        client("{hosts: [127.0.0.1]}", timeout_ms).get(&url, keyed()).await.unwrap_err()
    };
    assert_eq!(fails(server.url("loop"), 60_000).await, HttpError::TooManyRedirects);
    assert_eq!(fails(server.url("large"), 60_000).await, HttpError::TooLarge(1000));
    assert_eq!(fails(server.url("never"), 50).await, HttpError::Timeout(Duration::from_millis(50)));

    let endless = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", endless.local_addr().unwrap());
    tokio::spawn(async move {
        let (mut socket, _) = endless.accept().await.unwrap();
        socket.readable().await.unwrap();
        socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.unwrap();
        while socket.write_all(&[b'x'; 512]).await.is_ok() {}
    });
    assert_eq!(fails(url, 60_000).await, HttpError::TooLarge(1000));
}
