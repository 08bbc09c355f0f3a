//! Takes a labelled set through a real assessment, as far as the untouched gap analysis.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
    sync::Arc,
};

use anyhow::{Context as _, Result, bail};
use attesta_agents::PASSAGES_SHOWN;
use attesta_catalog::Catalog;
use attesta_domain::{
    AssessmentId, Tenant,
    artifact::{ArtifactKind, Citation, Gaps, RequirementId},
    catalog::Framework,
    views::{Method, RunView},
    wire::{Command, Creation},
};
use attesta_engine::{Engine, Paging, Patience, Submission, View};
use attesta_knowledge::Question;

use crate::context::{Context, operator};

/// What is assessed, and which of its rows are scored.
pub struct Plan {
    pub catalog: Arc<Catalog>,
    pub frameworks: Vec<Framework>,
    pub controls: BTreeSet<String>,
    /// Those that are searched for by their own points.
    pub requirements: Vec<RequirementId>,
}

pub struct Drafted {
    pub gaps: Gaps,
    /// The gap analyst's, with one for each attempt.
    pub runs: Vec<RunView>,
    pub search: String,
    pub limitations: Vec<String>,
    /// What a model chooses among, by a requirement's framework, if any, and the row's id.
    pub candidates: HashMap<(Option<String>, String), Vec<Citation>>,
}

pub async fn draft(context: &Context, documents: &Path, plan: &Plan) -> Result<Drafted> {
    let home = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mut settings = context.settings()?;
    super::isolate(&mut settings, home.path());
    if let Some(model) = &mut settings.model {
        let requirements = plan.requirements.iter().map(|it| &it.id);
        model.only_rows = Some(plan.controls.iter().chain(requirements).cloned().collect());
    }
    let engine = Engine::open(settings).await?;
    let drafted = async { read(&up_to_gaps(&engine, documents, plan).await?, plan).await }.await;
    engine.close().await;
    drafted
}

/// The script approves only in the assessment that it makes here, which is thrown away.
async fn up_to_gaps(engine: &Engine, documents: &Path, plan: &Plan) -> Result<View> {
    let session = engine.session(Tenant::default(), operator(Method::Script));
    let id = AssessmentId(uuid::Uuid::new_v4());
    let files = attesta_reading::gather(&[documents.to_owned()])?;
    let creation = Creation {
        organization: "A labelled set".into(),
        workflow: Some("gap-analysis".into()),
        automatic: true,
        frameworks: plan.frameworks.iter().map(|it| it.id.clone()).collect(),
        documents: session.upload_documents(id, files, None).await?,
        ..Default::default()
    };
    let submission = Submission::new(id, Command::CreateAssessment(Box::new(creation)));
    session.insist(Submission { catalog: Some(plan.catalog.clone()), ..submission }).await?;
    loop {
        let view = session.carry_on(id, Patience::Work).await?;
        match view.open_gate().map(|gate| gate.draft.artifact) {
            Some(ArtifactKind::Gaps) => return Ok(view),
            Some(artifact) => {
                let draft = view.require_draft(artifact, None).await?.draft.to_string();
                let reason = "Approved unread, for an evaluation.".into();
                session.send(id, Command::Approve { draft, reason }).await?;
            }
            None => {
                let runs = view.runs(Paging::ALL).await?.items;
                let cause = runs.into_iter().filter_map(|run| run.error).next_back();
                bail!(cause.unwrap_or("the assessment stopped before its gap analysis".into()));
            }
        }
    }
}

async fn read(view: &View, plan: &Plan) -> Result<Drafted> {
    let draft = view.typed::<Gaps>().await?.context("the gap analysis is missing")?;
    let mut runs = view.runs(Paging::ALL).await?.items;
    runs.retain(|run| run.stage == Some(ArtifactKind::Gaps));

    // No control has an empty id, and an empty list would ask for them all.
    let wanted: Vec<_> = plan.controls.iter().cloned().chain([String::new()]).collect();
    let question = Question {
        catalog: plan.catalog.reference().hash,
        controls: plan.catalog.controls(),
        evidence_items: plan.catalog.evidence_items(),
        wanted: &wanted,
        frameworks: &view.resolved_frameworks().await?,
        requirements: &plan.requirements,
        candidates: Some(PASSAGES_SHOWN),
    };
    let library = view.library().await?;
    let found = tokio::task::block_in_place(|| library.find(question));
    let controls =
        found.controls.into_iter().map(|it| ((None, it.id), it.citations, it.candidates));
    let requirements = (found.requirements.into_iter())
        .map(|it| ((Some(it.framework), it.id), it.citations, it.candidates));
    let candidates = controls.chain(requirements).map(|(key, cited, further)| {
        (key, cited.into_iter().chain(further).take(PASSAGES_SHOWN).collect())
    });
    // The draft's other notes count rows that may be outside the sample.
    let mut limitations = draft.notes.limitations;
    limitations.retain(|note| note.contains("proposal") || note.contains("context window"));
    limitations.extend(found.limitations);
    let (gaps, search) = (draft.body, found.model);
    Ok(Drafted { gaps, runs, search, limitations, candidates: candidates.collect() })
}
