//! Preparing `create_assessment`: all that the charter fixes is checked and resolved here.

use std::sync::Arc;

use attesta_catalog::Soc2Error;
use attesta_domain::{
    AssessmentId, OrganizationId, Refusal,
    artifact::{ArtifactKind, HIGHEST_LEVEL},
    assessment::{Charter, Command, Lifecycle},
    content::{Content, ContentKind},
    earlier::Predecessor,
    scope::{Period, Scope},
    wire::Creation,
    workflow::{self, Workflow},
};
use attesta_governance::is_plain_id;
use chrono::Datelike;

use super::{
    Submission,
    prepare::{MAX_NAME_CHARS, MAX_TEXT_CHARS, Preparation, text},
};
use crate::{Error, Result};

impl Preparation<'_> {
    /// Creation, documents and frameworks are one commit, so a crash leaves all or nothing.
    pub(super) async fn create(
        mut self,
        creation: &Creation,
        submission: &Submission,
    ) -> Result<Vec<Command>> {
        let (engine, tenant) = (self.view.engine.clone(), self.view.tenant.clone());
        let organization = text("`organization`", &creation.organization, MAX_NAME_CHARS)?;
        let statement = match creation.scope.trim() {
            "" => String::new(),
            scope => text("`scope`", scope, MAX_TEXT_CHARS)?,
        };
        let (predecessor, earlier) = self.predecessor(creation.previous).await?.unzip();
        let last = earlier.as_ref().map(|it| it.period);
        let today = self.stamp.at.date_naive();
        let period = creation
            .period
            .unwrap_or(last.map_or(Period::year_ending(today), |it| Period::following(it, today)));
        check_period(period)?;
        let maturity_target = creation.maturity_target.unwrap_or(3);
        if maturity_target > HIGHEST_LEVEL {
            return Err(Error::invalid("`maturity_target` runs from 0 to 5"));
        }
        let workflow = submission
            .workflow
            .clone()
            .map_or_else(|| self.workflow(creation.workflow.as_deref()), Ok)?;
        self.check_agents(&workflow, &creation.outside)?;
        let catalog = match (&submission.catalog, &creation.catalog) {
            (Some(catalog), _) => catalog.clone(),
            (None, Some(name)) => engine.find_catalog(name).await?,
            (None, None) => {
                let earlier = earlier.as_ref().map(|it| &it.catalog);
                engine.catalog_for(&creation.frameworks, earlier).await?
            }
        };
        let soc2 = creation.soc2.as_ref();
        let selection = match (&creation.frameworks[..], catalog.only_framework()) {
            ([], Some(only)) => Some(self.select(&catalog, &[only.into()], soc2)?),
            ([], None) if soc2.is_some() => {
                return Err(Error::invalid(Soc2Error::NotChosen.to_string()));
            }
            ([], None) => None,
            (names, _) => Some(self.select(&catalog, names, soc2)?),
        };
        let organization_id = OrganizationId::of(&tenant, &organization);
        let scope = Scope { organization, statement, without: creation.without.clone() };
        let charter = Charter {
            assessment_id: self.view.id,
            tenant_id: tenant,
            organization_id,
            scope: self.keep(Content::in_pieces(ContentKind::Scope, &scope, rand::random)),
            period,
            catalog: engine.pin(&catalog).await?,
            workflow,
            automatic: creation.automatic,
            outside: creation.outside.clone(),
            maturity_target,
            sample: creation.sample,
            predecessor,
            created_at: self.stamp.at,
        };
        let commands = [Some(Command::Create(Box::new(charter))), selection];
        Ok(commands.into_iter().flatten().chain([self.add_documents().await?]).collect())
    }

    /// With its charter.
    async fn predecessor(
        &self,
        id: Option<AssessmentId>,
    ) -> Result<Option<(Predecessor, Arc<Charter>)>> {
        let Some(assessment_id) = id else { return Ok(None) };
        let earlier = self.view.engine.view(&self.view.tenant, assessment_id).await?;
        if !matches!(earlier.lifecycle, Lifecycle::Closed(_)) {
            return Err(Error::invalid(
                "an assessment can start only from a closed one; close that first",
            ));
        }
        Ok(Some((Predecessor { assessment_id, head: earlier.head() }, earlier.charter.clone())))
    }

    fn workflow(&self, name: Option<&str>) -> Result<Workflow> {
        let name = name.unwrap_or(workflow::DEFAULT);
        let file = format!("workflows/{name}.yml");
        let own = if is_plain_id(name) { self.view.engine.config_file(&file)? } else { None };
        let shipped = workflow::SHIPPED.iter().find(|(shipped, _)| *shipped == name);
        let Some(yaml) = own.as_deref().or(shipped.map(|(_, yaml)| *yaml)) else {
            let shipped = workflow::SHIPPED.map(|(name, _)| name).join(", ");
            let fault = format!("there is no such workflow; choose from {shipped}");
            return Err(Error::refused("UNKNOWN_WORKFLOW", fault));
        };
        let parsed =
            self.view.engine.memory.workflows.get_or_insert_with(yaml, || Workflow::parse(yaml));
        parsed.map_err(|error| Error::Setup(format!("{file}: {error}")))
    }

    fn check_agents(&self, workflow: &Workflow, outside: &[ArtifactKind]) -> Result<()> {
        if let Some(kind) = outside.iter().find(|kind| workflow.stage(**kind).is_none()) {
            return Err(Refusal::StageNotInWorkflow(*kind).into());
        }
        let policy = self.view.engine.policy.current();
        let drafts = |agent| policy.contract(agent).and_then(|contract| contract.drafts);
        match workflow.stages.iter().find(|stage| drafts(&stage.agent) != Some(stage.kind)) {
            None => Ok(()),
            Some(stage) => Err(Error::invalid(format!(
                "the workflow gives {} to {}, which has no contract for that in agents.yml",
                stage.kind, stage.agent
            ))),
        }
    }
}

fn check_period(Period { start, end }: Period) -> Result<()> {
    if [start, end].iter().any(|day| !(1990..=2200).contains(&day.year())) {
        return Err(Error::invalid(
            "the audit period lies outside 1990 to 2200; give its years in full",
        ));
    }
    if end < start {
        return Err(Error::invalid("the audit period ends before it starts; swap its two days"));
    }
    Ok(())
}
