//! Reading one assessment. What a view shows is folded from the stream, so it is never stale.

mod carry;
mod derived;
mod drafts;
mod earlier;
mod kept_texts;
mod layers;
mod library;
mod texts;

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use attesta_catalog::Catalog;
use attesta_domain::{
    AssessmentId, Hash, Refusal, Tenant,
    artifact::ArtifactKind,
    assessment::{Assessment, Status},
    catalog::{Control, Framework},
    content::{BadContent, Content, Label, Shelf},
    natural_order,
    run::AgentRun,
    scope::Scope,
    views::{ApprovalView, Dossier, Head, RunView},
    workflow::Workflow,
};
use attesta_knowledge::Library;
use attesta_store::{Consumer, Folded, Page, Paging, RunAt};
use chrono::{DateTime, Utc};
use futures::future::BoxFuture;
use quick_cache::sync::Cache;

pub(crate) use self::drafts::findings;
pub use self::kept_texts::Rereader;
use crate::{
    Engine, Result,
    audit::HeldKey,
    engine::{blocking, now},
};

/// An assessment as of one event.
#[derive(Clone)]
pub struct View {
    pub(crate) engine: Engine,
    pub(crate) tenant: Tenant,
    pub id: AssessmentId,
    folded: Folded<Assessment>,
    /// How many erasures the assessment has had by now, even in a view of an earlier event.
    erasures_by_now: usize,
}

/// A hash, and a count of erasures. Any process that has seen an erasure thus misses what was cached
/// before it.
type Key = (Hash, usize);

/// What is costly to put together again. Each key holds a salted hash, so no two tenants share one.
pub(crate) struct Memory {
    /// By proposal.
    piles: Cache<Key, Arc<Mutex<layers::Pile>>>,
    /// Those that this process has just made, until they join their pile.
    revisions: Cache<Key, Content>,
    labels: Cache<Key, Arc<Label>>,
    /// By the documents in use.
    libraries: Cache<Key, Arc<Library>>,
    /// By the head of an assessment from which another started.
    predecessors: Cache<Hash, Arc<Dossier>>,
    /// By their text, since parsing one costs more than all the rest of creating an assessment.
    pub workflows: Cache<String, Workflow>,
    pub sealing_key: HeldKey,
}

impl Memory {
    pub fn forget(&self) {
        self.piles.clear();
        self.revisions.clear();
        self.labels.clear();
        self.libraries.clear();
        self.predecessors.clear();
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            piles: Cache::new(256),
            revisions: Cache::new(1024),
            labels: Cache::new(50_000),
            libraries: Cache::new(4),
            predecessors: Cache::new(4),
            workflows: Cache::new(16),
            sealing_key: HeldKey::default(),
        }
    }
}

impl std::ops::Deref for View {
    type Target = Assessment;

    fn deref(&self) -> &Assessment {
        &self.folded
    }
}

impl Engine {
    pub(crate) async fn view(&self, tenant: &Tenant, id: AssessmentId) -> Result<View> {
        let view = self.view_of(tenant, id, self.store.load(tenant, id).await?);
        if view.exists() { Ok(view) } else { Err(Refusal::NotFound("assessment").into()) }
    }

    pub(crate) fn view_of(
        &self,
        tenant: &Tenant,
        id: AssessmentId,
        folded: Folded<Assessment>,
    ) -> View {
        let erasures_by_now = folded.erasures.len();
        View { engine: self.clone(), tenant: tenant.clone(), id, folded, erasures_by_now }
    }
}

impl View {
    pub fn head(&self) -> Head {
        self.folded.head
    }

    /// When its last event happened.
    pub fn updated_at(&self) -> DateTime<Utc> {
        self.folded.updated_at
    }

    pub(crate) fn rewound_to(self, folded: Folded<Assessment>) -> Self {
        Self { folded, ..self }
    }

    fn key(&self, hash: Hash) -> Key {
        (hash, self.erasures_by_now)
    }

    pub async fn status(&self) -> Result<Status> {
        let organization = self.scope().await?.organization;
        let mut status = self.folded.status(self.head(), organization, self.tally_at_gate().await?);
        if let Some(run) = self.stages.values().find_map(|stage| stage.failed) {
            status.error =
                self.engine.store.load::<AgentRun>(&self.tenant, run).await?.error.clone();
        }
        Ok(status)
    }

    pub async fn scope(&self) -> Result<Scope> {
        Ok(self.shelf(&[self.charter.scope]).await?.json(self.charter.scope)?)
    }

    pub async fn catalog(&self) -> Result<Arc<Catalog>> {
        self.engine.catalog(self.charter.catalog.hash).await
    }

    /// The chosen frameworks, as they were resolved when they were chosen.
    pub async fn resolved_frameworks(&self) -> Result<Vec<Framework>> {
        let Some(selection) = &self.selection else { return Ok(Vec::new()) };
        Ok(self.shelf(&[selection.resolved]).await?.json(selection.resolved)?)
    }

    pub async fn approvals(&self) -> Result<Vec<ApprovalView>> {
        let reasons: Vec<_> = self.standing_approvals().map(|approval| approval.reason).collect();
        Ok(self.folded.approvals(&self.shelf(&reasons).await?)?)
    }

    /// Why the stage's earlier drafts were rejected, oldest first.
    pub async fn feedback(&self, kind: ArtifactKind) -> Result<Vec<String>> {
        let reasons = self.stages.get(&kind).map_or(&[][..], |stage| &stage.feedback);
        let shelf = self.shelf(reasons).await?;
        Ok(reasons.iter().map(|reason| shelf.text(*reason)).collect::<Result<_, _>>()?)
    }

    pub async fn runs(&self, paging: Paging) -> Result<Page<RunView>> {
        self.engine.catch_up(Consumer::Projections).await?;
        Ok(self.engine.store.runs(&self.tenant, self.id, paging).await?)
    }

    async fn own_dossier(&self) -> Result<Dossier> {
        self.read(self.dossier_parts(), |view, shelf| {
            view.folded.dossier(view.head(), now(), shelf)
        })
        .await
    }

    pub fn dossier(&self) -> BoxFuture<'_, Result<Dossier>> {
        Box::pin(async move {
            let mut dossier = self.own_dossier().await?;
            self.compare(&mut dossier).await?;
            let catalog = self.catalog().await?;
            let rows = dossier.soa.iter().flat_map(|soa| &soa.body.requirements);
            let ids: BTreeSet<_> = rows.flat_map(|row| row.all_controls()).collect();
            let brief =
                |control: &Control| Control { maturity_criteria: Vec::new(), ..control.clone() };
            dossier.controls =
                ids.into_iter().filter_map(|id| catalog.control(id)).map(brief).collect();
            dossier.controls.sort_by(|left, right| natural_order(&left.id, &right.id));
            dossier.standards = self.resolved_frameworks().await?;
            // From their streams, since what a report prints must not rest on a read model.
            let latest = |agent_run_id| RunAt {
                tenant_id: self.tenant.clone(),
                agent_run_id,
                sequence: u64::MAX,
            };
            let runs: Vec<_> = self.folded.runs().map(latest).collect();
            for run in self.engine.store.outlines(&runs).await? {
                dossier.runs.extend(run?.view());
            }
            Ok(dossier)
        })
    }

    pub async fn shelf(&self, hashes: &[Hash]) -> Result<Shelf> {
        Ok(self.engine.store.shelf(&self.tenant, self.id, hashes).await?)
    }

    /// Reads large content on one thread while another checks it against its hashes. What was read
    /// is given only if the check passes.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        hashes: Vec<Hash>,
        read: impl FnOnce(&Self, &Shelf) -> Result<T, BadContent> + Send + 'static,
    ) -> Result<T> {
        let found = self.engine.store.stored_content(&self.tenant, self.id, &hashes).await?;
        let (view, shelf) = (self.clone(), Arc::new(Shelf(found)));
        let unchecked = shelf.clone();
        let (read, checked) = tokio::join!(
            blocking(move || read(&view, &unchecked)),
            blocking(move || shelf.check(&hashes))
        );
        Ok(checked.and(read)?)
    }
}
