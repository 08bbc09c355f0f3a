//! A served installation with two reviewers, and an assessment in it.

use std::{collections::BTreeMap, io::Cursor, sync::OnceLock};

use attesta_testkit::{Attesta, Server, eventually};
use reqwest::{
    Method,
    blocking::{Client, RequestBuilder},
    redirect::Policy,
};
use serde_json::{Value, json};

use super::{
    company::{self, Person},
    rows::{self, Rows},
};
use crate::lifecycle::support::{Export, Job, text};

pub struct Firm {
    pub server: Server,
    pub attesta: Attesta,
    pub people: [Person; 2],
    cookies: [OnceLock<String>; 2],
    http: Client,
}

/// An assessment as one person reaches it, through one server.
#[derive(Clone)]
pub struct Case<'a> {
    pub firm: &'a Firm,
    pub server: &'a Server,
    pub person: usize,
    pub id: String,
}

/// An assessment at one moment.
#[derive(Clone, Default)]
pub struct Shown {
    pub status: Value,
    pub drafts: BTreeMap<&'static str, Value>,
    pub rows: BTreeMap<&'static str, Rows>,
    /// Those that stand.
    pub approvals: Vec<Value>,
}

impl Shown {
    pub fn is_closed(&self) -> bool {
        self.status["closed"] == true
    }
}

impl Firm {
    pub fn local() -> Self {
        Self::on(Attesta::local())
    }

    pub fn on(attesta: Attesta) -> Self {
        company::import_catalog(&attesta);
        let people = ["lead", "colleague"].map(|name| Person::add(&attesta, name));
        let http = Client::builder().no_proxy().redirect(Policy::none()).build().unwrap();
        Self { server: attesta.serve(&[]), attesta, people, cookies: Default::default(), http }
    }

    /// The company's assessment, approved up to this gate.
    #[track_caller]
    pub fn at(&self, gate: &str) -> Case<'_> {
        let case = self.create(company::creation());
        case.up_to(gate);
        case
    }

    /// The same with two findings, so that the plan has the items FIX-HRS-04 and FIX-PES-01.
    #[track_caller]
    pub fn with_findings_at(&self, gate: &str) -> Case<'_> {
        let case = self.at("gaps");
        case.revise("gaps", ["HRS-04", "PES-01"].map(|id| rows::status(id, "not_met")));
        case.up_to(gate);
        case
    }

    #[track_caller]
    pub fn create(&self, creation: Value) -> Case<'_> {
        let request = self.http.post(format!("{}/api/v1/assessments", self.server.url));
        let created = answer(request.bearer_auth(&self.people[0].token).json(&creation));
        assert!(created["id"].is_string(), "{created}");
        let id = text(&created["id"]).into();
        let case = Case { firm: self, server: &self.server, person: 0, id };
        case.settled();
        case
    }

    fn cookie(&self, person: usize) -> &str {
        self.cookies[person].get_or_init(|| {
            let (url, token) = (&self.server.url, &self.people[person].token);
            let request = self.http.post(format!("{url}/sign-in")).header("origin", url);
            let entered = request.form(&[("token", token)]).send().unwrap();
            entered.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().into()
        })
    }
}

fn answer(request: RequestBuilder) -> Value {
    request.send().unwrap().json().unwrap()
}

#[track_caller]
pub fn expect(code: &str, outcome: Value) -> Value {
    assert_eq!(outcome["code"], code, "{outcome}");
    outcome
}

impl<'a> Case<'a> {
    pub fn colleague(&self) -> Self {
        Self { person: 1, ..self.clone() }
    }

    pub fn name(&self) -> &'static str {
        self.firm.people[self.person].name
    }

    /// The same assessment on the command line, as the operator.
    pub fn cli(&self) -> Job<'a> {
        Job { attesta: &self.firm.attesta, id: self.id.clone() }
    }

    pub fn api(&self, method: Method, path: &str) -> RequestBuilder {
        let url = format!("{}/api/v1/assessments/{}{path}", self.server.url, self.id);
        self.firm.http.request(method, url).bearer_auth(&self.firm.people[self.person].token)
    }

    /// As the person's browser asks.
    pub fn browse(&self, method: Method, path: &str) -> RequestBuilder {
        let url = format!("{}/assessments/{}{path}", self.server.url, self.id);
        let request = self.firm.http.request(method, url).header("origin", &self.server.url);
        request.header("cookie", self.firm.cookie(self.person))
    }

    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        let page = self.browse(Method::GET, path).send().unwrap();
        assert_eq!(page.status(), 200, "{path}");
        page.text().unwrap()
    }

    pub fn get(&self, path: &str) -> Value {
        answer(self.api(Method::GET, path))
    }

    pub fn post(&self, path: &str, body: &Value) -> Value {
        answer(self.api(Method::POST, path).json(body))
    }

    /// The status once the agents rest.
    pub fn settled(&self) -> Value {
        let resting = |status: &Value| status["state"] != "running";
        let status = eventually("the agents", || Some(self.get("")).filter(resting));
        assert_ne!(status["state"], "failed", "{status}");
        status
    }

    pub fn head(&self) -> Value {
        self.settled()["head"].clone()
    }

    /// The outcome or the problem, each of which has a `code`.
    pub fn send(&self, command: &Value) -> Value {
        let outcome = self.post("/commands", command);
        self.settled();
        outcome
    }

    #[track_caller]
    pub fn must(&self, command: &Value) -> Value {
        expect("OK", self.send(command))
    }

    /// Also checks that the refusal left no event.
    #[track_caller]
    pub fn refused(&self, code: &str, command: &Value) -> Value {
        let head = self.head();
        let problem = expect(code, self.send(command));
        assert_eq!(self.head(), head, "a refusal left an event");
        problem
    }

    #[track_caller]
    pub fn revise(&self, artifact: &str, edits: impl Into<Vec<Value>>) -> Value {
        self.must(&rows::revise(artifact, edits.into()))
    }

    /// `approve` or `reject`, for the draft at the gate.
    pub fn verdict(&self, verdict: &str) -> Value {
        json!({ "type": verdict, "draft": self.settled()["gate"]["draft"], "reason": "Reviewed" })
    }

    #[track_caller]
    pub fn up_to(&self, gate: &str) {
        while self.settled()["gate"]["name"].as_str().is_some_and(|open| open != gate) {
            self.must(&self.verdict("approve"));
        }
    }

    #[track_caller]
    pub fn close(&self) {
        self.up_to("the end");
        assert_eq!(self.settled()["state"], "closed");
    }

    /// Adds one of the company's documents, and gives the ids of those that now wait.
    #[track_caller]
    pub fn add(&self, name: &str) -> Value {
        self.must(&json!({ "type": "add_documents", "documents": [company::document(name)] }));
        self.settled()["late_evidence"].clone()
    }

    #[track_caller]
    pub fn draft(&self, artifact: &str) -> Value {
        let draft = self.get(&format!("/artifacts/{artifact}"));
        assert!(draft["draft"].is_string(), "{draft}");
        draft
    }

    #[track_caller]
    pub fn rows(&self, artifact: &str) -> Rows {
        rows::rows(artifact, &self.draft(artifact))
    }

    #[track_caller]
    pub fn row(&self, artifact: &str, key: &str) -> Value {
        let row = self.rows(artifact).remove(key);
        row.unwrap_or_else(|| panic!("{artifact} has no row {key}"))
    }

    pub fn shown(&self) -> Shown {
        let status = self.settled();
        let is_drafted = |artifact: &&str| {
            let mut stages = rows::items(&status["stages"]).iter();
            stages.any(|stage| stage["name"] == *artifact && stage["draft"].is_string())
        };
        let drafted = rows::EDITABLE.into_iter().filter(is_drafted);
        let drafts: BTreeMap<_, _> = drafted.map(|it| (it, self.draft(it))).collect();
        let rows = drafts.iter().map(|(it, draft)| (*it, rows::rows(it, draft))).collect();
        let approvals = rows::items(&self.get("/exports/json")["approvals"]).to_vec();
        Shown { status, drafts, rows, approvals }
    }

    /// The gates whose approvals stand.
    pub fn approved(&self) -> Vec<String> {
        rows::each(&self.get("/exports/json")["approvals"], "gate")
    }

    /// Downloads every deliverable, laid out as `attesta export --annex` does.
    pub fn export(&self) -> Export {
        let attesta = &self.firm.attesta;
        let download = |format: &str| {
            let answer =
                self.api(Method::GET, &format!("/exports/{format}?annex=true")).send().unwrap();
            answer.error_for_status().unwrap().bytes().unwrap()
        };
        let folder = attesta.path(&self.id);
        if folder.exists() {
            std::fs::remove_dir_all(&folder).unwrap();
        }
        for name in ["report.html", "report.docx", "assessment.xlsx", "assessment.json"] {
            let format = name.split_once('.').unwrap().1;
            attesta.write(&format!("{}/{name}", self.id), download(format));
        }
        zip::ZipArchive::new(Cursor::new(download("oscal"))).unwrap().extract(&folder).unwrap();
        Export(folder)
    }
}
