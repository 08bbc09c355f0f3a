//! Requests written by hand, for what no client library would send, and servers within limits.

use std::{
    io::{Read, Write},
    net::TcpStream,
    process::Command,
    time::Duration,
};

use attesta_domain::DocumentId;
use attesta_testkit::{Process, Server, free_port};
use reqwest::{blocking::Client, redirect::Policy};
use serde_json::json;

use super::client::{Served, text};

pub const MIB: usize = 1 << 20;
/// It only keeps a broken test from hanging.
pub const DEADLINE: Duration = Duration::from_secs(240);

impl Served {
    /// Starts the server afresh under an option of the shell's `ulimit`.
    pub fn limit(&mut self, option: &str) {
        let port = free_port();
        let address = format!("127.0.0.1:{port}");
        let serve = self.attesta.command(&["serve", "--listen", &address]);
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit {option} && exec \"$@\""), "sh"]);
        shell.arg(serve.get_program()).args(serve.get_args());
        for (name, value) in serve.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        let mut process = Process::start(&mut shell);
        process.await_port(port);
        self.server = Server { process, url: format!("http://{address}") };
    }

    /// The headers of a person who has signed in to the pages.
    pub fn signed_in(&self, token: &str) -> String {
        let (http, url) = (Client::builder().no_proxy().redirect(Policy::none()), &self.server.url);
        let entering = http.build().unwrap().post(format!("{url}/sign-in")).header("Origin", url);
        let entered = entering.form(&[("token", token)]).send().unwrap();
        let cookie = entered.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        format!("Origin: {url}\r\nCookie: {cookie}\r\n")
    }

    /// The headers of another tenant's assessor, and the path of an assessment of theirs.
    pub fn neighbour(&self) -> (String, String) {
        let token = self.principal("neighbour", "person", &["--tenant", "other"]);
        let created = self.post("/assessments", &token, json!({ "organization": "B" }));
        (bearer(&token), format!("/api/v1/assessments/{}", text(&created.is(201)["id"])))
    }

    /// Adds an upload as a document, and gives the pages' request for its original.
    pub fn add_upload(&self, headers: &str, uploaded: &Reply) -> String {
        let status = self.exchange("GET /api/v1/assessments/{id}", headers, b"").json();
        let id = DocumentId(status["documents"].as_u64().unwrap() as u32 + 1);
        let add = json!({ "type": "add_document", "upload": uploaded.json()[0]["upload"] });
        let commands = "POST /api/v1/assessments/{id}/commands";
        self.exchange(commands, headers, add.to_string().as_bytes()).is(200, "accepted");
        format!("GET /assessments/{{id}}/documents/{id}/original")
    }

    pub fn connect(&self) -> TcpStream {
        let client = TcpStream::connect(&self.server.url["http://".len()..]).unwrap();
        client.set_read_timeout(Some(DEADLINE)).unwrap();
        client
    }

    /// Sends a head that promises a body of `length`. `{id}` in `line` stands for the assessment.
    pub fn begin(&self, line: &str, headers: &str, length: usize) -> TcpStream {
        let (mut client, line) = (self.connect(), line.replace("{id}", &self.id));
        let host = &self.server.url["http://".len()..];
        let head = format!(
            "{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\nContent-Length: {length}\r\n\
             Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\n\
             {headers}\r\n"
        );
        client.write_all(head.as_bytes()).unwrap();
        client
    }

    /// Reads nothing before it has sent everything, as many clients do.
    pub fn exchange(&self, line: &str, headers: &str, body: &[u8]) -> Reply {
        let mut client = self.begin(line, headers, body.len());
        client.write_all(body).unwrap();
        Reply::on(client)
    }
}

pub fn bearer(token: &str) -> String {
    format!("Authorization: Bearer {token}\r\n")
}

/// The status of the next answer, which may be `100`.
pub fn status_on(mut client: &TcpStream) -> u16 {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") {
        client.read_exact(&mut byte).unwrap();
        head.push(byte[0]);
    }
    str::from_utf8(&head[9..12]).unwrap().parse().unwrap()
}

pub struct Reply {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn on(mut client: TcpStream) -> Self {
        let (status, mut body) = (status_on(&client), Vec::new());
        client.read_to_end(&mut body).unwrap();
        Self { status, body }
    }

    #[track_caller]
    pub fn is(&self, status: u16, words: &str) {
        let start = String::from_utf8_lossy(&self.body[..self.body.len().min(4000)]);
        assert!(self.status == status && start.contains(words), "{} {start}", self.status);
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}
