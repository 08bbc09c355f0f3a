//! A toolbox in memory, and the moves of a reviewer.

use std::{collections::BTreeMap, sync::Mutex};

use async_trait::async_trait;
use attesta_domain::{
    Source,
    artifact::*,
    catalog::{Control, EvidenceItem, Framework},
    tools::*,
};
use serde_json::{Value, json};

use crate::{AgentError, Judge, Outcome};

pub const UP_TO_EVIDENCE: [&str; 5] = [
    "knowledge_steward",
    "scf_control_analyst",
    "framework_mapper",
    "scope_soa_architect",
    "evidence_analyst",
];

pub struct File {
    pub reading: Reading,
    pub text: String,
}

#[derive(Default)]
pub struct Desk {
    pub context: Context,
    pub state: State,
    pub controls: Vec<Control>,
    pub items: Vec<EvidenceItem>,
    pub framework: Framework,
    pub files: Vec<File>,
    pub refusal: Option<ToolError>,
    /// Whether a search for candidates ranks every line, as the real one does.
    pub ranks_all: bool,
    pub searches: Mutex<Vec<FindEvidence>>,
    pub drafts: Mutex<BTreeMap<ArtifactKind, Artifact>>,
    pub checks: Mutex<Vec<WriteValidation>>,
    pub calls: Mutex<usize>,
}

impl Desk {
    pub async fn try_run(&self, agent: &str, judge: Option<&Judge>) -> Result<Outcome, AgentError> {
        self.checks.lock().unwrap().clear();
        // The engine spawns runs, so one that cannot move between threads must not compile.
        let run: futures::future::BoxFuture<_> = Box::pin(crate::run(agent, self, judge));
        run.await
    }

    pub async fn run(&self, agent: &str) -> Outcome {
        self.try_run(agent, None).await.unwrap()
    }

    pub async fn up_to_evidence(self) -> Self {
        for agent in UP_TO_EVIDENCE {
            self.run(agent).await;
        }
        self
    }

    pub fn draft<T: Body>(&self) -> T {
        T::take(self.drafts.lock().unwrap()[&T::KIND].clone()).unwrap()
    }

    pub fn revise<T: Body>(&self, edit: impl FnOnce(&mut T)) {
        let mut body = self.draft();
        edit(&mut body);
        self.drafts.lock().unwrap().insert(T::KIND, body.into());
    }

    pub fn finding(&self, id: &str) -> GapRow {
        self.draft::<Gaps>().controls.into_iter().find(|row| row.id == id).unwrap()
    }

    /// `id` names a control, or a requirement that has none.
    pub fn decide(&self, id: &str, status: Status, reason: &str) {
        let (by, reason) = ("reviewer".into(), reason.into());
        let decision = Some(Decision {
            as_suggested: false,
            by,
            at: Default::default(),
            reason,
            bulk: false,
            revision: 1,
            fieldwork: None,
        });
        self.revise(|gaps: &mut Gaps| {
            if let Some(row) = gaps.controls.iter_mut().find(|row| row.id == id) {
                (row.proposed, row.status, row.decision) = (Some(row.status), status, decision);
                row.provider = (status == Status::Inherited).then(|| "Example Hosting".into());
            } else {
                let row =
                    &mut gaps.requirements.iter_mut().find(|row| row.id == id).unwrap().finding;
                (row.status, row.decision) = (status, decision);
            }
            gaps.rescore();
        });
    }

    fn cite(&self, file: &File, quote: &str) -> Citation {
        let Reading { id, name, kind, date, .. } = file.reading.clone();
        let shows = Shows::of(kind, date, self.state.period);
        let (document, quote) = (name, quote.into());
        Citation { document_id: id, document, quote, kind, date, shows, ..Default::default() }
    }

    fn lines(&self, wanted: impl Fn(&str) -> bool) -> Vec<Citation> {
        let lines = self.files.iter().flat_map(|file| file.text.lines().map(move |it| (file, it)));
        lines.filter(|(_, line)| wanted(line)).map(|(file, line)| self.cite(file, line)).collect()
    }

    fn named(&self, ids: Vec<String>) -> impl Iterator<Item = &Control> {
        self.controls.iter().filter(move |it| ids.is_empty() || ids.contains(&it.id))
    }

    fn find(&self, request: FindEvidence) -> Found {
        self.searches.lock().unwrap().push(request.clone());
        let most = request.candidates.filter(|_| self.ranks_all).unwrap_or(0) as usize;
        let ranked = |wanted: &dyn Fn(&str) -> bool| -> Vec<_> {
            self.lines(wanted).into_iter().take(most).collect()
        };
        let controls = self.named(request.controls).map(|control| {
            let citations = self.lines(|line| line.contains(&control.question));
            let candidates = ranked(&|line| !line.contains(&control.question));
            let confidence = Confidence::new(if citations.is_empty() { 0.1 } else { 0.8 });
            let (id, points) = (control.id.clone(), control.objectives.clone());
            ControlEvidence { id, confidence, citations, points, candidates }
        });
        let requirements =
            request.requirements.into_iter().map(|RequirementId { framework, id }| {
                let listed = self.framework.requirements.iter().find(|it| it.id == id);
                let points = listed.and_then(|it| it.guide.clone()).unwrap_or_default().points;
                let candidates = ranked(&|_| !points.is_empty());
                RequirementEvidence { framework, id, points, candidates, ..Default::default() }
            });
        Found {
            controls: controls.collect(),
            requirements: requirements.collect(),
            model: "keywords".into(),
            limitations: vec!["Search used keywords alone.".into()],
        }
    }

    fn verify(&self, claim: &Citation) -> Option<Citation> {
        let file = self.files.iter().find(|file| file.reading.name == claim.document)?;
        file.text.contains(&claim.quote).then(|| self.cite(file, &claim.quote))
    }
}

fn answer<R: Request>(
    input: Value,
    source: Option<Source>,
    work: impl FnOnce(R) -> R::Output,
) -> Answer {
    let output = json!(work(serde_json::from_value(input).unwrap()));
    Answer { output, sources: source.into_iter().collect() }
}

#[async_trait]
impl Toolbox for Desk {
    fn context(&self) -> &Context {
        &self.context
    }

    async fn call(&self, tool: &str, action: &str, input: Value) -> Result<Answer, ToolError> {
        assert_eq!(serde_json::from_value::<Context>(input.clone()).unwrap(), self.context);
        *self.calls.lock().unwrap() += 1;
        self.refusal.clone().map_or(Ok(()), Err)?;
        let mut drafts = self.drafts.lock().unwrap();
        Ok(match (tool, action) {
            ("assessment_state_read", _) => {
                answer(input, Some(Source::Assessment), |_: ReadState| {
                    let artifacts = drafts.keys().map(|&artifact| ArtifactVersion {
                        artifact,
                        version: 1,
                        draft: Default::default(),
                        approved: true,
                    });
                    State { artifacts: artifacts.collect(), ..self.state.clone() }
                })
            }
            ("artifact_version_read", _) => {
                let kind = serde_json::from_value(input["artifact"].clone()).unwrap();
                answer(input, Some(Source::Artifact(kind)), |_: ReadArtifact| Draft {
                    version: 1,
                    draft: Default::default(),
                    approved: true,
                    run: Default::default(),
                    notes: Notes::default(),
                    body: drafts[&kind].clone(),
                })
            }
            ("scf_control_lookup", _) => {
                answer(input, Some(Source::Catalog), |it: LookUpControls| {
                    let controls = self.named(it.ids).cloned().collect();
                    Controls { controls, evidence_items: self.items.clone() }
                })
            }
            ("scf_mapping_lookup", _) => {
                answer(input, Some(Source::Catalog), |_: LookUpMappings| OfficialMappings {
                    frameworks: vec![self.framework.clone()],
                })
            }
            (_, "inventory") => answer(input, None, |_: ListDocuments| Inventory {
                documents: self.files.iter().map(|file| file.reading.clone()).collect(),
            }),
            (_, "find") => answer(input, None, |request: FindEvidence| self.find(request)),
            (_, "search") => answer(input, None, |Search { query, .. }| {
                let words = || query.split_whitespace().filter(|word| word.len() > 6);
                Hits { citations: self.lines(|line| words().any(|word| line.contains(word))) }
            }),
            (_, "verify") => answer(input, None, |VerifyQuotes { citations }| VerifiedQuotes {
                citations: citations.iter().map(|claim| self.verify(claim)).collect(),
            }),
            ("validation_result_write", _) => answer(input, None, |check: WriteValidation| {
                self.checks.lock().unwrap().push(check);
                Recorded { recorded: true }
            }),
            ("artifact_draft_create", _) => answer(input, None, |CreateDraft { draft }| {
                drafts.insert(draft.kind(), draft);
                Staged::default()
            }),
            _ => panic!("an agent called {tool}"),
        })
    }
}
