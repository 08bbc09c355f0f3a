//! An actor at work in their tenant. Every read and write that users ask for starts here, so this
//! is the one place that scopes them.

use attesta_domain::{
    AssessmentId, Refusal, RunId, Tenant,
    actor::{Actor, ActorKind},
    assessment::Assessment,
    run::AgentRun,
    scope::Scope,
    views::{Dossier, RunView, ToolCallView},
};
use attesta_store::{AssessmentRow, Consumer, Page, Paging};
use cqrs_es::Aggregate;
use futures::{StreamExt, TryStreamExt, stream};

use crate::{Engine, Error, Result, View};

#[derive(Clone)]
pub struct Session {
    pub(crate) engine: Engine,
    pub(crate) tenant: Tenant,
    pub(crate) actor: Actor,
}

/// A line in the list of assessments.
#[derive(Clone, Debug)]
pub struct Listed {
    pub organization: String,
    pub row: AssessmentRow,
}

impl Engine {
    /// For an actor whom the caller has authenticated: the operator, or a page's signed-in person.
    pub fn session(&self, tenant: Tenant, actor: Actor) -> Session {
        Session { engine: self.clone(), tenant, actor }
    }
}

impl Session {
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn tenant(&self) -> &Tenant {
        &self.tenant
    }

    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    /// An agent reads only through the gateway.
    pub fn require_reader(&self) -> Result<()> {
        if self.actor.kind == ActorKind::Agent || self.actor.roles.is_empty() {
            return Err(
                Refusal::RoleRequired("of a person or service, such as auditor".into()).into()
            );
        }
        Ok(())
    }

    pub async fn view(&self, id: AssessmentId) -> Result<View> {
        self.require_reader()?;
        self.engine.view(&self.tenant, id).await
    }

    /// Everything that an export says. The head that it prints is sealed.
    pub async fn export(&self, id: AssessmentId) -> Result<Dossier> {
        let view = self.view(id).await?;
        let dossier = view.dossier().await?;
        view.seal_export().await?;
        Ok(dossier)
    }

    /// Newest first.
    pub async fn assessments(&self, paging: Paging) -> Result<Page<Listed>> {
        self.require_reader()?;
        self.engine.catch_up(Consumer::Projections).await?;
        let Page { items, next } = self.engine.store.assessments(&self.tenant, paging).await?;
        let named = stream::iter(items).map(|row| async move {
            let shelf = self.engine.store.shelf(&self.tenant, row.id, &[row.scope]).await?;
            Ok::<_, Error>(Listed {
                organization: shelf.json::<Scope>(row.scope)?.organization,
                row,
            })
        });
        Ok(Page { items: named.buffered(4).try_collect().await?, next })
    }

    pub async fn run(&self, id: RunId) -> Result<RunView> {
        self.require_reader()?;
        let run = self.engine.store.load::<AgentRun>(&self.tenant, id).await?;
        Ok(run.view().ok_or(Refusal::NotFound("run"))?)
    }

    pub async fn tool_calls(&self, run: RunId, paging: Paging) -> Result<Page<ToolCallView>> {
        self.require_reader()?;
        self.engine.catch_up(Consumer::Projections).await?;
        Ok(self.engine.store.tool_calls(&self.tenant, run, paging).await?)
    }

    /// An assessment's id, from a unique prefix of it.
    pub async fn assessment_id(&self, prefix: &str) -> Result<AssessmentId> {
        self.complete::<Assessment>(prefix, "assessment", "`attesta status` lists them")
            .await
            .map(AssessmentId)
    }

    /// A run's id, from a unique prefix of it.
    pub async fn run_id(&self, prefix: &str) -> Result<RunId> {
        self.complete::<AgentRun>(prefix, "run", "`attesta runs ID` lists them").await.map(RunId)
    }

    async fn complete<A: Aggregate>(
        &self,
        prefix: &str,
        what: &str,
        way_on: &str,
    ) -> Result<uuid::Uuid> {
        let prefix = prefix.trim().to_ascii_lowercase();
        let could_be =
            !prefix.is_empty() && prefix.chars().all(|it| it.is_ascii_hexdigit() || it == '-');
        let ids = match could_be {
            true => self.engine.store.ids_starting::<A>(&self.tenant, &prefix, 5).await?,
            false => Vec::new(),
        };
        match &ids[..] {
            [] => Err(Error::refused(
                "NOT_FOUND",
                format!("no {what} has the id {prefix:?}; {way_on}"),
            )),
            [id] => id.parse().map_err(Error::invalid),
            _ => Err(Error::invalid(format!(
                "{prefix} could be {}; give more of it",
                ids.join(" or ")
            ))),
        }
    }
}
