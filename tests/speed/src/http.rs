//! One kept-alive connection, with as little of the client's own cost as can be.

use anyhow::{Result, ensure};
use http_body_util::{BodyExt, Full};
use hyper::{Request, body::Bytes, client::conn::http1};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

pub struct Connection {
    sender: http1::SendRequest<Full<Bytes>>,
    host: String,
}

impl Connection {
    pub async fn open(url: &str) -> Result<Self> {
        let host = url.trim_start_matches("http://").to_owned();
        let stream = TcpStream::connect(&host).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self { sender, host })
    }

    /// A GET when there is no body.
    pub async fn send(&mut self, path: &str, token: &str, body: Option<String>) -> Result<Bytes> {
        let mut request = Request::builder().uri(path).header("host", &self.host);
        request = request.method(if body.is_some() { "POST" } else { "GET" });
        if !token.is_empty() {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        if body.as_ref().is_some_and(|body| !body.is_empty()) {
            request = request.header("content-type", "application/json");
        }
        self.sender.ready().await?;
        let answer =
            self.sender.send_request(request.body(body.unwrap_or_default().into())?).await?;
        let (status, body) = (answer.status(), answer.collect().await?.to_bytes());
        ensure!(status.is_success(), "{path}: {status} {}", String::from_utf8_lossy(&body));
        Ok(body)
    }

    pub async fn post(&mut self, path: &str, token: &str, body: &Value) -> Result<Value> {
        Ok(serde_json::from_slice(&self.send(path, token, Some(body.to_string())).await?)?)
    }
}
