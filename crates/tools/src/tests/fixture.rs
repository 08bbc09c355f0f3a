//! A run held in memory, on the sample catalog and three small files.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs,
    sync::{Arc, Mutex},
};

use async_trait::async_trait;
use attesta_catalog::Catalog;
use attesta_domain::{
    DocumentId, Hash, RunId, Source,
    actor::{Actor, ActorKind},
    artifact::{Artifact, ArtifactKind, Draft, Notes},
    catalog::{Framework, Requirement},
    scope::{Facet, Period, Scope},
    tools::{Answer, ArtifactVersion, Context, State, ToolError, ToolErrorCode, Toolbox},
    views::ToolCallView,
};
use attesta_governance::LivePolicy;
use attesta_knowledge::{Cache, Document, Finder, Library};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::RwLock;

use crate::{Begun, CallRecord, Caller, Gateway, Host};

pub const POLICY: &str = "Management approves the security policy every year.";
pub const RECORD: &str = "The quarterly access review found no stale accounts.";

pub struct Run {
    pub gateway: Arc<Gateway>,
    pub caller: Caller,
    pub drafts: BTreeMap<ArtifactKind, Artifact>,
    pub records: Mutex<Vec<CallRecord>>,
    /// Reading the state waits while a test holds this for writing.
    pub stall: RwLock<()>,
    pub ended: bool,
    pub config: TempDir,
    pub library: Arc<Library>,
    pub catalog: Arc<Catalog>,
}

struct NoCache;

impl Cache for NoCache {
    fn load(&self, _: &str, _: &[Hash]) -> HashMap<Hash, Vec<u8>> {
        HashMap::new()
    }

    fn save(&self, _: &str, _: Vec<(Hash, Vec<u8>)>) {}
}

pub fn library(files: &[(&str, Option<&str>)]) -> Arc<Library> {
    let documents = (1..).zip(files).map(|(number, (name, text))| {
        let read = |text: &str| Arc::new(attesta_reading::extract(name, text.as_bytes()).unwrap());
        Document {
            id: DocumentId(number),
            name: (*name).into(),
            sha256: Hash::of(name.as_bytes()),
            text: text.map(read).ok_or_else(|| "it is a scan".into()),
        }
    });
    Arc::new(Library::new(documents.collect(), Arc::new(Finder::keywords()), Arc::new(NoCache)))
}

pub fn period() -> Period {
    Period::year_ending("2026-06-30".parse().unwrap())
}

impl Run {
    pub fn of(agent: &str) -> Self {
        Self::under(agent, &[])
    }

    pub fn under(agent: &str, files: &[(&str, &str)]) -> Self {
        let config = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(config.path().join(name), text).unwrap();
        }
        let context = Context { scf_version_id: "sample".into(), ..Context::default() };
        let (agent_id, user_id) = (String::new(), "assessor".into());
        let mut run = Self {
            gateway: Arc::new(Gateway::new(LivePolicy::new(Some(config.path())).unwrap())),
            caller: Caller { run: RunId::default(), agent_id, user_id, stage: None, context },
            drafts: BTreeMap::new(),
            records: Mutex::default(),
            stall: RwLock::default(),
            ended: false,
            config,
            library: library(&[
                ("policy.md", Some(POLICY)),
                ("q1.md", Some(RECORD)),
                ("scan.pdf", None),
            ]),
            catalog: Arc::new(Catalog::sample()),
        };
        run.become_agent(agent);
        run
    }

    /// Starts that agent's run, on the same assessment.
    pub fn become_agent(&mut self, agent: &str) {
        self.caller.agent_id = agent.into();
        self.caller.stage =
            self.gateway.policy().current().contract(agent).and_then(|it| it.drafts);
        self.records = Mutex::default();
    }

    /// Calls `tool` or `tool/action` with the run's own context, unless `fields` replaces it.
    pub async fn ask(&self, name: &str, fields: Value) -> Result<Answer, ToolError> {
        let mut input = json!(self.caller.context);
        input.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let (tool, action) = name.split_once('/').unwrap_or((name, ""));
        self.call(tool, action, input).await
    }

    pub async fn verdict(&self, name: &str, fields: Value) -> String {
        verdict(self.ask(name, fields).await)
    }

    pub fn last<T>(&self, read: impl FnOnce(&CallRecord) -> T) -> T {
        read(self.records.lock().unwrap().last().unwrap())
    }

    /// Makes the draft that the last call staged the current one.
    pub fn accept(&mut self) -> Value {
        let staged = self.last(|call| call.staged.clone()).unwrap();
        self.drafts.insert(staged.kind(), staged.clone());
        json!(staged)
    }
}

pub fn verdict<T>(result: Result<T, ToolError>) -> String {
    result.map_or_else(|error| format!("{} {error}", error.code), |_| "allowed".into())
}

#[async_trait]
impl Toolbox for Run {
    fn context(&self) -> &Context {
        &self.caller.context
    }

    async fn call(&self, tool: &str, action: &str, input: Value) -> Result<Answer, ToolError> {
        Ok(self.gateway.call(self, tool, action, input).await?.answer)
    }
}

#[async_trait]
impl Host for Run {
    fn caller(&self) -> &Caller {
        &self.caller
    }

    async fn state(&self) -> Result<State, ToolError> {
        let _passed = self.stall.read().await;
        let current = |&artifact| ArtifactVersion {
            artifact,
            version: 1,
            draft: Hash::default(),
            approved: true,
        };
        Ok(State {
            stage: self.caller.stage,
            scope: Scope { without: [Facet::Premises].into(), ..Scope::default() },
            period: period(),
            maturity_target: 3,
            artifacts: self.drafts.keys().map(current).collect(),
            ..State::default()
        })
    }

    async fn draft(
        &self,
        kind: ArtifactKind,
        version: Option<u32>,
    ) -> Result<Option<Arc<Draft>>, ToolError> {
        let body = self.drafts.get(&kind).filter(|_| version.is_none_or(|it| it == 1)).cloned();
        let (draft, run, notes) = (Hash::default(), self.caller.run, Notes::default());
        Ok(body.map(|body| Arc::new(Draft { version: 1, draft, approved: true, run, notes, body })))
    }

    async fn catalog(&self) -> Result<Arc<Catalog>, ToolError> {
        Ok(self.catalog.clone())
    }

    async fn frameworks(&self) -> Result<Arc<Vec<Framework>>, ToolError> {
        let row = |id: &str, controls: &str, presupposes| Requirement {
            id: id.into(),
            controls: controls.split_whitespace().map(Into::into).collect(),
            presupposes,
            flag: controls.is_empty().then(|| "Check this row.".into()),
            ..Requirement::default()
        };
        let requirements = vec![
            row("R1", "S1.1 S1.2 S1.3", None),
            row("R2", "S1.3 S2.1", Some(Facet::Premises)),
            row("R3", "", Some(Facet::PersonalData)),
        ];
        let (id, name) = ("demo".into(), "Demo".into());
        Ok(Arc::new(vec![Framework { id, name, requirements, ..Framework::default() }]))
    }

    async fn library(&self) -> Result<Arc<Library>, ToolError> {
        Ok(self.library.clone())
    }

    async fn sources_read(&self) -> Result<BTreeSet<Source>, ToolError> {
        Ok(self.records.lock().unwrap().iter().flat_map(|call| call.sources.clone()).collect())
    }

    async fn begin(&self, _: CallRecord) -> Result<Begun, ToolError> {
        let stamp = attesta_domain::chain::Stamp {
            actor: Actor::without_roles(&self.caller.agent_id, ActorKind::Agent),
            at: Default::default(),
            command_id: Default::default(),
            trace_id: self.caller.context.trace_id,
        };
        Ok(Begun { intent: Default::default(), stamp, salt: Default::default() })
    }

    async fn record(&self, call: CallRecord) -> Result<ToolCallView, ToolError> {
        if self.ended {
            return Err(ToolError::new(ToolErrorCode::AgentRunNotRunning, "The run has ended"));
        }
        let view = ToolCallView { input_hash: Hash([7; 32]), ..ToolCallView::default() };
        self.records.lock().unwrap().push(call);
        Ok(view)
    }
}
