//! A served installation, and a small client for it.

use attesta_testkit::{Attesta, Server};
use reqwest::{
    Method,
    blocking::{Client, RequestBuilder},
};
use serde_json::{Value, json};

pub struct Served {
    pub server: Server,
    pub attesta: Attesta,
    /// An assessment of the sample company, whose gap analysis awaits an outside agent.
    pub id: String,
    http: Client,
}

pub struct Answer {
    pub status: u16,
    pub json: Value,
}

/// A run, under its own token.
pub struct Run {
    pub id: String,
    pub token: String,
    pub started: Value,
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string")).into()
}

/// Takes the sample company to where its gap analysis awaits an outside agent.
pub fn awaiting_gaps(attesta: &Attesta) -> String {
    let id = attesta.assess_sample(&["--outside", "gaps"]);
    let status = attesta.approve(&id);
    assert_eq!(json!([status["state"], status["stage"]]), json!(["awaiting_agent", "gaps"]));
    id
}

impl Served {
    pub fn local() -> Self {
        Self::on(Attesta::local())
    }

    pub fn on(mut attesta: Attesta) -> Self {
        // Whatever URL a fuzzer puts in a document, nothing is fetched.
        attesta.write("config/network_allowlist.yml", "document_fetch: { hosts: [] }");
        attesta.set("ATTESTA_CONFIG", attesta.path("config"));
        let (id, http) = (awaiting_gaps(&attesta), Client::builder().no_proxy().build().unwrap());
        Self { server: attesta.serve(&[]), attesta, id, http }
    }

    /// A new principal's token.
    pub fn principal(&self, name: &str, kind: &str, more: &[&str]) -> String {
        let add = [&["principal", "add", name, "--kind", kind], more].concat();
        text(&self.attesta.json(&add)["token"])
    }

    pub fn assessor(&self) -> String {
        self.principal("assessor", "person", &["--role", "assessor", "--role", "approver"])
    }

    pub fn gap_agent(&self) -> String {
        self.principal("outsider", "agent", &["--role", "gap_analyst"])
    }

    /// `{id}` in the path stands for the assessment.
    pub fn request(&self, method: Method, path: &str, token: &str) -> RequestBuilder {
        let url = format!("{}/api/v1{}", self.server.url, path.replace("{id}", &self.id));
        let request = self.http.request(method, url);
        if token.is_empty() { request } else { request.bearer_auth(token) }
    }

    pub fn get(&self, path: &str, token: &str) -> Answer {
        Answer::to(self.request(Method::GET, path, token))
    }

    pub fn post(&self, path: &str, token: &str, body: Value) -> Answer {
        Answer::to(self.request(Method::POST, path, token).json(&body))
    }

    pub fn command(&self, token: &str, command: Value) -> Answer {
        self.post("/assessments/{id}/commands", token, command)
    }

    pub fn start(&self, token: &str, agent: &str) -> Run {
        let body = json!({
            "agent_id": agent, "agent_version": "2.1", "prompt_version": "p7",
            "model": "vendor/model-1@2026", "input": { "task": "Draft it" },
        });
        let started = self.post("/assessments/{id}/agent-runs", token, body).is(201);
        Run { id: text(&started["agent_run_id"]), token: text(&started["token"]), started }
    }

    pub fn call(&self, run: &Run, tool: &str, fields: Value) -> Answer {
        self.post(&run.path("/tool-calls"), &run.token, run.call(tool, fields))
    }

    /// Each of the run's recorded calls, as its tool and its code.
    pub fn recorded(&self, run: &str) -> Vec<String> {
        let calls = self.attesta.json(&["tool-calls", run]);
        let line = |call: &Value| {
            format!("{} {}", text(&call["tool_name"]), call["code"].as_str().unwrap_or("OK"))
        };
        calls.as_array().unwrap().iter().map(line).collect()
    }
}

impl Run {
    pub fn path(&self, rest: &str) -> String {
        format!("/agent-runs/{}{rest}", self.id)
    }

    pub fn call(&self, tool: &str, fields: Value) -> Value {
        let mut input = self.started["context"].clone();
        input.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        json!({ "tool_name": tool, "input": input })
    }
}

impl Answer {
    /// Every error must be a whole problem.
    pub fn to(request: RequestBuilder) -> Self {
        let response = request.send().unwrap();
        let (status, media_type) =
            (response.status().as_u16(), response.headers()["content-type"].clone());
        let json: Value = response.json().unwrap();
        if status >= 400 {
            assert_eq!(media_type, "application/problem+json");
            assert_eq!(json["status"], status);
            assert_eq!(text(&json["trace_id"]).len(), 32);
        }
        Self { status, json }
    }

    #[track_caller]
    pub fn is(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.json);
        self.json
    }

    /// Gives the problem's detail.
    #[track_caller]
    pub fn refused_as(self, status: u16, code: &str) -> String {
        let problem = self.is(status);
        assert_eq!(problem["code"], code, "{problem}");
        text(&problem["detail"])
    }
}
