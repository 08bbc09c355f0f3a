//! One run's typed calls to its toolbox, and the notes that it gathers on the way.

use std::collections::{BTreeSet, HashMap};

use attesta_domain::{
    Source,
    artifact::{Body, Confidence, Notes},
    catalog::{Control, EvidenceItem},
    tools::{
        Context, CreateDraft, LookUpControls, LookUpMappings, ReadArtifact, ReadState, Request,
        State, Toolbox, WriteValidation,
    },
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{AgentError, Outcome, guides::Guides};

/// Keeps an answer with maturity criteria, the longest kind, to a few megabytes.
const CONTROLS_PER_CALL: usize = 250;

pub struct Session<'a> {
    toolbox: &'a dyn Toolbox,
    pub state: State,
    sources: BTreeSet<Source>,
    assumptions: Vec<String>,
    limitations: Vec<String>,
    models: Vec<String>,
    input_tokens: u64,
    output_tokens: u64,
}

/// How much of each control to read.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Brief,
    Text,
    Maturity,
}

/// The controls that a run looked up, and the evidence items that they name.
#[derive(Default)]
pub struct Excerpt {
    pub controls: HashMap<String, Control>,
    items: HashMap<String, EvidenceItem>,
}

impl Excerpt {
    pub fn evidence_items(&self, id: &str) -> impl Iterator<Item = &EvidenceItem> {
        let named = self.controls.get(id).into_iter().flat_map(|it| &it.evidence_requests);
        named.filter_map(|item| self.items.get(item))
    }
}

#[derive(Serialize)]
struct Input<'a, R> {
    #[serde(flatten)]
    context: &'a Context,
    #[serde(flatten)]
    request: R,
}

impl<'a> Session<'a> {
    pub async fn open(toolbox: &'a dyn Toolbox) -> Result<Self, AgentError> {
        let mut session = Self {
            toolbox,
            state: State::default(),
            sources: BTreeSet::new(),
            assumptions: Vec::new(),
            limitations: Vec::new(),
            models: Vec::new(),
            input_tokens: 0,
            output_tokens: 0,
        };
        session.state = session.call(ReadState {}).await?;
        Ok(session)
    }

    pub async fn call<R: Request>(&mut self, request: R) -> Result<R::Output, AgentError> {
        let broken = AgentError::Contract { tool: R::TOOL, action: R::ACTION };
        serde_json::from_value(self.send(request).await?).map_err(|_| broken)
    }

    async fn send<R: Request>(&mut self, request: R) -> Result<Value, AgentError> {
        let (tool, action) = (R::TOOL, R::ACTION);
        let input = serde_json::to_value(Input { context: self.toolbox.context(), request })
            .expect("a request is an object with string keys");
        let answer = self.toolbox.call(tool, action, input).await;
        let answer = answer.map_err(|error| AgentError::Tool { tool, action, error })?;
        self.sources.extend(answer.sources);
        Ok(answer.output)
    }

    pub async fn read<T: Body + DeserializeOwned>(&mut self) -> Result<T, AgentError> {
        self.read_if_present().await?.ok_or(AgentError::Missing(T::KIND))
    }

    /// A workflow may leave stages out.
    pub async fn read_if_present<T: Body + DeserializeOwned>(
        &mut self,
    ) -> Result<Option<T>, AgentError> {
        if self.state.artifacts.iter().all(|it| it.artifact != T::KIND) {
            return Ok(None);
        }
        self.read_version(None).await.map(Some)
    }

    /// What this run's draft will follow, unless there is none or it cannot be read any more.
    pub async fn read_last<T: Body + DeserializeOwned>(&mut self) -> Result<Option<T>, AgentError> {
        let Some(version) = self.state.follows_version else { return Ok(None) };
        match self.read_version(Some(version)).await {
            Err(error @ AgentError::Tool { .. }) if !error.is_transient() => Ok(None),
            body => body.map(Some),
        }
    }

    async fn read_version<T: Body + DeserializeOwned>(
        &mut self,
        version: Option<u32>,
    ) -> Result<T, AgentError> {
        let draft = self.send(ReadArtifact { artifact: T::KIND, version }).await?;
        // Read as a whole draft, the body would be copied once more on the way.
        let is_wanted = draft["artifact"] == serde_json::json!(T::KIND);
        let body = serde_json::from_value(draft).ok().filter(|_| is_wanted);
        let (tool, action) = (ReadArtifact::TOOL, ReadArtifact::ACTION);
        body.ok_or(AgentError::Contract { tool, action })
    }

    pub async fn look_up(&mut self, ids: &[String], detail: Detail) -> Result<Excerpt, AgentError> {
        let mut excerpt = Excerpt::default();
        let (brief, maturity) = (detail == Detail::Brief, detail == Detail::Maturity);
        for batch in ids.chunks(CONTROLS_PER_CALL) {
            let found = self.call(LookUpControls { ids: batch.to_vec(), brief, maturity }).await?;
            excerpt.controls.extend(found.controls.into_iter().map(|it| (it.id.clone(), it)));
            excerpt.items.extend(found.evidence_items.into_iter().map(|it| (it.id.clone(), it)));
        }
        Ok(excerpt)
    }

    /// The chosen frameworks, with what each requirement asks.
    pub async fn guides(&mut self) -> Result<Guides, AgentError> {
        let frameworks = self.call_if_granted(LookUpMappings::default()).await?;
        Ok(Guides::of(frameworks.map(|it| it.frameworks).unwrap_or_default()))
    }

    /// For a call that only improves a draft, which an operator's own policy may not grant.
    pub async fn call_if_granted<R: Request>(
        &mut self,
        request: R,
    ) -> Result<Option<R::Output>, AgentError> {
        match self.call(request).await {
            Err(error @ AgentError::Tool { tool, .. }) if !error.is_transient() => {
                self.limit(format!("The agent could not use {tool}, so its draft says less."));
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    /// Records on the run that `passing` of `total` rows passed a check.
    pub async fn check(
        &mut self,
        check: &str,
        passing: usize,
        total: usize,
    ) -> Result<(), AgentError> {
        let (passed, detail) = (passing == total, format!("{passing} of {total}"));
        self.call(WriteValidation { check: check.into(), passed, detail }).await.map(drop)
    }

    pub fn assume(&mut self, assumption: impl Into<String>) {
        self.assumptions.push(assumption.into());
    }

    pub fn limit(&mut self, limitation: impl Into<String>) {
        self.limitations.push(limitation.into());
    }

    /// Notes a limitation with the number of rows that it touches, if there are any.
    pub fn limit_rows(&mut self, rows: usize, total: usize, which: &str) {
        if rows > 0 {
            self.limit(format!("{which}: {rows} of {total}."));
        }
    }

    pub fn used_model(&mut self, model: String, input_tokens: u64, output_tokens: u64) {
        self.models.push(model);
        self.input_tokens += input_tokens;
        self.output_tokens += output_tokens;
    }

    /// `meaning` completes "The confidence score is …", since each artifact has its own measure.
    pub async fn stage(
        mut self,
        draft: impl Body,
        confidence: f64,
        meaning: &str,
    ) -> Result<Outcome, AgentError> {
        self.call(CreateDraft { draft: draft.into() }).await?;
        self.assume(format!("The confidence score is {meaning}."));
        Ok(Outcome {
            notes: Notes {
                assumptions: self.assumptions,
                limitations: self.limitations,
                sources: self.sources.into_iter().collect(),
                confidence_score: Confidence::new(confidence),
            },
            model: if self.models.is_empty() { "none".into() } else { self.models.join(" + ") },
            input_tokens: self.input_tokens,
            output_tokens: self.output_tokens,
        })
    }
}

/// Nothing out of nothing gives no ground for confidence, so it counts as 0.
pub fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
